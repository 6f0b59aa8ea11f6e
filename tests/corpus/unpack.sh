#!/bin/sh
# Unpacks a folder's .xz files into another, leaving those that are up to date.
# Usage: unpack.sh FROM TO [PREFIX]
set -eu
[ -d "$1" ] || {
    echo "unpack.sh: $1 is not a folder" >&2
    exit 2
}
mkdir -p "$2"
for packed in "$1/${3:-}"*.xz; do
    [ -f "$packed" ] || continue
    plain=$2/$(basename "$packed" .xz)
    sum=$(cksum <"$packed")
    if [ ! -f "$plain" ] || [ "$sum" != "$(cat "$2/.${plain##*/}.sum" 2>/dev/null)" ]; then
        xz -dc "$packed" >"$plain"
        echo "$sum" >"$2/.${plain##*/}.sum"
    fi
done
