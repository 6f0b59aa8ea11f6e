/* Any bytes as the names of two functions, through the demangler, noise removal and renames. */
#include "fuzz/promises.h"

static text sides[2], output;

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    size_t rows[2];

    for (int side = 0; side < 2; side++) {
        const size_t start = side ? size / 2 : 0;
        const size_t length = side ? size - size / 2 : size / 2;

        if (memchr(data + start, '\n', length) != NULL) {
            return 0;
        }
        text_write(text_set(&sides[side], "events: Ir\nfl=a\nfn=(1) "), (const char *)data + start,
                   length);
        text_add(&sides[side], "\n1 700\n");
    }
    for (int is_small = 0; is_small < 2; is_small++) {
        const cgd_options options = {.no_renames = is_small};
        cgd *const d =
            compare(&options, is_small ? CGD_MIN_BLOCK : 1 << 18, &sides[0], &sides[1], 0);

        REQUIRE(succeeded(d) && books_balance(d, 1) &&
                is_json(render(d, CGD_FORMAT_JSON, &output)));
        rows[is_small] = cgd_result(d)->row_count;
    }
    /* Names that are the same in a small block are the same in a large one. */
    REQUIRE(rows[1] != 0 || rows[0] == 0);
    return 0;
}
