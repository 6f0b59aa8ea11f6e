/* A program for planted.sh to profile. With -DREGRESSED, find_slot stops hashing and searches from
 * the start, while scramble, which costs more on both sides, stays the same. */
#include <stdint.h>

enum { SLOTS = 1024, KEYS = 300, ROUNDS = 2000 };

static uint32_t scramble(uint32_t value)
{
    for (int round = 0; round < ROUNDS; round++) {
        value = value * 1664525U + 1013904223U;
    }
    return value | 1U;
}

static uint32_t find_slot(const uint32_t *slots, uint32_t key)
{
#ifdef REGRESSED
    uint32_t at = 0;
#else
    uint32_t at = (key >> 8) % SLOTS;
#endif

    while (slots[at] != 0 && slots[at] != key) {
        at = (at + 1) % SLOTS;
    }
    return at;
}

int main(void)
{
    static uint32_t slots[SLOTS];

    for (uint32_t i = 0; i < KEYS; i++) {
        const uint32_t key = scramble(i);

        slots[find_slot(slots, key)] = key;
    }
    return 0;
}
