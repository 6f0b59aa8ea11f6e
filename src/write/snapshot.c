/* Format 1 of docs/stored.md. Users keep these files, so every release must go on reading it. */
#include "base/span.h"
#include "text/put.h"
#include "write/formats.h"

/* A name that looks as if it starts with an id is given a real one. */
static void put_name_line(const cgd_sink *sink, const char *key, cgd_span name)
{
    cgd_put(sink, key);
    cgd_put(sink, cgd_starts(name, "(") && cgd_is_digit(cgd_at(name, 1)) ? "(1) " : "");
    cgd_put_span(sink, name);
    cgd_put(sink, "\n");
}

static size_t find_event(const cgd *d, cgd_span name)
{
    size_t event = 0;

    while (!cgd_equal(cgd_event_name(d, event), name)) {
        event++;
    }
    return event;
}

/* A row's costs, or the totals for NULL, in the order of the original's columns. */
static void put_recorded(const cgd *d, const cgd_sink *sink, const cgd_row *row)
{
    for (cgd_span names = cgd_recorded_events(d); names.length > 0;) {
        const size_t event = find_event(d, cgd_eat_word(&names));
        cgd_figures figures;

        if (row != NULL) {
            cgd_row_figures(d, row, event, &figures);
        } else {
            cgd_total(d, event, &figures);
        }
        cgd_put_field(sink, figures.cost[CGD_CAND]);
    }
    cgd_put(sink, "\n");
}

void cgd_write_snapshot(cgd *d, const cgd_style *style, const cgd_sink *sink)
{
    const cgd_origin *const origin = cgd_origin_of(d, CGD_CAND);
    cgd_row row;

    (void)style;
    cgd_put(sink, "# callgrind format\nversion: 1\ncreator: cgdelta snapshot 1 of ");
    cgd_put(sink, origin != NULL && origin->creator[0] != '\0' ? origin->creator : "???");
    cgd_put(sink, "\ndesc: Cache checksum:");
    cgd_put_field(sink, origin != NULL ? origin->caches : 0);
    cgd_put(sink, "\npositions: line\nevents: ");
    cgd_put_span(sink, cgd_recorded_events(d));
    cgd_put(sink, "\n\nfl=???\n");
    /* The functions without a name come last, so that no other falls under their objects. */
    for (size_t unnamed = 0; unnamed <= 1; unnamed++) {
        for (size_t at = 0; cgd_row_at(d, at, &row); at++) {
            if ((row.object.text != NULL) != (unnamed == 1)) {
                continue;
            }
            if (unnamed == 1) {
                put_name_line(sink, "ob=", row.object);
            }
            put_name_line(sink, "fn=", row.name);
            cgd_put(sink, "0");
            put_recorded(d, sink, &row);
        }
    }
    cgd_put(sink, "\ntotals:");
    put_recorded(d, sink, NULL);
}
