#!/bin/sh
# The release files, and installing from the source package and from a clone.
# shellcheck source=tests/packaging/common.sh
. "$(dirname "$0")/common.sh"

# The builds below are a user's own, whatever flags this one had.
unset MAKEFLAGS MFLAGS BUILD DESTDIR PREFIX
dist=${cgdelta%/*}/dist
version=$("$cgdelta" --version | awk '{ print $2 }')
name=cgdelta-$version
profile base parse=1000 hash=500
profile cand parse=1300 hash=500

# does_its_job PROGRAM
does_its_job() {
    cgdelta=$1
    run 1 base cand --limit 10%
    has 'instructions  1,500 -> 1,800  +300 (+20.00%)'
    has parse
}

files_in() {
    (cd "$1" && find . -type f | sort | tr '\n' ' ')
}

check 'the checksums hold' quietly sh -c "cd '$dist' && sha256sum -c SHA256SUMS"
for cpu_machine in aarch64:AArch64 armv7:ARM riscv64:RISC-V powerpc:PowerPC; do
    has "$name-linux-${cpu_machine%:*}" "$dist/SHA256SUMS"
    readelf -h "$dist/$name-linux-${cpu_machine%:*}" >out
    has "${cpu_machine#*:}"
done
does_its_job "$dist/$name-linux-$(uname -m | sed 's/^armv7.*/armv7/')"

# What the Containerfile puts in its image is enough to run.
mkdir image
awk '$1 == "COPY" { print $2, $3 }' "$root/port/packaging/Containerfile" | while read -r from to; do
    cp "$dist/../static/$from" "image$to"
done
entry=image$(sed -n 's/^ENTRYPOINT //p' "$root/port/packaging/Containerfile" | jq -r '.[0]')
readelf -l "$entry" >out
has LOAD
lacks INTERP
check 'the entry point needs no environment' quietly env -i "$entry" base cand

# The source package, in another folder, with another umask and new dates, and a git that fails.
mkdir unpacked no-git
printf '#!/bin/sh\nexit 127\n' >no-git/git
chmod +x no-git/git
# shellcheck disable=SC2317 # called through check
from_package() (
    umask 077
    PATH=$scratch/no-git:$PATH TZ=Asia/Tokyo make -j2 -C "unpacked/$name" CFLAGS=-O0 "$@"
)
(umask 077 && tar -xmzf "$dist/$name-source.tar.gz" --no-same-permissions -C unpacked)
check_equal 'the package holds one folder' "$name" "$(ls -A unpacked)"
check 'the package makes the release again' quietly from_package dist CROSS_CPUS=aarch64
check_equal 'the files of the release that differ' '' \
    "$(grep -vxFf "$dist/SHA256SUMS" "unpacked/$name/build/dist/SHA256SUMS" 2>&1)"
check 'the package passes its quick tests' quietly from_package test TEST_PROGRAMS=build/tests/unit/library_test

check 'a staged install' quietly from_package install DESTDIR="$scratch/st age" PREFIX=/opt/x
check_equal 'the installed files' "$(printf './opt/x/%s ' bin/cgdelta bin/git-cgdelta include/cgdelta.h lib/libcgdelta.a \
    lib/pkgconfig/cgdelta.pc share/bash-completion/completions/cgdelta share/cgdelta/cgd_recorder.c \
    share/cgdelta/cgd_recorder.h share/man/man1/cgdelta.1 share/man/man1/git-cgdelta.1 share/zsh/site-functions/_cgdelta)" "$(files_in 'st age')"
check_equal 'files that others cannot read' '' "$(find 'st age' ! -perm -o=r)"
check_equal 'the prefix leaves out DESTDIR' prefix=/opt/x "$(sed 1q 'st age/opt/x/lib/pkgconfig/cgdelta.pc')"
: >'st age/opt/x/bin/other'
check 'uninstall' quietly from_package uninstall DESTDIR="$scratch/st age" PREFIX=/opt/x
check_equal 'uninstall removes its own files alone' './opt/x/bin/other ' "$(files_in 'st age')"
check 'an install from the package' quietly from_package install PREFIX="$scratch/a"

# Without a repository here, one is made from the package.
origin=$root
if [ ! -e "$root/.git" ]; then
    origin=$scratch/unpacked/$name
    git -C "$origin" init -q && git -C "$origin" add -A &&
        git -C "$origin" -c user.name=test -c user.email=test@example.invalid commit -qm sources
fi
check 'a clone' quietly git clone "$origin" clone
check 'an install from the clone' quietly make -j2 -C clone CFLAGS=-O0 install PREFIX="$scratch/b"
rm -rf clone unpacked
does_its_job "$scratch/a/bin/cgdelta"
does_its_job "$scratch/b/bin/cgdelta"

export PKG_CONFIG_PATH="$scratch/a/lib/pkgconfig"
check_equal 'the version in pkg-config' "$version" "$(pkg-config --modversion cgdelta)"
# shellcheck disable=SC2046 # several flags
check 'a program links' cc -std=c99 "$root/tests/packaging/embed.c" $(pkg-config --cflags --libs cgdelta) -o embed
check_equal 'the library compares' "$version 42" "$(./embed)"

check 'the man pages are sound' mandoc -T lint -W warning a/share/man/man1/*.1
# shellcheck disable=SC2016 # zsh expands these
check 'zsh can load its completion' zsh -fc \
    'fpath=(a/share/zsh/site-functions $fpath); autoload compinit; compinit -uD; autoload +X $_comps[cgdelta] &&
    [[ $functions[_cgdelta] == *--limit* ]]'

# completes CHOICES WORD...: what bash offers for the last word.
completes() {
    choices=$1
    shift
    check_equal "completion of $*" "$choices" "$(bash -c '. a/share/bash-completion/completions/cgdelta
        COMP_WORDS=(cgdelta "$@") COMP_CWORD=$#; _cgdelta; echo "${COMPREPLY[*]}"' bash "$@")"
}
completes '--limit --limit-cause --limit-drop --limit-function' base --lim
completes 'codequality csv cachegrind' --format c
completes 'file-function file' --by = fil
completes 'auto always never' --color =
completes markdown: --write m
completes '' ba

finish install
