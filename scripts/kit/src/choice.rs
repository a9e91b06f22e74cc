//! One random choice of a generator, and the file format for a list of them.

/// A choice is its site in 8 bytes, and then its value and its two bounds in 16 bytes each.
const CHOICE_BYTES: usize = 56;

/// The place in the generator's source that makes a choice. The elements of one list share a site.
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

pub fn encode(choices: &[Choice]) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(choices.len() * CHOICE_BYTES);
    for choice in choices {
        bytes.extend_from_slice(&choice.site.to_le_bytes());
        for number in [choice.value, choice.low, choice.high] {
            bytes.extend_from_slice(&number.to_le_bytes());
        }
    }
    bytes
}

pub fn decode(bytes: &[u8]) -> Vec<Choice> {
    let decode_one = |mut bytes: &[u8]| Choice {
        site: u64::from_le_bytes(take(&mut bytes)),
        value: i128::from_le_bytes(take(&mut bytes)),
        low: i128::from_le_bytes(take(&mut bytes)),
        high: i128::from_le_bytes(take(&mut bytes)),
    };
    bytes.chunks_exact(CHOICE_BYTES).map(decode_one).collect()
}

fn take<const N: usize>(bytes: &mut &[u8]) -> [u8; N] {
    let (taken, rest) = bytes.split_at(N);
    *bytes = rest;
    taken.try_into().expect("it has N bytes")
}
