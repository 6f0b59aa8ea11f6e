#include "analyse/edits/shares.h"

#include "base/arith.h"
#include "base/mem.h"

/* The evidence is strong if the changes at a function's edits are this share of what it holds. */
#define STRONG_SHARE 8U

/* Beside a function's largest change, one under this share of it is the compiler's noise. */
#define NOISE_SHARE 16U

/* Callees mostly come after their callers in `reached`, so few rounds are needed. */
#define CLIMBING_ROUNDS 8U

typedef enum { UNREACHED, EDITED, IN_LIBRARY, CALLED_BY_EDITED } standing;

/* ---- The functions that take part ---- */

static void reach(cgd_shares *shares, uint32_t row, standing how)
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

static void reach_callees(cgd_shares *shares, uint32_t row, size_t side)
{
    const cgd_rows *const rows = shares->parts.rows;
    uint32_t call = 0;
    uint32_t end = 0;

    for (cgd_calls_from(rows, row, side, &call, &end); call < end; call++) {
        const uint32_t callee = cgd_row_called(rows, side, call);

        if (shares->standing[callee] != UNREACHED || !is_judged(shares, callee)) {
            continue;
        }
        if (is_library_row(shares, callee)) {
            reach(shares, callee, IN_LIBRARY);
        } else if (shares->standing[row] == EDITED) {
            reach(shares, callee, CALLED_BY_EDITED);
        }
    }
}

bool cgd_prepare_shares(cgd_shares *shares, cgd_arena *room)
{
    const cgd_parts *const parts = &shares->parts;
    const size_t count = cgd_row_count(parts->rows);

    shares->held = cgd_arena_take(room, count * sizeof *shares->held);
    shares->reached = cgd_arena_take(room, count * sizeof *shares->reached);
    shares->standing = cgd_arena_take(room, count);
    if (shares->held == NULL || shares->reached == NULL || shares->standing == NULL) {
        return false;
    }
    memset(shares->standing, UNREACHED, count);
    for (const cgd_part *part = parts->list; part < parts->list + parts->count; part++) {
        if (shares->standing[part->row] == UNREACHED && is_judged(shares, part->row)) {
            reach(shares, part->row, EDITED);
        }
    }
    for (uint32_t at = 0; shares->graph != NULL && at < shares->reached_count; at++) {
        if (shares->standing[shares->reached[at]] != CALLED_BY_EDITED) {
            reach_callees(shares, shares->reached[at], CGD_BASE);
            reach_callees(shares, shares->reached[at], CGD_CAND);
        }
    }
    shares->stays = cgd_arena_take(room, shares->reached_count * sizeof *shares->stays);
    return shares->stays != NULL;
}

/* ---- Evidence ---- */

/* A callee that is called as often as before answers for its own change. Lines that only lie beside
 * an edit count if they came or went, as they do when a function is no longer inlined. */
static int64_t measure_part(const cgd_shares *shares, const cgd_part *part, size_t event)
{
    const cgd_hunk *const hunk = &shares->parts.diff->hunks[part->edit];
    const bool only_deletes = hunk->from[CGD_CAND] == hunk->end[CGD_CAND];
    bool is_on[2] = {false, false};
    int64_t change = 0;

    for (cgd_tally tally = {0}; cgd_next_tally(&shares->parts, part, event, &tally);) {
        if (tally.callee == CGD_NONE || tally.count[CGD_BASE] != tally.count[CGD_CAND]) {
            change = cgd_clamped_sum(change, cgd_tally_change(&tally));
        }
        is_on[CGD_BASE] |= tally.cost[CGD_BASE] != 0;
        is_on[CGD_CAND] |= tally.cost[CGD_CAND] != 0;
    }
    const bool came_or_went =
        shares->has_one_side ? only_deletes : is_on[CGD_BASE] != is_on[CGD_CAND];

    return part->has_run || came_or_went ? change : 0;
}

static bool shows_edit(const cgd_shares *shares, uint32_t row)
{
    cgd_part *end = NULL;
    bool shows = false;

    if (shares->standing[row] == EDITED) {
        for (const cgd_part *part = cgd_parts_of(&shares->parts, row, &end); part < end; part++) {
            shows |= part->change != 0 || part->is_extent;
        }
    }
    return shows;
}

/* ---- Moving cost ---- */

static uint64_t least_of(uint64_t left, uint64_t right)
{
    return left < right ? left : right;
}

static uint64_t size_sum(uint64_t left, uint64_t right)
{
    return least_of(left + right, INT64_MAX);
}

/* The size of a change that goes the same way as `way`; else 0. */
static uint64_t size_along(int64_t change, int64_t way)
{
    return (change > 0) == (way > 0) ? cgd_magnitude(change) : 0;
}

/* Moves that much of what `from` holds, or all of it. */
static void move_cost(int64_t *from, int64_t *to, uint64_t size)
{
    const int64_t least = (int64_t)least_of(size, cgd_magnitude(*from));
    const int64_t move = *from > 0 ? least : -least;

    *from -= move;
    *to = cgd_clamped_sum(*to, move);
}

