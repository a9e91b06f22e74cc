use super::Novelties;
use crate::bundle::syntax::tree::{parse, Comments};
use crate::problem::judges::Judge;

fn novelties(source: &str) -> Novelties {
    let file = parse(source, None, Comments::Keep).unwrap();
    Novelties::of(&[&file], Judge::of("cf-1a"))
}

fn versions_needed(source: &str) -> Vec<u32> {
    let found = novelties(source).syntax;
    found.iter().map(|syntax| syntax.since).collect()
}

#[test]
fn new_syntax_is_found_with_its_version() {
    for (source, since) in [
        ("match 1 { 0..10 => {} _ => {} }", 80),
        (
            "match p { (0, _) => drop(0..3), (_, 'a'..'z') if true => {} }",
            80,
        ),
        ("if let Some(-5..-1) = Some(1) {}", 80),
        ("assert!(!matches!(1, 5..9));", 80),
        ("let _ = [const { Vec::new() }; 4];", 79),
        ("let _: [u8; _] = [1, 2];", 89),
        ("match n { n if let Some(m) = f(n) => m, _ => 0 }", 95),
        (
            "match n { 0 => if a { 1 } else { 2 }, n if n > 0 && let P { x } = n => x }",
            95,
        ),
        ("matches!(n, n if let Some(_) = f(n));", 95),
        ("cfg_select! { unix => 1, _ => 2 }", 95),
        ("#[cfg(ONLINE_JUDGE)] let _ = const { 1 };", 79),
        ("#[cfg(local)] fn f() {} fn g() { const { 1 } }", 79),
    ] {
        assert_eq!(versions_needed(source), [since], "{source}");
    }
}

#[test]
fn old_syntax_and_doubtful_places_give_no_finding() {
    for source in [
        "rep!(0..n => ());",
        "macro_rules! unused { () => { match 1 { 0..10 => const { 1 }, _ => 2 } } }",
        "thread_local!(static N: u8 = const { 1 });",
        "#[cfg(any())] fn off() { match 1 { 0..10 => {} _ => {} } }",
        "match a { [0..=9, ..] => drop(0..n), [(10..), _] if has::<u8, u8>(0..n) => {} [x, ..] if (0..n).contains(&x) => {} }",
        "if let Some(_) = (0..n).next() {}",
        "assert!(matches!((0..n).len(), 3 | 4..=5 if has::<u8, u8>(0..n)));",
        "match n { 0 => if let Some(m) = f(n) { m } else { 0 }, n if n > 1 => 1 }",
        "match n { 0 => while let P { x } = f() {} _ => {} }",
        "let [_, x] = [0; 2];",
        "macro_rules! cfg_select { () => {} } cfg_select! {}",
    ] {
        assert_eq!(versions_needed(source), [], "{source}");
    }
}

#[test]
fn a_unix_only_module_is_found_however_it_is_named() {
    for (source, module) in [
        ("use std::os::unix::io::FromRawFd;", "unix"),
        ("use std::{fs::File, os::fd::FromRawFd};", "fd"),
        ("use std::os::{raw::c_int, unix::prelude::*};", "unix"),
        ("use std::*; fn f() { os::linux::g() }", "linux"),
        (
            "if cfg!(unix) { std::os::unix::process::parent_id(); }",
            "unix",
        ),
        ("#[cfg(ONLINE_JUDGE)] use std::os::unix;", "unix"),
    ] {
        let found = novelties(source).unix_paths;
        assert!(
            matches!(&found[..], [(_, name)] if name == module),
            "{source}"
        );
    }
}

#[test]
fn a_unix_only_module_may_stand_where_windows_does_not_compile_it() {
    for source in [
        "use std::os::raw::c_int;",
        "#[cfg(unix)] use std::{fs::File, os::unix::io::FromRawFd};",
        "#[cfg(not(ONLINE_JUDGE))] fn f() { use std::os::unix; }",
        "mod fast { #![cfg(unix)] use std::fs; use std::os::unix; }",
        "#[cfg(unix)] let P { x } = unsafe { f() } + std::os::unix::g();",
        "#[cfg(unix)] if a { 1 } else { std::os::unix::g() }",
        "macro_rules! unused { () => { use std::os::unix; } }",
        "mod os { pub mod unix {} } use os::unix;",
    ] {
        assert!(novelties(source).unix_paths.is_empty(), "{source}");
    }
}
