//! What two programs said to each other, line by line.

use std::io::Write;

/// How much of a dialogue is kept. Its last lines are kept too, however long it is.
const MAX_BYTES: usize = 16 << 20;
const TAIL_BYTES: usize = 4 << 10;

#[derive(Clone, Copy, PartialEq)]
pub enum Speaker {
    Solution,
    Interactor,
}

/// A failure to write it changes no verdict, so none is reported.
pub struct Transcript<'a> {
    sink: Box<dyn Write + Send + 'a>,
    written: usize,
    /// This has the latest of what came after `MAX_BYTES`.
    tail: Vec<u8>,
    /// This speaker has begun a line and not ended it.
    in_line: Option<Speaker>,
}

impl<'a> Transcript<'a> {
    pub fn new(sink: impl Write + Send + 'a) -> Self {
        Self {
            sink: Box::new(sink),
            written: 0,
            tail: Vec::new(),
            in_line: None,
        }
    }

    pub fn add(&mut self, speaker: Speaker, said: &[u8]) {
        for piece in said.split_inclusive(|&byte| byte == b'\n') {
            if self.in_line != Some(speaker) {
                self.end_line();
                self.write(match speaker {
                    Speaker::Solution => b"  solution: ",
                    Speaker::Interactor => b"interactor: ",
                });
            }
            self.write(piece);
            self.in_line = (!piece.ends_with(b"\n")).then_some(speaker);
        }
    }

    fn end_line(&mut self) {
        if self.in_line.take().is_some() {
            self.write(b"\n");
        }
    }

    fn write(&mut self, bytes: &[u8]) {
        if self.written < MAX_BYTES {
            self.written += bytes.len();
            let _ = self.sink.write_all(bytes);
            return;
        }
        self.tail.extend_from_slice(bytes);
        if self.tail.len() > 2 * TAIL_BYTES {
            self.tail.drain(..self.tail.len() - TAIL_BYTES);
        }
    }
}

impl Drop for Transcript<'_> {
    fn drop(&mut self) {
        self.end_line();
        if !self.tail.is_empty() {
            let gap = format!(
                "\n(cut after {} MiB; the last lines follow)\n",
                MAX_BYTES >> 20
            );
            let _ = self.sink.write_all(&[gap.as_bytes(), &self.tail].concat());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_line_names_its_speaker() {
        let mut text = Vec::new();
        let mut transcript = Transcript::new(&mut text);
        transcript.add(Speaker::Interactor, b"1\n2");
        transcript.add(Speaker::Interactor, b"3");
        transcript.add(Speaker::Solution, b"4");
        drop(transcript);
        assert_eq!(text, b"interactor: 1\ninteractor: 23\n  solution: 4\n");
    }

    #[test]
    fn a_long_dialogue_keeps_its_start_and_its_end() {
        let mut text = Vec::new();
        let mut transcript = Transcript::new(&mut text);
        let line = "x".repeat(999) + "\n";
        (0..20_000).for_each(|_| transcript.add(Speaker::Solution, line.as_bytes()));
        transcript.add(Speaker::Interactor, b"enough\n");
        drop(transcript);
        assert!(text.len() < MAX_BYTES + 4 * TAIL_BYTES);
        assert!(text.starts_with(b"  solution: x") && text.ends_with(b"\ninteractor: enough\n"));
    }
}
