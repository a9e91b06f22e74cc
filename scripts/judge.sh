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
sum=$(cd -- "$root/scripts" && find judge.sh judge/src judge/templates -type f -exec cksum {} + | cksum) || exit 2
name=judge-${sum%% *}
if [ ! -x "$root/target/tool/$name" ]; then
    echo 'Building the tool. This happens once.' >&2
    (
        set -e
        cd -- "$root"
        draft=target/tool/draft-$$
        trap 'rm -rf "$draft"' EXIT
        trap 'exit 2' HUP INT TERM
        mkdir -p "$draft"
        CARGO_PKG_VERSION=$(sed -n 's/^version = "\(.*\)".*/\1/p' Cargo.toml)
        export CARGO_PKG_VERSION
        # The tool mostly waits. These flags halve the time of -O, and a check is as fast.
        rustc --edition 2021 -C opt-level=s -C lto=off -C panic=abort --cap-lints allow \
            --crate-name judge --out-dir "$draft" scripts/judge/src/lib.rs
        find target/tool -maxdepth 1 -name 'judge-*' ! -name "$name" -exec rm -f {} +
        mv -f "$draft/judge" "target/tool/$name"
    ) </dev/null
    [ -x "$root/target/tool/$name" ] || exit 2
fi
exec "$root/target/tool/$name" --workspace "$root" "$@"
