//! Standard input, from any function. Bad input ends the program.

use super::{claim_stdin, output, report};
use crate::read::{reader::MAX_RESERVED, tokens::MAX_TEXT, window::error_at, Source};
use std::any::{Any, TypeId};
use std::cell::{RefCell, RefMut};
use std::convert::TryInto;
use std::fmt::Display;
use std::str::FromStr;

thread_local! {
    // A lock would cost more than the token that it guards. As a reference, it can be taken out of
    // `with`, which the compiler does not inline if the reading is inside.
    pub static INPUT: &'static RefCell<Source<'static>> = Box::leak(Box::new(claim_stdin().into()));
}

#[inline(always)]
fn input() -> RefMut<'static, Source<'static>> {
    #[cfg(all(debug_assertions, not(pasted)))]
    crate::debug::warn_at_the_end();
    INPUT.with(|input| *input).borrow_mut()
}

#[cold]
fn stop(error: &str) -> ! {
    output::flush();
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

/// What `input!` calls for one token. `expected` is its type, in the words of an error.
#[inline(always)]
pub fn token<T: FromStr + 'static>(expected: &str) -> T {
    let mut input = input();
    let value = match as_integer::<T>(0) {
        None => input.parse(expected, MAX_TEXT),
        Some(_) => match input.ordinary_integer(as_integer) {
            None => input.unusual_integer(expected),
            Some(value) => return value,
        },
    };
    value.unwrap_or_else(|error| stop(&error))
}

/// The value as a `T`, if that is an integer type and holds it. The downcasts compile away.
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

/// What `input!` calls for `Bytes`.
pub fn raw_token() -> Vec<u8> {
    input()
        .raw_word()
        .unwrap_or_else(|error| stop(&error))
        .to_vec()
}

/// What `input!` calls for a list. Memory follows the values that arrive, whatever `count` claims.
pub fn list<T>(count: impl TryInto<usize>, mut read_one: impl FnMut() -> T) -> Vec<T> {
    let Ok(count) = count.try_into() else {
        fail("expected a count that fits a usize");
    };
    let mut values = Vec::with_capacity(count.min(MAX_RESERVED));
    for _ in 0..count {
        values.push(read_one());
    }
    values
}

/// Reads a line from standard input, as [`Reader::read_line`](crate::Reader::read_line) does.
pub fn read_line() -> String {
    next_line().unwrap_or_else(|| fail("expected a line, found the end of the input"))
}

/// As [`read_line`], but gives `None` at the end of the input.
///
/// ```no_run
/// while let Some(line) = shared_io::next_line() {
///     shared_io::println!("{}", line.len());
/// }
/// ```
pub fn next_line() -> Option<String> {
    input().next_line().unwrap_or_else(|error| stop(&error))
}

/// Whether only white space is left on standard input. It uses nothing up.
pub fn at_end() -> bool {
    input().at_end().unwrap_or_else(|error| stop(&error))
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
pub fn fail(message: impl Display) -> ! {
    let line = input().line_number();
    stop(&error_at(line, &message.to_string()))
}
