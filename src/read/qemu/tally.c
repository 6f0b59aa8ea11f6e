#include "read/qemu/tally.h"

#include "base/hash.h"

#define MOST_SUMS 16384U

typedef struct {
    uint64_t key;
    cgd_level caller;
    cgd_level callee;
    uint64_t count;
    cgd_spent spent[];
} call_sum;

void cgd_tally_begin(cgd_tally *tally, cgd_records *records, size_t events, cgd_arena *arena,
                     size_t size)
{
    tally->records = records;
    tally->events = events;
    tally->keeps_calls = true;
    cgd_growing_take(&tally->functions, arena, size / 3 * 2, sizeof(cgd_log_function), UINT16_MAX);
    cgd_growing_take(&tally->sums, arena, size / 3, sizeof(call_sum) + events * sizeof(cgd_spent),
                     MOST_SUMS);
}

uint32_t cgd_tally_number(cgd_tally *tally)
{
    const cgd_frame named = cgd_records_own(tally->records);
    const uint32_t count = tally->functions.map.count;
    const uint32_t number =
        cgd_growing_put(&tally->functions, cgd_hash_pair(named.function, named.object));

    if (number == count) {
        cgd_log_function *const function = cgd_tally_function(tally, number);

        function->named = named;

        function->has_name = !cgd_records_is_unnamed(tally->records);
    }
    return number;
}

void cgd_tally_add(cgd_tally *tally, cgd_level caller, cgd_level callee, bool is_new_call,
                   const cgd_spent *spent)
{
    /* An odd factor keeps all pairs apart. */
    const uint64_t key = ((uint64_t)caller << 32 | callee) * UINT64_C(0x9E3779B97F4A7C15);

    if (tally->sums.map.count == tally->sums.capacity) {
        cgd_tally_record(tally);
    }
    call_sum *const sum = cgd_map_at(&tally->sums.map, cgd_growing_put(&tally->sums, key));

    sum->caller = caller;
    sum->callee = callee;
    sum->count += is_new_call;
    for (size_t event = 0; event < tally->events; event++) {
        sum->spent[event].own += spent[event].own;
        sum->spent[event].callees += spent[event].callees;
    }
}

static void stand(const cgd_tally *tally, cgd_role role, cgd_level level)
{
    cgd_records_stand(tally->records, role, cgd_tally_function(tally, level / 2)->named,
                      level % 2 != 0);
}

static void set_figures(const cgd_tally *tally, const call_sum *sum, bool with_callees)
{
    cgd_records_clear(tally->records);
    for (size_t event = 0; event < tally->events; event++) {
        const int64_t cost = sum->spent[event].own + (with_callees ? sum->spent[event].callees : 0);

        cgd_records_figure(tally->records, event, cgd_magnitude(cost), cost < 0);
    }
}

void cgd_tally_record(cgd_tally *tally)
{
    for (uint32_t at = 0; at < tally->sums.map.count; at++) {
        const call_sum *const sum = cgd_map_at(&tally->sums.map, at);

        if (sum->spent[0].own != 0) {
            stand(tally, CGD_OWN, sum->callee);
            set_figures(tally, sum, false);
            cgd_records_cost(tally->records);
        }
        if (sum->caller != CGD_NO_CALLER && tally->keeps_calls &&
            cgd_records_needs(tally->records)->calls) {
            stand(tally, CGD_OWN, sum->caller);
            stand(tally, CGD_CALLEE, sum->callee);
            set_figures(tally, sum, true);
            cgd_records_call(tally->records, sum->count);
        }
    }
    cgd_growing_keep(&tally->sums, 0);
}
