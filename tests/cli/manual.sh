#!/bin/sh
# Keeps the parser, --help, the man page, the completions and the reference in step.
# shellcheck source=tests/packaging/common.sh
. "$(dirname "$0")/../packaging/common.sh"

packaging=$root/port/packaging
reference=$root/docs/reference.md

flags() {
    tr -cs 'a-z-' '\n' | grep '^--[a-z]' | sort -u | tr '\n' ' '
}

run 0 --help
cp out help
known=$(flags <"$root/src/cli/flags.c")
check_equal 'the flags of --help' "$known" "$(flags <help)"
check_equal 'the flags of the man page' "$known" "$(sed -n 's/^\.It Fl /-/p' "$packaging/cgdelta.1" | flags)"
check_equal 'the flags of bash' "$known" "$(sed -n '/== -\*/,/;;/p' "$packaging/cgdelta.bash" | flags)"
check_equal 'the flags of zsh' "$known" "$(flags <"$packaging/cgdelta.zsh")"
check_equal 'the flags of the reference' "$known" "$(awk -F'|' '/^\| `--/ { print $2 }' "$reference" | flags)"

# All agree with the program on which flags take a value.
for flag in $known; do
    "$cgdelta" "$flag" </dev/null >out 2>err
    takes=$(grep -c 'needs a value' err)
    check_equal "$flag has a value in the man page, zsh and the reference" "$takes $takes $takes" \
        "$(grep -c "^\.It Fl ${flag#-} .*Ar " "$packaging/cgdelta.1") $(
            grep -c -e "$flag=" "$packaging/cgdelta.zsh") $(grep -c "^| \`$flag [A-Z]" "$reference")"
done

# And on which may repeat.
check_equal 'the flags that repeat, in the man page and zsh' \
    "$(awk '/^\.It Fl/ { flag = "-" $3 } /^May repeat/ { print flag }' "$packaging/cgdelta.1" | flags)" \
    "$(grep "^ *'\*--" "$packaging/cgdelta.zsh" | flags)"

# Each lists the choices that the program offers for a wrong one, in order.
profile base f=1
for flag in --format --by --color --names; do
    run 2 "$flag" wrong
    choices=$(sed 's/.*; use //; s/,//g; s/ or / /' err)
    for file in "$packaging/cgdelta.1" "$packaging/cgdelta.bash" "$packaging/cgdelta.zsh" "$reference"; do
        tr -d ',`' <"$file" >"${file##*/}"
        has "$choices" "${file##*/}"
    done
    for choice in $choices; do
        check "--help names $flag $choice" grep -q -e "^  $flag .*$choice" help
        "$cgdelta" "$flag" "$choice" base base >out 2>err
        lacks "'$choice'" err
    done
done

finish manual
