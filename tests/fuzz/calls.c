/* Causes, --inclusive, --callers, --focus and --ignore on any graph, with any figures. Two bytes
 * pick the options and the block. Each four after them are a cost or a call on one side. */
#include "fuzz/promises.h"

static text sides[2], output;

/* Small, near a power of two, or near the largest; and negative if the input allows that. */
static long long figure_for(unsigned byte, int may_be_negative)
{
    const long long size = byte & 64  ? byte & 63
                           : byte & 1 ? INT64_MAX >> (byte & 62) / 2
                                      : 1LL << (byte & 62);

    return may_be_negative && byte & 128 ? -size : size;
}

static void add_record(const uint8_t *bytes, int may_be_negative)
{
    static const char *const forms[] = {"f%u", "f%u'2", "f%u.part.0",
                                        "g::{lambda()#%u}::operator()()"};
    text *const to = &sides[bytes[0] >> 7];
    const long long cost = figure_for(bytes[3], may_be_negative);

    text_add(to, "fl=%c\nfn=", 'a' + (bytes[0] >> 6 & 1));
    text_add(to, forms[bytes[0] >> 4 & 3], bytes[0] & 15U);
    if (bytes[1] & 128) {
        text_add(to, "\ncfi=%c\ncfn=", 'a' + (bytes[1] >> 6 & 1));
        text_add(to, forms[bytes[1] >> 4 & 3], bytes[1] & 15U);
        text_add(to, "\ncalls=%lld 1", figure_for(bytes[2], 0));
    }
    text_add(to, "\n1 %lld %u\n", cost, bytes[2]);
}

static int causes_balance(cgd *d, size_t event)
{
    cgd_figures total;
    cgd_figures unlisted;
    int64_t hidden = 0;

    (void)cgd_hidden_causes(d, 0, event, &hidden);
    cgd_gated_total(d, event, &total);
    cgd_unlisted(d, event, &unlisted);
    return (total.slack[CGD_BASE] | total.slack[CGD_CAND]) != 0 ||
           (uint64_t)hidden + (uint64_t)unlisted.delta == (uint64_t)total.delta;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const limits[] = {"5%", "Dr=100"};
    const unsigned mode = size >= 2 ? data[0] | (unsigned)data[1] << 8 : 0;
    const cgd_options options = {.causes = true,
                                 .show = mode & 64 ? "Ir,Dr,Calls" : "Ir,Dr",
                                 .flame = (mode & 128) != 0,
                                 .inclusive = (mode & 3) == 1,
                                 .callers = PATTERN_IF((mode & 3) == 2, "[1-4]"),
                                 .focus = PATTERN_IF(mode & 4, "[12]"),
                                 .ignore = PATTERN_IF(mode & 8, "[23]"),
                                 .by =
                                     (mode & 48) == 48 ? (cgd_by)(mode >> 6 & 3) : CGD_BY_FUNCTION,
                                 .limits = {{limits, 2}, {limits, 2}, {limits, 2}},
                                 .limits[CGD_SCOPE_CAUSE] = {limits, (mode & 48) == 16 ? 2 : 0}};

    for (int side = CGD_BASE; side <= CGD_CAND; side++) {
        text_set(&sides[side], "events: Ir Dr\nfn=f0\n1 1\ncfn=f1\ncalls=1 1\n1 0\n");
    }
    for (size_t at = 2; at + 4 <= size; at += 4) {
        add_record(data + at, (mode & 256) != 0);
    }
    cgd *const d = compare(&options, CGD_MIN_BLOCK + (mode >> 9) * 256U, &sides[0], &sides[1], 0);

    REQUIRE(is_plain_text(render(d, CGD_FORMAT_TEXT, &output)));
    if (succeeded(d)) {
        REQUIRE(is_plain_text(render(d, CGD_FORMAT_MARKDOWN, &output)));
        (void)render(d, cgd_can_write(d, CGD_FORMAT_FLAME) ? CGD_FORMAT_FLAME : CGD_FORMAT_CSV,
                     &output);
        REQUIRE(is_json(render(d, CGD_FORMAT_JSON, &output)));
        REQUIRE(!cgd_result(d)->has_causes || (cgd_result(d)->rows_overlap && mode & 256) ||
                (causes_balance(d, 0) && causes_balance(d, 1)));
    }
    return 0;
}
