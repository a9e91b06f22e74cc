//! Standard input, from any function. Bad input ends the program.

use super::{report, source, supply};
use crate::read::{make_room, tokens::MAX_TEXT, window::error_at, Source};
use std::any::{Any, TypeId};
use std::convert::TryInto;
use std::str::FromStr;

fn stop(error: &str) -> ! {
    report(error);
    std::process::exit(1)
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

/// `input!` calls this for one token. `expected` is its type, in the words of an error.
#[inline(always)]
pub fn token<T: FromStr + 'static>(expected: &str) -> T {
    let value = as_integer::<T>(0).and_then(|_| source().ordinary_integer(as_integer));
    value.unwrap_or_else(|| parse(expected).unwrap_or_else(|error| stop(&error)))
}

/// This stands apart, since inside the caller's loop it slows the reading of integers.
#[inline(never)]
fn parse<T: FromStr + 'static>(expected: &str) -> Result<T, String> {
    let kind: &dyn Any = &None::<T>;
    let is_text = kind.is::<Option<String>>() || kind.is::<Option<char>>();
    if is_text || kind.is::<Option<f64>>() || as_integer::<T>(0).is_some() {
        source().parse(expected, MAX_TEXT, &mut supply)
    } else {
        // Any other `from_str` may read or call `fail`, so it runs while the input is not borrowed.
        let word: String = parse(expected)?;
        T::from_str(&word).map_err(|_| source().mismatch(expected, word.as_bytes()))
    }
}

/// Gives the value as a `T`, if that is an integer type and holds it. The downcasts compile away.
#[inline(always)]
fn as_integer<T: 'static>(value: i128) -> Option<T> {
    let mut result = None;
    let any: &mut dyn Any = &mut result;
    macro_rules! try_each {
        ($($type:ty),+) => {$(
            if let Some(slot) = any.downcast_mut::<Option<$type>>() {
                *slot = value.try_into().ok();
            }
        )+};
    }
    try_each!(i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize);
    result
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

/// `input!` calls this for the length of a `[T]`.
pub fn length() -> usize {
    token("usize")
}

/// `input!` calls this for `Chars`.
pub fn chars() -> Vec<char> {
    token::<String>("a UTF-8 word").chars().collect()
}

/// `input!` calls this for `Bytes`.
pub fn raw_token() -> Vec<u8> {
    let token = source().raw_word(&mut supply).map(<[u8]>::to_vec);
    token.unwrap_or_else(|error| stop(&error))
}

/// `input!` calls this for a list. If it is one of integers, `read_one` takes `LESS` from each.
#[inline(always)]
pub fn list<T: 'static, const LESS: i128>(
    count: impl TryInto<usize>,
    mut read_one: impl FnMut() -> T,
) -> Vec<T> {
    let Ok(count) = count.try_into() else {
        fail("expected a count that fits a usize");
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

/// Takes ordinary integers while there is room. As a function of its own, it knows that nothing else
/// changes its arguments, and keeps the cursor in a register.
#[inline(never)]
fn fill_up<T: 'static, const LESS: i128>(values: &mut Vec<T>, source: &mut Source) {
    while values.len() < values.capacity() {
        match source.ordinary_integer(|value| as_integer(value - LESS)) {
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

/// Says whether only white space is left on standard input. It uses nothing up.
pub fn at_end() -> bool {
    source()
        .at_end(&mut supply)
        .unwrap_or_else(|error| stop(&error))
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
