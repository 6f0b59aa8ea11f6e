# 5 MB of a random walk through the calls of 2,000 functions.
#   format   qemu-steps, qemu-blocks, perf, perf-g or folded
function pick(count) { seed = seed * 16807 % 2147483647; return seed % count }
function name(f) { return "module_" f % 40 "_function_" f }
function put(line) { print line; size += length(line) + 1 }
function frame(f) { return sprintf("%16x %s+0x%x (/usr/lib/libexample.so.1)", f * 256, name(f), pick(256)) }
function block(f, part, flags,    at, insn) {
    at = f * 256 + part * 16
    if (flags == 0 && !(at in listed)) {
        listed[at]
        put("----------------\nIN: " name(f))
        for (insn = 0; insn < 6; insn++) put(sprintf("0x%08x:  2680       movs     r6, #0x80", at + 2 * insn))
        put("")
    }
    put(sprintf("Trace 0: 0x7f00%08x [00800400/%08x/00000510/ff00020%d] %s", at * 16, at, flags, name(f)))
}
BEGIN {
    for (seed = 1; size < 5000000; step++) {
        depth -= pick(depth > 12 ? 6 : 3)
        depth = depth < 0 ? 0 : depth
        for (more = 1 + pick(3); more-- > 0; depth++) stack[depth + 1] = (stack[depth] * 3 + 1 + pick(3)) % 2000
        heading = sprintf("example 4711 %d.%06d:     250000 cpu-clock:u: ", 1000 + step / 4000, step % 4000 * 250)
        if (format == "folded") {
            line = "main"
            for (at = 1; at <= depth; at++) line = line ";" name(stack[at])
            put(line " " (1 + pick(1000)))
        } else if (format == "perf-g") {
            put(heading)
            for (at = depth; at > 0; at--) put("\t" frame(stack[at]))
            put("")
        } else if (format == "perf") {
            put(heading frame(stack[depth]))
        } else {
            for (at = pick(format == "qemu-steps" ? 40 : 8); at >= 0; at--) block(stack[depth], at % 4, format == "qemu-steps")
        }
    }
}
