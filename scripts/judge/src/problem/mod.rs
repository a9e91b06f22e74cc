//! Takes a name or a path, and gives a problem: its workspace, settings and cases.

pub mod cases;
pub mod companion;
pub mod create;
pub mod judges;
pub mod listener;
pub mod lookup;
pub mod manifest;
pub mod name;
pub mod pairing;
pub mod settings;
pub mod template;
pub mod workspace;
