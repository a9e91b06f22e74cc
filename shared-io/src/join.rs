use std::fmt::{self, Display};

/// Displays values with a separator between them. A precision or a width applies to each value.
///
/// ```
/// use shared_io::join;
///
/// assert_eq!(join(&[1, 2, 3], " ").to_string(), "1 2 3");
/// assert_eq!(join("abc".chars().rev(), "").to_string(), "cba");
/// assert_eq!(format!("{:.1}", join([0.25, 2.0], '\n')), "0.2\n2.0");
/// ```
pub fn join(
    values: impl IntoIterator<Item = impl Display>,
    separator: impl Display,
) -> impl Display {
    // An iterator runs once, and a `Display` may be shown twice.
    Joined {
        values: values.into_iter().collect(),
        separator: separator.to_string(),
    }
}

struct Joined<T> {
    values: Vec<T>,
    separator: String,
}

impl<T: Display> Display for Joined<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (index, value) in self.values.iter().enumerate() {
            if index > 0 {
                f.write_str(&self.separator)?;
            }
            value.fmt(f)?;
        }
        Ok(())
    }
}
