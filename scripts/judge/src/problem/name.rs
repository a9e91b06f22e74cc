//! A problem's name, `JUDGE-ID`, from a number, a name or the address of its page.

use crate::base::error::{Error, Result};
use crate::base::text::{escape, shorten};

const MAX_LENGTH: usize = 64;
/// Parameters that say how a page is shown or was reached, and not which problem it is.
const IDLE_PARAMETERS: [&str; 7] = [
    "locale",
    "lang",
    "language",
    "hl",
    "isfullscreen",
    "envtype",
    "envid",
];

/// A name is safe as a folder, a package and a word in a shell.
#[derive(Clone, Debug, PartialEq)]
pub struct Name(String);

impl Name {
    /// A bare number is BOJ's.
    pub fn parse(text: &str) -> Result<Self> {
        if Page::parse(text).is_some_and(|page| page.is_contest()) {
            return Err(Error::setup(
                "that address is a contest's, and names no problem; to take all of its problems, run scripts/new.sh --listen and click Competitive Companion on its page",
            ));
        }
        let name = match text.bytes().all(|byte| byte.is_ascii_digit()) {
            true => Self::checked(format!("boj-{text}")),
            false => Self::checked(text.to_ascii_lowercase()).or_else(|| Self::of_page(text, "")),
        };
        name.ok_or_else(|| {
            let found = shorten(&escape(text), 80);
            Error::setup(format!("expected a problem number such as 1000, a name such as cf-1900a, or a URL; found \"{found}\""))
        })
    }

    pub fn of_page(url: &str, title: &str) -> Option<Self> {
        let page = Page::parse(url)?;
        Self::known(&page, title).or_else(|| Self::checked(page.derived_name("")))
    }

    /// Names a task whose address is missing, or may be that of other tasks too.
    pub fn of_task(url: &str, group: &str, title: &str) -> Option<Self> {
        let Some(page) = Page::parse(url) else {
            return Self::checked(with_digest("task", title, &format!("{group}\n{title}")));
        };
        Self::known(&page, title).or_else(|| Self::checked(page.derived_name(title)))
    }

    fn known(page: &Page, title: &str) -> Option<Self> {
        page.known_name(title).and_then(Self::checked)
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn boj_number(&self) -> Option<&str> {
        self.0.strip_prefix("boj-").filter(|id| !id.contains('-'))
    }

    /// Gives what its files call it.
    pub fn label(&self) -> String {
        let of_boj = |number| format!("BOJ {number}");
        self.boj_number().map_or(self.0.clone(), of_boj)
    }

    /// Gives what the user types for it.
    pub fn short(&self) -> &str {
        self.boj_number().unwrap_or(&self.0)
    }

    fn checked(name: String) -> Option<Self> {
        let (judge, id) = name.split_once('-')?;
        let is_plain = name
            .bytes()
            .all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-' | b'_'));
        let is_id = match judge {
            "boj" if !id.contains('-') => id.parse::<u32>().is_ok() && !id.starts_with('0'),
            _ => !id.is_empty(),
        };
        (is_plain && is_id && judge.starts_with(char::is_alphabetic) && name.len() <= MAX_LENGTH)
            .then_some(Self(name))
    }
}

/// What tells one page from another.
struct Page<'a> {
    host: String,
    path: Vec<&'a str>,
    parameters: Vec<&'a str>,
}

