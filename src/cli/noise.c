#include "cli/noise.h"

#include "base/arith.h"
#include "base/sort.h"

/* A change is a share of the earlier total, in these units, and is cut at the largest. */
#define UNIT (CGD_PERCENT / 1000000U)
#define LARGEST_CHANGE (UINT32_MAX / 32U)

/* A change of over this many grains is a leap to another level. */
#define LEAP_GRAINS 16U

/* Jitter makes a divide by chance, at either end of a history, but seldom this many. */
#define FEWEST_DIVIDES 3U

#define FEWEST_CHANGES 5U /* once those are set aside */

static uint64_t distance(uint64_t left, uint64_t right)
{
    return left > right ? left - right : right - left;
}

static uint32_t change_between(uint64_t earlier, uint64_t later)
{
    const uint64_t share = cgd_scale(distance(earlier, later), CGD_WHOLE / UNIT, earlier);

    return share < LARGEST_CHANGE ? (uint32_t)share : LARGEST_CHANGE;
}

static bool is_smaller(const void *context, uint32_t left, uint32_t right)
{
    (void)context;
    return left < right;
}

/* The size of the finest jitter: the lower quartile of how far each total is from the nearer of the
 * two before it. So a level that is left at every other commit is still seen to repeat. */
static uint32_t grain_of(const uint64_t *totals, size_t count, cgd_heap *changes)
{
    for (size_t at = 2; at < count; at++) {
        changes->items[changes->count++] = (uint32_t)cgd_smaller(
            change_between(totals[at - 1], totals[at]), change_between(totals[at - 2], totals[at]));
    }
    cgd_sort(changes);
    return changes->items[changes->count / 4];
}

/* Whether each total is nearer to the one on its own side of the change that leads to `after`. */
static bool is_divide(const uint64_t *totals, size_t count, size_t after)
{
    for (size_t at = 0; at < count; at++) {
        const uint64_t to_before = distance(totals[at], totals[after - 1]);
        const uint64_t to_after = distance(totals[at], totals[after]);

        if (at < after ? to_before >= to_after : to_after >= to_before) {
            return false;
        }
    }
    return true;
}

/* Whether the totals flip between two levels at most commits, as a hash seed can make them, with a
 * third of them or more at each. No team reverts that often. */
static bool is_two_valued(const uint64_t *totals, size_t count, uint32_t leap)
{
    uint64_t levels[2] = {totals[0], 0};
    size_t at_second = 0;
    size_t flips = 0;
    bool was_second = false;

    for (size_t at = 1; at < count; at++) {
        const bool is_second = change_between(levels[0], totals[at]) > leap;

        if (is_second && at_second++ == 0) {
            levels[1] = totals[at];
        }
        if (change_between(levels[is_second], totals[at]) > leap) {
            return false;
        }
        flips += is_second != was_second;
        was_second = is_second;
    }
    return 2 * flips >= count && 3 * cgd_smaller(at_second, count - at_second) >= count;
}

cgd_ratio cgd_noise_of(const uint64_t *totals, size_t count)
{
    uint32_t sizes[CGD_MOST_TOTALS];
    cgd_heap changes = {sizes, 0, is_smaller, NULL};
    size_t divides = 0;

    if (count < CGD_FEWEST_TOTALS) {
        return 0;
    }
    const uint32_t leap = LEAP_GRAINS * grain_of(totals, count, &changes);
    const bool leaps_are_noise = is_two_valued(totals, count, leap);

    for (size_t at = 1; at < count; at++) {
        divides += is_divide(totals, count, at);
    }
    changes.count = 0;
    for (size_t at = 1; at < count; at++) {
        const uint32_t change = change_between(totals[at - 1], totals[at]);

        if ((change > leap) == leaps_are_noise &&
            (divides < FEWEST_DIVIDES || !is_divide(totals, count, at))) {
            sizes[changes.count++] = change;
        }
    }
    if (changes.count < FEWEST_CHANGES) {
        return 0;
    }
    cgd_sort(&changes);
    const cgd_ratio lower = sizes[changes.count / 4];
    const cgd_ratio upper = sizes[3 * changes.count / 4];

    return (upper + 3 * (upper - lower)) * UNIT;
}
