/* Any bytes as names, through the demangler, noise removal and pairing. One line is two names, one
 * for each side. Several lines are a function each. */
#include "fuzz/promises.h"

static text sides[2], output;

enum { MOST = 24 };

/* A line's first two bytes are its costs on the two sides, and its third says who calls it. */
static void spell_program(const cgd_span *lines, size_t count, bool is_reversed)
{
    for (int side = 0; side < 2; side++) {
        text_set(&sides[side], "events: Ir\n");
        for (size_t at = 0; at < count; at++) {
            const cgd_span line = lines[is_reversed ? count - 1 - at : at];
            const cgd_span caller = lines[(uint8_t)line.text[2] % count];
            const int cost = (uint8_t)line.text[side] % 8 * 400;
            const int length = (int)line.length - 3;

            if (cost > 0) {
                text_add(&sides[side], "fl=x%.*s\nfn=x%.*s\n1 %d\n", length, line.text + 3, length,
                         line.text + 3, cost);
                text_add(&sides[side], "fn=x%.*s\ncfn=x%.*s\ncalls=2 1\n1 %d\n",
                         (int)caller.length - 3, caller.text + 3, length, line.text + 3, cost);
            }
        }
        text_add(&sides[side], "fl=main.c\nfn=main\n1 1\n");
    }
}

static void check_program(const char *data, size_t size)
{
    const cgd_options options = {.causes = size % 2,
                                 .by = size % 5 ? CGD_BY_FUNCTION : CGD_BY_FILE};
    cgd_span lines[MOST];
    size_t count = 0;

    for (const char *end; count < MOST && (end = memchr(data, '\n', size)) != NULL;) {
        lines[count] = (cgd_span){data, (size_t)(end - data)};
        size -= lines[count].length + 1;
        data = end + 1;
        count += lines[count].length > 3 && lines[count].length < 300;
    }
    for (int is_reversed = 0; is_reversed < 2; is_reversed++) {
        spell_program(lines, count, is_reversed);
        cgd *const d = compare(&options, 1 << 18, &sides[0], &sides[1], 0);

        REQUIRE(succeeded(d) && books_balance(d, 1));
        REQUIRE(!is_reversed || strcmp(output.bytes, list_rows(d)) == 0);
        text_set(&output, list_rows(d));
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    size_t rows[2];

    if (size > 0 && memchr(data, '\n', size) != NULL) {
        check_program((const char *)data, size);
        return 0;
    }
    for (int side = 0; side < 2; side++) {
        const size_t start = side ? size / 2 : 0;
        const size_t length = side ? size - size / 2 : size / 2;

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
