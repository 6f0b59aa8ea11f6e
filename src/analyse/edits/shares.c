#include "analyse/edits/shares.h"

#include "base/arith.h"
#include "base/mem.h"

/* The evidence is strong if the changes at a function's edits are this share of what it holds, or
 * of all that it cost on its cheaper side. */
#define STRONG_SHARE 8U

/* It is weak down to this share of what it holds. Code that an edit inlines has other lines. */
#define WEAK_SHARE 1024U

/* An edit's own lines must cost this share of the change beside them for that to count. */
#define BESIDE_SHARE 8U

/* A change beside lines that never ran weighs this many bits less. */
#define SILENT_BITS 6U

/* Costs are in step if their factors are this close. */
#define STEP_SHARE 32U

#define MAIN_CALLEE_SHARE 4U

/* Edits this close may be named as one. */
#define JOINT_LINES 60U

/* Beside a function's largest change, one under this share of it is the compiler's noise. */
#define NOISE_SHARE 16U

/* Callees mostly come after their callers in `reached`, so few rounds are needed. */
#define CLIMBING_ROUNDS 8U

typedef enum { UNREACHED, EDITED, IN_LIBRARY, CALLED_BY_EDITED } standing;

/* ---- The functions that take part ---- */

static void reach_row(cgd_shares *shares, uint32_t row, standing how)
{
    shares->standing[row] = (uint8_t)how;
    shares->reached[shares->reached_count++] = row;
}

static bool is_judged(const cgd_shares *shares, uint32_t row)
{
    return shares->focus == NULL || (cgd_states_of(shares->focus, row) & CGD_JUDGED) != 0;
}

static bool is_library_row(const cgd_shares *shares, uint32_t row)
{
    return cgd_is_foreign(shares->project.view, cgd_named_item(shares->parts.rows, row));
}

static void reach_callees(cgd_shares *shares, uint32_t row)
{
    const cgd_graph *const graph = shares->graph;

    for (uint32_t at = graph->first_callee[row]; at < graph->first_callee[row + 1]; at++) {
        const uint32_t callee = graph->callees[at];

        if (shares->standing[callee] != UNREACHED || !is_judged(shares, callee)) {
            continue;
        }
        if (is_library_row(shares, callee)) {
            reach_row(shares, callee, IN_LIBRARY);
        } else if (shares->standing[row] == EDITED) {
            reach_row(shares, callee, CALLED_BY_EDITED);
        }
    }
}

/* A variable's new name is the likeliest reason only if there is no other. */
static void clear_renamings(const cgd_shares *shares)
{
    const cgd_part *const end = cgd_end_of_parts(&shares->parts);
    bool has_other = shares->has_rival;

    for (const cgd_part *part = shares->parts.list; part < end; part++) {
        has_other |= part->has_run && (part->traits & CGD_HUNK_RESHAPES) != 0;
    }
    for (cgd_part *part = shares->parts.list; part < end && has_other; part++) {
        if ((part->traits & CGD_HUNK_RESHAPES) == 0) {
            part->end = part->first;
            part->is_extent = false;
        }
    }
}

void cgd_prepare_shares(cgd_shares *shares)
{
    clear_renamings(shares);
    for (uint32_t row = 0; row < cgd_row_count(shares->parts.rows); row++) {
        if (shares->parts.first[row] < shares->parts.first[row + 1] && is_judged(shares, row)) {
            reach_row(shares, row, EDITED);
        }
    }
    for (uint32_t at = 0; shares->graph != NULL && at < shares->reached_count; at++) {
        if (shares->standing[shares->reached[at]] != CALLED_BY_EDITED) {
            reach_callees(shares, shares->reached[at]);
        }
    }
}

/* ---- Evidence ---- */

static uint64_t least_of(uint64_t left, uint64_t right)
{
    return left < right ? left : right;
}

/* The size of a change that goes the same way as `way`; else 0. */
static uint64_t size_along(int64_t change, int64_t way)
{
    return (change > 0) == (way > 0) ? cgd_magnitude(change) : 0;
}

static int64_t change_of(const int64_t *costs)
{
    return cgd_clamped_sum(costs[CGD_CAND], -costs[CGD_BASE]);
}

static void add_sides(int64_t *sums, const int64_t *costs)
{
    sums[CGD_BASE] = cgd_clamped_sum(sums[CGD_BASE], costs[CGD_BASE]);
    sums[CGD_CAND] = cgd_clamped_sum(sums[CGD_CAND], costs[CGD_CAND]);
}

