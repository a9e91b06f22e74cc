#!/bin/sh
# Builds the tool if it has changed, and runs it on this workspace. The other scripts call this.
root=$(CDPATH='' cd -- "$(dirname -- "$0")/.." && pwd) || exit 2
if ! command -v cargo >/dev/null; then
    echo 'error: cargo is not on the PATH; install Rust first' >&2
    exit 2
fi
tool=$root/target/tool/release/judge
# Asking cargo each time would add a third to a short check, and fail on any problem's broken dependency.
if [ ! -x "$tool" ] || [ -n "$(find "$root/scripts/judge" "$root/Cargo.toml" -newer "$tool")" ]; then
    [ -x "$tool" ] || echo 'Building the judge. This happens once.' >&2
    (cd -- "$root" && cargo build --quiet --release --package judge --target-dir target/tool </dev/null) || exit 2
    touch "$tool"
fi
exec "$tool" --workspace "$root" "$@"
