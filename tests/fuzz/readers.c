/* Any bytes as input. The first byte picks the options and the size of the block. */
#include "base/span.h"
#include "fuzz/promises.h"

static text input, first, second;

static void check_outputs(cgd *d, const cgd_options *options)
{
    REQUIRE(options->inclusive || options->callers.count > 0 ||
            (books_balance(d, 1) && books_balance(d, SIZE_MAX)));
    for (int format = CGD_FORMAT_TEXT; format < CGD_FORMAT_SNAPSHOT; format++) {
        render(d, (cgd_format)format, &second);
        REQUIRE(is_plain_text(&second));
        if (format == CGD_FORMAT_JSON || format == CGD_FORMAT_BENCHER ||
            format == CGD_FORMAT_GHA_BENCHMARK) {
            REQUIRE(second.length == 0 || is_json(&second));
        }
    }
}

/* Longer lines may be refused or shortened by a small block. */
static int has_short_lines(void)
{
    size_t length = 0;

    for (size_t at = 0; at < input.length && length < 200; at++) {
        length = input.bytes[at] == '\n' ? 0 : length + 1;
    }
    return length < 200;
}

/* The least block has the total of an ample one, and its bounds hold that one's figures. */
static void check_bounds(void)
{
    static char block[CGD_MIN_BLOCK];
    static const cgd_options options = {.all = true, .no_renames = true};
    cgd *const ample = compare(&options, 1 << 18, &input, NULL, 0);
    cgd *const least = cgd_init(block, sizeof block, &options);
    cgd_figures truth;
    cgd_figures bounds;
    cgd_row row;
    cgd_row twin;

    feed(least, CGD_BOTH, &input, 0);
    if (cgd_finish(least) != CGD_OK || !succeeded(ample) || !cgd_result(ample)->whole) {
        return;
    }
    cgd_total(ample, 0, &truth);
    cgd_total(least, 0, &bounds);
    REQUIRE(truth.cost[0] == bounds.cost[0] && truth.cost[1] == bounds.cost[1]);
    for (size_t at = 0; cgd_row_at(least, at, &row); at++) {
        for (size_t other = 0; row.name.text != NULL && cgd_row_at(ample, other, &twin); other++) {
            if (row.shortened || !cgd_equal(row.name, twin.name) ||
                !cgd_equal(row.object, twin.object)) {
                continue;
            }
            cgd_row_figures(ample, &twin, 0, &truth);
            cgd_row_figures(least, &row, 0, &bounds);
            for (int side = 0; side < 2; side++) {
                REQUIRE(bounds.cost[side] <= truth.cost[side] &&
                        truth.cost[side] - bounds.cost[side] <= bounds.slack[side]);
            }
        }
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const limits[] = {"5"};
    static const char *const shown[] = {NULL, "all", NULL, "all,CEst"};
    const int mode = size > 0 ? data[0] : 0;
    const size_t memory = mode & 16 ? CGD_MIN_BLOCK : 1 << 16;
    const cgd_options options = {.by = (cgd_by)(mode & 3),
                                 .show = mode >= 240 ? "Calls" : shown[mode >> 2 & 3],
                                 .all = mode >> 5 == 1,
                                 .inclusive = mode >> 5 == 5 && (mode & 2) == 0,
                                 .callers = PATTERN_IF(mode >> 5 == 6, "a"),
                                 .limits = {[CGD_SCOPE_FUNCTION] = {limits, mode >> 5 == 4}}};

    text_write(text_set(&input, ""), (const char *)data + (size > 0), size - (size > 0));
    cgd *d = compare(&options, memory, &input, NULL, 0);

    REQUIRE(is_plain_text(render(d, CGD_FORMAT_JSON, &first)));
    if (succeeded(d)) {
        check_outputs(d, &options);
    }
    REQUIRE(text_equal(&first, render(compare(&options, memory, &input, NULL, 1 + size % 2 * size),
                                      CGD_FORMAT_JSON, &second)));

    d = compare(&options, memory, &input, &input, 0);
    if (succeeded(d)) {
        cgd_figures total;

        cgd_total(d, 0, &total);
        REQUIRE(total.delta == 0 &&
                (!cgd_result(d)->exact || options.all || cgd_result(d)->row_count == 0));
        check_outputs(d, &options);
    }
    if (mode & 16 && has_short_lines()) {
        check_bounds();
    }
    return 0;
}