/* An edit that steers nothing, and whose lines changed by the same factor as those beside it, was
 * only run more or less often. */
static bool only_keeps_step(const cgd_part *part, const cgd_part_sums *own)
{
    const uint64_t cand = cgd_magnitude(own->cost[CGD_CAND]);
    const uint64_t base = cgd_magnitude(own->cost[CGD_BASE]);
    const uint64_t in_step = cgd_scale(base, cgd_magnitude(own->all[CGD_CAND]) - cand,
                                       cgd_magnitude(own->all[CGD_BASE]) - base);

    return (part->traits & CGD_HUNK_STEERS) == 0 && cand != 0 &&
           in_step >= cand - cand / STEP_SHARE && in_step <= cand + cand / STEP_SHARE;
}

/* A callee that is called as often as before answers for its own change. The lines beside an edit
 * count if its own lines changed too, and are not far cheaper; but they cannot cancel lines that
 * came or went. If its own lines never ran, those beside it must have come or gone, as they do when
 * a function is no longer inlined. */
static void measure_part(const cgd_shares *shares, cgd_part *part, size_t event)
{
    int64_t cost[2] = {0, 0};
    int64_t all[2] = {0, 0};

    for (cgd_part_sums tally = {0}; cgd_next_tally(&shares->parts, part, event, &tally);) {
        if (tally.callee == CGD_NONE ? !only_keeps_step(part, &tally)
                                     : tally.count[CGD_BASE] != tally.count[CGD_CAND]) {
            add_sides(cost, tally.cost);
            add_sides(all, tally.all);
        }
    }
    const cgd_hunk *const hunk = &shares->parts.diff->hunks[part->edit];
    const bool replaces =
        hunk->from[CGD_BASE] != hunk->end[CGD_BASE] && hunk->from[CGD_CAND] != hunk->end[CGD_CAND];
    const uint64_t size = cgd_magnitude(cost[CGD_BASE]) | cgd_magnitude(cost[CGD_CAND]);
    const int64_t own = change_of(cost);
    const int64_t near = cgd_clamped_sum(change_of(all), -own);
    const bool counts_near = part->has_run
                                 ? own != 0 && cgd_magnitude(near) / BESIDE_SHARE <= size &&
                                       (replaces || (own > 0) == (near > 0))
                                 : (all[CGD_BASE] == 0) != (all[CGD_CAND] == 0);

    part->change = cgd_clamped_sum(own, counts_near && !shares->has_one_side ? near : 0);
    part->is_silent = !part->has_run && near != 0;
}

static bool shows_edit(const cgd_shares *shares, uint32_t row)
{
    const cgd_parts *const parts = &shares->parts;
    bool shows = false;

    for (const cgd_part *part = cgd_parts_of(parts, row); part < cgd_parts_of(parts, row + 1);
         part++) {
        shows |= part->change != 0 || part->is_extent;
    }
    return shows;
}

/* ---- Moving cost ---- */

/* Moves that much of what `from` holds, or all of it. */
static void move_cost(int64_t *from, int64_t *to, uint64_t size)
{
    const int64_t least = (int64_t)least_of(size, cgd_magnitude(*from));
    const int64_t move = *from > 0 ? least : -least;

    *from -= move;
    *to = cgd_clamped_sum(*to, move);
}

static bool is_on_one_side(const cgd_shares *shares, uint32_t row)
{
    return cgd_runs_on(shares->graph, row, CGD_BASE) != cgd_runs_on(shares->graph, row, CGD_CAND);
}

/* `calls` gets what the part's calls to it cost. */
static bool calls_from_changed_line(const cgd_parts *parts, const cgd_part *part, size_t event,
                                    uint32_t callee, cgd_part_sums *calls)
{
    return cgd_tally_calls(parts, part, event, callee, calls) &&
           (calls->cost[CGD_BASE] | calls->cost[CGD_CAND]) != 0;
}

static bool is_edited_call(const cgd_parts *parts, uint32_t caller, uint32_t callee)
{
    const cgd_part *part = cgd_parts_of(parts, caller);
    cgd_part_sums calls;

    while (part < cgd_parts_of(parts, caller + 1) &&
           !calls_from_changed_line(parts, part, 0, callee, &calls)) {
        part++;
    }
    return part < cgd_parts_of(parts, caller + 1);
}

