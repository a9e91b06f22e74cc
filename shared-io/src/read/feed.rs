//! Fills a `Reader`'s buffer, and keeps the error if its `io::Read` fails.

use super::CAPACITY;
use crate::Error;
use std::io;

/// Appends what one read gives.
type ReadMore<'a> = dyn FnMut(&mut Vec<u8>) -> io::Result<()> + 'a;

pub struct Feed<'a> {
    read_more: Box<ReadMore<'a>>,
    failure: Option<Error>,
}

impl<'a> Feed<'a> {
    pub fn new(read_more: impl FnMut(&mut Vec<u8>) -> io::Result<()> + 'a) -> Self {
        Self {
            read_more: Box::new(read_more),
            failure: None,
        }
    }

    /// To the tokenizer, a failure looks like the end of the input.
    pub fn supply(&mut self, bytes: &mut Vec<u8>) {
        let old = bytes.len();
        while let Err(cause) = (self.read_more)(bytes) {
            bytes.truncate(old);
            if cause.kind() != io::ErrorKind::Interrupted {
                self.failure = Some(Error(format!("cannot read the input: {cause}")));
                return;
            }
        }
    }

    /// After a failure every read has to fail, since the input that it saw was cut short.
    #[inline(always)]
    pub fn has_failed(&self) -> bool {
        self.failure.is_some()
    }

    /// Gives the source's failure if there is one, and else an error with the message `refusal`.
    #[cold]
    pub fn error(&self, refusal: Option<String>) -> Error {
        let refusal = || Error(refusal.unwrap_or_default());
        self.failure.clone().unwrap_or_else(refusal)
    }
}

/// Appends what one read gives. After an error, the bytes that it has appended mean nothing.
pub fn read_once(mut source: impl io::Read, bytes: &mut Vec<u8>) -> io::Result<()> {
    let old = bytes.len();
    bytes.resize(old + CAPACITY, 0);
    let count = source.read(&mut bytes[old..])?;
    bytes.truncate(old + count);
    Ok(())
}
