/* Folded stacks, perf script and QEMU's log. The first byte picks the options, the size of the
 * block, and a line to put first, which commits the input to one of the three readers. */
#include "fuzz/promises.h"

static text input, known, first, second;

/* Whatever was tried and passed over, the next inputs read as if it had never come. */
static void check_no_trace(size_t memory, const char *before)
{
    static char block[1 << 16];
    cgd *const d = cgd_init(block, memory, NULL);
    cgd_figures total;

    if (before != NULL) {
        feed(d, CGD_BASE, text_set(&known, before), 0);
    }
    feed(d, CGD_BASE, &input, 0);
    if (!cgd_pass_over(d)) {
        return;
    }
    feed(d, CGD_BASE, text_set(&known, "f 2\n"), 0);
    feed(d, CGD_CAND, text_set(&known, "f 7\n"), 0);
    if (cgd_finish(d) != CGD_TOO_BIG && !strstr(input.bytes, "event:")) {
        REQUIRE(succeeded(d) && cgd_result(d)->row_count == 1);
        cgd_total(d, 0, &total);
        REQUIRE(total.cost[CGD_BASE] == (before != NULL ? 3 : 2) && total.cost[CGD_CAND] == 7);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const openings[] = {"", "a;b 1\n", "a 1 1.000001: 1 cycles:\n",
                                           "Trace 0: 0x000100 [0/10/0/00000201] a\n"};
    const int mode = size > 0 ? data[0] : 0;
    const size_t memory = mode & 4 ? CGD_MIN_BLOCK : 1 << 16;
    const cgd_options options = {.show = mode & 8 ? "all" : NULL,
                                 .by = mode >> 4 == 1 ? CGD_BY_OBJECT : CGD_BY_FUNCTION,
                                 .inclusive = mode >> 4 == 2,
                                 .callers = PATTERN_IF(mode >> 4 == 3, "a")};

    text_write(text_set(&input, openings[mode & 3]), (const char *)data + (size > 0),
               size - (size > 0));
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
        render(compare(&options, memory, &input, cand, 1 + size % 2 * size), CGD_FORMAT_JSON,
               &second);
        REQUIRE(text_equal(&first, &second));
    }
    check_no_trace(memory, mode & 8 ? "f 1\n" : NULL);
    return 0;
}
