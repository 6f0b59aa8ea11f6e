#include "read/calls.h"

#include "base/arith.h"
#include "base/mem.h"
#include "base/span.h"
#include "failure.h"
#include "state.h"

/* A hint is for a function that may be huge: 1/2048 of the cost so far, and no trifle. */
#define HINTED_SHARE_BITS 11U
#define TRIFLE 63U

bool cgd_calls_are_counted(const cgd *d)
{
    return cgd_rows_overlap(d) || (CGD_WITH_QUERIES && d->events.counts_calls);
}

/* Masses only grow, so this never falls. */
uint64_t cgd_least_hinted_cost(const cgd *d)
{
    const cgd_books *const books = d->events.kept[d->events.lead].sides;

    return (uint64_t)(books[books[CGD_CAND].mass > books[CGD_BASE].mass].mass >>
                      HINTED_SHARE_BITS) +
           TRIFLE;
}

/* All that a deeper level of a function costs is part of the call that its first level made. */
bool cgd_calls_count_self(const cgd *d)
{
    return d->options->callers == NULL && (d->ledger.here.of[CGD_FUNCTION] & CGD_DEEPER) == 0;
}

static void charge_caller(cgd *d, bool is_wanted)
{
    cgd_ledger *const ledger = &d->ledger;

    if (ledger->callee.of[CGD_FUNCTION] == CGD_LOST_SYMBOL) {
        cgd_place nowhere = {{CGD_LOST_SYMBOL, CGD_LOST_SYMBOL, CGD_LOST_SYMBOL}};

        cgd_ledger_charge(d, &nowhere);
    } else if (is_wanted) {
        cgd_ledger_charge(d, &ledger->here);
    }
}

static bool callee_is_wanted(const cgd *d)
{
    return (d->ledger.callee.of[CGD_FUNCTION] & CGD_WANTED) != 0;
}

/* A call straight back to the same level is already in the function's own blocks. */
static bool is_direct_recursion(const cgd_ledger *ledger)
{
    const cgd_symbol function = ledger->here.of[CGD_FUNCTION];

    return function == ledger->callee.of[CGD_FUNCTION] &&
           ((function & CGD_UNNAMED) == 0 ||
            ledger->here.of[CGD_OBJECT] == ledger->callee.of[CGD_OBJECT]);
}

void cgd_calls_take_count(cgd *d, cgd_span text)
{
    cgd_ledger *const ledger = &d->ledger;
    uint64_t count = 0;

    d->sides.has_calls[d->sides.current] = true;
    if (!cgd_calls_are_counted(d)) {
        return;
    }
    for (size_t kind = CGD_FILE; kind <= CGD_OBJECT; kind++) {
        if (ledger->callee.of[kind] == CGD_NO_SYMBOL) {
            ledger->callee.of[kind] = ledger->here.of[kind];
        }
    }
    if (!d->events.counts_calls) {
        return;
    }
    cgd_eat_blanks(&text);
    if (cgd_eat_number(&text, &count) != CGD_NUMBER) {
        cgd_fail(d, CGD_DAMAGED, "calls= has no count that fits 64 bits; check the file");
    }
    cgd_events_clear(&d->events);
    cgd_events_add(d, CGD_CALLS_COLUMN, count, false);
    cgd_events_count(d);
    if (d->options->callers != NULL) {
        charge_caller(d, callee_is_wanted(d));
    } else {
        cgd_ledger_charge(d, &ledger->callee);
    }
}

void cgd_calls_take_cost(cgd *d)
{
    const uint64_t cost = cgd_magnitude(d->events.kept[d->events.lead].value);
    cgd_place *const callee = &d->ledger.callee;

    if (!cgd_ok(d)) {
        return;
    }
    if (cgd_wants_hints(d) && d->profile.callee_line + 2 == d->lines.number &&
        cost >= cgd_least_hinted_cost(d)) {
        cgd_ledger_raise_hint(d, cgd_ids_find(d, CGD_FUNCTION, d->profile.callee_id, false),
                              cgd_bit_length(cost));
    }
    if (cgd_rows_overlap(d) && d->options->callers != NULL) {
        charge_caller(d, callee_is_wanted(d));
    } else if (cgd_rows_overlap(d) && cgd_calls_count_self(d)) {
        charge_caller(d, !is_direct_recursion(&d->ledger));
    }
    /* The callee's file and object hold for one call. */
    callee->of[CGD_FILE] = callee->of[CGD_OBJECT] = CGD_NO_SYMBOL;
}
