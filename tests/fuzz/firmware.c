/* QEMU's log, nm's list and a recorder's text. The first byte picks the options and the block.
 * Text up to a NUL is the symbols. The rest is the input, as it stands or as the steps of a run. */
#include "fuzz/promises.h"

static text input, first, second;

/* Random text seldom gets as far as the stacks, so two bytes may also stand for a block. */
static void write_steps(const uint8_t *data, size_t size)
{
    static const char *const endings[] = {"nop",   "bl #0x%x", "b #0x%x", "blx r3",
                                          "bx r3", "bx lr",    "eret",    "pop {r4, pc}"};
    static const char *const names[] = {"a", "b", "c", "d", "e", "f", "g", ""};
    bool is_listed[256] = {false};

    for (size_t at = 0; at + 1 < size; at += 2) {
        const unsigned address = 0x100 + 8 * (data[at] & 31U);
        const unsigned choice = data[at + 1];

        if (!is_listed[data[at]]) {
            text_add(&input, "IN:\n0x%x:  f000 f000  ldr r0, [r1]\n0x%x:  f000 f000  ", address,
                     address + 4);
            text_add(&input, endings[choice & 7], 0x100 + (choice & ~7U));
            text_add(&input, "\n");
        }
        text_add(&input, "Trace %d: 0x%08x [%08x/%08x/0/200] %s\n", data[at] >> 7, data[at],
                 data[at] >> 6 & 1, address, names[data[at] >> 2 & 7]);
        if (is_listed[data[at]] && choice == 1) {
            text_add(&input, "Stopped execution of TB chain before 0x%x\n", data[at]);
        } else if (is_listed[data[at]] && choice == 2) {
            text_add(&input, "cpu_io_recompile: rewound execution of TB to %x\n", address + 4);
        }
        is_listed[data[at]] = true;
    }
}

static const cgd_symbols *read_symbols(const uint8_t *data, size_t size)
{
    static char block[CGD_MIN_BLOCK];
    cgd_symbols *const symbols = cgd_symbols_init(block, sizeof block);
    size_t used = 0;

    (void)cgd_symbols_push(symbols, data, size);
    if (cgd_symbols_end(symbols, &used) != CGD_OK) {
        return NULL;
    }
    REQUIRE(used <= sizeof block);
    return symbols;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const uint8_t *const end = size > 1 ? memchr(data + 1, 0, size - 1) : NULL;

    if (end == NULL) {
        return 0;
    }
    const int mode = data[0];
    const size_t rest = size - (size_t)(end + 1 - data);
    const size_t memory = mode & 2 ? CGD_MIN_BLOCK + 1000U * (size_t)(mode >> 5) : 1 << 17;
    const cgd_symbols *const symbols = read_symbols(data + 1, (size_t)(end - data - 1));
    const cgd_options options = {.show = mode & 4 ? "all" : NULL,
                                 .inclusive = (mode & 8) != 0,
                                 .causes = (mode & 16) != 0,
                                 .symbols = {symbols, symbols}};
    cgd_figures total;

    text_set(&input, "");
    if (mode & 1) {
        write_steps(end + 1, rest);
    } else {
        text_write(&input, (const char *)end + 1, rest);
    }
    cgd *const d = compare(&options, memory, &input, &input, 0);

    REQUIRE(is_plain_text(render(d, CGD_FORMAT_JSON, &first)));
    if (succeeded(d)) {
        cgd_total(d, 0, &total);
        REQUIRE(is_json(&first) && total.delta == 0);
        REQUIRE(cgd_result(d)->rows_overlap || books_balance(d, 1));
    }
    render(compare(&options, memory, &input, &input, 2 + size), CGD_FORMAT_JSON, &second);
    REQUIRE(CHECK_TEXT(second.bytes, first.bytes));
    return 0;
}
