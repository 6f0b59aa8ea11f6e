/* Change n is the one from total n to total n + 1. */
#include "cli/noise.h"

#include "base/arith.h"

#define FEWEST_CHANGES 5U /* once the steps are set aside */

/* How many totals to each side of a change are looked at. It keeps a long history linear. */
#define REACH 64U

/* The lower quartile of the changes is the history's grain. A leap is over LEAP_GRAINS of them. A
 * total is at a level when it is within LEVEL_GRAINS of it, plus a small part of the leap. */
#define LEAP_GRAINS 8U
#define LEVEL_GRAINS 3U
#define LEVEL_PART 64U

/* Jitter makes a divide by chance, at either end of a history, but seldom this many. */
#define FEWEST_DIVIDES 3U

#define LARGEST_CHANGE (UINT64_MAX / LEAP_GRAINS)

/* Marks the place of the total before a step. */
#define SET_ASIDE (UINT32_C(1) << 31)

static int64_t total_at(const cgd_track *track, size_t at)
{
    return track->lines[track->places[at] & ~SET_ASIDE].total;
}

static uint64_t distance(const cgd_track *track, size_t from, size_t to)
{
    const int64_t left = total_at(track, from);
    const int64_t right = total_at(track, to);

    return left > right ? (uint64_t)left - (uint64_t)right : (uint64_t)right - (uint64_t)left;
}

static cgd_ratio change_at(const cgd_track *track, size_t at)
{
    const uint64_t size = distance(track, at, at + 1);
    const cgd_ratio share =
        size == 0 ? 0 : cgd_scale(size, CGD_WHOLE, cgd_magnitude(total_at(track, at)));

    return share < LARGEST_CHANGE ? share : LARGEST_CHANGE;
}

/* The change at `place` in the sorted order of those not set aside. A search by value needs no
 * room for the changes, and at most 61 rounds. */
static cgd_ratio change_in_order(const cgd_track *track, size_t place)
{
    cgd_ratio low = 0;
    cgd_ratio high = LARGEST_CHANGE;

    while (low < high) {
        const cgd_ratio middle = low + (high - low) / 2;
        cgd_ratio below = 0;
        cgd_ratio above = high;
        size_t count = 0;

        for (size_t at = 0; at + 1 < track->count; at++) {
            if ((track->places[at] & SET_ASIDE) == 0) {
                const cgd_ratio change = change_at(track, at);

                count += change <= middle;
                below = change <= middle && change > below ? change : below;
                above = change > middle && change < above ? change : above;
            }
        }
        *(count > place ? &high : &low) = count > place ? below : above;
    }
    return low;
}

typedef struct {
    bool divides;    /* each total is nearer to the level on its own side of the change */
    bool comes_back; /* a later total is at the old level, or an earlier one was at the new */
} surroundings;

static surroundings look_around(const cgd_track *track, size_t change, cgd_ratio grain)
{
    const uint64_t tolerance =
        cgd_scale(cgd_magnitude(total_at(track, change)), LEVEL_GRAINS * grain, CGD_WHOLE) +
        distance(track, change, change + 1) / LEVEL_PART;
    const size_t end = cgd_smaller(change + 1 + REACH, track->count);
    surroundings found = {true, false};

    for (size_t at = change + 1 - cgd_smaller(change + 1, REACH); at < end; at++) {
        const uint64_t to_own = distance(track, at, at <= change ? change : change + 1);
        const uint64_t to_other = distance(track, at, at <= change ? change + 1 : change);

        found.divides = found.divides && to_own < to_other;
        found.comes_back = found.comes_back || to_other <= tolerance;
    }
    return found;
}

/* Gives the number of changes that are left. */
static size_t set_steps_aside(const cgd_track *track)
{
    const size_t changes = track->count - 1;
    const cgd_ratio grain = change_in_order(track, changes / 4);
    size_t divides = 0;
    size_t left = changes;

    for (size_t at = 0; at < changes; at++) {
        divides += look_around(track, at, grain).divides;
    }
    for (size_t at = 0; at < changes; at++) {
        const surroundings found = look_around(track, at, grain);

        if ((found.divides && divides >= FEWEST_DIVIDES) ||
            (!found.comes_back && change_at(track, at) > LEAP_GRAINS * grain)) {
            track->places[at] |= SET_ASIDE;
            left--;
        }
    }
    return left;
}

cgd_ratio cgd_noise_of(const cgd_track *track)
{
    const size_t changes = track->count < CGD_FEWEST_TOTALS ? 0 : set_steps_aside(track);

    if (changes < FEWEST_CHANGES) {
        return 0;
    }
    const cgd_ratio lower = change_in_order(track, changes / 4);
    const cgd_ratio upper = change_in_order(track, 3 * changes / 4);

    return upper + 3 * (upper - lower);
}
