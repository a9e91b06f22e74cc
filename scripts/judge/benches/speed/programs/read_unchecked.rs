//! Sums a count of integers with the byte loop that people paste, which checks nothing.

use std::io::Read;

fn main() {
    let mut text = Vec::new();
    std::io::stdin().read_to_end(&mut text).unwrap();
    let mut bytes = text.iter().copied();
    let mut next = || {
        let first = bytes.find(|&byte| byte > b' ').unwrap();
        let mut size = if first == b'-' {
            0
        } else {
            i64::from(first - b'0')
        };
        for digit in bytes.by_ref().take_while(|&byte| byte > b' ') {
            size = size * 10 + i64::from(digit - b'0');
        }
        if first == b'-' {
            -size
        } else {
            size
        }
    };
    let sum = (0..next()).fold(0i64, |sum, _| sum.wrapping_add(next()));
    println!("{sum}");
}
