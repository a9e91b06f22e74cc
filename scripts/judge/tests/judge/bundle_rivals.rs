//! Libraries in which a wrong cut would still compile, and a rival would then print 8 for 7.

use crate::support::libraries::{app_with_libraries, bundle_prints};

/// Without this trait, `first` is the slice's own.
const ENDS: &str = "pub trait Ends { fn first(&self) -> Option<&i64>; }";
const FIRST: &str = "{ fn first(&self) -> Option<&i64> { self.last() } }";
const SHOW: &str = r#"println!("{}", vec![8i64, 7].first().unwrap())"#;
/// Without its `Index`, that of `Vec` is used.
const FROM_ONE: &str = "use std::ops::*; pub struct FromOne(pub Vec<u32>);
    impl Deref for FromOne { type Target = Vec<u32>; fn deref(&self) -> &Vec<u32> { &self.0 } }
    impl Index<usize> for FromOne { type Output = u32; fn index(&self, i: usize) -> &u32 { &self.0[i - 1] } }";

/// In both sources, `EXT` is a module with `ENDS` and its impl.
fn prints_seven(library: &str, main: &str) {
    let files = format!("=== lib\n{library}\n=== main\n{main}")
        .replace("FROM_ONE", FROM_ONE)
        .replace("EXT", "pub mod ext { ENDS impl Ends for Vec<i64> FIRST }")
        .replace("ENDS", ENDS)
        .replace("FIRST", FIRST)
        .replace("SHOW", SHOW);
    bundle_prints(&app_with_libraries(&files), "7\n");
}

macro_rules! rivals {
    ($($name:ident: $library:literal, $main:literal;)+) => {$(
        #[test]
        fn $name() {
            prints_seven($library, $main);
        }
    )+};
}

