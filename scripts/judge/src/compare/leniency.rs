//! What a problem lets pass.

/// The error that a real number may have.
#[derive(Clone, Copy, PartialEq)]
pub enum Tolerance {
    AbsoluteOrRelative(f64),
    Absolute(f64),
}

/// Which differences between two outputs do not count. The default is BOJ's rule.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Leniency {
    pub tolerance: Option<Tolerance>,
    pub by_tokens: bool,
    pub ignore_case: bool,
}
