//! Leaving out what is unused. `bundle_meaning` shows what has to stay.

use crate::support::libraries::{
    app_with_libraries, bundle_of, bundle_prints, bundle_prints_expected,
};
use crate::support::sandbox::Sandbox;
use judge::Unused;

#[test]
fn every_kind_of_unused_item_goes() {
    let sandbox = app_with_libraries(
        "=== main
        fn main() { println!(\"{}\", tools::Kept.kept()); }
        === lib
        use std::collections::{BTreeMap as GoneImport, VecDeque};
        pub use gone_module::gone_function;
        pub struct Kept;
        impl Kept { pub fn kept(&self) -> usize { VecDeque::<u8>::new().len() } pub fn gone_method() -> GoneType { GoneType } }
        pub struct GoneType;
        impl Drop for GoneType { fn drop(&mut self) { gone_function() } }
        pub trait GoneTrait { fn gone_member(&self) {} }
        impl GoneTrait for Kept {}
        pub const GONE: u8 = 0;
        pub type GoneAlias = GoneImport<u8, u8>;
        #[macro_export] macro_rules! gone_macro { () => { $crate::GONE } }
        mod gone_module { pub fn gone_function() { super::gone_cycle() } }
        fn gone_cycle() { gone_function() }",
    );
    bundle_prints(&sandbox, "0\n")
        .never_says("gone")
        .never_says("Gone")
        .never_says("GONE");
    sandbox
        .judge("bundle app --keep-unused")
        .exits(0)
        .says("gone_method")
        .says("gone_macro")
        .says("GoneImport");
}

#[test]
fn two_hundred_unused_types_add_no_byte() {
    let sandbox = Sandbox::like_repository(&["boj-14550"]);
    sandbox.copy_in("shared-io".as_ref());
    sandbox.edit(
        "boj-14550/Cargo.toml",
        "shared-io.workspace = true",
        "shared-io.path = '../shared-io'",
    );
    sandbox.edit("shared-io/src/lib.rs", "#![deny(missing_docs)]", "");
    let bundle = |unused| bundle_of(&sandbox, "boj-14550", unused).text;
    let before = bundle(Unused::Drop);
    let unused = "
        /// A type.
        #[derive(Clone, Default)]
        pub struct TypeN<T> { values: Vec<T> }
        impl<T: Readable> TypeN<T> {
            /// Its methods have names that the solution uses.
            pub fn new(input: &mut Reader) -> Result<Self> { Ok(Self { values: input.vec(helper_N())? }) }
        }
        impl<T> Drop for TypeN<T> { fn drop(&mut self) { self.values.clear() } }
        impl<T> fmt::Display for TypeN<T> { fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result { write!(f, \"N\") } }
        impl<T> Writable for TypeN<T> { fn write_to(&self, output: &mut Writer) { output.row([N], \" \") } }
        fn helper_N() -> usize { N }";
    let types = |numbers: std::ops::Range<u32>| {
        String::from_iter(numbers.map(|n| unused.replace('N', &n.to_string())))
    };
    sandbox.write(
        "shared-io/src/more.rs",
        "use crate::*;\nuse std::fmt;\n".to_owned() + &types(0..100),
    );
    let root = sandbox.read("shared-io/src/lib.rs")
        + "use std::fmt;\nmod more;\npub use more::*;\n"
        + &types(100..200);
    sandbox.write("shared-io/src/lib.rs", root);
    assert_eq!(bundle(Unused::Drop), before);
    assert!(bundle(Unused::Keep).contains("helper_199"));
}

#[test]
fn the_whole_bundle_is_handed_over_if_only_it_compiles() {
    // A macro makes the path.
    let sandbox = app_with_libraries(
        "=== main
        macro_rules! call { ($($part:tt)*) => { $($part)::*() } }
        fn main() { call!(tools far get) }
        === lib
        pub mod far { pub fn get() {} }",
    );
    sandbox
        .judge("bundle app")
        .exits(0)
        .says("fn get")
        .says("so this is the whole one; for a short one, import by its path what this error misses: app/src/main.rs:2:");
}

#[test]
fn a_macro_that_is_passed_to_another_does_not_stop_the_pruning() {
    let sandbox = app_with_libraries(
        "=== main
        fn main() { println!(\"{}\", tools::seven()) }
        === lib
        pub fn seven() -> u32 { 7 }
        pub fn gone() {}
        pub mod numbers {
            pub trait Zero { fn zero() -> Self; }
            macro_rules! each { ($m:ident) => { $m!(i32); } }
            macro_rules! zero { ($t:ty) => { impl Zero for $t { fn zero() -> Self { 0 } } } }
            each!(zero);
        }",
    );
    bundle_prints(&sandbox, "7\n").never_says("gone");
}

#[test]
fn a_library_that_nothing_uses_is_left_out() {
    let sandbox = app_with_libraries("=== main\nfn main() {}\n=== lib\n// Copyright 2020\nimpl Drop for A { fn drop(&mut self) {} }\npub struct A;");
    assert_eq!(
        bundle_of(&sandbox, "app", Unused::Drop).text,
        "fn main() {}\n// End of the bundle.\n"
    );
}

#[test]
fn of_a_contest_library_only_the_module_in_use_stays() {
    let sandbox = app_with_libraries(include_str!("cases/contest_library.txt"));
    let bundled = bundle_prints_expected(&sandbox)
        .never_says("Gone")
        .never_says("gone");
    assert_eq!(bundled.stdout.matches("Copyright").count(), 1);
    let method = bundled
        .stdout
        .lines()
        .find(|line| line.contains("fn leader"))
        .unwrap();
    assert!(method.starts_with('\t'), "{}", bundled.stdout);
}

#[test]
fn a_macros_rule_that_no_call_can_match_goes_with_what_only_it_names() {
    let sandbox = app_with_libraries(
        "=== main
        fn main() { let n = tools::pick!(kept); println!(\"{n}\"); }
        === lib
        pub fn gone_function() -> u8 { 0 }
        #[macro_export] macro_rules! pick {
            (gone_word) => { $crate::gone_function() };
            ([$gone_list:tt]) => { 1 };
            (kept) => { 7 }
        }",
    );
    bundle_prints(&sandbox, "7\n").never_says("gone");
}

#[test]
fn a_path_through_a_module_keeps_no_function_of_that_name() {
    let sandbox = app_with_libraries(
        "=== main
        fn main() { println!(\"{}\", tools::read::seven()); }
        === lib
        pub mod read { pub fn seven() -> u8 { 7 } }
        mod inner { pub fn read() -> &'static str { \"gone\" } }
        pub use inner::read;",
    );
    bundle_prints(&sandbox, "7\n").never_says("gone");
}

#[test]
fn a_rule_for_a_long_type_stays_only_if_a_call_may_have_one() {
    let library = "#[macro_export] macro_rules! kind {
        ($given:tt) => { \"short\" };
        ($given:ty) => { \"long\" };
    }";
    let bundle = |call: &str, expected| {
        let main =
            format!("fn main() {{ let kind = tools::kind!({call}); println!(\"{{kind}}\") }}");
        let files = format!("=== main\n{main}\n=== lib\n{library}");
        bundle_prints(&app_with_libraries(&files), expected)
    };
    bundle("[u8; 2]", "short\n").never_says("long");
    bundle("Vec<u8>", "long\n");
    bundle("*const u8", "long\n");
}

#[test]
fn among_many_modules_behind_globs_only_what_is_used_stays() {
    let module = |n: u32| {
        format!(
            "pub mod m{n} {{ use super::*; pub fn f{n}() -> u32 {{ f{}().step{n}() }} }} pub use m{n}::*;
            mod t{n} {{ pub trait T{n} {{ fn step{n}(self) -> u32; }} impl T{n} for u32 {{ fn step{n}(self) -> u32 {{ self + 1 }} }} }} use t{n}::*;",
            n - 1
        )
    };
    let library = String::from_iter((1..=300).map(module)) + "fn f0() -> u32 { 4 }";
    let main = "use tools::*; fn main() { println!(\"{}\", f3()) }";
    let sandbox = app_with_libraries(&format!("=== main\n{main}\n=== lib\n{library}"));
    bundle_prints(&sandbox, "7\n")
        .never_says("m4")
        .never_says("T4");
}
