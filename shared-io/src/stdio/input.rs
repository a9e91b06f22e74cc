//! Standard input, from any function. Bad input ends the program.

use super::{report, source};
use crate::read::{errors::error_at, make_room, Source, MAX_TEXT};
use std::{any::Any, any::TypeId, convert::TryFrom, convert::TryInto, str::FromStr};

fn stop(error: &str) -> ! {
    report(error);
    std::process::exit(1)
}

#[cfg(not(feature = "read-ahead"))]
fn supply(bytes: &mut Vec<u8>) {
    let read = super::read_more(bytes);
    read.unwrap_or_else(|cause| stop(&format!("cannot read the input: {cause}")))
}

/// It does not go through `read_more`, whose error handling only a `Reader` needs.
#[cfg(feature = "read-ahead")]
fn supply(bytes: &mut Vec<u8>) {
    #[cfg(feature = "buffer")]
    super::buffer::send();
    let old = bytes.len();
    bytes.resize(old + crate::read::CAPACITY, 0);
    match std::io::Read::read(&mut std::io::stdin(), &mut bytes[old..]) {
        Ok(count) => bytes.truncate(old + count),
        Err(cause) => stop(&format!("cannot read the input: {cause}")),
    }
}

/// Reads one token from standard input, as any `FromStr` type.
///
/// ```no_run
/// let count: usize = shared_io::read();
/// let sum: f64 = (0..count).map(|_| shared_io::read::<f64>()).sum();
/// ```
#[inline(always)]
pub fn read<T: FromStr + 'static>() -> T {
    // `type_name` would give another name in the bundle.
    macro_rules! name_among {
        ($($type:ty),+) => {
            $(if TypeId::of::<T>() == TypeId::of::<$type>() { stringify!($type) } else)+ { "a value of its type" }
        };
    }
    token(name_among!(
        i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize, f32, f64, char, String
    ))
}

/// `input!` calls this for one token. `expected` names its type in an error message.
#[inline(always)]
pub fn token<T: FromStr + 'static>(expected: &str) -> T {
    #[cfg(feature = "integers-only")]
    let value = source().integer(as_integer);
    #[cfg(not(feature = "integers-only"))]
    let value = as_integer::<T>(0).and_then(|_| source().integer(as_integer));
    value.unwrap_or_else(|| parse(expected))
}

/// This is a function of its own, since inside the caller's loop it slows the reading of integers.
#[cfg(all(feature = "integers-only", not(feature = "simd")))]
#[inline(never)]
fn parse<T: FromStr>(expected: &str) -> T {
    let mut source = source();
    let token = std::str::from_utf8(source.token(MAX_TEXT, &mut supply));
    match token.map(|text| (text.len(), text.parse())) {
        Ok((1..=MAX_TEXT, Ok(value))) => value,
        _ => stop(&source.mismatch(expected)),
    }
}

/// This one is faster on words and reals, and takes the user's types. It makes a bundle larger.
#[cfg(not(all(feature = "integers-only", not(feature = "simd"))))]
#[inline(never)]
fn parse<T: FromStr + 'static>(expected: &str) -> T {
    // The user's `from_str` may read or call `fail`, so it runs while the input is not borrowed.
    if !has_std_parser::<T>() {
        let word: String = parse(expected);
        let start = || format!("{word:.42}");
        let refuse = |_| fail(format!("expected {expected}, found {:?}", start()));
        return word.parse().unwrap_or_else(refuse);
    }
    let value = source().parse_next(MAX_TEXT, &mut supply);
    value.unwrap_or_else(|| stop(&source().refusal(expected, MAX_TEXT)))
}

#[cfg(not(all(feature = "integers-only", not(feature = "simd"))))]
fn has_std_parser<T: 'static>() -> bool {
    let others = [
        TypeId::of::<String>(),
        TypeId::of::<char>(),
        TypeId::of::<f64>(),
    ];
    others.contains(&TypeId::of::<T>()) || as_integer::<T>(0).is_some()
}

