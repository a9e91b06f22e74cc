//! Takes verdicts and messages, and shows them. Text is escaped on its way to a terminal.

pub mod check;
pub mod evidence;
pub mod hunt;
pub mod terminal;
