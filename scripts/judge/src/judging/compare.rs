//! Compares two outputs as streams, as BOJ does.
//!
//! Spaces at the end of a line and blank lines at the end do not count. Other white space does.

use std::io::{self, BufRead};

/// A longer token is no number, and is compared as text.
const MAX_NUMBER: usize = 4096;

/// The byte offsets of the first difference in the expected and the actual output.
pub type Offsets = [u64; 2];

pub fn first_difference(
    expected: impl BufRead,
    actual: impl BufRead,
    tolerance: Option<f64>,
) -> io::Result<Option<Offsets>> {
    let (mut expected, mut actual) = (Stream(expected, 0), Stream(actual, 0));
    loop {
        match tolerance {
            None => skip_equal_bytes(&mut expected, &mut actual)?,
            Some(tolerance) => {
                if let Some(offsets) = skip_close_tokens(&mut expected, &mut actual, tolerance)? {
                    return Ok(Some(offsets));
                }
            }
        }
        let here = [expected.1, actual.1];
        match (expected.skip(b" ")?, actual.skip(b" ")?) {
            (Some(b'\n'), Some(b'\n')) => {
                expected.advance(1);
                actual.advance(1);
            }
            (None, None | Some(b'\n')) | (Some(b'\n'), None) => {
                let is_more = expected.skip(b" \n")?.or(actual.skip(b" \n")?).is_some();
                return Ok(is_more.then_some([expected.1, actual.1]));
            }
            _ => return Ok(Some(here)),
        }
    }
}

/// A reader, and its offset.
struct Stream<R>(R, u64);

impl<R: BufRead> Stream<R> {
    fn peek(&mut self) -> io::Result<Option<u8>> {
        Ok(self.0.fill_buf()?.first().copied())
    }

    fn advance(&mut self, count: usize) {
        self.0.consume(count);
        self.1 += count as u64;
    }

    /// Skips these bytes, and peeks at the next.
    fn skip(&mut self, skipped: &[u8]) -> io::Result<Option<u8>> {
        while self.peek()?.is_some_and(|byte| skipped.contains(&byte)) {
            self.advance(1);
        }
        self.peek()
    }

    fn token(&mut self, token: &mut Vec<u8>) -> io::Result<()> {
        token.clear();
        while let Some(byte) = self
            .peek()?
            .filter(|byte| !byte.is_ascii_whitespace() && token.len() < MAX_NUMBER)
        {
            token.push(byte);
            self.advance(1);
        }
        Ok(())
    }
}

fn skip_equal_bytes(
    expected: &mut Stream<impl BufRead>,
    actual: &mut Stream<impl BufRead>,
) -> io::Result<()> {
    loop {
        let (left, right) = (expected.0.fill_buf()?, actual.0.fill_buf()?);
        let blocks = left.chunks_exact(64).zip(right.chunks_exact(64));
        let start = 64 * blocks.take_while(|(left, right)| left == right).count();
        let bytes = left[start..].iter().zip(&right[start..]);
        let count = start + bytes.take_while(|(left, right)| left == right).count();
        if count == 0 {
            return Ok(());
        }
        expected.advance(count);
        actual.advance(count);
    }
}

/// Stops where the white space differs, or with the offsets of two tokens that are too far apart.
fn skip_close_tokens(
    expected: &mut Stream<impl BufRead>,
    actual: &mut Stream<impl BufRead>,
    tolerance: f64,
) -> io::Result<Option<Offsets>> {
    let (mut left, mut right) = (Vec::new(), Vec::new());
    let mut continues_token = false;
    while let (Some(first), Some(other)) = (expected.peek()?, actual.peek()?) {
        if first.is_ascii_whitespace() || other.is_ascii_whitespace() {
            if first != other {
                break;
            }
            expected.advance(1);
            actual.advance(1);
            continues_token = false;
            continue;
        }
        let here = [expected.1, actual.1];
        expected.token(&mut left)?;
        actual.token(&mut right)?;
        let is_cut = left.len().max(right.len()) == MAX_NUMBER;
        let matches = if is_cut || continues_token {
            left == right
        } else {
            is_close(&left, &right, tolerance)
        };
        if !matches {
            return Ok(Some(here));
        }
        continues_token = is_cut;
    }
    Ok(None)
}

fn is_close(expected: &[u8], actual: &[u8], tolerance: f64) -> bool {
    let number = |token| std::str::from_utf8(token).ok()?.parse::<f64>().ok();
    match (number(expected), number(actual)) {
        (_, Some(actual)) if actual.is_nan() => false,
        (Some(expected), Some(actual)) if expected.is_finite() && actual.is_finite() => {
            // The extra keeps a difference of exactly the tolerance from failing on binary rounding.
            (expected - actual).abs() <= (tolerance + f64::EPSILON) * expected.abs().max(1.0)
        }
        _ => expected == actual,
    }
}
