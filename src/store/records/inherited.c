/* The derived events that profiles define for themselves. The first profile's serve as a --define
 * would, and later ones must agree with those that are in use. */
#include "base/hash.h"
#include "base/mem.h"
#include "store/define.h"
#include "store/records/state.h"

/* The same for the same terms, in any order and spelling. */
static uint64_t fingerprint_sum(cgd_span sum)
{
    uint64_t fingerprint = 0;
    cgd_span event;

    for (uint64_t weight = 0; cgd_eat_term(&sum, &event, &weight);) {
        fingerprint += weight * cgd_hash(event);
    }
    return fingerprint;
}

static void check_agreement(const cgd_records *records, cgd_span definition)
{
    const bool is_valid = cgd_is_definition(definition);
    const cgd_span name = cgd_eat_field(&definition, '=');

    for (const cgd_inherited *own = records->store.view.events.inherited; own != NULL;
         own = own->earlier) {
        cgd_span sum = cgd_inherited_text(own);

        if (own->is_used && cgd_equal(cgd_eat_field(&sum, '='), name) &&
            (!is_valid || fingerprint_sum(sum) != fingerprint_sum(definition))) {
            cgd_fail(
                records->fault, CGD_MISMATCH,
                "an earlier input defines this event by another sum; choose one with --define");
        }
    }
}

/* One that is not kept is refused, as an unknown event, only if it is asked for. */
static void keep_definition(cgd_records *records, cgd_span definition)
{
    cgd_inherited **const latest = &records->store.view.events.inherited;
    const cgd_inherited head = {*latest, definition.length,
                                (uint16_t)(*latest != NULL ? (*latest)->number + 1 : 1), false};
    cgd_inherited *const kept = head.number <= CGD_MOST_DEFINES && cgd_is_definition(definition)
                                    ? cgd_records_take(records, sizeof head + definition.length)
                                    : NULL;

    if (kept != NULL) {
        *kept = head;
        memcpy(kept + 1, definition.text, definition.length);
        *latest = kept;
    }
}

void cgd_records_define(cgd_records *records, cgd_span definition)
{
    if (cgd_ledger_is_open(&records->store)) {
        check_agreement(records, definition);
    } else {
        keep_definition(records, definition);
    }
}