rivals! {
    a_glob_that_a_macro_makes_behind_another_glob:
        "EXT pub mod prelude { pub use crate::inner::*; }
        mod inner { macro_rules! export { ($m:ident) => { pub use crate::$m::*; } } export!(ext); }",
        "use tools::prelude::*; fn main() { SHOW }";
    a_glob_that_a_macro_passes_through:
        "EXT macro_rules! pass { ($($all:tt)*) => { pub $($all)* } } pub mod prelude { pass!(use crate::ext::*;); }",
        "use tools::prelude::*; fn main() { SHOW }";
    an_import_in_a_block_by_a_parameter:
        "EXT #[macro_export] macro_rules! import { ($m:ident, $t:ident) => { use $crate::$m::$t; } }",
        "fn main() { tools::import!(ext, Ends); SHOW }";
    a_parameter_named_like_another_module:
        "EXT pub mod m {} #[macro_export] macro_rules! import { ($m:ident) => { use $crate::$m::*; } }",
        "tools::import!(ext); fn main() { SHOW }";
    a_macros_glob_of_a_prelude:
        "EXT pub mod prelude { pub use crate::ext::*; }
        #[macro_export] macro_rules! import { () => { use $crate::prelude::*; } }",
        "tools::import!(); fn main() { SHOW }";
    a_renamed_macro_that_imports:
        "EXT mod tools { macro_rules! export { () => { pub use crate::ext::*; } } pub(crate) use export as open; }
        pub mod prelude { crate::tools::open!(); }",
        "use tools::prelude::*; fn main() { SHOW }";
    a_macros_glob_that_hides_a_function_of_std:
        "pub mod own { pub fn drop(number: &mut i64) { *number = 7 } }
        pub mod prelude { macro_rules! export { ($m:ident) => { pub use crate::$m::*; } } export!(own); }",
        "use tools::prelude::*; fn main() { let mut n = 8; drop(&mut n); println!(\"{n}\") }";
    an_inferred_marker_in_the_trait:
        "pub struct Mark; pub trait Ends<M> { fn first(&self) -> Option<&i64>; } impl Ends<[Mark; 1]> for Vec<i64> FIRST",
        "use tools::Ends; fn main() { SHOW }";
    an_inferred_marker_in_the_type:
        "pub struct Mark; pub trait Count { fn len(self) -> usize; } impl Count for Vec<Mark> { fn len(self) -> usize { 7 } }
        pub fn list<T>() -> Vec<T> { Vec::new() }",
        "use tools::Count; fn main() { println!(\"{}\", tools::list().len()) }";
    an_inferred_marker_in_a_trait_of_std:
        "#[derive(Default)] pub struct Mark;
        impl std::ops::Shl<Mark> for Vec<i64> { type Output = i64; fn shl(self, _: Mark) -> i64 { 7 } }
        pub trait Rival { fn shl(&self, _: ()) -> i64 { 8 } } impl Rival for [i64] {}",
        "use {std::ops::Shl, tools::Rival}; fn main() { println!(\"{}\", vec![0i64].shl(Default::default())) }";
    one_call_for_an_unused_type_and_a_tuple:
        "pub struct Big; pub trait N { fn n(self) -> u32; } impl<T> N for &T { fn n(self) -> u32 { 8 } }
        macro_rules! n { ($($t:ty),*) => { $(impl N for $t { fn n(self) -> u32 { 7 } })* } } n!(Big, ((), ()));",
        "use tools::N; fn main() { println!(\"{}\", ((), ()).n()) }";
    one_call_with_the_trait_behind_dollar_crate:
        "ENDS pub struct Big; impl Big { fn last(&self) -> Option<&i64> { None } }
        macro_rules! ends { ($($t:ty),*) => { $(impl $crate::Ends for $t FIRST)* } } ends!(Big, Vec<i64>);",
        "use tools::Ends; fn main() { SHOW }";
    an_impl_in_an_unused_function_with_a_type_of_its_own:
        "ENDS pub fn unused() { struct Local; impl Ends for Vec<i64> FIRST }",
        "use tools::Ends; fn main() { SHOW }";
    an_impl_in_an_unused_impl:
        "ENDS pub struct Unused; impl Drop for Unused { fn drop(&mut self) { impl Ends for Vec<i64> FIRST } }",
        "use tools::Ends; fn main() { SHOW }";
    a_type_of_std_with_a_namesake_in_a_block:
        "ENDS mod own { pub struct Vec; } pub fn unused() { use own::Vec; } impl Ends for Vec<i64> FIRST",
        "use tools::Ends; fn main() { SHOW }";
    a_trait_of_std_with_namesakes_that_are_not_in_scope:
        "pub mod variant { FROM_ONE pub enum Key { Index } pub fn unused() { use Key::*; } }
        pub mod input { FROM_ONE macro_rules! make { ($t:ident, $u:ident) => { pub struct $t; } } make!(Unused, Index); }
        pub mod hidden { FROM_ONE mod a { pub mod b { pub(super) struct Index; } } use a::b::*; }
        pub mod absent { FROM_ONE #[cfg(windows)] struct Index; }",
        "use tools::{absent, hidden, input, variant}; fn main() {
            let all = [variant::FromOne(vec![7, 8])[1], input::FromOne(vec![7, 8])[1],
                hidden::FromOne(vec![7, 8])[1], absent::FromOne(vec![7, 8])[1]];
            println!(\"{}\", all.iter().max().unwrap()) }";
    a_parameter_from_a_macros_input_named_like_a_type:
        "pub struct F; pub trait Size { fn len(self) -> usize; }
        macro_rules! all { ($($g:tt)*) => { impl<$($g)*> Size for F { fn len(self) -> usize { 7 } } } } all!(F: Into<Vec<i32>>);",
        "use tools::Size; fn main() { println!(\"{}\", vec![1].len()) }";
    a_parameter_named_like_the_type_beside_it:
        "pub trait Size { fn len(self) -> usize; }
        pub fn unused() { struct F; impl<F: Into<Vec<i32>>> Size for F { fn len(self) -> usize { 7 } } }",
        "use tools::Size; fn main() { println!(\"{}\", vec![1].len()) }";
    an_alias_in_a_block_named_like_a_type:
        "ENDS pub struct List; pub fn unused() { type List = Vec<i64>; impl Ends for List FIRST }",
        "use tools::Ends; fn main() { SHOW }";
    a_type_from_a_macro_named_like_a_struct:
        "ENDS pub struct List; macro_rules! List { () => { Vec<i64> } } impl Ends for List!() FIRST",
        "use tools::Ends; fn main() { SHOW }";
    a_rule_whose_word_the_call_writes_with_a_combining_accent:
        "#[macro_export] macro_rules! number { (caf\u{e9}) => { 7 }; ($other:tt) => { 8 } }",
        "fn main() { println!(\"{}\", tools::number!(cafe\u{301})) }";
    a_macro_renamed_to_the_name_of_another:
        "ENDS mod real { macro_rules! ends { () => { impl crate::Ends for Vec<i64> FIRST } } pub(crate) use ends; }
        mod other { macro_rules! make { () => {} } } pub fn unused() { use crate::real::ends as make; make!(); }",
        "use tools::Ends; fn main() { SHOW }";
    a_macro_called_by_its_path_beside_a_namesake:
        "ENDS mod far { #[macro_export] macro_rules! make { () => { impl crate::Ends for Vec<i64> FIRST } } }
        mod near { macro_rules! make { () => {} } crate::make!(); }",
        "use tools::Ends; fn main() { SHOW }";
    a_macro_that_is_passed_for_a_parameter_named_like_another:
        "ENDS mod all { macro_rules! m { ($t:ty) => {} } macro_rules! each { ($m:ident) => { $m!(Vec<i64>); } }
        macro_rules! ends { ($t:ty) => { impl crate::Ends for $t FIRST } } each!(ends); }",
        "use tools::Ends; fn main() { SHOW }";
}