impl<'a> Page<'a> {
    fn parse(url: &'a str) -> Option<Self> {
        let address = ["https://", "http://"]
            .iter()
            .find_map(|scheme| url.strip_prefix(scheme))
            .unwrap_or(url);
        let (address, fragment) = address.split_once('#').unwrap_or((address, ""));
        let (address, query) = address.split_once('?').unwrap_or((address, ""));
        let mut path: Vec<_> = address.split('/').collect();
        let host = path.remove(0).to_ascii_lowercase();
        // Some sites route by what follows the `#`.
        if fragment.contains('/') {
            path.extend(fragment.split('/'));
        }
        path.retain(|segment| !segment.is_empty());
        let is_telling = |parameter: &&str| {
            let key = parameter
                .split('=')
                .next()
                .unwrap_or_default()
                .to_ascii_lowercase();
            !key.is_empty() && !key.starts_with("utm_") && !IDLE_PARAMETERS.contains(&&*key)
        };
        let mut parameters: Vec<_> = query.split('&').filter(is_telling).collect();
        parameters.sort_unstable();
        let is_host = host.starts_with(char::is_alphanumeric)
            && (host.contains('.') || url.starts_with("http"));
        let mut page = Self {
            host: host.trim_start_matches("www.").to_owned(),
            path,
            parameters,
        };
        if page.is_at("codeforces.net") || page.is_at("codeforc.es") {
            page.host = "codeforces.com".to_owned();
        }
        (is_host && page.path.len() + page.parameters.len() > 0).then_some(page)
    }

    fn is_at(&self, site: &str) -> bool {
        self.host == site || self.host.ends_with(&format!(".{site}"))
    }

    /// Says whether it is a known judge's page of a contest or a list, and tells no single problem.
    fn is_contest(&self) -> bool {
        let sites: &[&str] = match self.path[..] {
            ["contest" | "workbook", "view", _] | ["category", ..] => &["acmicpc.net"],
            [.., "contest" | "gym", _] | [.., "contest" | "gym", _, _] => &["codeforces.com"],
            [.., "problem", "0"] | [.., "problem", _, "0"] => &["codeforces.com"],
            ["contests", _] | ["contests", _, _] => &["atcoder.jp", "codeforces.com", "kattis.com"],
            ["problemset"] | [_, "list"] => &["cses.fi"],
            _ => &[],
        };
        sites.iter().any(|site| self.is_at(site))
    }

    fn known_name(&self, title: &str) -> Option<String> {
        let is_at = |site| self.is_at(site);
        let codeforces = |contest, index: &str| {
            // A few contests number their problems, and the two numbers must not run together.
            let gap = if index.starts_with(char::is_numeric) {
                "-"
            } else {
                ""
            };
            format!("cf-{contest}{gap}{index}")
        };
        let name = match self.path[..] {
            ["problem", id] if is_at("acmicpc.net") => format!("boj-{id}"),
            ["contest", "problem", contest, index] if is_at("acmicpc.net") => {
                format!("boj-c{contest}-{index}")
            }
            ["problemsets", "acmsguru", "problem", _, index] if is_at("codeforces.com") => {
                codeforces("acmsguru", index)
            }
            [id] if is_at("boj.kr") => format!("boj-{id}"),
            // Only the title has the index here: "A. Theatre Square".
            [.., "contest" | "gym", contest, "problems"]
            | [.., "contest" | "gym", contest, "problem", "0"]
            | ["problemset", "problem", contest, "0"]
                if is_at("codeforces.com") =>
            {
                codeforces(contest, title.split_once('.')?.0.trim())
            }
            [.., "contest" | "gym", contest, "problem", index]
            | ["problemset", "problem" | "gymProblem", contest, index]
                if is_at("codeforces.com") =>
            {
                codeforces(contest, index)
            }
            [.., "tasks", task] if is_at("atcoder.jp") => {
                format!("atcoder-{}", task.replace('_', "-"))
            }
            [.., "problems", id] | [.., "problems", id, "en"] if is_at("kattis.com") => {
                format!("kattis-{id}")
            }
            ["problemset", "task", id] if is_at("cses.fi") => format!("cses-{id}"),
            _ => return None,
        };
        Some(name.to_ascii_lowercase())
    }

