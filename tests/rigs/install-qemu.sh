#!/bin/sh
# usage: install-qemu.sh FOLDER
# Unpacks a current QEMU for Arm from Debian 12's backports into FOLDER/usr/bin, and leaves the
# system's alone. That one must be installed, for its libraries.
set -eu
[ ! -x "$1/usr/bin/qemu-arm" ] || exit 0
mkdir -p "$1"
folder=$(cd "$1" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
mkdir -p lists/partial

# shellcheck disable=SC2016
mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Codename: bookworm' 'Origin: Debian' | head -n 1)
echo "deb $mirror bookworm-backports main" >sources.list
backports() {
    apt-get -qq -o Dir::Etc::sourcelist="$work/sources.list" -o Dir::Etc::sourceparts=- \
        -o Dir::State::lists="$work/lists" -o Dir::Cache="$work" "$@"
}
backports update
backports download qemu-system-arm/bookworm-backports qemu-user/bookworm-backports
dpkg-deb --fsys-tarfile qemu-system-arm_*.deb | tar -x -C "$folder" ./usr/bin/qemu-system-arm
dpkg-deb --fsys-tarfile qemu-user_*.deb | tar -x -C "$folder" ./usr/bin/qemu-arm
