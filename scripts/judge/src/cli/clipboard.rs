//! Copies text with whichever clipboard program works here.

use crate::base::error::{Error, Result};
use std::io::Write;
use std::process::{Command, Stdio};

const PROGRAMS: [(&str, &[&str]); 4] = [
    ("pbcopy", &[]),
    ("wl-copy", &["--type", "text/plain"]),
    ("xclip", &["-selection", "clipboard"]),
    ("clip.exe", &[]),
];

/// Returns the name of the program that took the text. An error offers `other_way` as a remedy.
pub fn copy(text: &str, other_way: &str) -> Result<&'static str> {
    let mut failed = Vec::new();
    for (program, arguments) in PROGRAMS {
        let mut command = Command::new(program);
        // On Linux these programs stay behind to serve the text, and must not hold our pipes open.
        command
            .args(arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        if program == "pbcopy" {
            // `pbcopy` reads its input in the locale's encoding.
            command.env("LC_ALL", "en_US.UTF-8");
        }
        let bytes = match program {
            // `clip.exe` reads the console's code page, unless a byte-order mark says UTF-16.
            "clip.exe" if !text.is_ascii() => std::iter::once(0xFEFF)
                .chain(text.encode_utf16())
                .flat_map(u16::to_le_bytes)
                .collect(),
            _ => text.as_bytes().to_vec(),
        };
        let Ok(mut child) = command.spawn() else {
            continue;
        };
        let written = child
            .stdin
            .take()
            .is_some_and(|mut stdin| stdin.write_all(&bytes).is_ok());
        if child.wait().is_ok_and(|status| status.success()) && written {
            return Ok(program);
        }
        failed.push(program);
    }
    let cause = match failed[..] {
        [] => "found none of pbcopy, wl-copy, xclip and clip.exe".to_owned(),
        _ => format!("{} failed", failed.join(" and ")),
    };
    Err(Error::setup(format!(
        "cannot copy: {cause}; install wl-clipboard (Wayland) or xclip (X11), or {other_way}"
    )))
}
