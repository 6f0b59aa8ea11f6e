#!/bin/sh
# usage: install.sh FOLDER
# Debian has all that CI needs but a recent Valgrind and actionlint, which go into FOLDER.
set -eu
log=$(mktemp)
trap '[ $? -eq 0 ] || cat "$log"; rm -f "$log"' EXIT

sh port/install-toolchains.sh clang-format libclang-rt-dev shellcheck valgrind perl python3 jq git \
    cmark-gfm librsvg2-bin mandoc zsh pkg-config g++ rustc cargo cmake procps ccache >"$log" 2>&1
if [ ! -x "$1/bin/actionlint" ]; then
    command -v micromamba >/dev/null || {
        echo 'micromamba is missing; install it, to get Valgrind 3.27 and actionlint' >&2
        exit 1
    }
    micromamba create -y -q -p "$1" -c conda-forge valgrind=3.27.1 actionlint >"$log" 2>&1
fi
