/* The line that tells of one run of a block; qemu.h shows one. */
#ifndef CGD_READ_QEMU_RUN_H
#define CGD_READ_QEMU_RUN_H

#include "base/hash.h"
#include "base/span.h"

/* Where a line's parts are. The next line is likely to have them in the same places. */
typedef struct {
    size_t open;  /* the '[' */
    size_t slash; /* the '/' after the block's address */
    size_t close; /* the ']'; 0 unless cgd_read_like can read such lines */
} cgd_run_shape;

/* Whether the translation has one instruction. Before QEMU 6.1, the line does not say. */
typedef enum { CGD_STEPS_UNTOLD, CGD_ONE_STEP, CGD_ANY_STEPS } cgd_stepping;

typedef struct {
    uint32_t cpu;
    uint32_t host; /* the low half of the translation's address */
    uint64_t address;
    bool is_in_handler; /* if the CPU is a Cortex-M */
    cgd_stepping stepping;
    cgd_run_shape shape;
    cgd_span symbol;
} cgd_block_run;

/* False unless the line starts with "Trace ", and is whole up to its symbol. */
bool cgd_read_run(cgd_span line, cgd_block_run *run);

/* The value of eight hexadecimal digits, all at once: "1a" is the bytes 0x31 0x61, which become
 * 0x01 0x0a, and then 0x1a. */
static inline uint32_t cgd_eight_digits(const char *digits)
{
    const uint64_t ones = UINT64_C(0x0101010101010101);
    const uint64_t bytes = cgd_load_word(digits);
    uint64_t value = (bytes & ones * 0x0FU) + (bytes >> 6 & ones) * 9U;

    value = (value << 4 | value >> 8) & UINT64_C(0x00FF00FF00FF00FF);
    value = (value << 8 | value >> 16) & UINT64_C(0x0000FFFF0000FFFF);
    return (uint32_t)(value << 16 | value >> 32);
}

/* Sets only `cpu`, `host` and the low half of `address`, from a line of that shape. They may be
 * nonsense, and can be trusted only if they are those of a known block. */
static inline bool cgd_read_like(cgd_span line, const cgd_run_shape *shape, cgd_block_run *run)
{
    const char *const text = line.text;

    if (shape->close == 0 || line.length <= shape->close || text[0] != 'T' || text[7] != ':' ||
        !cgd_is_digit(text[6]) || text[shape->open] != '[' || text[shape->close] != ']') {
        return false;
    }
    run->cpu = (uint32_t)(text[6] - '0');
    run->host = cgd_eight_digits(text + shape->open - 9);
    run->address = cgd_eight_digits(text + shape->slash - 8);
    return true;
}

#endif
