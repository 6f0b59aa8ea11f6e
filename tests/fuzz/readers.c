/* Any bytes as input. The first byte picks the options and the size of the block. */
#include "fuzz/promises.h"

static text input, first, second;

static void check_outputs(cgd *d, const cgd_options *options)
{
    REQUIRE(options->inclusive || options->callers != NULL ||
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
                                 .callers = mode >> 5 == 6 ? "a" : NULL,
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
    return 0;
}
