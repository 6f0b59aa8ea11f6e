# Turns LLVM's listings of an image, for any of the CPUs, into facts for stack.awk:
#   function AT NAME     frame AT BYTES     unbounded AT     source AT FILE     taken NAME
#   call AT TO           jump AT TO         pointer AT FILE
# AT and TO are the addresses of functions. A jump is a tail call.

function number(text,    sign, value, at) {
    sign = sub(/^-/, "", text) ? -1 : 1
    sub(/^0x/, "", text)
    for (at = 1; at <= length(text); at++)
        value = value * 16 + index("0123456789abcdef", substr(text, at, 1)) - 1
    return sign * value
}

function key(address) {
    return sprintf("%.0f", address)
}

# The amalgamation numbers the names that several files use.
function source_name(symbol) {
    sub(/_[0-9]+_of_[0-9]+$/, "", symbol)
    return symbol
}

function branch(target, is_call) {
    branches++
    branch_from[branches] = current
    branch_to[branches] = target
    branch_kind[branches] = is_call ? "call" : "jump"
}

# RISC-V calls with a pair: auipc adds the high bits to its own address, and jalr the low ones.
function far_target(    high) {
    split(previous, earlier, /[ \t,:]+/)
    high = earlier[5] >= 524288 ? earlier[5] - 1048576 : earlier[5]
    return number(earlier[2]) + high * 4096 + (operands ~ /\(/ ? $NF + 0 : 0)
}

function is_through_pointer() {
    if (mnemonic ~ /^bx/)
        return operands != "lr" && operands != popped
    if (mnemonic ~ /^(ldr|mov|add)/)
        return operands ~ /^pc,/ && operands !~ /\[sp|lsl|lr$/
    if (mnemonic == "blr")
        return operands != "" # with none, it is PowerPC's return
    return operands ~ /^\*/ || mnemonic ~ /^(blx.*|br|jalr|jr|b.*ctrl?[-+]?)$/
}

/^== / { part = $2; next }

part == "frames" && / CIE/ { framed = "" }
part == "frames" && / FDE / {
    match($0, /pc=[0-9a-f]+/)
    framed = key(number(substr($0, RSTART + 3, RLENGTH - 3)))
}
part == "frames" && framed != "" && match($0, /CFA=[^:]+/) {
    split(substr($0, RSTART + 4, RLENGTH - 4), rule, "+")
    if (rule[1] ~ /^(R?SP|WSP|X2|R1|X1)$/)
        print "frame", framed, rule[2] + 0
    else
        print "unbounded", framed
}

part == "relocations" && /^Relocation section/ { is_program = $3 !~ /debug|exidx|eh_frame/ }
part == "relocations" && is_program && $3 ~ /^R_/ && $3 !~ /CALL|JUMP|JAL|PLT|REL24|64_PC32/ {
    sub(/^\.text\.((startup|unlikely|hot)\.)?/, "", $5)
    print "taken", source_name($5)
}

part != "code" { next }

/^[0-9a-f]+ <[^$].*>:$/ && $2 !~ /^<\.L/ {
    current = key(number($1))
    is_function[current] = 1
    file = "?"
    print "function", current, source_name(substr($2, 2, length($2) - 3))
}

/^; .*\.[cS]:[0-9]+$/ {
    file = $2
    sub(/:[0-9]+$/, "", file)
    sub(/^(\.\/)+/, "", file)
    if (!((current, file) in sources))
        print "source", current, file
    sources[current, file] = 1
}

/^ *[0-9a-f]+:/ {
    owner[key(number(substr($1, 1, length($1) - 1)))] = current
    sub(/[ \t]+(@|# |\/\/).*/, "")
    mnemonic = $2
    operands = $0
    sub(/^[^:]*:[ \t]*[^ \t]+[ \t]*/, "", operands)
    if (mnemonic ~ /^(jalr|jr)$/ && previous ~ /auipc/)
        branch(key(far_target()), mnemonic == "jalr")
    else if (mnemonic ~ /^(b|j|call|cb|tb)/ && match(operands, /0x[0-9a-f]+ </))
        branch(key(number(substr(operands, RSTART, RLENGTH - 2))), is_call_mnemonic())
    else if (is_through_pointer())
        print "pointer", current, file

    # A Cortex-M0 may return with "pop {r3}", a change of sp, and "bx r3".
    if (mnemonic != "add")
        popped = mnemonic == "pop" ? substr(operands, 2, length(operands) - 2) : ""
    previous = " " $0
}

function is_call_mnemonic() {
    return mnemonic ~ /^(callq?|jal|blx?(eq|ne|hs|lo|mi|pl|vs|vc|hi|ls|ge|lt|gt|le)?)$/
}

END {
    for (at = 1; at <= branches; at++) {
        from = branch_from[at]
        to = branch_to[at]
        if (to in is_function && (to != from || branch_kind[at] == "call"))
            print branch_kind[at], from, to
        else if (owner[to] != from)
            print "call", from, to in owner && owner[to] != "" ? owner[to] : to
    }
}
