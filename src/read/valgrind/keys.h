/* The keys of a profile's body that the skimmer knows, found without a search. */
#ifndef CGD_READ_VALGRIND_KEYS_H
#define CGD_READ_VALGRIND_KEYS_H

#include "read/valgrind/profile.h"

typedef struct {
    uint64_t word;       /* the key, with its "=" */
    uint8_t unused_bits; /* of that word */
    uint8_t length;
    cgd_body_key says;
} cgd_key_word;

/* A perfect hash of a key's first three bytes. The multiplier is the first that gives each key a
 * slot, and uses slot 0, where an empty one would match a line of zeros. */
#define CGD_KEY_SLOT(word) ((uint32_t)((uint32_t)(word) * (UINT32_C(105958) << 8)) >> 28)

#define CGD_KEY_WORD(a, b, c, rest) ((a) | (b) << 8 | (c) << 16 | (uint64_t)(rest) << 24)
#define CGD_LINE_KEY(length, a, b, c, rest, ...)                                                   \
    [CGD_KEY_SLOT(CGD_KEY_WORD(a, b, c, 0))] = {                                                   \
        CGD_KEY_WORD(a, b, c, rest), 64 - 8 * (length), length, {__VA_ARGS__}}

/* The key of a line that starts with these eight bytes, or NULL. */
static inline const cgd_key_word *cgd_find_key_word(uint64_t word)
{
    static const cgd_key_word keys[16] = {
        CGD_LINE_KEY(3, 'f', 'n', '=', 0, CGD_NAMES_A_PLACE, CGD_FUNCTION, CGD_OWN),
        CGD_LINE_KEY(3, 'f', 'l', '=', 0, CGD_NAMES_A_PLACE, CGD_FILE, CGD_OWN),
        CGD_LINE_KEY(3, 'o', 'b', '=', 0, CGD_NAMES_A_PLACE, CGD_OBJECT, CGD_OWN),
        CGD_LINE_KEY(3, 'f', 'i', '=', 0, CGD_ENTERS_INLINED, CGD_FILE, CGD_OWN),
        CGD_LINE_KEY(3, 'f', 'e', '=', 0, CGD_LEAVES_INLINED, CGD_FILE, CGD_OWN),
        CGD_LINE_KEY(4, 'c', 'f', 'n', '=', CGD_NAMES_A_PLACE, CGD_FUNCTION, CGD_CALLEE),
        CGD_LINE_KEY(4, 'c', 'f', 'i', '=', CGD_NAMES_A_PLACE, CGD_FILE, CGD_CALLEE),
        CGD_LINE_KEY(4, 'c', 'f', 'l', '=', CGD_NAMES_A_PLACE, CGD_FILE, CGD_CALLEE),
        CGD_LINE_KEY(4, 'c', 'o', 'b', '=', CGD_NAMES_A_PLACE, CGD_OBJECT, CGD_CALLEE),
        CGD_LINE_KEY(4, 'j', 'f', 'i', '=', CGD_NAMES_A_PLACE, CGD_FILE, CGD_MENTION),
        CGD_LINE_KEY(4, 'j', 'f', 'n', '=', CGD_NAMES_A_PLACE, CGD_FUNCTION, CGD_MENTION),
    };
    const cgd_key_word *const key = &keys[CGD_KEY_SLOT(word)];

    return (word ^ key->word) << key->unused_bits == 0 ? key : NULL;
}

#endif
