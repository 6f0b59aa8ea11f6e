/* Format 1 of docs/stored.md. Users keep these files, so every release must go on reading it. */
#include "analyse/result.h"
#include "base/put.h"
#include "base/span.h"
#include "report/formats.h"

typedef struct {
    cgd *d;
    const cgd_sink *sink;
    bool has_calls;
    cgd_row row;
    cgd_arc arc;
} snapshot;

typedef enum { OF_ROW, OF_ARC, OF_TOTALS } snapshot_line;

/* Gives the id alone if it has been defined. A name that looks as if it starts with an id is given
 * a real one, which nothing uses. */
static void put_name_line(const cgd_sink *sink, const char *key, cgd_span name, uint32_t id,
                          bool is_defined)
{
    cgd_put(sink, key);
    if (id != 0 || (cgd_starts(name, "(") && cgd_is_digit(cgd_at(name, 1)))) {
        cgd_put(sink, "(");
        cgd_put_integer(sink, (int64_t)id + 1);
        cgd_put(sink, id != 0 && is_defined ? ")" : ") ");
    }
    if (id == 0 || !is_defined) {
        cgd_put_span(sink, name.text != NULL ? name : cgd_span_of("???"));
    }
    cgd_put(sink, "\n");
}

/* Gives whether the row stands for several functions. */
static bool put_function(const snapshot *s, const cgd_row *row, bool is_callee, bool is_defined)
{
    bool has_namesake = false;
    const uint32_t id =
        CGD_WITH_CAUSES && s->has_calls ? cgd_function_id(s->d, row, &has_namesake) : 0;

    if (row->object.text != NULL) {
        put_name_line(s->sink, is_callee ? "cob=" : "ob=", row->object, 0, false);
    }
    put_name_line(s->sink, is_callee ? "cfn=" : "fn=", row->name, id, is_defined);
    return has_namesake;
}

static size_t find_event(const cgd *d, cgd_span name)
{
    size_t event = 0;

    while (!cgd_equal(cgd_event_name(d, event), name)) {
        event++;
    }
    return event;
}

/* In the order of the original's columns. */
static void put_recorded(const snapshot *s, snapshot_line line)
{
    cgd_put(s->sink, line == OF_TOTALS ? "\ntotals:" : "0");
    for (cgd_span names = cgd_recorded_events(s->d); names.length > 0;) {
        const size_t event = find_event(s->d, cgd_eat_word(&names));
        cgd_figures figures;

        if (CGD_WITH_CAUSES && line == OF_ARC) {
            figures.cost[CGD_CAND] = cgd_arc_cost(s->d, &s->arc, event, CGD_CAND);
        } else if (line == OF_ROW) {
            cgd_row_figures(s->d, &s->row, event, &figures);
        } else {
            cgd_total(s->d, event, &figures);
        }
        cgd_put_field(s->sink, figures.cost[CGD_CAND]);
    }
    cgd_put(s->sink, "\n");
}

/* The functions without a name come last, so that no other falls under their objects. */
static void put_own_costs(snapshot *s)
{
    for (size_t unnamed = 0; unnamed <= 1; unnamed++) {
        for (size_t at = 0; cgd_row_at(s->d, at, &s->row); at++) {
            if ((s->row.object.text != NULL) != (unnamed == 1)) {
                continue;
            }
            const bool has_namesake = put_function(s, &s->row, false, false);

            put_recorded(s, OF_ROW);
            if (has_namesake) { /* a second block says so, as it did in the original */
                (void)put_function(s, &s->row, false, true);
                cgd_put(s->sink, "0 0\n");
            }
        }
    }
}

static void put_all_calls(snapshot *s)
{
    uint32_t caller = UINT32_MAX;

    while (cgd_next_arc(s->d, &s->arc)) {
        const uint64_t count = s->arc.calls[CGD_CAND];

        if (s->arc.caller.handle != caller) {
            caller = s->arc.caller.handle;
            (void)put_function(s, &s->arc.caller, false, true);
        }
        (void)put_function(s, &s->arc.callee, true, true);
        cgd_put(s->sink, "calls=");
        cgd_put_integer(s->sink, count > INT64_MAX ? 1 : (int64_t)count);
        cgd_put(s->sink, " 0\n");
        put_recorded(s, OF_ARC);
    }
}

static bool are_calls_counted(cgd *d)
{
    cgd_arc arc = {0};

    while (cgd_next_arc(d, &arc)) {
        if (arc.calls[CGD_CAND] == CGD_COUNT_UNKNOWN) {
            return false;
        }
    }
    return true;
}

void cgd_write_snapshot(cgd *d, const cgd_style *style, const cgd_sink *sink)
{
    const cgd_origin *const origin = cgd_origin_of(d, CGD_CAND);
    snapshot s = {
        .d = d, .sink = sink, .has_calls = CGD_WITH_CAUSES && cgd_result(d)->has_all_calls};

    (void)style;
    cgd_put(sink, "# callgrind format\nversion: 1\ncreator: cgdelta snapshot 1 of ");
    cgd_put(sink, origin != NULL && origin->creator[0] != '\0' ? origin->creator : "???");
    cgd_put(sink, "\ndesc: Cache checksum:");
    cgd_put_field(sink, origin != NULL ? origin->caches : 0);
    if (CGD_WITH_CAUSES && s.has_calls) {
        cgd_put(sink, are_calls_counted(d) ? "\ndesc: Calls: counted" : "\ndesc: Calls: uncounted");
    }
    if (CGD_WITH_CAPTURES && cgd_result(d)->samples[CGD_CAND] > 0) {
        cgd_put(sink, "\ndesc: Samples:");
        cgd_put_field(sink, (int64_t)cgd_result(d)->samples[CGD_CAND]);
    }
    cgd_put(sink, "\npositions: line\nevents: ");
    cgd_put_span(sink, cgd_recorded_events(d));
    cgd_put(sink, "\n\nfl=???\n");
    put_own_costs(&s);
    if (CGD_WITH_CAUSES && s.has_calls) {
        put_all_calls(&s);
    }
    put_recorded(&s, OF_TOTALS);
}
