/// Shows each expression on stderr, with its line and its name. A list of lists is drawn as a table.
///
/// ```
/// let (n, dp) = (3, vec![vec![0, i32::MAX], vec![0, 5]]);
/// shared_io::debug!(n, dp);
/// ```
///
/// ```text
/// main.rs:14  n = 3
/// main.rs:14  dp =
///         0    1
///    0    0  INF
///    1    0    5
/// ```
///
/// It takes any `Debug` value by reference. In a check, a hunt and the bundle it does nothing, and does
/// not even evaluate the expressions, so it can stay in the solution.
#[cfg(not(pasted))]
#[macro_export]
macro_rules! debug {
    ($($value:expr),* $(,)?) => {
        if $crate::show::is_on() {
            #[allow(unused_imports)]
            use $crate::show::{KnownLength as _, UnknownLength as _};
            $(match &$value {
                value => $crate::show::print(
                    ::std::concat!(::std::file!(), ":", ::std::line!()),
                    ::std::stringify!($value),
                    value,
                    (&$crate::show::Measured(value)).outer_length(),
                ),
            })*
        }
    };
}

/// Does nothing in a bundle.
#[cfg(pasted)]
#[macro_export]
macro_rules! debug {
    ($($value:tt)*) => {{}};
}
