/* Spells the model as Valgrind's scripts would print it. */
#ifndef TESTS_SUPPORT_REPORTS_H
#define TESTS_SUPPORT_REPORTS_H

#include "support/model.h"

#define RULE "--------------------------------------------------------------------------------\n"

typedef enum { CUMULATIVE, TREE, PER_ROW, NESTED, LAYOUTS } layout;

typedef struct {
    layout layout;
    int percents;
    int lists_all;
    int source; /* annotated source follows */
} report_style;

typedef struct {
    text *out;
    const model *m;
    report_style style;
    truth sums; /* by file and function */
    int side;
    int pieces[MOST_FUNCTIONS * FILES];
    int count; /* of the pieces that are listed, costliest first */
} reporter;

static reporter shared_reporter;

static inline const long long *piece_cost(const reporter *r, int key)
{
    return r->sums.cost[key][r->side];
}

static inline int costlier(const void *left, const void *right)
{
    const long long first = piece_cost(&shared_reporter, *(const int *)left)[0];
    const long long second = piece_cost(&shared_reporter, *(const int *)right)[0];

    return first != second ? (first > second ? -1 : 1) : *(const int *)left - *(const int *)right;
}

static inline void put_cells(const reporter *r, const char *lead, const long long *costs)
{
    text_add(r->out, "%s", lead);
    for (int event = 0; event < r->m->events; event++) {
        char digits[24];
        const int length = snprintf(digits, sizeof digits, "%lld", costs[event]);
        const double share =
            100.0 * (double)costs[event] / ((double)r->sums.total[r->side][event] + 1e-9);

        for (int at = 0; at < length; at++) {
            text_add(r->out, at > 0 && (length - at) % 3 == 0 ? ",%c" : "%c", digits[at]);
        }
        if (r->style.percents && costs[event] != 0) {
            text_add(r->out, lead[0] == '<' || lead[0] == '>' ? " (%.1f%%, 100.0%%)" : " (%5.2f%%)",
                     share);
        }
        text_add(r->out, "  ");
    }
}

static inline void choose_pieces(reporter *r)
{
    const long long total = r->sums.total[r->side][0];
    long long listed = 0;
    int all = 0;

    for (int key = 0; key < r->m->functions * FILES; key++) {
        if (r->sums.present[key][r->side]) {
            r->pieces[all++] = key;
        }
    }
    qsort(r->pieces, (size_t)all, sizeof r->pieces[0], costlier);
    for (r->count = 0; r->count < all; r->count++) {
        const long long cost = piece_cost(r, r->pieces[r->count])[0];

        if (!r->style.lists_all &&
            (r->style.layout <= TREE ? listed * 100 >= total * 99 : cost * 1000 < total)) {
            break;
        }
        listed += cost;
    }
}

static inline void put_flat_table(const reporter *r)
{
    text_add(r->out, RULE "%s  file:function\n" RULE, model_events(r->m));
    for (int at = 0; at < r->count; at++) {
        const int key = r->pieces[at];

        if (r->style.layout == TREE) {
            put_cells(r, "\n", r->sums.total[r->side]);
            text_add(r->out, "< s0.c:caller (3x) [/lib/o0.so]\n");
        }
        put_cells(r, "", piece_cost(r, key));
        text_add(r->out, "%ss%d.c:", r->style.layout == TREE ? "*  " : "", key % FILES);
        put_function(r->out, r->m, key / FILES);
        text_add(r->out, r->style.layout <= TREE ? " [o%d.so]\n" : "\n", key / FILES % OBJECTS);
    }
    text_add(r->out, "\n");
}

static inline void put_part(const reporter *r, int key, int is_file)
{
    if (is_file) {
        text_add(r->out, "s%d.c", key % FILES);
    } else {
        put_function(r->out, r->m, key / FILES);
    }
}

static inline int group_of(int key, int by_file)
{
    return by_file ? key % FILES : key / FILES;
}

