/* port/runtime against plain loops and the host's arithmetic. */
#include "base/mem.h"
#include "check.h"
#include "runtime/aeabi.h"

enum { LONGEST = 70, FARTHEST = 40, ROOM = LONGEST + FARTHEST + 16 };

static void fill(uint8_t *bytes)
{
    for (size_t at = 0; at < ROOM; at++) {
        bytes[at] = (uint8_t)(at + 1);
    }
}

static void moves_overlap_either_way(void)
{
    uint8_t bytes[ROOM];

    for (size_t size = 0; size <= LONGEST; size++) {
        for (size_t from = 0; from <= FARTHEST; from++) {
            for (size_t to = 0; to <= FARTHEST; to++) {
                fill(bytes);
                CHECK(memmove(bytes + to, bytes + from, size) == bytes + to);
                for (size_t at = 0; at < ROOM; at++) {
                    CHECK(bytes[at] == 1 + (at - to < size ? at - to + from : at));
                }
            }
        }
    }
}

static void sets_and_copies_stay_in_bounds(void)
{
    uint8_t set[ROOM];
    uint8_t copy[ROOM];

    for (size_t size = 0; size <= LONGEST; size++) {
        fill(set);
        fill(copy);
        CHECK(memset(set + 3, 0xEE, size) == set + 3);
        CHECK(memcpy(copy + 3, set + 3, size) == copy + 3);
        for (size_t at = 0; at < ROOM; at++) {
            CHECK(set[at] == (at - 3 < size ? 0xEE : at + 1) && copy[at] == set[at]);
        }
    }
}

static void the_first_difference_decides(void)
{
    uint8_t low[ROOM];
    uint8_t high[ROOM];

    for (size_t size = 0; size <= LONGEST; size++) {
        for (size_t at = 0; at <= LONGEST; at++) {
            fill(low);
            fill(high);
            high[at] = 0xF0;
            high[at + 1] = 0;
            CHECK(at < size ? memcmp(low, high, size) < 0 && memcmp(high, low, size) > 0
                            : memcmp(low, high, size) == 0);
        }
    }
}

static uint64_t random_of_any_width(uint64_t *seed)
{
    const uint64_t high = random_below(seed, UINT32_MAX);
    const uint64_t value = high << 32 | random_below(seed, UINT32_MAX);

    return value >> random_below(seed, 64);
}

static void arithmetic_is_the_hosts(void)
{
    uint64_t seed = 1;

    for (uint32_t round = 0; round < 200000; round++) {
        const uint64_t left = random_of_any_width(&seed);
        const uint64_t right = random_of_any_width(&seed);
        const uint32_t value = (uint32_t)left;
        const uint32_t divisor = (uint32_t)right == 0 ? 1 : (uint32_t)right;
        const uint32_t count = round % 64;

        CHECK(multiply(left, right) == left * right);
        CHECK(divide(value, divisor) == value / divisor);
        CHECK(divide_with_remainder(value, divisor) >> 32 == value % divisor);
        CHECK(shift_left(left, count) == left << count);
        CHECK(shift_right(left, count) == left >> count);
        CHECK(shift_right_signed(left, count) == (uint64_t)((int64_t)left >> count));
        CHECK(shift_right_signed(~left, count) == (uint64_t)((int64_t)~left >> count));
    }
}

int main(void)
{
    RUN(moves_overlap_either_way);
    RUN(sets_and_copies_stay_in_bounds);
    RUN(the_first_difference_decides);
    RUN(arithmetic_is_the_hosts);
    return check_done("runtime");
}
