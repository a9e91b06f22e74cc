//! What is known of each judge, mostly from its users' reports. The manual has the same table.

/// Rust 1.85 is the first with edition 2024.
pub const FIRST_WITH_2024: u32 = 85;
/// Rust 1.80 is the first to warn of a `cfg` that nobody has declared.
pub const FIRST_TO_CHECK_CFG: u32 = 80;
pub const JUDGE_CFGS: [&str; 2] = ["ONLINE_JUDGE", "atcoder"];
const KIB: usize = 1024;

#[derive(Clone, Copy)]
pub enum Stack {
    /// The stack is limited by the memory limit alone.
    AllMemory,
    Megabytes(u64),
    Unknown,
}

#[derive(Clone, Copy)]
pub struct Judge {
    pub name: &'static str,
    pub edition: &'static str,
    /// The N of its Rust 1.N.
    pub rust: Option<u32>,
    pub stack: Stack,
    pub max_source_bytes: Option<usize>,
    /// This is set if its usual checker takes any white space between tokens.
    pub compares_tokens: bool,
    pub cfg: Option<&'static str>,
    /// This is set if it compiles C and C++ with `-DONLINE_JUDGE`.
    pub defines_online_judge: bool,
    /// This is set if its list of languages has an entry for each edition.
    pub offers_editions: bool,
    pub runs_on_windows: bool,
}

impl Judge {
    /// Goes by the first part of a problem's name.
    pub fn of(problem: &str) -> Option<Self> {
        use Stack::{AllMemory, Megabytes, Unknown};
        let prefix = problem.split('-').next()?;
        let (name, edition, rust, stack, max_source_bytes) = match prefix {
            "boj" => ("BOJ", "2024", Some(88), AllMemory, Some(512 * KIB)),
            "cses" => ("CSES", "2021", Some(75), AllMemory, Some(128_000)),
            "qoj" => ("QOJ", "2021", Some(84), Unknown, None),
            "kattis" => ("Kattis", "2021", Some(85), AllMemory, Some(128 * KIB)),
            "cf" => (
                "Codeforces",
                "2021",
                Some(89),
                Megabytes(256),
                Some(64 * KIB),
            ),
            "dmoj" => ("DMOJ", "2021", None, AllMemory, Some(64 * KIB)),
            "luogu" => ("Luogu", "2024", Some(88), Unknown, None),
            "atcoder" => ("AtCoder", "2024", Some(89), AllMemory, Some(512 * KIB)),
            "yosupo" => (
                "Library Checker",
                "2024",
                Some(94),
                AllMemory,
                Some(KIB * KIB),
            ),
            "yukicoder" => ("yukicoder", "2024", Some(94), Unknown, None),
            "codechef" => ("CodeChef", "2024", None, Unknown, Some(50_000)),
            _ => return None,
        };
        Some(Self {
            name,
            edition,
            rust,
            stack,
            max_source_bytes,
            compares_tokens: matches!(prefix, "cf" | "kattis"),
            cfg: match prefix {
                "cf" => Some("ONLINE_JUDGE"),
                "atcoder" => Some("atcoder"),
                _ => None,
            },
            defines_online_judge: matches!(prefix, "boj" | "cf" | "atcoder"),
            offers_editions: matches!(prefix, "boj" | "cf"),
            runs_on_windows: prefix == "cf",
        })
    }

    pub fn cfg_of(problem: &str) -> Option<&'static str> {
        Self::of(problem)?.cfg
    }
}

/// Gives the N of the first `1.N` in a text, such as `1.88` or `cargo 1.88.0`.
pub fn minor_version(text: &str) -> Option<u32> {
    let (_, rest) = text.split_once("1.")?;
    let mut numbers = rest.split(|c: char| !c.is_ascii_digit());
    numbers.next()?.parse().ok()
}
