//! Where `shared_io::debug!` prints, and what it adds to a bundle. Its tables are tested in `shared-io`.

use crate::support::libraries::{app_with_libraries, bundle_prints};
use crate::support::sandbox::{repository, Sandbox};

#[test]
fn it_prints_under_run_and_evaluates_nothing_in_a_check() {
    let sandbox = Sandbox::like_repository(&[]);
    sandbox.judge("new 1").exits(0);
    let source = "fn main() {
        let (mut n, dp) = (3, [[0, i32::MAX]]);
        shared_io::debug!(n, dp);
        match n { 3 => shared_io::debug!({ n += 1; n },), _ => shared_io::debug!() }
        println!(\"{n}\");
    }";
    sandbox.write("boj-1/src/main.rs", source);
    sandbox.case("a", "", "3");
    sandbox.judge("check 1").exits(0).never_says("warning");
    assert!(sandbox.read("target/submit/boj-1.rs").lines().count() <= 6 + 16);
    sandbox
        .judge("run 1 a")
        .says("main.rs:3  n = 3\nmain.rs:3  dp =\n        0    1\n   0    0  INF\n");
    sandbox.judge("run 1 a --release").never_says("dp");
}

#[test]
fn a_debug_of_the_users_or_of_their_library_keeps_its_meaning() {
    let own = r#"macro_rules! debug { ($n:expr) => { println!("{}", $n) } }"#;
    let shared_io = repository().join("shared-io");
    for main in [
        format!("#[macro_use] extern crate shared_io; {own} mod a {{ pub fn f() {{ debug!(7) }} }} fn main() {{ a::f() }}"),
        format!("#[macro_use] extern crate shared_io; fn f() {{ debug!(8) }} #[macro_use] mod a {{ {own} }} fn main() {{ f(); debug!(7) }}"),
        format!("use shared_io::*; {own} fn main() {{ debug!(join([7], \"\")) }}"),
        "#[macro_use] extern crate shared_io; use tools::debug; fn main() { debug!(7) }".to_owned(),
        "#[macro_use] extern crate shared_io; #[macro_use] extern crate tools; fn main() { debug!(7) }".to_owned(),
    ] {
        let sandbox = app_with_libraries(&format!(
            "=== main\n{main}\n=== lib\n#[macro_export] {own}\n=== app.toml
            [dependencies]\ntools.path = '../tools'\nshared-io.path = {shared_io:?}"
        ));
        bundle_prints(&sandbox, "7\n");
    }
}