static inline void put_nested_group(const reporter *r, int first, int by_file)
{
    long long sum[MOST_EVENTS] = {0};
    int pieces = 0;

    for (int key = 0; key < r->m->functions * FILES; key++) {
        if (group_of(key, by_file) == group_of(r->pieces[first], by_file)) {
            pieces += r->sums.present[key][r->side];
            for (int event = 0; event < r->m->events; event++) {
                sum[event] += piece_cost(r, key)[event];
            }
        }
    }
    put_cells(r, by_file ? "< " : "> ", sum);
    put_part(r, r->pieces[first], by_file);
    text_add(r->out, pieces > 1 ? ":\n" : ":");
    for (int at = first; at < r->count; at++) {
        if (group_of(r->pieces[at], by_file) == group_of(r->pieces[first], by_file)) {
            if (pieces > 1) {
                put_cells(r, "  ", piece_cost(r, r->pieces[at]));
            }
            put_part(r, r->pieces[at], !by_file);
            text_add(r->out, "\n");
        }
    }
    text_add(r->out, "\n");
}

static inline void put_nested_table(const reporter *r, int by_file)
{
    char done[MOST_FUNCTIONS] = {0};

    text_add(r->out, RULE "-- %s summary\n" RULE "  Ir______  %s\n\n",
             by_file ? "File:function" : "Function:file",
             by_file ? "file:function" : "function:file");
    for (int at = 0; at < r->count; at++) {
        if (!done[group_of(r->pieces[at], by_file)]) {
            done[group_of(r->pieces[at], by_file)] = 1;
            put_nested_group(r, at, by_file);
        }
    }
}

static inline text *spell_report(text *out, const model *m, int side, report_style style)
{
    static const char *const headers[] = {
        "Profile data file 'a.out' (creator: callgrind-3.19.0)\n" RULE
        "I1 cache: \nTrigger: Program termination\n"
        "Profiled target:  ./a 7 (PID 12, part 1)\n",
        "Command:          ./a 7\nData file:        a.out\n",
        "-- Metadata\n" RULE "Invocation:       cg_annotate a.out\nCommand:          ./a 7\n"};
    reporter *const r = &shared_reporter;

    r->out = text_set(out, RULE);
    r->m = m;
    r->style = style;
    r->side = side;
    model_sum(m, CGD_BY_FILE_FUNCTION, &r->sums);
    choose_pieces(r);
    text_add(
        out,
        "%sEvents recorded:  %s\nEvents shown:     %s\nEvent sort order: %s\n%s\nInclude dirs:\n\n",
        headers[style.layout <= TREE ? 0 : style.layout - 1], model_events(m), model_events(m),
        model_events(m),
        style.layout <= TREE
            ? (style.lists_all ? "Thresholds:       100 0" : "Thresholds:       99 0")
            : (style.lists_all ? "Threshold:        0.0%" : "Threshold:        0.1%"));
    text_add(out, RULE "%s\n" RULE, model_events(m));
    put_cells(r, "", r->sums.total[side]);
    text_add(out, "PROGRAM TOTALS\n\n");
    if (style.layout == NESTED) {
        put_nested_table(r, 1);
        put_nested_table(r, 0);
    } else {
        put_flat_table(r);
    }
    if (style.source) {
        text_add(out, RULE "-- Auto-annotated source: s0.c\n" RULE "Ir\n\n");
        put_cells(r, "", r->sums.total[side]);
        text_add(out, "case 1: events: x;\n  .  // " RULE "  .  version: 2\n\n");
    }
    return out;
}

/* As a web page would: each run of blanks and line breaks becomes one space. */
static inline void flatten(text *report)
{
    size_t kept = 0;

    for (size_t at = 0; at < report->length; at++) {
        const char byte = (char)(report->bytes[at] == '\n' ? ' ' : report->bytes[at]);

        if (byte != ' ' || (kept > 0 && report->bytes[kept - 1] != ' ')) {
            report->bytes[kept++] = byte;
        }
    }
    report->bytes[report->length = kept] = '\0';
}

#endif
