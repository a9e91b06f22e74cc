//! Seeded random numbers.

/// SplitMix64, by Steele, Lea and Flood.
pub struct Dice(pub u64);

const STEP: u64 = 0x9E37_79B9_7F4A_7C15;

impl Dice {
    pub fn after(seed: u64, rolls: u64) -> Self {
        Self(seed.wrapping_add(STEP.wrapping_mul(rolls)))
    }

    pub fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(STEP);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        mixed ^ mixed >> 31
    }

    /// Both ends count.
    pub fn between(&mut self, low: i128, high: i128) -> i128 {
        let bits = u128::from(self.next()) << 64 | u128::from(self.next());
        low + (bits % (high.abs_diff(low) + 1)) as i128
    }

    pub fn one_in(&mut self, count: u64) -> bool {
        self.next() % count == 0
    }

    pub fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[(self.next() % options.len() as u64) as usize]
    }
}
