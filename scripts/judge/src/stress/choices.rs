//! The choices of a test's generator, and how they travel. `scripts/kit/src/serve.rs` has the format.

/// Where in the generator a choice is made. The elements of one list share a site.
pub type Site = u64;

#[derive(Clone, Copy)]
pub struct Choice {
    pub site: Site,
    pub value: i128,
    pub low: i128,
    pub high: i128,
}

impl Choice {
    /// The value of its range that is nearest to zero.
    pub fn simplest(&self) -> i128 {
        0.clamp(self.low, self.high)
    }

    pub fn distance(&self) -> u128 {
        self.value.abs_diff(self.simplest())
    }

    /// The same choice, on the same side of its simplest value.
    pub fn at_distance(self, distance: u128) -> Self {
        self.with(self.simplest() + (self.value - self.simplest()).signum() * distance as i128)
    }

    pub fn with(self, value: i128) -> Self {
        Self { value, ..self }
    }
}

/// What a generator is to make its next input from.
pub enum Draw {
    /// New choices. The growth goes from 0, for the smallest inputs, to 1.
    Fresh(f64),
    Replay(Vec<Choice>),
}

impl Draw {
    /// `earlier` is the number of inputs that have come from this seed.
    pub fn request(&self, seed: u64, earlier: u64) -> Vec<u8> {
        let choices = match self {
            Self::Fresh(growth) => {
                let numbers = [seed, earlier, growth.to_bits()].map(u64::to_le_bytes);
                return [&b"F"[..], &numbers.concat()].concat();
            }
            Self::Replay(choices) => choices,
        };
        let mut request = vec![b'R'];
        for choice in choices {
            request.extend(choice.site.to_le_bytes());
            for number in [choice.value, choice.low, choice.high] {
                request.extend(number.to_le_bytes());
            }
        }
        request
    }
}

/// The request for the choices behind the last input.
pub const LAST_CHOICES: &[u8] = b"C";

pub fn choices_in(reply: &[u8]) -> Vec<Choice> {
    let number = |bytes: &[u8]| i128::from_le_bytes(bytes.try_into().expect("it has 16 bytes"));
    let choice = |bytes: &[u8]| Choice {
        site: Site::from_le_bytes(bytes[..8].try_into().expect("it has 8 bytes")),
        value: number(&bytes[8..24]),
        low: number(&bytes[24..40]),
        high: number(&bytes[40..]),
    };
    reply.chunks_exact(56).map(choice).collect()
}
