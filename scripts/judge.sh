#!/bin/sh
# Builds the tool if it has changed, and runs it on this workspace. The other scripts call this.
#
# It calls rustc and not cargo, so that no cargo setting and no broken problem can get in the way.
# The program is named by a checksum of its sources, since `mv` and `cp -p` keep old times.
root=$(CDPATH='' cd -- "$(dirname -- "$0")/.." && pwd) || exit 2
export RUSTUP_AUTO_INSTALL=0
if ! command -v cargo >/dev/null; then
    echo 'error: cargo is not on the PATH; install Rust first' >&2
    exit 2
fi
sum=$(cd -- "$root/scripts" && find judge.sh judge/src judge/templates kit/src -type f -exec cksum {} + | cksum) || exit 2
name=judge-${sum%% *}
if [ ! -x "$root/target/tool/$name" ]; then
    echo 'Building the tool. This happens once.' >&2
    (
        set -e
        cd -- "$root"
        draft=target/tool/draft-$$
        trap 'kill $! 2>/dev/null || :; rm -rf "$draft"' EXIT
        trap 'exit 2' HUP INT TERM
        mkdir -p "$draft"
        CARGO_PKG_VERSION=$(sed -n 's/^version = "\(.*\)".*/\1/p' Cargo.toml)
        export CARGO_PKG_VERSION CARGO_MANIFEST_DIR=scripts/kit
        set -- --edition 2021 -C panic=abort -C debug-assertions=off -C embed-bitcode=no --cap-lints allow \
            -L "$draft" --out-dir "$draft"
        # The tool mostly waits, so only a part is optimised. The rest compiles meanwhile, from that part's metadata.
        rustc "$@" --crate-type lib --emit metadata,link -C opt-level=s -C lto=off -C codegen-units=2 scripts/judge/src/bulk.rs &
        rustc "$@" --crate-type lib --crate-name judge_kit scripts/kit/src/lib.rs
        while [ ! -e "$draft/libbulk.rmeta" ] && kill -0 $! 2>/dev/null; do sleep 0.05; done
        rustc "$@" --crate-type lib --crate-name judge --cfg bulk_apart --extern judge_kit --extern bulk="$draft/libbulk.rmeta" scripts/judge/src/lib.rs
        wait $!
        rustc "$@" --crate-name judge --extern judge scripts/judge/src/main.rs
        find target/tool -maxdepth 1 -name 'judge-*' ! -name "$name" -exec rm -f {} +
        mv -f "$draft/judge" "target/tool/$name"
    ) </dev/null
    [ -x "$root/target/tool/$name" ] || exit 2
fi
exec "$root/target/tool/$name" --workspace "$root" "$@"
