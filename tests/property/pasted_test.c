/* Files as people save, log, mail and paste them give the clean file's result. */
#include "support/reports.h"

typedef struct {
    const char *above;
    const char *margin; /* may have one %d, for a number that changes */
    const char *ending;
    const char *between; /* comes after some lines */
    const char *below;
} dressing;

static const dressing dressings[] = {
    {"", "", "\r\n", "", ""},
    {"", "", "\r", "", ""},
    {"", "", "\r\r\n", "", ""},
    {"", "", " \t\n", "", ""},
    {"\xEF\xBB\xBF", "", "\n", "", ""},
    {"", "    ", "\n", "", ""},
    {"", "\t", "\n", "", ""},
    {"", "", "\n\n", "", ""},
    {"Results for #12\nThese are the events: see below\n\n", "", "\n", "",
     "\n3 tests passed\n-- \nThanks, Ann\n"},
    {"Downloading 10%\rDownloading 99%\r\n", "", "\n", "", "* done\n"},
    {"## Benchmarks\n\n```text\n", "", "\n", "", "```\n\nLooks good: merging.\n"},
    {"<details><summary>Details</summary>\n\n~~~\n", "", "\n", "", "~~~\n</details>\n"},
    {"On Monday, Bo wrote:\n", "> ", "\n", "", "\nI see.\n"},
    {"", "> > ", "\r\n", "", ""},
    {"2026-03-01T10:00:00.1Z ##[group]Run\n", "2026-03-01T10:00:%d.1234567Z ", "\n", "", ""},
    {"", "bench\tRun the benchmarks\t2026-03-01T10:00:%d.5Z ", "\n", "", ""},
    {"", "[10:%d:07] ", "\n", "", ""},
    {"", "[2026-03-01T10:00:%d.123Z] ", "\n", "", ""},
    {"", "runner-1  | ", "\n", "", ""},
    {"", "#12 %d.345 ", "\n", "", ""},
    {"", "%d:", "\n", "", ""},
    {"", "bench.log:%d:", "\n", "", ""},
    {"--- /dev/null\n+++ b/out\n@@ -0,0 +1,40 @@\n", "+", "\n", "", ""},
    {"", "%6d\t", "\n", "", ""},
    {"", "\x1B[0K\x1B[32;1m", "\x1B[0m\n", "", ""},
    {"", "\x1B[90m10:00:%d\x1B[0m ", "\x1B(B\x1B[m\n", "", ""},
    {"==41== Callgrind, a call-graph generating cache profiler\n==41== Command: ./a\n", "", "\n",
     "--41-- warning: L3 cache found\n==00:00:00:01.203 41== brk segment overflow\n",
     "==41== Events    : Ir\n==41== I   refs:      1,234\n"},
};

static model m;
static text clean[2], dressed, wide, expected, actual;

static void dress(text *out, const text *file, const dressing *how)
{
    int number = 0;

    text_set(out, how->above);
    for (const char *line = file->bytes; *line != '\0'; line = strchr(line, '\n') + 1) {
        text_add(out, how->margin, ++number);
        text_write(out, line, strcspn(line, "\n"));
        text_add(out, "%s%s", how->ending, number % 5 == 0 ? how->between : "");
    }
    text_add(out, "%s", how->below);
}

static void widen(text *out, const text *file, int is_big_endian, int has_mark)
{
    text_set(out, !has_mark ? "" : is_big_endian ? "\xFE\xFF" : "\xFF\xFE");
    for (size_t at = 0; at < file->length; at++) {
        const char unit[] = {0, file->bytes[at], 0};

        text_write(out, unit + !is_big_endian, 2);
    }
}

static void as_web_page(text *out, const text *file)
{
    text_set(out, "<details><pre><code>");
    for (const char *byte = file->bytes; byte[strspn(byte, "\n")] != '\0'; byte++) {
        const char *const entity = *byte == '<'   ? "&lt;"
                                   : *byte == '>' ? "&gt;"
                                   : *byte == '&' ? "&amp;"
                                                  : NULL;

        text_write(out, entity != NULL ? entity : byte, entity != NULL ? strlen(entity) : 1);
    }
    text_add(out, "</code></pre></details>\n");
}

static const char *result_for(const text *file, uint64_t round)
{
    const cgd_options options = {.all = true, .show = "all"};

    return render(compare(&options, round % 3 ? ROOMY : 16384, &clean[0], file, round % 4),
                  CGD_FORMAT_JSON, &actual)
        ->bytes;
}

static void check_same(const text *file, uint64_t round, size_t way)
{
    if (!CHECK_TEXT(result_for(file, round), expected.bytes)) {
        printf("  round %d, way %d\n", (int)round, (int)way);
    }
}

static void every_way_gives_the_clean_result(void)
{
    for (uint64_t round = 0; round < 24; round++) {
        uint64_t seed = round;
        const report_style style = {(layout)(round % LAYOUTS), round % 8 < 4, 0, round % 5 == 0};

        model_make(&m, &seed, 12);
        for (int side = 0; side < 2; side++) {
            (void)(round < 16 ? spell_report(&clean[side], &m, side, style)
                              : spell_profile(&clean[side], &m, side, 1, &seed));
        }
        if (round >= 22) { /* a producer with no end mark */
            text_set(&clean[1],
                     "events: Ir\nfl=a.py\nfn=f0_ x()\n1 20\ncfn=g\ncalls=1 0\n2 5\nfn=g\n3 5\n");
        }
        CHECK(strstr(text_set(&expected, result_for(&clean[1], round))->bytes, "\"rows\"") != NULL);
        for (size_t way = 0; way < sizeof dressings / sizeof dressings[0]; way++) {
            dress(&dressed, &clean[1], &dressings[way]);
            if (round >= 22 && strstr(dressings[way].below, "\n3 ") != NULL) {
                /* With no end mark above it, that could as well be a damaged line of costs. */
                CHECK(strstr(result_for(&dressed, round), "expected positions") != NULL);
            } else {
                check_same(&dressed, round, way);
            }
        }
        dress(&dressed, &clean[1], &dressings[0]);
        for (int form = 0; form < 4; form++) {
            widen(&wide, &dressed, form % 2, form / 2);
            check_same(&wide, round, 100);
        }
        for (text_set(&dressed, clean[1].bytes); dressed.bytes[dressed.length - 1] == '\n';) {
            dressed.length--;
        }
        check_same(&dressed, round, 200);
        as_web_page(&dressed, &clean[1]);
        check_same(&dressed, round, 300);
    }
}

int main(void)
{
    RUN(every_way_gives_the_clean_result);
    return check_done("pasted");
}
