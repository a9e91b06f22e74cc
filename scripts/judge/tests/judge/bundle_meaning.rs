//! Each file of `cases/` is a workspace whose bundle has to print its file `expected`.

use crate::support::libraries::{
    app_with_libraries, bundle_of, bundle_prints, bundle_prints_expected,
};
use judge::Unused;

macro_rules! cases {
    ($($name:ident)+) => {$(
        #[test]
        fn $name() {
            bundle_prints_expected(&app_with_libraries(include_str!(concat!("cases/", stringify!($name), ".txt"))));
        }
    )+};
}

cases! {
    a_drop_impl_in_another_module
    a_macros_name_is_its_crates_own
    a_name_shadows_a_glob
    a_public_alias_of_a_macro
    a_rule_that_a_namesake_calls
    an_inherent_method_shadows_a_traits
    an_overridden_default_method
    crate_in_an_exported_macro_is_the_caller
    crate_paths
    doc_comments_that_a_macro_matches
    features
    generic_items
    imports_that_decide_a_call
    includes_and_cargo_variables
    library_in_the_same_package
    library_macros_do_not_leak
    lints_and_inner_attributes
    literals
    macro_imported_within_the_library
    macro_imports
    macro_use_brings_in_macros_only
    macro_use_extern_crate
    macros_of_one_name
    macros_that_make_items
    module_layouts
    module_named_like_the_library
    names_beyond_ascii
    names_of_a_library
    names_that_are_easy_to_miss
    parameter_with_an_attribute
    private_items_stay_private
    reexports_beside_exported_macros
    renamed_and_shared_dependencies
    rules_that_only_an_unseen_call_matches
    test_code
    traits_act_without_being_named
}

#[test]
fn files_with_crlf_and_byte_order_marks() {
    let sandbox = app_with_libraries("");
    sandbox.write(
        "app/src/main.rs",
        "\u{feff}mod a;\r\nfn main() { println!(\"{:?}\", (a::S, tools::S, tools::T)); } // end",
    );
    sandbox.write(
        "app/src/a.rs",
        "\u{feff}pub const S: &str = r\"가\r\n\"; // end",
    );
    sandbox.write(
        "tools/src/lib.rs",
        "\u{feff}pub const S: &str = \"a\r\nb\\\r\n  c\";\r\npub const T: &str = include_str!(\"t\");",
    );
    sandbox.write("tools/src/t", "\u{feff}x\r\ny");
    bundle_prints(&sandbox, "(\"가\\n\", \"a\\nbc\", \"\\u{feff}x\\r\\ny\")\n");
}

#[test]
fn editions() {
    for (app, tools) in [
        ("2024", "2021"),
        ("2021", "2024"),
        ("2024", "2024"),
        ("2018", "2018"),
    ] {
        let sandbox = app_with_libraries(include_str!("cases/macro_imports.txt"));
        sandbox.edit("app/Cargo.toml", "2021", app);
        sandbox.edit("tools/Cargo.toml", "2021", tools);
        bundle_prints_expected(&sandbox);
    }
}

#[test]
fn paths_of_edition_2015_start_at_the_librarys_root() {
    for app in ["2015", "2021"] {
        let sandbox = app_with_libraries(
            "=== main
            extern crate tools;
            const K: u32 = 100;
            fn main() { println!(\"{}\", K + tools::get()); }
            === lib
            const K: u32 = 1;
            pub use a::get;
            mod a { use {std::cmp, K}; pub fn get() -> u32 { cmp::max(K, 0) + 10 * ::K + ::std::u32::MIN } }",
        );
        sandbox.edit("app/Cargo.toml", "2021", app);
        sandbox.edit("tools/Cargo.toml", "2021", "2015");
        bundle_prints(&sandbox, "111\n");
    }
}

#[test]
fn the_solution_comes_first_as_it_was_written() {
    let solution = "//! 풀이\n\n// Why.\nfn main() {\n\tlet  odd_spacing = tools::seven(); /* kept */\n    println!(\"{odd_spacing}\");\n}\n";
    let sandbox = app_with_libraries(
        "=== lib\n/// Documented.\npub fn seven() -> u32 {\n    // Commented.\n    7\n}\n",
    );
    sandbox.write("app/src/main.rs", solution);
    let bundled = bundle_prints(&sandbox, "7\n")
        .never_says("Documented")
        .never_says("Commented")
        .says("{\n\t7\n}");
    assert!(bundled.stdout.starts_with(solution), "{}", bundled.stdout);
    assert_eq!(
        bundle_of(&sandbox, "app", Unused::Drop).text,
        bundled.stdout
    );
}

#[test]
fn test_only_code_is_dropped() {
    let sandbox = app_with_libraries(include_str!("cases/test_code.txt"));
    let whole = bundle_of(&sandbox, "app", Unused::Keep).text;
    assert!(!whole.contains("only_in_tests"), "{whole}");
}

#[test]
fn a_macro_that_gives_its_line_works_in_a_library_of_an_older_edition() {
    let sandbox = app_with_libraries(
        "=== main\nfn main() { println!(\"{}\", tools::here!().min(1)) }
        === lib\n#[macro_export] macro_rules! here { () => { line!() } }",
    );
    sandbox.edit("tools/Cargo.toml", "2021", "2018");
    bundle_prints(&sandbox, "1\n");
}
