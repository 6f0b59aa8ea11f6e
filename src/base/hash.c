#include "base/hash.h"

#include "base/arith.h"
#include "base/mem.h"

/* The odd numbers nearest to 2^64 times the fractions of the golden ratio and of root 3. */
#define SPREAD UINT64_C(0x9E3779B97F4A7C15)
#define BLEND UINT64_C(0xBB67AE8584CAA73B)

/* The word is spread before it meets the lane, so that a change in its last byte cannot be undone
 * by a small change in a later word. */
static inline uint64_t absorb(uint64_t lane, uint64_t word)
{
    word *= SPREAD;
    lane = (lane ^ word ^ (word >> 32)) * BLEND;
    return lane << 29 | lane >> 35;
}

static void absorb_strides(cgd_hasher *hasher, const char *text, size_t length)
{
    uint64_t even = hasher->lanes[0];
    uint64_t odd = hasher->lanes[1];

    for (size_t at = 0; at < length; at += CGD_HASH_STRIDE) {
        even = absorb(even, cgd_load_word(text + at));
        odd = absorb(odd, cgd_load_word(text + at + 8));
    }
    hasher->lanes[0] = even;
    hasher->lanes[1] = odd;
}

void cgd_hash_begin(cgd_hasher *hasher, uint32_t seed)
{
    hasher->lanes[0] = SPREAD + seed;
    hasher->lanes[1] = BLEND;
    hasher->length = 0;
}

void cgd_hash_add(cgd_hasher *hasher, cgd_span text)
{
    while (text.length > 0) {
        const size_t held = hasher->length % CGD_HASH_STRIDE;
        size_t count = text.length - text.length % CGD_HASH_STRIDE;

        if (held == 0 && count > 0) {
            absorb_strides(hasher, text.text, count);
        } else {
            count = cgd_smaller(text.length, CGD_HASH_STRIDE - held);
            memcpy(hasher->held + held, text.text, count);
            if (held + count == CGD_HASH_STRIDE) {
                absorb_strides(hasher, hasher->held, CGD_HASH_STRIDE);
            }
        }
        hasher->length += count;
        text.text += count;
        text.length -= count;
    }
}

uint64_t cgd_hash_end(cgd_hasher *hasher)
{
    const size_t held = hasher->length % CGD_HASH_STRIDE;

    memset(hasher->held + held, 0, CGD_HASH_STRIDE - held);
    absorb_strides(hasher, hasher->held, CGD_HASH_STRIDE);
    return cgd_hash_pair(hasher->lanes[0], hasher->lanes[1] + held);
}

uint64_t cgd_hash(cgd_span text)
{
    cgd_hasher hasher;

    cgd_hash_begin(&hasher, 0);
    cgd_hash_add(&hasher, text);
    return cgd_hash_end(&hasher);
}

uint64_t cgd_hash_pair(uint64_t first, uint64_t second)
{
    const uint64_t mixed = absorb(absorb(BLEND, first), second) * SPREAD;

    return mixed ^ mixed >> 32;
}