/// Gives the value as a `T`, if that is an integer type and holds it. It converts the value to each
/// integer type, and takes the one result that is an `Option<T>`. All of that compiles away.
#[inline]
fn as_integer<T: 'static>(value: i128) -> Option<T> {
    macro_rules! try_each {
        ($($type:ty),+) => { None$(.or(<dyn Any>::downcast_mut(&mut <$type>::try_from(value).ok()).and_then(Option::take)))+ };
    }
    try_each!(i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize)
}

/// `input!` calls this for `Usize1`.
#[inline(always)]
pub fn usize1() -> usize {
    let position = token::<usize>("usize").checked_sub(1);
    position.unwrap_or_else(|| fail("expected a position counted from 1, found 0"))
}

/// `input!` calls this for `Isize1`.
#[inline(always)]
pub fn isize1() -> isize {
    let position = token::<isize>("isize").checked_sub(1);
    position.unwrap_or_else(|| fail("expected an isize that 1 can be taken from"))
}

/// `input!` calls this for `Chars`.
pub fn chars() -> Vec<char> {
    token::<String>("a UTF-8 word").chars().collect()
}

/// `input!` calls this for `Bytes`.
pub fn raw_token() -> Vec<u8> {
    let token = source().raw_word(&mut supply).map(<[u8]>::to_vec);
    token.unwrap_or_else(|| stop(&source().refusal("a word", MAX_TEXT)))
}

/// `input!` calls this for a list. If it is one of integers, `read_one` takes `LESS` from each.
#[inline]
pub fn list<T: 'static, const LESS: i128>(
    count: impl TryInto<usize>,
    mut read_one: impl FnMut() -> T,
) -> Vec<T> {
    let Ok(count) = count.try_into() else {
        let line = source().line_number();
        stop(&format!("line {line}: expected a count that fits a usize"))
    };
    let mut values = Vec::new();
    while values.len() < count {
        make_room(&mut values, count);
        values.push(read_one());
        if as_integer::<T>(0).is_some() {
            fill_up::<T, LESS>(&mut values, &mut source());
        }
    }
    values
}

/// Reads ordinary integers until the list's capacity is full. In a separate function, the compiler
/// knows that the arguments do not alias, and keeps the position in a register.
#[inline(never)]
fn fill_up<T: 'static, const LESS: i128>(values: &mut Vec<T>, source: &mut Source) {
    while LESS == 0 && values.len() + 4 <= values.capacity() {
        match source.four_digits() {
            Some(four) => values.extend(four.map(|n| as_integer(n).unwrap())),
            None => break,
        }
    }
    while values.len() < values.capacity() {
        match source.integer(|value| as_integer(value - LESS)) {
            Some(value) => values.push(value),
            None => break,
        }
    }
}

/// Reads a line from standard input, as [`Reader::read_line`](crate::Reader::read_line) does.
pub fn read_line() -> String {
    next_line().unwrap_or_else(|| fail("expected a line, found the end of the input"))
}

/// Does what [`read_line`] does, but gives `None` at the end of the input.
///
/// ```no_run
/// while let Some(line) = shared_io::next_line() {
///     println!("{}", line.len());
/// }
/// ```
pub fn next_line() -> Option<String> {
    source()
        .next_line(&mut supply)
        .unwrap_or_else(|error| stop(&error))
}

/// Says whether only white space is left on standard input. It consumes no input.
pub fn at_end() -> bool {
    source().at_end(&mut supply)
}

/// Ends the program as bad input does: the output so far, one line on stderr that names the line
/// of the last thing read, and status 1.
///
/// ```no_run
/// let sides: u32 = shared_io::read();
/// if sides < 3 {
///     shared_io::fail(format!("expected at least 3 sides, found {sides}"));
/// }
/// ```
pub fn fail(message: impl std::fmt::Display) -> ! {
    let line = source().line_number();
    stop(&error_at(line, &message.to_string()))
}
