//! Classifies a block on any processor.

/// The bits of the bytes that are ASCII white space, and of those that are visible ASCII or DEL.
pub fn classify(block: &[u8; 64]) -> (u64, u64) {
    let blanks = block.map(|byte| u8::from(matches!(byte, b' ' | b'\t'..=b'\r')));
    let visible = block.map(|byte| u8::from(matches!(byte, b'!'..=0x7F)));
    (pack(&blanks), pack(&visible))
}

/// Makes a bit of each byte, which is 0 or 1.
fn pack(flags: &[u8; 64]) -> u64 {
    // Its bit 56 - 7 * i moves bit 8 * i, the flag of byte i, to bit 56 + i. So the bytes
    // 1 0 0 1 0 0 0 0 give a product whose top byte is 0b0000_1001.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    flags.rchunks_exact(8).fold(0, |mask, eight| {
        mask << 8 | u64::from_le_bytes(eight.try_into().unwrap()).wrapping_mul(GATHER) >> 56
    })
}
