//! Takes a name or a path, and gives a problem: its workspace, settings and cases.

pub mod cases;
pub mod lookup;
pub mod pairing;
pub mod settings;
pub mod workspace;
