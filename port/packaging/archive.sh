#!/bin/sh
# archive.sh NAME BUILD OUT: packs the sources under the folder NAME. The bytes depend on the files'
# names and contents alone, so a checkout and an unpacked package give the same. Needs GNU tar.
set -eu
name=$1 build=$2 out=$3
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

if [ -e .git ]; then
    git ls-files -z
else
    find . \( -path ./build -o -samefile "$build" \) -prune -o ! -type d -printf '%P\0'
fi >"$work/found"
LC_ALL=C sort -z "$work/found" >"$work/files"
tar -cf "$work/tar" --format=ustar --owner=0 --group=0 --numeric-owner --mode=u=rwX,go=rX \
    --mtime="@${SOURCE_DATE_EPOCH:-946684800}" --hard-dereference --transform="s,^,$name/,S" \
    --null -T "$work/files"
gzip -9n <"$work/tar" >"$out.new"
mv "$out.new" "$out"
