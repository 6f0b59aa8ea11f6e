#include "analyse/line_align.h"

#include "base/arith.h"
#include "base/mem.h"
#include "base/sort.h"

/* One equal cost says little, as costs are small multiples of a few counts. Costs in step say more,
 * even when the function runs more often. The weights come from trials on edited programs. */
enum {
    POINTS_EQUAL = 4,
    POINTS_SHIFT = 2,   /* the same as above, and again if the same as below */
    POINTS_AS_FAR = 1,  /* a neighbour lies as far away on both sides */
    POINTS_IN_STEP = 2, /* its cost changed by the same factor */
    POINTS_ALIKE = 6,   /* both of those */
    POINTS_FENCED = 2,  /* they are all that is left between two pairs */
    POINTS_EDGE = 3,    /* the function ends on both sides */
    POINTS_UNAIDED = 7, /* what neighbours must earn, where nothing else earns any */
    MARK_NEIGHBOURS = 2,
    MARK_REACH = 6 /* lines tried each way from a likely place */
};

enum { SHIFT_ABOVE, SHIFT_BELOW };

typedef enum { SEARCH_AS_ABOVE, SEARCH_AS_BELOW, SEARCH_BY_COST, SEARCH_COUNT } mark_search;

#define SHIFT_UNKNOWN UINT32_C(0x80000000)

/* A run of marks: one function's lines on one side. */
typedef struct {
    uint32_t from;
    uint32_t end;
} mark_run;

static bool is_paired(const cgd_mark *mark)
{
    return mark->score == CGD_MARK_PAIRED;
}

static bool are_paired(const cgd_alignment *file, uint32_t one, uint32_t other)
{
    return one < file->count && is_paired(&file->marks[one]) && file->marks[one].choice == other;
}

static bool mark_is_cheaper(const cgd_mark *left, const cgd_mark *right)
{
    return left->cost != right->cost ? left->cost < right->cost : left->line < right->line;
}

static bool mark_cost_precedes(const void *context, uint32_t left, uint32_t right)
{
    const cgd_mark *const marks = context;

    return marks[left].run != marks[right].run ? left < right
                                               : mark_is_cheaper(&marks[left], &marks[right]);
}

static bool mark_line_precedes(const void *context, uint32_t left, uint32_t right)
{
    const cgd_mark *const marks = context;

    return marks[left].line != marks[right].line ? marks[left].line < marks[right].line
                                                 : left < right;
}

/* Tells each mark the shifts around it. Nothing has shifted at the top of a file. */
static void spread_shifts(const cgd_alignment *file)
{
    for (uint32_t way = SHIFT_ABOVE; way <= SHIFT_BELOW; way++) {
        const uint32_t first = way == SHIFT_ABOVE ? 0 : SHIFT_UNKNOWN;
        uint32_t shifts[2] = {first, first};

        for (uint32_t at = 0; at < file->count; at++) {
            cgd_mark *const mark =
                &file->marks[file->by_line[way == SHIFT_ABOVE ? at : file->count - 1 - at]];

            if (is_paired(mark)) {
                shifts[mark->run % 2] = file->marks[mark->choice].line - mark->line;
            } else {
                mark->score = 0;
            }
            mark->shift[way] = shifts[mark->run % 2];
        }
    }
}

