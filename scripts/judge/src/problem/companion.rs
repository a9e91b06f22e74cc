//! A problem as the Competitive Companion browser extension describes it.

use super::name::Name;
use super::settings::{is_plain_name, DEFAULT_MEMORY_MB, DEFAULT_TIME_MS, MEMORY_MB, TIME_MS};
use super::template::Description;
use crate::base::error::{Error, Result};
use crate::base::json::Json;
use crate::base::text::{escape, shorten};
use std::ops::RangeInclusive;

const MAX_SAMPLES: usize = 200;
const MAX_URL: usize = 2048;

pub struct Clicked {
    pub description: Description,
    /// Inputs with their answers.
    pub samples: Vec<[String; 2]>,
    pub is_interactive: bool,
    /// What the user has to do that a click cannot.
    pub to_do: Vec<String>,
}

impl Clicked {
    pub fn parse(body: &[u8]) -> Result<Self> {
        let json = std::str::from_utf8(body)
            .ok()
            .and_then(Json::parse)
            .ok_or_else(|| Error::setup("the body is no JSON"))?;
        let url = json["url"]
            .text()
            .filter(|url| url.starts_with("http") && url.len() <= MAX_URL);
        let name = url
            .and_then(|url| Name::of_page(url, json["name"].text().unwrap_or_default()))
            .ok_or_else(|| Error::setup("`url` is no address of a problem"))?;
        let limit = |key: &str, range: RangeInclusive<u64>| {
            let limit = json[key].number().filter(|&limit| limit >= 1.0)?;
            Some((limit.round() as u64).min(*range.end()))
        };
        let sample = |test: &Json| {
            Some([
                test["input"].text()?.to_owned(),
                test["output"].text()?.to_owned(),
            ])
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
        let mut files = Vec::new();
        for (key, side, verb) in [
            ("input-file", "input", "read"),
            ("output-file", "output", "write"),
        ] {
            let name = json[side]["fileName"].text();
            if let Some(name) = name.filter(|name| is_plain_name(name) && !is_interactive) {
                files.push((key, name.to_owned()));
                to_do.push(format!(
                    "it has to {verb} the file \"{name}\", as shared-io/README.md shows"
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
            files,
            title: json["name"].text().map(str::to_owned),
            url: url.map(str::to_owned),
            time_ms: limit("timeLimit", TIME_MS).unwrap_or(DEFAULT_TIME_MS),
            memory_mb: limit("memoryLimit", MEMORY_MB).unwrap_or(DEFAULT_MEMORY_MB),
        };
        Ok(Self {
            description,
            samples,
            is_interactive,
            to_do,
        })
    }
}
