//! Reading whole lines, also right after a token.

use super::buffer::{Buffer, BYTE_ORDER_MARK, CTRL_Z};
use super::text::{error_at, Text, Until, MAX_TEXT};
use crate::error::Result;

/// The rest of this line, or else the next line if only white space is left on this one.
pub fn read_line(buffer: &mut Buffer, text: &mut Text) -> Result<String> {
    if buffer.has_lost_lines() {
        return Err(error_at(
            buffer,
            &"expected a line, found over 64 KiB of white space",
        ));
    }
    let rest = rest_of_line(buffer, text)?;
    if !rest.trim().is_empty() {
        return Ok(rest.to_owned());
    }
    for line_end in [b'\r', b'\n'] {
        if buffer.peek(0)? == Some(line_end) {
            buffer.advance(1);
        }
    }
    let line = rest_of_line(buffer, text)?;
    if line.is_empty() && buffer.peek(0)?.is_none() {
        return Err(error_at(
            buffer,
            &"expected a line, found the end of the input",
        ));
    }
    Ok(line.to_owned())
}

fn rest_of_line<'t>(buffer: &mut Buffer, text: &'t mut Text) -> Result<&'t str> {
    text.take(buffer, Until::LineEnd, "a line", MAX_TEXT)?;
    let line = text.as_str(buffer, "a line")?;
    Ok(line
        .trim_start_matches(BYTE_ORDER_MARK)
        .trim_end_matches(char::from(CTRL_Z)))
}
