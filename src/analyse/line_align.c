#include "analyse/line_align.h"

#include "base/arith.h"
#include "base/mem.h"
#include "base/sort.h"

/* One equal cost says little, as costs are small multiples of a few counts. Costs in step say more,
 * even when the function runs more often. The weights come from trials on edited programs. */
enum {
    POINTS_EQUAL = 4,
    POINTS_SHIFT = 4,   /* the same as above, and again if the same as below */
    POINTS_AS_FAR = 3,  /* a neighbour lies as far away on both sides */
    POINTS_IN_STEP = 2, /* its cost changed by the same factor */
    POINTS_ALIKE = 6,   /* both of those */
    MARK_NEIGHBOURS = 3,
    MARK_REACH = 6 /* lines tried each way from a likely place */
};

enum { SHIFT_ABOVE, SHIFT_BELOW };

typedef enum { SEARCH_AS_ABOVE, SEARCH_AS_BELOW, SEARCH_BY_COST, SEARCH_COUNT } mark_search;

#define SHIFT_UNKNOWN UINT32_C(0x80000000)

static bool is_paired(const cgd_mark *mark)
{
    return mark->score == CGD_MARK_PAIRED;
}

static bool is_on_side(const cgd_alignment *file, uint32_t mark, size_t side)
{
    return mark >= file->starts[side] && mark < file->starts[side + 1];
}

static bool mark_is_cheaper(const cgd_mark *left, const cgd_mark *right)
{
    return left->cost != right->cost ? left->cost < right->cost : left->line < right->line;
}

static bool mark_cost_precedes(const void *context, uint32_t left, uint32_t right)
{
    const cgd_mark *const marks = context;

    return mark_is_cheaper(&marks[left], &marks[right]);
}

/* Tells each of a side's marks the shifts around it. Nothing has shifted at the top of a file. */
static void spread_shifts(const cgd_alignment *file, size_t side)
{
    for (uint32_t way = SHIFT_ABOVE; way <= SHIFT_BELOW; way++) {
        uint32_t at = file->starts[side + way] - way;
        uint32_t shift = way == SHIFT_ABOVE ? 0 : SHIFT_UNKNOWN;

        for (; is_on_side(file, at, side); at += 1 - 2 * way) {
            cgd_mark *const mark = &file->marks[at];

            if (is_paired(mark)) {
                shift = file->marks[mark->choice].line - mark->line;
            } else {
                mark->score = 0;
            }
            mark->shift[way] = shift;
        }
    }
}

/* `step` is 1 to look down, and -1 modulo 2^32 to look up. */
static uint32_t neighbour_points(const cgd_alignment *file, uint32_t one, uint32_t other,
                                 uint32_t step)
{
    const cgd_mark *const left = &file->marks[one];
    const cgd_mark *const right = &file->marks[other];
    const size_t side = one > other;
    uint32_t points = 0;

    for (uint32_t seen = 0; seen < MARK_NEIGHBOURS; seen++) {
        one += step;
        other += step;
        if (!is_on_side(file, one, side) || !is_on_side(file, other, 1 - side)) {
            break;
        }
        const cgd_mark *const by_left = &file->marks[one];
        const cgd_mark *const by_right = &file->marks[other];
        const bool as_far = by_left->line - left->line == by_right->line - right->line;
        const bool in_step = by_left->cost * right->cost == by_right->cost * left->cost;

        if (!as_far && !in_step) {
            break;
        }
        points += !in_step ? POINTS_AS_FAR : as_far ? POINTS_ALIKE : POINTS_IN_STEP;
    }
    return points;
}

static uint32_t bits_apart(uint64_t left, uint64_t right)
{
    return cgd_bit_length(left > right ? left - right : right - left);
}

static void offer_choice(cgd_mark *mark, uint32_t choice, uint32_t score)
{
    if (score > mark->score || (score == mark->score && choice < mark->choice)) {
        mark->score = score;
        mark->choice = choice;
    }
}

