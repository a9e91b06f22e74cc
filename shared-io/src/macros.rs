//! `input!`, which reads the way that a statement lists its input.

/// Declares variables, and reads each from standard input. Bad input ends the program with one
/// line on stderr and status 1.
///
/// | After the colon | Gives |
/// |---|---|
/// | any `FromStr` type | one token, as that type |
/// | `Usize1`, `Isize1` | a `usize` or an `isize`, less 1 |
/// | `Chars`, `Bytes` | a token as `Vec<char>` or `Vec<u8>` |
/// | `[T; count]` | a `Vec` of that many; the count is of any integer type |
/// | `[T]` | a `Vec` whose length comes first in the input |
/// | `(T, U, ...)` | a tuple |
///
/// ```no_run
/// shared_io::input! {
///     n: usize,
///     m: u32,
///     mut values: [i64; n],
///     edges: [(Usize1, Usize1, i64); m],
///     (row, rate): (Chars, f64),
/// }
/// ```
///
/// After `from`, it reads from a [`Reader`](crate::Reader) instead. It then takes the
/// [`Readable`](crate::Readable) types and a `usize` as a count, and returns errors with `?`.
///
/// ```
/// let mut input = shared_io::Reader::new("2\n1 2\n3 1".as_bytes());
/// shared_io::input! { from input, edges: [(Usize1, Usize1)] }
/// assert_eq!(edges, [(0, 1), (2, 0)]);
/// # Ok::<(), shared_io::Error>(())
/// ```
// The rules that start with `@` are its own steps. Their source is `stdin` or `(from reader)`.
// Each takes a type as one `tt`, since a macro cannot match the inside of a `ty`. A longer type, such
// as `Vec<u8>`, is first parsed as a `ty`, which makes it one `tt`. The bundler drops each rule with a
// word or a bracket
// that no call has, so `from`, the markers, lists and long types cost only those who use them.
// `let Bytes = ();` uses the caller's import of that marker if there is one, so that it gives no
// warning. If there is none, it only declares a variable.
// An expansion has only full paths, and variables that start with `__`, since the caller may define any
// usual name.
#[macro_export]
macro_rules! input {
    (@let $source:tt) => {};
    (@let $source:tt mut $name:ident: $($rest:tt)+) => {
        $crate::input!(@let $source $name: $($rest)+);
        let mut $name = $name;
    };
    (@let $source:tt $pattern:tt: $(shared_io::)? marker::$($rest:tt)+) => {
        $crate::input!(@let $source $pattern: $($rest)+);
    };
    (@let $source:tt $pattern:tt: $kind:tt $(, $($rest:tt)*)?) => {
        let $pattern = $crate::input!(@value $source $kind);
        $crate::input!(@let $source $($($rest)*)?);
    };
    (@let $source:tt $pattern:tt: $kind:ty $(, $($rest:tt)*)?) => {
        $crate::input!(@let $source $pattern: $kind, $($($rest)*)?);
    };
    (@value stdin Usize1) => {{ let Usize1 = (); $crate::usize1() }};
    (@value stdin Isize1) => {{ let Isize1 = (); $crate::isize1() }};
    (@value stdin Chars) => {{ let Chars = (); $crate::chars() }};
    (@value stdin Bytes) => {{ let Bytes = (); $crate::raw_token() }};
    (@value stdin [Usize1; $count:expr]) => { $crate::list::<_, 1>($count, || $crate::input!(@value stdin Usize1)) };
    (@value stdin [Isize1; $count:expr]) => { $crate::list::<_, 1>($count, || $crate::input!(@value stdin Isize1)) };
    (@value stdin [$kind:tt; $count:expr]) => { $crate::list::<_, 0>($count, || $crate::input!(@value stdin $kind)) };
    (@value stdin [$kind:tt]) => {{
        let __length = $crate::token::<usize>("usize");
        $crate::input!(@value stdin [$kind; __length])
    }};
    (@value (from $reader:ident) Usize1) => {{ let Usize1 = (); $reader.index()? }};
    (@value (from $reader:ident) Isize1) => {{ let Isize1 = (); $reader.signed_index()? }};
    (@value (from $reader:ident) Chars) => {{ let Chars = (); $reader.read::<::std::vec::Vec<::std::primitive::char>>()? }};
    (@value (from $reader:ident) Bytes) => {{ let Bytes = (); $reader.read::<::std::vec::Vec<::std::primitive::u8>>()? }};
    (@value (from $reader:ident) [$kind:tt; $count:expr]) => {
        $crate::make_list($count, || $crate::Result::Ok($crate::input!(@value (from $reader) $kind)))?
    };
    (@value (from $reader:ident) [$kind:tt]) => { $crate::input!(@value (from $reader) [$kind; $reader.read()?]) };
    (@value $source:tt [$(shared_io::)? marker::$($rest:tt)+]) => { $crate::input!(@value $source [$($rest)+]) };
    (@value $source:tt [$kind:ty $(; $count:expr)?]) => { $crate::input!(@value $source [$kind $(; $count)?]) };
    (@value $source:tt ($($parts:tt)+)) => { $crate::input!(@tuple $source () $($parts)+) };
    (@value stdin $kind:ty) => { $crate::token::<$kind>(::std::stringify!($kind)) };
    (@value (from $reader:ident) $kind:ty) => { $reader.read::<$kind>()? };
    (@tuple $source:tt ($($kind:tt)+)) => { ($($crate::input!(@value $source $kind),)+) };
    (@tuple $source:tt $done:tt $(shared_io::)? marker::$($rest:tt)+) => { $crate::input!(@tuple $source $done $($rest)+) };
    (@tuple $source:tt ($($done:tt)*) $kind:tt $(, $($rest:tt)*)?) => {
        $crate::input!(@tuple $source ($($done)* $kind) $($($rest)*)?)
    };
    (@tuple $source:tt ($($done:tt)*) $kind:ty $(, $($rest:tt)*)?) => {
        $crate::input!(@tuple $source ($($done)* $kind) $($($rest)*)?)
    };
    (@ $($rest:tt)*) => { ::std::compile_error!("expected `name: type`, with commas between") };
    (from $(&mut)? $reader:ident, $($fields:tt)*) => {
        $crate::input!(@let (from $reader) $($fields)*);
    };
    (from $value:expr, $($fields:tt)*) => {
        let __shared_io_reader = &mut $value;
        $crate::input!(@let (from __shared_io_reader) $($fields)*);
    };
    ($($fields:tt)*) => { $crate::input!(@let stdin $($fields)*); };
}
