#include "store/records/shortcuts.h"

#include "base/arith.h"
#include "store/ids.h"
#include "store/records/state.h"

void cgd_records_callee(cgd_records *records, cgd_name_kind kind, uint64_t id)
{
    const cgd_reference name = cgd_ids_find(&records->store, kind, id, 0);

    records->places[CGD_CALLEE].of[kind] = name.symbol;
    if (kind == CGD_FUNCTION) {
        records->places[CGD_CALLEE].item = name.item;
    }
}

void cgd_records_figures(cgd_records *records, const uint32_t *figures, size_t count)
{
    cgd_events *const events = &records->store.view.events;
    const cgd_term *const end = events->terms + events->term_count;

    cgd_events_clear(events);
    for (const cgd_term *term = events->terms; term < end; term++) {
        if (term->column >= count) {
            continue;
        }
        int64_t *const value = &events->kept[term->event].value;
        const uint64_t figure = figures[term->column];
        const uint64_t weight = (uint64_t)term->weight;
        const uint64_t cost = weight >> 32 == 0 ? figure * weight : cgd_scale(figure, weight, 1);

        if (cost > (uint64_t)(INT64_MAX - *value)) {
            cgd_fail_overflow(records->fault);
            return;
        }
        *value += (int64_t)cost;
    }
}

void cgd_records_lone_figure(cgd_records *records, uint32_t figure)
{
    records->store.view.events.kept[0].value = figure;
}