static void try_pair(const cgd_alignment *file, uint32_t one, uint32_t other, uint32_t least)
{
    cgd_mark *const left = &file->marks[one];
    cgd_mark *const right = &file->marks[other];
    uint32_t points = left->cost == right->cost ? POINTS_EQUAL : 0;

    if (is_paired(right) || (left->line == 0) != (right->line == 0)) {
        return;
    }
    for (uint32_t way = SHIFT_ABOVE; way <= SHIFT_BELOW; way++) {
        if (left->line + left->shift[way] == right->line ||
            right->line + right->shift[way] == left->line) {
            points += POINTS_SHIFT;
        }
    }
    points +=
        neighbour_points(file, one, other, 1) + neighbour_points(file, one, other, UINT32_MAX);
    if (points >= least) {
        /* Among equals, the nearer in cost wins, then the nearer to where it was expected. */
        const uint32_t astray = bits_apart(left->line + left->shift[SHIFT_ABOVE], right->line) +
                                bits_apart(right->line + right->shift[SHIFT_ABOVE], left->line);
        const uint32_t score = (points << 16) - (bits_apart(left->cost, right->cost) << 8) - astray;

        offer_choice(left, other, score);
        offer_choice(right, one, score);
    }
}

/* Tries the marks of the other side that are nearest to where a shift puts `one`. By cost, that
 * is among those nearest in cost. */
static void try_near(const cgd_alignment *file, uint32_t one, size_t side, mark_search search,
                     uint32_t least)
{
    const bool by_cost = search == SEARCH_BY_COST;
    const uint32_t way = search == SEARCH_AS_BELOW ? SHIFT_BELOW : SHIFT_ABOVE;
    const cgd_mark *const mark = &file->marks[one];
    const cgd_mark wanted = {.cost = mark->cost, .line = mark->line + mark->shift[way]};
    uint32_t low = file->starts[side];

    for (uint32_t high = file->starts[side + 1]; low < high;) {
        const uint32_t middle = (low + high) / 2;

        if (by_cost ? mark_is_cheaper(&file->marks[file->by_cost[middle]], &wanted)
                    : file->marks[middle].line < wanted.line) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    for (uint32_t at = low - MARK_REACH; at != low + MARK_REACH; at++) {
        if (is_on_side(file, at, side)) {
            try_pair(file, one, by_cost ? file->by_cost[at] : at, least);
        }
    }
}

static void pair_marks(cgd_mark *marks, uint32_t one, uint32_t other)
{
    marks[one].choice = other;
    marks[other].choice = one;
    marks[one].score = marks[other].score = CGD_MARK_PAIRED;
}

static void pair_best_choices(const cgd_alignment *file, uint32_t least)
{
    cgd_mark *const marks = file->marks;

    spread_shifts(file, CGD_BASE);
    spread_shifts(file, CGD_CAND);
    for (uint32_t at = 0; at < file->starts[2]; at++) {
        for (uint32_t search = 0; search < SEARCH_COUNT && !is_paired(&marks[at]); search++) {
            try_near(file, at, is_on_side(file, at, CGD_BASE) ? CGD_CAND : CGD_BASE,
                     (mark_search)search, least);
        }
    }
    for (uint32_t at = 0; at < file->starts[2]; at++) {
        if (marks[at].score != 0 && marks[marks[at].choice].choice == at) {
            pair_marks(marks, at, marks[at].choice);
        }
    }
}

void cgd_align_marks(const cgd_alignment *file)
{
    static const uint8_t least_points[] = {34, 28, 24, 20, 17, 15, 13, 11, 9, 7, 5, 4};
    const uint32_t length = file->starts[CGD_CAND];
    bool is_unchanged = file->starts[2] == 2 * length;

    for (uint32_t at = 0; is_unchanged && at < length; at++) {
        is_unchanged = file->marks[at].cost == file->marks[at + length].cost;
    }
    if (is_unchanged) {
        for (uint32_t at = 0; at < length; at++) {
            pair_marks(file->marks, at, at + length);
        }
        return;
    }
    for (uint32_t at = 0; at < file->starts[2]; at++) {
        file->by_cost[at] = at;
    }
    for (size_t side = CGD_BASE; side <= CGD_CAND; side++) {
        cgd_sort(&(cgd_heap){file->by_cost + file->starts[side],
                             file->starts[side + 1] - file->starts[side], mark_cost_precedes,
                             file->marks});
    }
    for (size_t round = 0; round < CGD_COUNT(least_points); round++) {
        pair_best_choices(file, least_points[round]);
    }
}
