#include "base/hash.h"

#include "base/arith.h"
#include "base/mem.h"
#include "config.h"
#include "lanes.h"

/* 2^64 times the fractions of the golden ratio and of root 3, made odd. Their bytes are not text,
 * so no name can cancel one and zero a product. */
#define SPREAD UINT64_C(0x9E3779B97F4A7C15)
#define BLEND UINT64_C(0xBB67AE8584CAA73B)

static inline uint64_t absorb(uint64_t state, uint64_t first, uint64_t second)
{
    return cgd_fold_product(first ^ SPREAD, second ^ state);
}

static inline uint64_t absorb_strides(uint64_t state, const char *text, size_t length)
{
    for (const char *const end = text + length; text < end; text += CGD_HASH_STRIDE) {
        state = absorb(state, cgd_load_word(text), cgd_load_word(text + 8));
    }
    return state;
}

static uint64_t first_state(uint32_t seed)
{
    return BLEND + ((uint64_t)seed << 62);
}

void cgd_hash_begin(cgd_hasher *hasher, uint32_t seed)
{
    hasher->state = first_state(seed);
    hasher->length = 0;
}

void cgd_hash_add(cgd_hasher *hasher, cgd_span text)
{
    while (text.length > 0) {
        const size_t held = hasher->length % CGD_HASH_STRIDE;
        size_t count = text.length - text.length % CGD_HASH_STRIDE;

        if (held == 0 && count > 0) {
            hasher->state = absorb_strides(hasher->state, text.text, count);
        } else {
            count = cgd_smaller(text.length, CGD_HASH_STRIDE - held);
            memcpy(hasher->held + held, text.text, count);
            if (held + count == CGD_HASH_STRIDE) {
                hasher->state = absorb_strides(hasher->state, hasher->held, CGD_HASH_STRIDE);
            }
        }
        hasher->length += count;
        text.text += count;
        text.length -= count;
    }
}

static uint64_t conclude(uint64_t state, size_t length)
{
    return absorb(BLEND, state, length);
}

uint64_t cgd_hash_end(cgd_hasher *hasher)
{
    const size_t held = hasher->length % CGD_HASH_STRIDE;

    memset(hasher->held + held, 0, CGD_HASH_STRIDE - held);
    return conclude(absorb_strides(hasher->state, hasher->held, CGD_HASH_STRIDE), hasher->length);
}

CGD_NEVER_INLINE uint64_t hash_in_steps(cgd_span text, uint32_t seed)
{
    cgd_hasher hasher;

    cgd_hash_begin(&hasher, seed);
    cgd_hash_add(&hasher, text);
    return cgd_hash_end(&hasher);
}

uint64_t cgd_hash_seeded(cgd_span text, uint32_t seed)
{
    const size_t tail = text.length % CGD_HASH_STRIDE;

    if (!CGD_FULL || text.length < 8) {
        return hash_in_steps(text, seed);
    }
    /* The tail, padded with zeros, comes from loads that overlap what is before it. A mask picks
     * between them, as no branch on a length could be predicted. */
    const char *const end = text.text + text.length;
    const uint64_t is_long = 0U - (uint64_t)(tail / 8);
    const uint64_t part = cgd_word_from(end - 8) >> 8 >> (56 - tail % 8 * 8);
    const uint64_t whole = cgd_word_from(end - 8 - (tail % 8 & is_long));
    const uint64_t state = absorb_strides(first_state(seed), text.text, text.length - tail);

    return conclude(absorb(state, (whole & is_long) | (part & ~is_long), part & is_long),
                    text.length);
}

uint64_t cgd_hash_pair(uint64_t first, uint64_t second)
{
    return conclude(absorb(BLEND, first, second), 0);
}