/* `step` is 1 to look down, and -1 modulo 2^32 to look up. */
static uint32_t neighbour_points(const cgd_alignment *file, uint32_t one, uint32_t other,
                                 uint32_t step)
{
    const cgd_mark *const left = &file->marks[one];
    const cgd_mark *const right = &file->marks[other];
    uint32_t points = 0;

    for (uint32_t seen = 0; seen < MARK_NEIGHBOURS; seen++) {
        one += step;
        other += step;

        const bool left_ends = one >= file->count || file->marks[one].run != left->run;
        const bool right_ends = other >= file->count || file->marks[other].run != right->run;

        if (left_ends || right_ends) {
            return points + (left_ends && right_ends ? POINTS_EDGE : 0);
        }

        const cgd_mark *const by_left = &file->marks[one];
        const cgd_mark *const by_right = &file->marks[other];
        const bool as_far = by_left->line - left->line == by_right->line - right->line;
        const bool in_step = by_left->cost * right->cost == by_right->cost * left->cost;

        if (in_step) {
            points += as_far ? POINTS_ALIKE : POINTS_IN_STEP;
        } else if (as_far) {
            points += POINTS_AS_FAR;
        } else {
            break;
        }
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

    if (is_paired(right)) {
        return;
    }
    for (uint32_t way = SHIFT_ABOVE; way <= SHIFT_BELOW; way++) {
        if (left->line + left->shift[way] == right->line ||
            right->line + right->shift[way] == left->line) {
            points += POINTS_SHIFT;
        }
    }
    if (are_paired(file, one - 1, other - 1) && are_paired(file, one + 1, other + 1)) {
        points += POINTS_FENCED;
    }
    if (points == 0 && least < POINTS_UNAIDED) {
        least = POINTS_UNAIDED;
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

/* Tries the marks of `others` that are nearest to where a shift puts `one`. By cost, that
 * is among those nearest in cost. */
static void try_near(const cgd_alignment *file, uint32_t one, mark_run others, mark_search search,
                     uint32_t least)
{
    const bool by_cost = search == SEARCH_BY_COST;
    const uint32_t way = search == SEARCH_AS_BELOW ? SHIFT_BELOW : SHIFT_ABOVE;
    const cgd_mark *const mark = &file->marks[one];
    const cgd_mark wanted = {.cost = mark->cost, .line = mark->line + mark->shift[way]};
    uint32_t low = others.from;

    for (uint32_t high = others.end; low < high;) {
        const uint32_t middle = (low + high) / 2;

        if (by_cost ? mark_is_cheaper(&file->marks[file->by_cost[middle]], &wanted)
                    : file->marks[middle].line < wanted.line) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    for (uint32_t at = low - MARK_REACH; at != low + MARK_REACH; at++) {
        if (at >= others.from && at < others.end) {
            try_pair(file, one, by_cost ? file->by_cost[at] : at, least);
        }
    }
}

/* Finds both runs of the function that starts at runs[1].end. False at the end of the file. */
static bool next_runs(const cgd_alignment *file, mark_run runs[2])
{
    uint32_t at = runs[1].end;

    if (at == file->count) {
        return false;
    }
    for (uint32_t side = 0, run = file->marks[at].run & ~1U; side < 2; side++) {
        runs[side].from = at;
        while (at < file->count && file->marks[at].run == run + side) {
            at++;
        }
        runs[side].end = at;
    }
    return true;
}

static void pair_marks(cgd_mark *marks, uint32_t one, uint32_t other)
{
    marks[one].choice = other;
    marks[other].choice = one;
    marks[one].score = marks[other].score = CGD_MARK_PAIRED;
}

/* True if that leaves nothing to pair. */
static bool pair_unchanged(const cgd_alignment *file)
{
    const cgd_mark *const marks = file->marks;
    mark_run runs[2] = {{0, 0}, {0, 0}};
    bool done = true;

    while (next_runs(file, runs)) {
        const uint32_t length = runs[0].end - runs[0].from;
        bool same = length == runs[1].end - runs[1].from;

        for (uint32_t at = runs[0].from; same && at < runs[0].end; at++) {
            same = marks[at].cost == marks[at + length].cost;
        }
        for (uint32_t at = runs[0].from; same && at < runs[0].end; at++) {
            pair_marks(file->marks, at, at + length);
        }
        done &= same;
    }
    return done;
}

static void pair_best_choices(const cgd_alignment *file, uint32_t least)
{
    cgd_mark *const marks = file->marks;
    mark_run runs[2] = {{0, 0}, {0, 0}};

    spread_shifts(file);
    while (next_runs(file, runs)) {
        for (uint32_t at = runs[0].from; at < runs[1].end; at++) {
            const mark_run others = runs[1 - (marks[at].run % 2)];

            if (!is_paired(&marks[at])) {
                for (uint32_t search = 0; search < SEARCH_COUNT; search++) {
                    try_near(file, at, others, (mark_search)search, least);
                }
            }
        }
    }
    for (uint32_t at = 0; at < file->count; at++) {
        if (marks[at].score != 0 && marks[marks[at].choice].choice == at) {
            pair_marks(marks, at, marks[at].choice);
        }
    }
}

static void sort_marks(const cgd_alignment *file, uint32_t *order,
                       bool (*precedes)(const void *, uint32_t, uint32_t))
{
    const cgd_heap heap = {order, file->count, precedes, file->marks};

    for (uint32_t at = 0; at < file->count; at++) {
        order[at] = at;
    }
    cgd_sort(&heap);
}

void cgd_align_marks(const cgd_alignment *file)
{
    static const uint8_t least_points[] = {24, 20, 17, 15, 13, 11, 9, 7, 6, 5, 4, 2};

    if (pair_unchanged(file)) {
        return;
    }
    sort_marks(file, file->by_cost, mark_cost_precedes);
    sort_marks(file, file->by_line, mark_line_precedes);
    for (size_t round = 0; round < CGD_COUNT(least_points); round++) {
        pair_best_choices(file, least_points[round]);
    }
}
