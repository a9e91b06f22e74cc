//! Asks for text on a terminal.
//!
//! A terminal that edits lines loses what goes past 1,023 bytes (macOS) or 4,095 (Linux). So its
//! editing is turned off, and the few keys that matter are handled here.

use crate::base::error::{Context, Error, Result};
use crate::base::excerpt::starts_character;
use crate::base::terminal::note;
use crate::problem::cases::{read_text, MAX_BYTES};
use crate::process::sys;
use std::io::{self, Read};
use std::process::{Command, Stdio};

const CTRL_C: u8 = 0x03;
const CTRL_D: u8 = 0x04;
/// What a Ctrl-D turns into if it was typed before the editing was off.
const EARLY_CTRL_D: u8 = 0x00;
const BACKSPACE: u8 = 0x08;
const DELETE: u8 = 0x7F;

/// Puts the terminal back as it was when it is dropped.
pub struct Prompt {
    settings: String,
}

impl Prompt {
    pub fn begin() -> Result<Self> {
        let prompt = Self {
            settings: stty(&["-g"])?,
        };
        stty(&["-icanon", "-isig", "min", "1", "time", "0"]).map(|_| prompt)
    }

    pub fn ask_for(&self, what: &str) -> Result<Vec<u8>> {
        note(format!("Paste the {what}, then press Ctrl-D:"));
        let mut text = Vec::new();
        for key in io::stdin().lock().bytes().take(MAX_BYTES as usize + 1) {
            match key.cannot("read", "the terminal")? {
                CTRL_D | EARLY_CTRL_D => break,
                CTRL_C => {
                    stty(&[&self.settings])?;
                    sys::die_of(sys::SIGINT);
                }
                BACKSPACE | DELETE => erase_character(&mut text),
                byte => text.push(byte),
            }
        }
        note("");
        read_text(&text[..]).cannot("read", "the terminal")
    }
}

impl Drop for Prompt {
    fn drop(&mut self) {
        let _ = stty(&[&self.settings]);
    }
}

fn erase_character(text: &mut Vec<u8>) {
    let start = text.iter().rposition(|&byte| starts_character(byte));
    if let Some(start) = start.filter(|&start| text[start] != b'\n') {
        text.truncate(start);
        // Takes back the echo of the key, `^?`, and the character.
        eprint!("\x08\x08\x08   \x08\x08\x08");
    }
}

fn stty(arguments: &[&str]) -> Result<String> {
    let output = Command::new("stty")
        .args(arguments)
        .stdin(Stdio::inherit())
        .output()
        .cannot("run", "stty")?;
    match output.status.success() {
        true => Ok(String::from_utf8_lossy(&output.stdout).trim().to_owned()),
        false => Err(Error::setup(
            "cannot set up the terminal; use --input and --output",
        )),
    }
}