    /// The name has the site and the end of the address for people, and a digest of all of it to keep
    /// problems apart.
    fn derived_name(&self, title: &str) -> String {
        let mut labels = self.host.rsplit('.').skip(1).map(|label| plain(label, 16));
        let is_site = |label: &String| {
            label.starts_with(char::is_alphabetic)
                && !["ac", "boj", "co", "com", "edu", "org"].contains(&&**label)
        };
        let site = labels.find(is_site).unwrap_or_else(|| "web".to_owned());
        let values = self
            .parameters
            .iter()
            .filter_map(|parameter| parameter.rsplit('=').next());
        let number = values.clone().find(|value| value.parse::<u64>().is_ok());
        let id = match title {
            "" => number.or(self.path.last().copied()).unwrap_or_default(),
            title => title,
        };
        let (path, query) = (self.path.join("/"), self.parameters.join("&"));
        with_digest(&site, id, &format!("{}/{path}?{query}{title}", self.host))
    }
}

fn plain(text: &str, length: usize) -> String {
    let characters = text.chars().filter(char::is_ascii_alphanumeric);
    String::from_iter(characters.take(length)).to_ascii_lowercase()
}

fn with_digest(site: &str, id: &str, whole: &str) -> String {
    // This is FNV-1a. Unlike std's hasher, it is the same in every release.
    let digest = whole.bytes().fold(0x811C_9DC5, |hash: u32, byte| {
        (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193)
    });
    format!("{site}-{}-{digest:08x}", plain(id, 24)).replace("--", "-")
}

#[cfg(test)]
mod tests {
    use super::Name;

    fn name(text: &str) -> String {
        Name::parse(text).unwrap().0
    }

    #[test]
    fn known_judges_have_fixed_names() {
        for (expected, spellings) in [
            ("boj-1008", "1008 boj-1008 https://www.acmicpc.net/problem/1008 boj.kr/1008"),
            ("cf-954g", "cf-954G http://codeforces.com/contest/954/problem/G?locale=ru codeforces.com/problemset/problem/954/g/"),
            ("cf-101991e", "https://m1.codeforces.com/gym/101991/problem/E"),
            ("boj-c1234-2", "https://www.acmicpc.net/contest/problem/1234/2 boj-c1234-2"),
            ("cf-acmsguru-100", "https://codeforces.com/problemsets/acmsguru/problem/99999/100"),
            ("cf-921-01", "https://codeforces.com/contest/921/problem/01"),
            ("atcoder-abc096-a", "https://atcoder.jp/contests/abc096/tasks/abc096_a?lang=en"),
            ("kattis-ads", "https://open.kattis.com/problems/ads https://open.kattis.com/contests/x1/problems/ads"),
            ("cses-1094", "https://cses.fi/problemset/task/1094/#top"),
        ] {
            spellings.split(' ').for_each(|text| assert_eq!(name(text), expected));
        }
    }

    #[test]
    fn another_judges_problem_has_one_name_by_any_address() {
        let first = name("http://usaco.org/index.php?page=viewproblem2&cpid=840");
        assert!(first.starts_with("usaco-840-"), "{first}");
        assert_eq!(
            name("https://www.usaco.org/index.php?cpid=840&lang=en&page=viewproblem2#top"),
            first
        );
    }

    #[test]
    fn two_problems_never_share_a_name() {
        let urls = "a.org/1/x a.org/2/x a.com/1/x a.org/1/X a.org/1/x?id=1 a.org/가 a.org/나 a.org/c#problem/A a.org/c#problem/B \
                    notcodeforces.com/contest/1/problem/A codeforces.com/contest/1/problem/A http://10.0.0.1/../..";
        let names: std::collections::HashSet<_> = urls.split(' ').map(name).collect();
        assert_eq!(names.len(), urls.split(' ').count());
    }

    #[test]
    fn what_is_no_name_is_refused() {
        for text in [
            "", "abc", "12a", "../1", "1/2", "0", "007", "+1", "１２", "cf-", "-1", "1-a", "a-b/c",
            "a-b c", "a.org",
        ] {
            assert!(Name::parse(text).is_err(), "{text}");
        }
    }
}
