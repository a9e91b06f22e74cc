use super::lexer::{lex, Kind, Unfinished};
use super::print::to_text;
use super::tree::{parse, Comments};
use judge_kit::Random;
use std::fs;
use std::path::Path;

fn collect_sources(folder: &Path, sources: &mut Vec<String>) {
    for path in fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
    {
        if path.is_dir() {
            collect_sources(&path, sources);
        } else if path.extension() == Some("rs".as_ref()) {
            sources.push(fs::read_to_string(&path).unwrap());
        }
    }
}

/// Only the tool's sources are taken, since the workspace's change as a user adds problems.
fn own_sources() -> Vec<String> {
    let mut sources = Vec::new();
    collect_sources(
        &Path::new(env!("CARGO_MANIFEST_DIR")).join("src"),
        &mut sources,
    );
    assert!(sources.len() > 50);
    sources.sort();
    sources
}

fn lexemes(source: &str) -> Result<Vec<(Kind, &str)>, Unfinished> {
    lex(source).collect()
}

fn joined(source: &str) -> Option<String> {
    Some(
        lexemes(source)
            .ok()?
            .into_iter()
            .map(|(_, text)| text)
            .collect(),
    )
}

#[test]
fn every_file_of_the_tool_joins_back() {
    for source in own_sources() {
        for source in [format!("\u{feff}{}", source.replace('\n', "\r\n")), source] {
            assert_eq!(joined(&source), Some(source));
        }
    }
}

#[test]
fn cut_and_mutated_sources_join_back_or_are_refused() {
    let (sources, mut random) = (own_sources(), Random::new(1));
    let mut below = |end: usize| random.int(0..end);
    let pieces = [
        "\"", "'", "\\", "r#", "br##\"", "c\"", "/*", "*/", "//", "#!", "가", "\r", "\0", "{", ")",
        "b'", "'\\",
    ];
    for _ in 0..3000 {
        let source = &sources[below(sources.len())];
        let mut chars: Vec<char> = source.chars().skip(below(2000)).take(below(600)).collect();
        for _ in 0..below(4) {
            let start = below(chars.len() + 1);
            let end = chars.len().min(start + below(3));
            chars.splice(start..end, pieces[below(pieces.len())].chars());
        }
        let source = String::from_iter(chars);
        assert!(
            joined(&source).map_or(true, |text| text == source),
            "{source:?}"
        );
        if let Ok(file) = parse(&source, None, Comments::Drop) {
            assert!(lexemes(&to_text(&file.trees)).is_ok(), "{source:?}");
        }
    }
}

#[test]
fn tricky_lexemes_are_whole() {
    let cases: [(Kind, &[&str]); 6] = [
        (
            Kind::Literal,
            &[
                "'a'",
                "'\\''",
                "'\"'",
                "'가'",
                "b'\\\\'",
                "\"a\\\"//\"",
                "c\"x\"",
                "r\"\\\"",
                "br##\"a\"#\"##",
                "cr#\"\"\"#",
            ],
        ),
        (Kind::Lifetime, &["'a", "'static", "'_", "'r#fn"]),
        (Kind::Word, &["r#mod", "br", "변수", "_x1"]),
        (
            Kind::Comment,
            &["/* /* \" */ */", "/**/", "/***/", "//// x", "// '"],
        ),
        (Kind::OuterDoc, &["/// x", "/** x */"]),
        (Kind::InnerDoc, &["//! x", "/*! x */"]),
    ];
    for (kind, texts) in cases {
        for &text in texts {
            assert_eq!(
                lexemes(&format!("{text}\n")).unwrap(),
                [(kind, text), (Kind::Space, "\n")]
            );
        }
    }
}
