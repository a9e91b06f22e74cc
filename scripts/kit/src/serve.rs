//! Answers the tool's requests with a test's generator and reference.
//!
//! A message is its length in 8 bytes, and then its bytes. All numbers are little-endian. The test
//! opens with one byte, which is 1 if it has a reference. A request starts with a letter:
//!
//! | Letter | Then | Reply |
//! |---|---|---|
//! | `F` | a seed, how many inputs came from it before, and a growth from 0 to 1 | a fresh input |
//! | `R` | choices | the input that they make |
//! | `C` | | the choices behind the last input |
//! | `A` | an input | its answer |
//! | `D` | | none, as this hunt is done |

use crate::choices::{Choice, Choices, Site};
use crate::dice::Dice;
use crate::random::Random;
use std::collections::HashSet;
use std::fs::File;
use std::io::{self, Read, Write};

/// A choice is its site in 8 bytes, and then its value, its least and its most in 16 bytes each.
const CHOICE_BYTES: usize = 56;

pub struct Server<'a> {
    generate: &'a dyn Fn(&mut Random) -> String,
    reference: Option<&'a dyn Fn(&str) -> String>,
    choosy: HashSet<Site>,
    record: Vec<Choice>,
}

impl<'a> Server<'a> {
    pub fn new(
        generate: &'a dyn Fn(&mut Random) -> String,
        reference: Option<&'a dyn Fn(&str) -> String>,
    ) -> Self {
        Self {
            generate,
            reference,
            choosy: HashSet::new(),
            record: Vec::new(),
        }
    }

    /// Serves one hunt. The pipes are not stdin and stdout, which the user's code may use.
    pub fn serve(&mut self) -> io::Result<()> {
        let mut requests = File::open("/dev/fd/3")?;
        let mut replies = File::options().write(true).open("/dev/fd/4")?;
        let mut next = Some(vec![self.reference.is_some().into()]);
        while let Some(reply) = next {
            replies.write_all(&[&(reply.len() as u64).to_le_bytes()[..], &reply].concat())?;
            let mut length = [0; 8];
            requests.read_exact(&mut length)?;
            let mut request = vec![0; u64::from_le_bytes(length) as usize];
            requests.read_exact(&mut request)?;
            next = self.reply(&request);
        }
        Ok(())
    }

    /// `None` when the hunt is done.
    pub fn reply(&mut self, request: &[u8]) -> Option<Vec<u8>> {
        let (letter, mut rest) = request.split_first()?;
        Some(match letter {
            b'F' => {
                let [seed, earlier] = [take(&mut rest), take(&mut rest)].map(u64::from_le_bytes);
                let growth = f64::from_le_bytes(take(&mut rest));
                self.input(Choices::exploring(
                    Dice::after(seed, earlier).next(),
                    growth,
                ))
            }
            b'R' => self.input(Choices::replaying(
                rest.chunks(CHOICE_BYTES).map(decoded).collect(),
            )),
            b'C' => encoded(&self.record),
            b'A' => self.reference?(&String::from_utf8_lossy(rest)).into(),
            _ => return None,
        })
    }

    fn input(&mut self, mut choices: Choices) -> Vec<u8> {
        choices.set_choosy(&self.choosy);
        let mut random = Random(choices);
        let input = (self.generate)(&mut random);
        self.choosy.extend(random.0.choosy_sites(input.len()));
        self.record = random.0.record;
        input.into()
    }
}

fn take<const N: usize>(bytes: &mut &[u8]) -> [u8; N] {
    let mut taken = [0; N];
    bytes
        .read_exact(&mut taken)
        .expect("a request is cut short");
    taken
}

fn decoded(mut bytes: &[u8]) -> Choice {
    Choice {
        site: u64::from_le_bytes(take(&mut bytes)),
        value: i128::from_le_bytes(take(&mut bytes)),
        low: i128::from_le_bytes(take(&mut bytes)),
        high: i128::from_le_bytes(take(&mut bytes)),
    }
}

fn encoded(choices: &[Choice]) -> Vec<u8> {
    let mut bytes = Vec::new();
    for choice in choices {
        bytes.extend_from_slice(&choice.site.to_le_bytes());
        for number in [choice.value, choice.low, choice.high] {
            bytes.extend_from_slice(&number.to_le_bytes());
        }
    }
    bytes
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_loop_that_waits_for_distinct_values_is_slow_only_once() {
        let distinct = |random: &mut Random| {
            let (count, mut values) = (random.int(1..=50), HashSet::new());
            while values.len() < count {
                values.insert(random.int(1..=1_000_000_000));
            }
            format!("{values:?}")
        };
        let mut server = Server::new(&distinct, None);
        let is_slow = |run: &u32| {
            server.input(Choices::exploring((*run).into(), f64::from(*run) / 1000.0));
            server.record.len() > 200
        };
        assert_eq!((0..1000).filter(is_slow).count(), 1);
    }
}
