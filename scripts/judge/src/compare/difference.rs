//! All that helps to debug an output which differs from the answer.

use super::leniency::{Leniency, Tolerance};
use super::streams::{compare, Comparison, Miss};
use crate::base::excerpt::{start_of_line, Spot};
use crate::base::line_ends::Normalised;
use crate::base::text::is_blank;
use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::Path;

const NEIGHBOURS: u64 = 2;
const NEIGHBOUR_CHARS: usize = 28;
/// Real numbers that are this close differ only in their last digits.
const ROUNDING: f64 = 1e-3;

pub struct Difference {
    /// The expected and the actual output where they first differ.
    pub spots: [Spot; 2],
    /// So many bytes of the actual output come before the first difference.
    pub offset: u64,
    pub miss: Option<Miss>,
    pub lines: Lines,
    /// The leniency that the problem lacks, and under which the output would pass.
    pub remedy: Option<Leniency>,
}

#[derive(Default)]
pub struct Lines {
    pub total: u64,
    pub differing: u64,
    pub neighbours: Vec<Neighbour>,
}

pub struct Neighbour {
    pub number: u64,
    pub differs: bool,
    /// The expected and the actual line, escaped and short.
    pub texts: [String; 2],
}

pub struct Outputs<'a> {
    pub answer: &'a Path,
    pub output: &'a Path,
}

impl Outputs<'_> {
    fn compare(&self, leniency: Leniency) -> io::Result<Comparison> {
        compare(self.expected()?, self.actual()?, leniency)
    }

    /// Gives `None` if the output is right.
    pub fn difference(&self, leniency: Leniency) -> io::Result<Option<Difference>> {
        let found = self.compare(leniency)?;
        let Some([left, right]) = found.difference else {
            return Ok(None);
        };
        let spots = [
            Spot::at(self.expected()?, left)?,
            Spot::at(self.actual()?, right)?,
        ];
        // With tokens, the two outputs' lines need not correspond.
        let lines = match leniency.by_tokens && spots[0].line != spots[1].line {
            true => Lines::default(),
            false => self.lines_around(spots[0].line.max(spots[1].line), leniency)?,
        };
        let remedy = self.remedy(leniency, rounding_at(&spots).unwrap_or(0.0).max(ROUNDING))?;
        Ok(Some(Difference {
            spots,
            offset: right,
            miss: found.miss,
            lines,
            remedy,
        }))
    }

    fn expected(&self) -> io::Result<impl BufRead> {
        let answer = Normalised::open(self.answer)?;
        Ok(BufReader::with_capacity(1 << 16, answer))
    }

    fn actual(&self) -> io::Result<impl BufRead> {
        Ok(BufReader::with_capacity(1 << 16, File::open(self.output)?))
    }

    fn lines_around(&self, line: u64, leniency: Leniency) -> io::Result<Lines> {
        let (mut expected, mut actual) = (self.expected()?, self.actual()?);
        let (mut lines, mut left, mut right) = (Lines::default(), Vec::new(), Vec::new());
        for number in 1u64.. {
            if expected.read_until(b'\n', &mut left)? + actual.read_until(b'\n', &mut right)? == 0 {
                break;
            }
            // Under a tolerance, a NaN differs even from itself.
            let may_differ = left != right || leniency.tolerance.is_some();
            let differs = may_differ
                && compare(&left[..], &right[..], leniency)?
                    .difference
                    .is_some();
            lines.differing += u64::from(differs);
            if differs || !is_blank(&left) {
                lines.total = number;
            }
            if number.abs_diff(line) <= NEIGHBOURS {
                lines.neighbours.push(Neighbour {
                    number,
                    differs,
                    texts: [&left, &right].map(|line| start_of_line(line, NEIGHBOUR_CHARS)),
                });
            }
            left.clear();
            right.clear();
        }
        lines
            .neighbours
            .retain(|neighbour| neighbour.number <= lines.total);
        Ok(lines)
    }

    /// Starts from every leniency, and takes back each one that is not needed.
    fn remedy(&self, own: Leniency, rounding: f64) -> io::Result<Option<Leniency>> {
        let passes = |leniency| -> io::Result<Option<f64>> {
            let found = self.compare(leniency)?;
            Ok(found.difference.is_none().then_some(found.largest_error))
        };
        let all = Leniency {
            tolerance: own
                .tolerance
                .or(Some(Tolerance::AbsoluteOrRelative(rounding))),
            by_tokens: true,
            ignore_case: true,
        };
        let Some(error) = passes(all)? else {
            return Ok(None);
        };
        let [mut exact, mut by_lines, mut by_case] = [all; 3];
        exact.tolerance = own.tolerance;
        by_lines.by_tokens = own.by_tokens;
        by_case.ignore_case = own.ignore_case;
        let enough = 10f64.powf(error.max(1e-9).log10().ceil());
        Ok(Some(Leniency {
            tolerance: passes(exact)?
                .is_none()
                .then_some(Tolerance::AbsoluteOrRelative(enough)),
            by_tokens: passes(by_lines)?.is_none(),
            ignore_case: passes(by_case)?.is_none(),
        }))
    }
}

/// If one real number is the other one rounded, this gives half a last place of the shorter.
fn rounding_at([expected, actual]: &[Spot; 2]) -> Option<f64> {
    let number = |spot: &Spot| {
        let token = [
            spot.before.rsplit(' ').next()?,
            spot.after.split(' ').next()?,
        ]
        .concat();
        let token = token.trim_end_matches("...");
        Some((token.parse::<f64>().ok()?, token.split_once('.')?.1.len()))
    };
    let [(left, left_places), (right, right_places)] = [number(expected)?, number(actual)?];
    let half = 0.5 * 0.1f64.powi(left_places.min(right_places) as i32);
    ((left - right).abs() <= half).then_some(half)
}
