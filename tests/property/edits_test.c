/* What edits promise of any program and any diff. */
#include "support/diffs.h"

enum { ROUNDS = 250, MOST_LINES = 60, AMPLE = 400000 };

static text profiles[2];
static cgd_options options;

static void make_change(uint64_t seed)
{
    static text patch;
    uint8_t bytes[4 * MOST_LINES];
    uint64_t line = 0;

    for (size_t at = 0; at < sizeof bytes; at++) {
        bytes[at] = (uint8_t)random_below(&seed, at % 4 == 3 ? 80 : 256);
    }
    spell_profiles(bytes, random_below(&seed, sizeof bytes), profiles);
    text_set(&patch, "");
    for (int file = 0; file < 2; file++) {
        text_add(&patch, "--- a/a.%c\n+++ b/a.%c\n", "ch"[file], "ch"[file]);
        for (uint32_t base = 1, cand = 1; base < 60;) {
            const uint32_t gap = 1 + random_below(&seed, 30);
            const uint32_t removed = random_below(&seed, 4);
            const uint32_t added = random_below(&seed, 4) + (removed == 0);

            text_add(&patch, "@@ -%u,%u +%u,%u @@\n%.*s%.*s", base + gap - (removed == 0), removed,
                     cand + gap - (added == 0), added, (int)(3 * removed), "-a\n-a\n-a\n",
                     (int)(3 * added), "+b\n+b\n+b\n+b\n");
            base += gap + removed;
            cand += gap + added;
        }
    }
    options = (cgd_options){.causes = true,
                            .show = "Ir,Dr",
                            .diff = read_diff(patch.bytes, patch.length, patch.length, &line)};
    CHECK(options.diff != NULL);
}

static cgd *compare_in(size_t memory, const text *base)
{
    return compare(&options, memory, base, &profiles[CGD_CAND], 0);
}

static const char *list_edits(cgd *d, text *list)
{
    cgd_cause cause;
    cgd_edit edit;

    text_set(list, "");
    for (size_t at = 0; cgd_edit_at(d, at, &edit); at++) {
        text_add(list, "%u-%u %lld %d; ", edit.first, edit.last,
                 (long long)cgd_edit_delta(d, &edit, 0), cgd_edit_callee(d, &edit, &cause));
    }
    return list->bytes;
}

static void the_books_balance(void)
{
    static text output;
    int named = 0;

    for (uint64_t round = 0; round < ROUNDS; round++) {
        make_change(round);
        options.causes = round % 4 != 0;

        cgd *const d = compare_in(AMPLE, &profiles[CGD_BASE]);

        CHECK(succeeded(d) && edits_balance(d) && render(d, CGD_FORMAT_TEXT, &output)->length > 0);
        named += list_edits(d, &output)[0] != '\0';
    }
    CHECK(named > ROUNDS / 2);
}

static void a_snapshot_gives_the_same_edits(void)
{
    static const cgd_options storing = {.causes = true, .snapshot = true};
    static uint8_t block[AMPLE];
    static text stored;
    static text lists[2];

    for (uint64_t round = 0; round < ROUNDS; round++) {
        cgd *const d = cgd_init(block, sizeof block, &storing);

        make_change(round);
        feed(d, CGD_CAND, &profiles[CGD_BASE], 0);
        CHECK(cgd_finish(d) == CGD_OK);
        (void)render(d, CGD_FORMAT_SNAPSHOT, &stored);
        (void)list_edits(compare_in(AMPLE, &profiles[CGD_BASE]), &lists[0]);
        CHECK_TEXT(list_edits(compare_in(AMPLE, &stored), &lists[1]), lists[0].bytes);
    }
}

static void a_diff_changes_no_verdict_in_any_block(void)
{
    static const char *const limit[] = {"50%"};
    static const char *const ignored[] = {"^f7$"};
    int lost = 0;

    for (uint64_t round = 0; round < ROUNDS; round++) {
        const size_t memory = 16000 + round * 100;

        make_change(round);
        options.limits[CGD_SCOPE_CAUSE] = (cgd_list){limit, 1};
        options.ignore = (cgd_list){ignored, round % 3 == 0};

        cgd *d = compare_in(memory, &profiles[CGD_BASE]);
        const int verdict = succeeded(d) ? (int)cgd_result(d)->outcome : -1;

        lost += succeeded(d) && has_note(d, "lines");
        options.diff = NULL;
        d = compare_in(memory, &profiles[CGD_BASE]);
        CHECK(verdict == (succeeded(d) ? (int)cgd_result(d)->outcome : -1));
    }
    CHECK(lost > 0 && lost < ROUNDS);
}

int main(void)
{
    RUN(the_books_balance);
    RUN(a_snapshot_gives_the_same_edits);
    RUN(a_diff_changes_no_verdict_in_any_block);
    return check_done("edit-properties");
}
