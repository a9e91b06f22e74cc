//! Writes the largest and the least value of a wide integer type as `INF` and `-INF`.

/// Each wide type, with its largest and its least value.
const WIDE_TYPES: [(&str, u128, i128); 8] = [
    ("i32", i32::MAX as u128, i32::MIN as i128),
    ("i64", i64::MAX as u128, i64::MIN as i128),
    ("i128", i128::MAX as u128, i128::MIN),
    ("isize", isize::MAX as u128, isize::MIN as i128),
    ("u32", u32::MAX as u128, 0),
    ("u64", u64::MAX as u128, 0),
    ("u128", u128::MAX, 0),
    ("usize", usize::MAX as u128, 0),
];

/// Each number that stands for infinity, and what is written for it.
pub struct Infinities(Vec<(String, &'static str)>);

impl Infinities {
    /// Takes a name such as `Vec<i64>`, for which `i32::MAX` is a plain number. A name with no wide type,
    /// such as a struct's, may hide any of them.
    pub fn of(type_name: &str) -> Self {
        let is_named = |name| {
            let mut words = type_name.split(|c: char| !c.is_alphanumeric());
            words.any(|word| word == name)
        };
        let names_any = WIDE_TYPES.iter().any(|(name, ..)| is_named(*name));
        let mut numbers = Vec::new();
        for (name, largest, least) in WIDE_TYPES {
            if is_named(name) || !names_any {
                numbers.push((largest.to_string(), "INF"));
                numbers.extend((least < 0).then(|| (least.to_string(), "-INF")));
            }
        }
        Self(numbers)
    }

    pub fn replace_in(&self, text: &str) -> String {
        // The digits in a string are no number.
        if text.contains('"') {
            return text.to_owned();
        }
        let is_separator = |c: char| !c.is_alphanumeric() && !"-._".contains(c);
        let mut replaced = String::new();
        for piece in text.split_inclusive(is_separator) {
            let word = piece.trim_end_matches(is_separator);
            let infinity = self.0.iter().find(|(number, _)| number == word);
            replaced += infinity.map_or(word, |(_, name)| name);
            replaced += &piece[word.len()..];
        }
        replaced
    }
}
