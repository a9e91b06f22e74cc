//! Errors and warnings, as rustc's JSON gives them. Cargo passes on the same objects.

use crate::base::error::{Error, Result, FILE_SIZE_LIMIT};
use crate::base::files::check_room;
use crate::base::json::Json;
use crate::base::text::shorten;
use crate::process::sys;
use std::path::Path;

/// This is ample for a program and the files that it is linked from.
const ROOM_TO_BUILD: usize = 16 << 20;

#[derive(Clone, Copy, PartialEq)]
pub enum Level {
    Error,
    Warning,
}

#[derive(Clone)]
pub struct Message {
    pub level: Level,
    pub has_place: bool,
    /// This is `FILE:LINE:COLUMN: error[CODE]: what: label`, or all of a message that has no place.
    pub brief: String,
    /// This has the source lines, the help and colour codes.
    pub rendered: String,
}

impl Message {
    /// Leaves out notes, and the lines that only count the other messages.
    pub fn from_json(json: &Json) -> Option<Self> {
        let (level_name, text) = (json["level"].text()?, json["message"].text()?);
        let level = match level_name {
            "warning" => Level::Warning,
            "error" | "error: internal compiler error" => Level::Error,
            _ => return None,
        };
        let spans = json["spans"].list();
        let span = spans.iter().find(|span| span["is_primary"].is_true());
        if span.is_none() && (level == Level::Warning || text.starts_with("aborting due to")) {
            return None;
        }
        let place = span.and_then(|span| {
            let (line, column) = (span["line_start"].number()?, span["column_start"].number()?);
            Some(format!("{}:{line}:{column}: ", span["file_name"].text()?))
        });
        let code = json["code"]["code"]
            .text()
            .filter(|code| code.starts_with('E'))
            .map(|code| format!("[{code}]"));
        let label = span
            .and_then(|span| span["label"].text())
            .map(|label| format!(": {label}"));
        let [place, code, label] = [place, code, label].map(Option::unwrap_or_default);
        let rendered = json["rendered"].text().unwrap_or(text).trim_end();
        let brief = format!("{place}{level_name}{code}: {text}{label}").replace('\n', " ");
        Some(Self {
            level,
            has_place: span.is_some(),
            brief: span.map_or(rendered.to_owned(), |_| shorten(&brief, 400)),
            rendered: rendered.to_owned(),
        })
    }
}

/// Fails if a build in `folder` may have failed for lack of room. It has not if the code has an error.
pub fn rule_out_the_disk<'a>(
    messages: impl IntoIterator<Item = &'a Message>,
    folder: &Path,
) -> Result<()> {
    let is_in_code = |message: &Message| message.level == Level::Error && message.has_place;
    if messages.into_iter().any(is_in_code) {
        Ok(())
    } else if sys::max_file_bytes() < ROOM_TO_BUILD as u64 {
        Err(Error::setup(format!("cannot compile: {FILE_SIZE_LIMIT}")))
    } else {
        check_room(folder, ROOM_TO_BUILD)
    }
}
