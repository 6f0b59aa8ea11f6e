/* The contracts of cgdelta.h, the text report's layout, and the arithmetic under both. */
#include "base/arith.h"
#include "base/hash.h"
#include "support/cases.h"

static text base, cand, out;

static void any_block_will_do(void)
{
    static char block[CGD_MIN_BLOCK + 8];

    CHECK(cgd_init(block, CGD_MIN_BLOCK - 1, NULL) == NULL &&
          cgd_init(NULL, CGD_MIN_BLOCK, NULL) == NULL);
    for (int offset = 0; offset < 8; offset++) {
        cgd *const d =
            cgd_init((char *)memset(block, 0xFF, sizeof block) + offset, CGD_MIN_BLOCK, NULL);

        feed(d, CGD_BOTH, text_set(&base, "events: Ir\nfn=f\n1 5\nevents: Ir\nfn=f\n1 6\n"), 0);
        CHECK(cgd_finish(d) == CGD_OK);
        CHECK_TEXT(list_rows(d), "f changed 5 6");
    }
}

static void the_first_failure_is_kept(void)
{
    static char block[CGD_MIN_BLOCK];
    const cgd_style style = {.format = CGD_FORMAT_TEXT};
    const cgd_sink sink = {text_write, text_set(&out, "")};
    cgd *d = cgd_init(block, sizeof block, NULL);

    CHECK(!cgd_write(d, &style, &sink) && cgd_push(d, "x", 1) == CGD_BAD_OPTION);
    d = cgd_init(block, sizeof block, NULL);
    feed(d, CGD_BASE, text_set(&base, "events: Ir\nfn=f\n1 x\n1 99999999999999999999\n"), 0);
    CHECK(cgd_begin(d, CGD_CAND) == CGD_DAMAGED && cgd_finish(d) == CGD_DAMAGED &&
          cgd_failure(d)->line == 3);
    CHECK(!cgd_write(d, &style, &sink) && out.length == 0);
}

static const char *styled(cgd *d, cgd_style style)
{
    const cgd_sink sink = {text_write, text_set(&out, "")};

    CHECK(cgd_write(d, &style, &sink));
    return out.bytes;
}

static void text_fits_a_terminal_and_is_never_cut_otherwise(void)
{
    const cgd_options options = {.show = "Dr,Ir", .sort = "Ir"};
    cgd *d = compare(
        &options, ROOMY,
        text_set(&base, "events: Ir Dr\nfn=app::old::Store::\xC3\xA9\xC3\xA9_look_up_\xC3\xA9\n1 "
                        "1000 4\nfn=g\n1 9 1\nfn=h\n1 1\n"),
        text_set(&cand, "events: Ir Dr\nfn=app::new::Store::\xC3\xA9\xC3\xA9_look_up_\xC3\xA9\n1 "
                        "1100 4\nfn=h\n1 2\n"),
        0);

    CHECK(strstr(styled(d, (cgd_style){.top = 2}),
                 "app::new::Store::\xC3\xA9\xC3\xA9_look_up_\xC3\xA9 (was "
                 "app::old::Store::\xC3\xA9\xC3\xA9_look_up_\xC3\xA9)\n") != NULL);
    styled(d, (cgd_style){.top = 1, .columns = 80});
    CHECK(strstr(out.bytes, "...\xC3\xA9") != NULL || strstr(out.bytes, "..._look") != NULL);
    CHECK(strstr(styled(d, (cgd_style){.color = true}), "\x1B[31m+100\x1B[0m") != NULL &&
          strstr(out.bytes, "\x1B[32m#|\x1B[0m") != NULL);
    d = compare_strings(NULL, "events: Ir\nfn=f\n1 1\n",
                        "events: Ir\nfn=f\n1 9000000000000000000\n");
    CHECK(strstr(styled(d, (cgd_style){0}),
                 "+8,999,999,999,999,999,999 (9,000,000,000,000,000,000x)") != NULL);
}

static void wide_arithmetic_is_exact(void)
{
    int64_t sum = -INT64_MAX;

    CHECK(!cgd_add(&sum, -1) && cgd_add(&sum, INT64_MAX) && sum == 0);
    CHECK(cgd_scale(UINT64_MAX, UINT64_MAX - 1, UINT64_MAX) == UINT64_MAX - 1 &&
          cgd_scale(7, 10, 3) == 23);
    CHECK(cgd_scale(UINT64_MAX, 2, 1) == UINT64_MAX && cgd_scale(1, 1, 0) == UINT64_MAX);
    for (int step = -1; step <= 1; step++) {
        CHECK(cgd_compare_share(180000000000000000U + (uint64_t)step, 2 * CGD_PERCENT,
                                9000000000000000000U) == step);
    }
    CHECK(cgd_bit_length(0) == 0 && cgd_bit_length(1) == 1 &&
          cgd_bit_length(UINT64_C(1) << 32) == 33);
}

static void the_hash_does_not_depend_on_cuts(void)
{
    static const char letters[] = "the quick brown fox jumps over the lazy dog, twice over";

    for (size_t length = 0; length < sizeof letters; length++) {
        for (size_t cut = 0; cut <= length; cut++) {
            cgd_hasher hasher;

            cgd_hash_begin(&hasher, 0);
            cgd_hash_add(&hasher, (cgd_span){letters, cut});
            cgd_hash_add(&hasher, (cgd_span){letters + cut, length - cut});
            CHECK(cgd_hash_end(&hasher) == cgd_hash((cgd_span){letters, length}));
        }
    }
}

int main(void)
{
    RUN(any_block_will_do);
    RUN(the_first_failure_is_kept);
    RUN(text_fits_a_terminal_and_is_never_cut_otherwise);
    RUN(wide_arithmetic_is_exact);
    RUN(the_hash_does_not_depend_on_cuts);
    return check_done("library");
}