/* A caller that is on one side alone has handed on all that it got. */
static uint32_t holder_above(const cgd_shares *shares, uint32_t row)
{
    cgd_link link;

    for (uint32_t step = 0; step < CLIMBING_ROUNDS && is_on_one_side(shares, row); step++) {
        cgd_links_to(shares->graph, row, &link);
        row = cgd_next_link(&link) ? link.other : row;
    }
    return row;
}

/* Causes give a new call all of its callee's change. That is wrong if the callee is edited, and was
 * only inlined before, or is called as often as before by another way. */
static void take_back(const cgd_shares *shares, const cgd_part *part, size_t event)
{
    const int64_t way = shares->parts.facts[part->edit].change;
    const bool is_new = is_on_one_side(shares, part->row);
    const uint64_t measured = least_of(size_along(part->change, way), cgd_magnitude(way));
    int64_t *const held = &shares->held[part->row];
    cgd_link link;

    if (!is_new && cgd_calls_to(shares->graph, part->row, CGD_BASE) !=
                       cgd_calls_to(shares->graph, part->row, CGD_CAND)) {
        return;
    }
    for (cgd_links_to(shares->graph, part->row, &link);
         size_along(*held, way) < measured && cgd_next_link(&link);) {
        int64_t *const given = &shares->held[holder_above(shares, link.other)];

        if (cgd_link_is_on(&link, CGD_BASE) != cgd_link_is_on(&link, CGD_CAND) &&
            !(is_new && is_edited_call(&shares->parts, link.other, part->row))) {
            move_cost(given, held,
                      least_of(least_of(size_along(cgd_link_change(&link, event), way),
                                        size_along(*given, way)),
                               measured - size_along(*held, way)));
        }
    }
}

/* Gives `size` of a callee's cost to one caller, whose calls to it changed by `change`. */
static void climb_link(const cgd_shares *shares, uint32_t callee, uint32_t caller, size_t event,
                       uint64_t size, uint64_t change)
{
    const bool in_library = is_library_row(shares, callee);
    const bool may_blame_call = in_library || (!shares->has_rival && !shares->has_one_side);
    int64_t *const held = &shares->held[callee];
    uint64_t left = size;
    const cgd_part *const end = cgd_parts_of(&shares->parts, caller + 1);
    cgd_part_sums calls;

    for (cgd_part *part = cgd_parts_of(&shares->parts, caller); part < end; part++) {
        if (may_blame_call &&
            calls_from_changed_line(&shares->parts, part, event, callee, &calls)) {
            /* Cost that merely went from beside the edit into it is no change. */
            const uint64_t at_edit = size_along(change_of(calls.all), *held);
            const uint64_t taken = least_of(cgd_scale(size, at_edit, change), left);

            move_cost(held, &part->share, taken);
            left -= taken;
        }
    }
    if (in_library && (shares->standing[caller] != EDITED ||
                       (shows_edit(shares, caller) && !shares->has_one_side))) {
        move_cost(held, &shares->held[caller], left);
    }
}

static uint64_t claim_of_link(const cgd_shares *shares, const cgd_link *link, uint32_t callee,
                              size_t event, int64_t way)
{
    return link->other != callee && is_judged(shares, link->other)
               ? size_along(cgd_link_change(link, event), way)
               : 0;
}

/* Callers share by how much their calls changed. The part of those that lead to no edit stays. */
static void climb(const cgd_shares *shares, uint32_t row, size_t event, int64_t *stays)
{
    const int64_t held = shares->held[row];
    uint64_t claims = 0;
    cgd_link link;

    for (cgd_links_to(shares->graph, row, &link); cgd_next_link(&link);) {
        claims = cgd_add_sizes(claims, claim_of_link(shares, &link, row, event, held));
    }
    for (cgd_links_to(shares->graph, row, &link); cgd_next_link(&link);) {
        const uint64_t claim = claim_of_link(shares, &link, row, event, held);
        const standing how = (standing)shares->standing[link.other];

        if (claim != 0 && (how == EDITED || how == IN_LIBRARY)) {
            climb_link(shares, row, link.other, event,
                       cgd_scale(least_of(cgd_magnitude(held), claims), claim, claims), claim);
        }
    }
    move_cost(&shares->held[row], stays, UINT64_MAX);
}

/* ---- Sharing among a function's edits ---- */

/* What was measured at them. */
typedef struct {
    uint64_t along;   /* the changes that go the way of what the function holds */
    uint64_t against; /* and the others */
} evidence;

static uint64_t strength_of(const cgd_part *part)
{
    return cgd_magnitude(part->change) >> (part->has_run ? 0 : SILENT_BITS);
}

