#!/bin/sh
exec "$(dirname -- "$0")/judge.sh" run "$@"
