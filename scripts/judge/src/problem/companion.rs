//! A problem as the Competitive Companion browser extension describes it.

use super::cases::read_text;
use super::name::Name;
use super::settings::{is_plain_name, MEMORY_MB, TIME_MS};
use super::template::{one_line, title_in, Description};
use crate::base::error::{Error, Result};
use crate::base::json::Json;
use crate::base::text::{escape, shorten};
use std::path::Path;

const MAX_SAMPLES: usize = 200;
const MAX_URL: usize = 2048;

pub struct Clicked {
    pub description: Description,
    /// Inputs with their answers.
    pub samples: Vec<[Vec<u8>; 2]>,
    pub is_interactive: bool,
    /// What the user has to do that a click cannot.
    pub to_do: Vec<String>,
}

impl Clicked {
    pub fn parse(body: &[u8], workspace_root: &Path) -> Result<Self> {
        let json = std::str::from_utf8(body)
            .ok()
            .and_then(Json::parse)
            .ok_or_else(|| Error::setup("the body is no JSON"))?;
        let [url, group, title] =
            ["url", "group", "name"].map(|key| json[key].text().unwrap_or_default());
        let name = name_of(url, group, title, workspace_root)
            .ok_or_else(|| Error::setup("`url` is no address of a problem"))?;
        let mut settings = Vec::new();
        for (key, field, range) in [
            ("time-limit-ms", "timeLimit", TIME_MS),
            ("memory-limit-mb", "memoryLimit", MEMORY_MB),
        ] {
            if let Some(limit) = json[field].number().filter(|&limit| limit >= 1.0) {
                settings.push((key, (limit.round() as u64).min(*range.end()).to_string()));
            }
        }
        let sample = |test: &Json| {
            let text = |side: &str| read_text(test[side].text()?.as_bytes()).ok();
            Some([text("input")?, text("output")?])
        };
        let samples: Option<Vec<_>> = json["tests"].list().iter().map(sample).collect();
        let samples =
            samples.ok_or_else(|| Error::setup("a test lacks its `input` or its `output`"))?;
        if samples.len() > MAX_SAMPLES {
            return Err(Error::setup(format!(
                "it has more than {MAX_SAMPLES} samples"
            )));
        }

        let mut to_do = Vec::new();
        let short = name.short();
        let is_interactive = json["interactive"].is_true();
        if is_interactive {
            to_do.push(format!("it is interactive: set `interactor` in its Cargo.toml, and give that an input with scripts/add-case.sh {short}"));
        } else if samples.is_empty() {
            to_do.push(format!(
                "it has no samples: add a case with scripts/add-case.sh {short}"
            ));
        }
        for (key, side, verb) in [
            ("input-file", "input", "read"),
            ("output-file", "output", "write"),
        ] {
            let name = json[side]["fileName"].text();
            if let Some(name) = name.filter(|name| is_plain_name(name) && !is_interactive) {
                settings.push((key, format!("\"{name}\"")));
                to_do.push(format!(
                    "it has to {verb} the file \"{name}\", as shared-io/READER.md shows"
                ));
            } else if let Some(file) = name.or(json[side]["pattern"].text()) {
                let file = escape(&shorten(file, 80));
                to_do.push(format!(
                    "it has to {verb} a file like \"{file}\": set `{key}` in its Cargo.toml"
                ));
            }
        }
        let description = Description {
            name,
            settings,
            title: json["name"].text().map(str::to_owned),
            url: (!url.is_empty()).then(|| url.to_owned()),
        };
        Ok(Self {
            description,
            samples,
            is_interactive,
            to_do,
        })
    }
}

/// The first task at an address is named by the address alone, as `new.sh URL` would name it.
fn name_of(url: &str, group: &str, title: &str, workspace_root: &Path) -> Option<Name> {
    let is_address = url.starts_with("http") && url.len() <= MAX_URL;
    if !is_address && (!url.is_empty() || title.is_empty()) {
        return None;
    }
    let folder = |name: &Name| workspace_root.join(name.as_str());
    let by_title = Name::of_task(url, group, title)?;
    let is_for_this_task =
        |name: &Name| title_in(&folder(name), name).map_or(true, |known| known == one_line(title));
    match Name::of_page(url, title) {
        Some(name) if !folder(&by_title).exists() && is_for_this_task(&name) => Some(name),
        _ => Some(by_title),
    }
}