static evidence weigh_parts(cgd_part *first, const cgd_part *end, int64_t way)
{
    evidence weight = {0, 0};
    uint64_t largest = 0;

    for (const cgd_part *part = first; part < end; part++) {
        largest = strength_of(part) > largest ? strength_of(part) : largest;
    }
    for (cgd_part *part = first; part < end; part++) {
        part->change = strength_of(part) < largest / NOISE_SHARE ? 0 : part->change;
        weight.along = cgd_add_sizes(weight.along, size_along(part->change, way));
        weight.against = cgd_add_sizes(weight.against, size_along(part->change, -way));
    }
    return weight;
}

/* With its callees, on the side where that is less. */
static uint64_t lesser_cost(const cgd_shares *shares, uint32_t row, size_t event)
{
    uint64_t least = UINT64_MAX;

    for (size_t side = CGD_BASE; side <= CGD_CAND; side++) {
        const int64_t calls = shares->graph != NULL ? cgd_cost_out(shares->graph, row,
                                                                   2 * event + side, CGD_OTHERS, 0)
                                                    : 0;
        const int64_t own = cgd_row_cost(shares->parts.rows, row, event, side);

        least = least_of(least, cgd_magnitude(cgd_clamped_sum(own, calls)));
    }
    return least;
}

static bool is_enough(const cgd_shares *shares, uint32_t row, size_t event, uint64_t measured)
{
    const uint64_t size = cgd_magnitude(shares->held[row]);

    return measured >= least_of(size, lesser_cost(shares, row, event)) / STRONG_SHARE ||
           (measured >= size / WEAK_SHARE && !shares->has_rival && !shares->has_one_side);
}

/* A call that is inlined from a library's header has all its code on the header's lines. So if a
 * function calls other library functions now, and the text of just one of its edits does too, that
 * is weak evidence for the edit. Gives it, or NULL. */
static cgd_part *find_hidden_call(const cgd_shares *shares, uint32_t row)
{
    const cgd_graph *const graph = shares->graph;
    cgd_part *found = NULL;
    uint32_t count = 0;
    cgd_link link;

    for (cgd_part *part = cgd_parts_of(&shares->parts, row);
         part < cgd_parts_of(&shares->parts, row + 1); part++) {
        if ((part->traits & CGD_HUNK_CALLS_OTHERS) != 0) {
            found = part;
            count++;
        }
    }
    if (count != 1 || graph == NULL || shares->has_rival || shares->has_one_side) {
        return NULL;
    }
    for (uint32_t at = graph->first_callee[row]; at < graph->first_callee[row + 1]; at++) {
        cgd_find_link(graph, row, graph->callees[at], &link);
        if (cgd_link_is_on(&link, CGD_BASE) != cgd_link_is_on(&link, CGD_CAND) &&
            is_library_row(shares, graph->callees[at])) {
            return found;
        }
    }
    return NULL;
}

static bool is_cleared(const cgd_part *part)
{
    return part->change == 0 && !part->is_silent && !part->is_extent;
}

/* Where a function's edits cannot be told apart, they become one if they lie close together, or in
 * one extent. If they do not, none of them is blamed. At least one must not be cleared. */
static void settle_jointly(const cgd_shares *shares, cgd_part *first, const cgd_part *last)
{
    const cgd_hunk *const hunks = shares->parts.diff->hunks;
    cgd_hunk_facts *const facts = shares->parts.facts;

    while (is_cleared(first)) {
        first++;
    }
    while (is_cleared(last)) {
        last--;
    }
    if (hunks[first->edit].file == hunks[last->edit].file &&
        (first->is_extent ||
         hunks[last->edit].from[CGD_CAND] - hunks[first->edit].from[CGD_CAND] <= JOINT_LINES)) {
        facts[first->edit].last =
            (uint32_t)cgd_larger(facts[first->edit].last, facts[last->edit].last);
        move_cost(&shares->held[first->row], &first->share, UINT64_MAX);
    }
}

/* Measurements that add up to about what the function holds are believed with their signs: one edit
 * may have saved while another cost. Code that merely moved gives two changes that dwarf their sum,
 * and then the one against it gets nothing. Otherwise only sizes count, for an added early return
 * costs more at its own line and saves in the rest. If all the evidence is of that kind, any of the
 * function's edits may be the one. */