static void take_back(const cgd_shares *shares, uint32_t row, size_t event)
{
    cgd_link link;

    for (cgd_links_of(&shares->graph->callers, row, &link); cgd_next_link(&link);) {
        int64_t *const given = &shares->held[link.other];

        if (!shows_edit(shares, link.other)) {
            move_cost(given, &shares->held[row], size_along(cgd_link_change(&link, event), *given));
        }
    }
}

/* Gives `size` of a callee's cost to one caller, whose calls to it changed by `change`. */
static void climb_link(const cgd_shares *shares, uint32_t callee, uint32_t caller, size_t event,
                       uint64_t size, uint64_t change)
{
    const bool in_library = is_library_row(shares, callee);
    const bool is_trusted = !shares->has_rival && !shares->has_one_side;
    int64_t *const held = &shares->held[callee];
    uint64_t left = size;
    cgd_part *end = NULL;

    for (cgd_part *part = cgd_parts_of(&shares->parts, caller, &end); part < end; part++) {
        cgd_tally calls;

        if (cgd_tally_calls(&shares->parts, part, event, callee, &calls) &&
            (calls.is_on_changed_line ? in_library || is_trusted
                                      : in_library && is_trusted && part->has_run)) {
            const uint64_t at_edit = size_along(cgd_tally_change(&calls), *held);
            const uint64_t taken = least_of(cgd_scale(size, at_edit, change), left);

            move_cost(held, &part->share, taken);
            left -= taken;
        }
    }
    if (shares->standing[caller] == EDITED ? in_library && shows_edit(shares, caller)
                                           : in_library) {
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

    for (cgd_links_of(&shares->graph->callers, row, &link); cgd_next_link(&link);) {
        claims = size_sum(claims, claim_of_link(shares, &link, row, event, held));
    }
    for (cgd_links_of(&shares->graph->callers, row, &link); cgd_next_link(&link);) {
        const uint64_t claim = claim_of_link(shares, &link, row, event, held);
        const standing how = (standing)shares->standing[link.other];

        if (claim != 0 && (how == EDITED || how == IN_LIBRARY)) {
            climb_link(shares, row, link.other, event,
                       cgd_scale(least_of(cgd_magnitude(held), claims), claim, claims), claim);
        }
    }
    move_cost(&shares->held[row], stays, UINT64_MAX);
}

/* What was measured at one function's edits. */
typedef struct {
    uint64_t along;   /* the changes that go the way of what it holds */
    uint64_t against; /* and the others */
} evidence;

static evidence weigh_parts(cgd_part *first, const cgd_part *end, int64_t held)
{
    evidence weight = {0, 0};
    uint64_t largest = 0;

    for (const cgd_part *part = first; part < end; part++) {
        largest = cgd_magnitude(part->change) > largest ? cgd_magnitude(part->change) : largest;
    }
    for (cgd_part *part = first; part < end; part++) {
        part->change = cgd_magnitude(part->change) < largest / NOISE_SHARE ? 0 : part->change;
        weight.along = size_sum(weight.along, size_along(part->change, held));
        weight.against = size_sum(weight.against, size_along(part->change, -held));
    }
    return weight;
}

/* An added early return costs more at its own line and saves in the rest, so as a rule only the
 * sizes of the changes count. But where they add up to about what the function holds, their signs
 * are believed: one edit may have saved while another cost. Code that merely moved gives two
 * changes that dwarf their sum, and then the one against it gets nothing. */
static void settle(const cgd_shares *shares, uint32_t row)
{
    int64_t *const held = &shares->held[row];
    const int64_t way = *held;
    const uint64_t size = cgd_magnitude(way);
    cgd_part *end = NULL;
    cgd_part *const first = cgd_parts_of(&shares->parts, row, &end);
    const evidence weight = weigh_parts(first, end, way);
    const uint64_t net = weight.along > weight.against ? weight.along - weight.against : 0;
    const bool adds_up = net >= size - size / 4 && net <= size + size / 4;
    const bool is_strong = weight.along + weight.against >= size / STRONG_SHARE;
    uint64_t total = weight.along + (adds_up ? 0 : weight.against);

    if (first->is_extent && !shares->has_rival) {
        move_cost(held, &first->share, size);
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

        if (!is_strong && shares->has_rival) {
            move_cost(held, &part->share, along);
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
    const cgd_parts *const parts = &shares->parts;
    uint32_t edited = 0;

    for (cgd_part *part = parts->list; part < parts->list + parts->count; part++) {
        part->change = measure_part(shares, part, event);
        part->share = 0;
    }
    for (; edited < shares->reached_count && shares->standing[shares->reached[edited]] == EDITED;
         edited++) {
        const uint32_t row = shares->reached[edited];

        if (shares->graph != NULL && shows_edit(shares, row) &&
            cgd_row_is_on(parts->rows, row, CGD_BASE) != cgd_row_is_on(parts->rows, row, CGD_CAND)) {
            take_back(shares, row, event);
        }
    }
    if (shares->graph != NULL) {
        climb_all(shares, event);
    }
    for (uint32_t at = 0; at < edited; at++) {
        if (shares->held[shares->reached[at]] != 0) {
            settle(shares, shares->reached[at]);
        }
    }
}
