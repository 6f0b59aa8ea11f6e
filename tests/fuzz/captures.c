/* Folded stacks, perf script and QEMU's log. The first byte picks the options, the size of the
 * block, and lines to put first, which give the input to one of the three readers. */
#include "fuzz/promises.h"

static text input, first, second;

/* For folded stacks, they are more than is held back, so that the fast way is taken. */
static void open_input(int mode)
{
    static const char *const openings[] = {"", "a;b 1\n",
                                           "a 1 1.000001: 1 cycles:\n\t              4f f (/a)\n",
                                           "Trace 0: 0x000100 [0/10/0/00000201] a\n"};

    text_set(&input, openings[mode & 3]);
    for (int line = 0; (mode & 0xC3) == 0xC1 && line < 34; line++) {
        text_add(&input, "# %01000d\n", 0);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const int mode = size > 0 ? data[0] : 0;
    const size_t memory = mode & 128 ? 9 << 20 : mode & 4 ? CGD_MIN_BLOCK : 1 << 16;
    const cgd_options options = {.show = mode & 8 ? "all" : NULL,
                                 .by = (mode >> 4 & 3) == 1 ? CGD_BY_OBJECT : CGD_BY_FUNCTION,
                                 .inclusive = (mode >> 4 & 3) == 2,
                                 .callers = PATTERN_IF((mode >> 4 & 3) == 3, "a")};

    open_input(mode);
    text_write(&input, (const char *)data + (size > 0), size - (size > 0));
    for (int is_twice = 0; is_twice < 2; is_twice++) {
        const text *const cand = is_twice ? &input : NULL;
        cgd *const d = compare(&options, memory, &input, cand, 0);
        cgd_figures total;

        REQUIRE(is_plain_text(render(d, CGD_FORMAT_JSON, &first)));
        if (succeeded(d)) {
            cgd_total(d, 0, &total);
            REQUIRE(is_json(&first) && (cand == NULL || total.delta == 0));
            REQUIRE(cgd_result(d)->rows_overlap || books_balance(d, 1));
        }
        render(compare(&options, memory, &input, cand, mode & 128 ? 2 + size : 1 + size % 2 * size),
               CGD_FORMAT_JSON, &second);
        REQUIRE(CHECK_TEXT(second.bytes, first.bytes));
    }
    return 0;
}
