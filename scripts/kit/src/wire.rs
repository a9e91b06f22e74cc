//! The messages between the tool and a test. Both sides use this one file.
//!
//! The test opens with one byte, which is 1 if it has a reference. Then it replies to each
//! [`Request`]. All numbers are little-endian.

use crate::dice::Dice;
use std::io::{self, Read, Write};

/// The tool sets this variable for a test that it starts.
pub const SERVES: &str = "JUDGE_HUNTS";
/// A choice is its site in 8 bytes, and then its value, its least and its most in 16 bytes each.
const CHOICE_BYTES: usize = 56;

/// Where in the generator a choice is made, and which of that call's choices it is.
/// The elements of one list share a site. It is the same in every run of the test.
pub type Site = u64;

#[derive(Clone, Copy)]
pub struct Choice {
    pub site: Site,
    pub value: i128,
    pub low: i128,
    pub high: i128,
}

impl Choice {
    /// Gives the value of its range that is nearest to zero.
    pub fn simplest(&self) -> i128 {
        0.clamp(self.low, self.high)
    }

    pub fn distance(&self) -> u128 {
        self.value.abs_diff(self.simplest())
    }

    /// Moves the value to this distance from the simplest one, on the same side.
    pub fn at_distance(self, distance: u128) -> Self {
        self.with(self.simplest() + (self.value - self.simplest()).signum() * distance as i128)
    }

    pub fn with(self, value: i128) -> Self {
        Self { value, ..self }
    }
}

pub enum Request<'a> {
    /// Asks for the input of this seed. The growth goes from 0, for the smallest, to 1.
    /// The reply is the input as a message of its own, and then the choices behind it.
    Fresh { seed: u64, growth: f64 },
    /// Asks for the input that these choices make, in the same form.
    Replay(Vec<Choice>),
    /// Asks for the reference's answer to this input.
    Answer(&'a [u8]),
    /// Ends this hunt. The next message opens the test's next hunt, if it has one.
    Done,
}

impl<'a> Request<'a> {
    /// Asks for the input of one run of a hunt, which has a seed of its own.
    pub fn for_run(hunt_seed: u64, run: u64, growth: f64) -> Self {
        let seed = Dice::after(hunt_seed, run).next();
        Self::Fresh { seed, growth }
    }

    pub fn encode(&self) -> Vec<u8> {
        let (letter, body) = match self {
            Self::Fresh { seed, growth } => {
                (b'F', [seed.to_le_bytes(), growth.to_le_bytes()].concat())
            }
            Self::Replay(choices) => (b'R', encode_choices(choices)),
            Self::Answer(input) => (b'A', input.to_vec()),
            Self::Done => (b'D', Vec::new()),
        };
        [vec![letter], body].concat()
    }

    pub fn decode(mut bytes: &'a [u8]) -> Self {
        match take(&mut bytes) {
            [b'F'] => Self::Fresh {
                seed: u64::from_le_bytes(take(&mut bytes)),
                growth: f64::from_le_bytes(take(&mut bytes)),
            },
            [b'R'] => Self::Replay(decode_choices(bytes)),
            [b'A'] => Self::Answer(bytes),
            _ => Self::Done,
        }
    }
}

/// A message is its length in 8 bytes, and then its bytes.
pub fn send(to: &mut impl Write, message: &[u8]) -> io::Result<()> {
    to.write_all(&[&(message.len() as u64).to_le_bytes(), message].concat())
}

pub fn receive(from: &mut impl Read) -> io::Result<Vec<u8>> {
    let mut length = [0; 8];
    from.read_exact(&mut length)?;
    let mut message = vec![0; u64::from_le_bytes(length) as usize];
    from.read_exact(&mut message).map(|()| message)
}

pub fn encode_choices(choices: &[Choice]) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(choices.len() * CHOICE_BYTES);
    for choice in choices {
        bytes.extend_from_slice(&choice.site.to_le_bytes());
        for number in [choice.value, choice.low, choice.high] {
            bytes.extend_from_slice(&number.to_le_bytes());
        }
    }
    bytes
}

pub fn decode_choices(bytes: &[u8]) -> Vec<Choice> {
    let decode = |mut bytes: &[u8]| Choice {
        site: u64::from_le_bytes(take(&mut bytes)),
        value: i128::from_le_bytes(take(&mut bytes)),
        low: i128::from_le_bytes(take(&mut bytes)),
        high: i128::from_le_bytes(take(&mut bytes)),
    };
    bytes.chunks(CHOICE_BYTES).map(decode).collect()
}

fn take<const N: usize>(bytes: &mut &[u8]) -> [u8; N] {
    let (taken, rest) = bytes.split_at(N);
    *bytes = rest;
    taken.try_into().expect("it has N bytes")
}
