//! Edits a `Cargo.toml` line by line, so that its comments and its order stay.

use crate::base::package::sets_key;

pub const JUDGE_TABLE: &str = "package.metadata.judge";

pub struct Manifest {
    pub lines: Vec<String>,
}

impl Manifest {
    pub fn parse(text: &str) -> Self {
        let lines = text.trim_start_matches('\u{feff}').lines();
        Self {
            lines: lines.map(str::to_owned).collect(),
        }
    }

    pub fn text(&self) -> String {
        self.lines.join("\n") + "\n"
    }

    pub fn has_key(&self, key: &str) -> bool {
        self.lines.iter().any(|line| sets_key(line, key))
    }

    pub fn remove(&mut self, key: &str) {
        self.lines.retain(|line| !sets_key(line, key));
    }

    pub fn header(&self, table: &str) -> Option<usize> {
        let is_header = |line: &String| line.trim_start().starts_with(&format!("[{table}]"));
        self.lines.iter().position(is_header)
    }

    /// Gives the index of its header, also if it was there before.
    pub fn add_table(&mut self, table: &str) -> usize {
        self.header(table).unwrap_or_else(|| {
            self.lines.extend([String::new(), format!("[{table}]")]);
            self.lines.len() - 1
        })
    }

    /// Adds the table and the key if they are not there. A comment that offers the key goes, since
    /// cargo refuses a key that stands twice.
    pub fn set(&mut self, table: &str, key: &str, value: &str) {
        let offers_key = |line: &String| {
            let offer = line
                .trim_start()
                .strip_prefix('#')
                .and_then(|rest| rest.split_once('='));
            offer.is_some_and(|(name, _)| name.trim() == key)
        };
        self.lines.retain(|line| !offers_key(line));
        let header = self.add_table(table);
        let mut entries = self.lines[header + 1..]
            .iter_mut()
            .take_while(|line| !line.trim_start().starts_with('['));
        let setting = format!("{key} = {value}");
        match entries.find(|line| line.split(['=', '.']).next().map(str::trim) == Some(key)) {
            Some(line) => *line = setting,
            None => self.lines.insert(header + 1, setting),
        }
    }
}
