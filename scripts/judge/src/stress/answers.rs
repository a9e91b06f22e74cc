//! Decides which inputs the reference is asked about, and which of its answers can be trusted.
//!
//! A brute force gives up from some size on. It may also answer wrongly from there on, as when
//! `1 << n` wraps. So one rule serves both: an input is out of its reach if it is in no way smaller
//! than one that it gave up on.

use super::runner::{Reply, Runner};
use super::summary::{Fault, GiveUp};
use crate::base::size::Size;
use crate::base::text::without_closing_blank_lines;
use crate::process::parallel::lock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::Mutex;
use std::time::Duration;

/// A reference gets this long for an input whose size the user did not choose.
pub const TIME_PER_ANSWER: Duration = Duration::from_secs(1);
/// No brute force is too slow for an input within this size.
const TINY: Size = Size {
    length: 8,
    largest: 3,
};

pub struct Answers {
    /// The reference gets this long for each input, until it gives up on one.
    first_timeout: Duration,
    give_ups: Mutex<Vec<GiveUp>>,
    has_printed: AtomicBool,
}

impl Answers {
    pub fn new(first_timeout: Duration) -> Self {
        Self {
            first_timeout,
            give_ups: Mutex::default(),
            has_printed: false.into(),
        }
    }

    /// Gives `None` if the input is out of the reference's reach.
    pub fn ask(&self, input: &[u8], runner: &mut dyn Runner) -> Result<Option<Vec<u8>>, Fault> {
        if self.is_out_of_reach(input) {
            return Ok(None);
        }
        let timeout = match lock(&self.give_ups).is_empty() {
            true => self.first_timeout,
            false => TIME_PER_ANSWER,
        };
        let (reply, input) = (runner.answer(input, timeout), input.to_owned());
        match reply {
            Ok(Reply::Answer(answer)) => {
                let answer = without_closing_blank_lines(&answer);
                self.has_printed.fetch_or(!answer.is_empty(), Relaxed);
                Ok(Some(answer.to_owned()))
            }
            Ok(Reply::GaveUp(error)) => {
                let size = Size::of(&input);
                let give_up = GiveUp { input, size, error };
                if size.fits_in(TINY) {
                    return Err(Fault::Hang(give_up));
                }
                lock(&self.give_ups).push(give_up);
                Ok(None)
            }
            Err(error) => Err(Fault::Reference { input, error }),
        }
    }

    pub fn is_out_of_reach(&self, input: &[u8]) -> bool {
        let too_large = Vec::from_iter(lock(&self.give_ups).iter().map(|one| one.size));
        // Measuring a large input takes a while, and most references never give up.
        let size = (!too_large.is_empty()).then(|| Size::of(input));
        size.is_some_and(|size| too_large.iter().any(|other| other.fits_in(size)))
    }

    /// This is false while all answers are blank.
    pub fn has_printed(&self) -> bool {
        self.has_printed.load(Relaxed)
    }

    pub fn smallest_give_up(&self) -> Option<GiveUp> {
        let give_ups = lock(&self.give_ups);
        let by_size = |one: &&GiveUp| (one.size.length, one.size.largest);
        give_ups.iter().min_by_key(by_size).cloned()
    }
}
