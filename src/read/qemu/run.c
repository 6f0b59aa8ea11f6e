#include "read/qemu/run.h"

#include "read/symbols/symbols.h"

#define STEP_COUNT_MASK 0x1FFU

bool cgd_read_run(cgd_span line, cgd_block_run *run)
{
    cgd_span rest = line;
    uint64_t cpu = 0;

    if (!cgd_eat(&rest, "Trace ") || cgd_eat_number(&rest, &cpu) != CGD_NUMBER ||
        cpu > UINT16_MAX || !cgd_eat(&rest, ": ")) {
        return false;
    }
    (void)cgd_eat(&rest, "0x");
    const size_t host_at = line.length - rest.length;

    run->cpu = (uint32_t)cpu;
    run->host = (uint32_t)cgd_eat_hex(&rest);
    run->shape.open = line.length - rest.length + 1;
    if (!cgd_eat(&rest, " [")) {
        return false;
    }
    run->is_in_handler = cgd_eat_hex(&rest) % 2 != 0;
    const size_t address_at = line.length - rest.length + 1;

    if (!cgd_eat(&rest, "/")) {
        return false;
    }
    run->address = cgd_eat_hex(&rest);
    run->shape.slash = line.length - rest.length;
    (void)cgd_eat_one_of(&rest, "/0x|/|");
    (void)cgd_eat_hex(&rest);
    run->stepping = !cgd_eat(&rest, "/")                          ? CGD_STEPS_UNTOLD
                    : (cgd_eat_hex(&rest) & STEP_COUNT_MASK) == 1 ? CGD_ONE_STEP
                                                                  : CGD_ANY_STEPS;
    run->shape.close = run->shape.open >= host_at + 9 && run->shape.slash >= address_at + 8
                           ? line.length - rest.length
                           : 0;
    if (!cgd_eat(&rest, "]")) {
        return false;
    }
    cgd_eat_blanks(&rest);
    run->symbol = rest;
    return true;
}
