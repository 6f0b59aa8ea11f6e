#!/bin/sh
# Installs what every port needs to be built, measured and tested, on Debian or Ubuntu.
# Any arguments are more packages.
set -eu
as_root() {
    if [ "$(id -u)" -eq 0 ]; then "$@"; else sudo "$@"; fi
}

as_root apt-get update
as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends \
    make gcc libc6-dev musl-tools clang clang-tidy lld llvm gcc-arm-none-eabi gcc-avr avr-libc \
    qemu-user qemu-system-arm qemu-system-misc strace util-linux bsdutils xz-utils "$@"