static void settle_row(const cgd_shares *shares, uint32_t row, size_t event)
{
    int64_t *const held = &shares->held[row];
    const int64_t way = *held;
    const uint64_t size = cgd_magnitude(way);
    cgd_part *const first = cgd_parts_of(&shares->parts, row);
    const cgd_part *const end = cgd_parts_of(&shares->parts, row + 1);
    const evidence weight = weigh_parts(first, end, way);
    const uint64_t net = weight.along > weight.against ? weight.along - weight.against : 0;
    const bool adds_up = net >= size - size / 4 && net <= size + size / 4;
    const uint64_t measured = cgd_add_sizes(weight.along, weight.against);
    const bool takes_all = first->is_extent
                               ? !shares->has_rival
                               : measured > 0 && is_enough(shares, row, event, measured);
    cgd_part *const hidden = takes_all ? NULL : find_hidden_call(shares, row);
    uint64_t total = adds_up ? weight.along : measured;

    if (hidden != NULL) {
        move_cost(held, &hidden->share, UINT64_MAX);
        return;
    }
    if (takes_all && (weight.along == 0 || shares->has_one_side)) {
        settle_jointly(shares, first, end - 1);
        return;
    }
    for (cgd_part *part = first; part < end && adds_up && weight.against / 4 <= size; part++) {
        if (size_along(part->change, -way) != 0) {
            part->share = cgd_clamped_sum(part->share, part->change);
            *held = cgd_clamped_sum(*held, -part->change);
        }
    }
    for (cgd_part *part = first; part < end; part++) {
        const uint64_t along = size_along(part->change, way);
        const uint64_t own = adds_up ? along : cgd_magnitude(part->change);

        if (!takes_all) {
            move_cost(held, &part->share, shares->has_one_side ? 0 : along);
        } else if (own != 0) {
            move_cost(held, &part->share, cgd_scale(cgd_magnitude(*held), own, total));
            total -= least_of(own, total);
        }
    }
}

/* Cost that has had its chance to climb is set aside, so that it is not shared out again. */
static void climb_all(const cgd_shares *shares, size_t event)
{
    memset(shares->stays, 0, shares->reached_count * sizeof *shares->stays);
    for (uint32_t round = 0; round < CLIMBING_ROUNDS; round++) {
        for (uint32_t at = shares->reached_count; at-- > 0;) {
            const uint32_t row = shares->reached[at];

            if (shares->held[row] != 0 && !shows_edit(shares, row)) {
                climb(shares, row, event, &shares->stays[at]);
            }
        }
    }
    for (uint32_t at = 0; at < shares->reached_count; at++) {
        move_cost(&shares->stays[at], &shares->held[shares->reached[at]], UINT64_MAX);
    }
}

void cgd_share_out(cgd_shares *shares, size_t event)
{
    cgd_hunk_facts *const facts = shares->parts.facts;
    cgd_part *const first = shares->parts.list;
    const cgd_part *const end = cgd_end_of_parts(&shares->parts);

    for (const cgd_part *part = first; part < end; part++) {
        facts[part->edit].change = 0;
    }
    for (cgd_part *part = first; part < end; part++) {
        part->change = part->share = 0;
        if (is_judged(shares, part->row)) {
            measure_part(shares, part, event);
        }
        facts[part->edit].change = cgd_clamped_sum(facts[part->edit].change, part->change);
    }
    if (shares->graph != NULL) {
        for (const cgd_part *part = first; part < end; part++) {
            take_back(shares, part, event);
        }
        climb_all(shares, event);
    }
    for (const cgd_part *part = first; part < end; part++) {
        if ((part == first || part->row != part[-1].row) && shares->held[part->row] != 0) {
            settle_row(shares, part->row, event);
        }
    }
}

uint32_t cgd_main_callee(const cgd_shares *shares, const cgd_part *part, cgd_link *link)
{
    const size_t lead = shares->project.view->events.lead;
    uint64_t most = cgd_magnitude(part->share) / MAIN_CALLEE_SHARE;
    uint32_t row = CGD_NONE;

    for (cgd_part_sums calls = {0};
         shares->graph != NULL && cgd_next_tally(&shares->parts, part, lead, &calls);) {
        const uint64_t change = size_along(change_of(calls.all), part->share);

        if (calls.callee != CGD_NONE && change > most &&
            (calls.count[CGD_BASE] != calls.count[CGD_CAND] ||
             is_library_row(shares, calls.callee))) {
            most = change;
            row = calls.callee;
        }
    }
    if (row != CGD_NONE) {
        for (cgd_links_to(shares->graph, row, link); cgd_next_link(link);) {
            if (link->other == part->row) {
                return row;
            }
        }
    }
    return CGD_NONE;
}
