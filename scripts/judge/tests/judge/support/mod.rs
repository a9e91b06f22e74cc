//! What the tests share. It holds no test.

pub mod actor;
pub mod libraries;
pub mod processes;
pub mod ran;
pub mod sandbox;
pub mod shared_build;
