/* The books of a report: until a row accounts for it, all of its cost counts as omitted. */
#include "base/arith.h"
#include "store/records/rows.h"

static void omit(cgd_records *records, bool is_listed)
{
    cgd_view *const view = &records->store.view;

    for (size_t at = 0; at < view->events.count; at++) {
        cgd_event *const event = &view->events.kept[at];

        view->has_negative |= view->events.values[at] < 0;
        if (!cgd_add(&event->sides[records->needs.side].omitted,
                     is_listed ? -view->events.values[at] : view->events.values[at])) {
            cgd_fail_overflow(records->fault);
        }
    }
    view->sources[records->needs.side].has_costs = true;
}

void cgd_records_total(cgd_records *records)
{
    cgd_charge_totals(records);
    omit(records, false);
}

void cgd_records_row(cgd_records *records)
{
    omit(records, true);
    cgd_charge_place(records, CGD_OWN);
}

size_t cgd_records_event(const cgd_records *records, cgd_span name)
{
    const cgd_events *const events = &records->store.view.events;
    const size_t event = cgd_events_find(events, name);

    return event < events->count && !(CGD_WITH_CAUSES && events->kept[event].derived) ? event
                                                                                      : SIZE_MAX;
}

int64_t cgd_records_value(const cgd_records *records, size_t event)
{
    return event != SIZE_MAX ? records->store.view.events.values[event] : 0;
}

bool cgd_records_cut_off(cgd_records *records, bool lists_all, size_t event, int64_t smallest)
{
    cgd_view *const view = &records->store.view;

    if (view->is_diff) {
        if (!lists_all) {
            cgd_add_note(&view->notes, CGD_NOTE_DIFF_CUT_OFF);
        }
        return true;
    }
    for (size_t at = 0; at < view->events.count; at++) {
        cgd_books *const books = &view->events.kept[at].sides[records->needs.side];
        const int64_t piece = at == event ? smallest : INT64_MAX;

        if (books->omitted < 0 && !view->has_negative) {
            return false;
        }
        if (books->omitted != 0 && !lists_all) {
            books->piece = piece > books->piece ? piece : books->piece;
            cgd_add_note(&view->notes, CGD_NOTE_CUT_OFF);
        }
    }
    return true;
}
