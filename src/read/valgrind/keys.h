/* The keys of a profile's body that the skimmer knows, found without a search. */
#ifndef CGD_READ_VALGRIND_KEYS_H
#define CGD_READ_VALGRIND_KEYS_H

#include "store/records/records.h"

/* What a window may do with the line. Each is a bit at one of the line's own bytes, so multiplying
 * the bit of the line's start by them puts them in their places in a mask. */
enum {
    CGD_ALWAYS_PLAIN = 1, /* whatever follows the key */
    CGD_BEGINS_CALL = 2,
    CGD_OWN_FILE_ID = 1 << 4, /* plain if only an id follows, whose digits start here: fi=(7) */
    CGD_TARGET_ID = 1 << 5    /* likewise: cfn=(7) */
};

typedef struct {
    uint64_t word;       /* the key, with its "=" */
    uint8_t unused_bits; /* of that word */
    uint8_t length;
    uint8_t flags;
    uint8_t kind; /* of the name that follows */
    uint8_t role;
    bool is_main_file;
} cgd_line_key;

/* A perfect hash of a key's first three bytes. The multiplier is the first that gives each key a
 * slot, and uses slot 0, where an empty one would match a line of zeros. */
#define CGD_KEY_SLOT(word) ((uint32_t)((uint32_t)(word) * (UINT32_C(105958) << 8)) >> 28)

#define CGD_KEY_WORD(a, b, c, rest) ((a) | (b) << 8 | (c) << 16 | (uint64_t)(rest) << 24)
#define CGD_LINE_KEY(length, a, b, c, rest, ...)                                                   \
    [CGD_KEY_SLOT(CGD_KEY_WORD(a, b, c, 0))] = {CGD_KEY_WORD(a, b, c, rest), 64 - 8 * (length),    \
                                                length, __VA_ARGS__}

/* The only key that a line with these first eight bytes can have. */
static inline const cgd_line_key *cgd_likely_key(uint64_t word)
{
    static const cgd_line_key keys[16] = {
        CGD_LINE_KEY(3, 'f', 'n', '=', 0, 0, CGD_FUNCTION, CGD_OWN, false),
        CGD_LINE_KEY(3, 'f', 'l', '=', 0, 0, CGD_FILE, CGD_OWN, true),
        CGD_LINE_KEY(3, 'o', 'b', '=', 0, 0, CGD_OBJECT, CGD_OWN, false),
        CGD_LINE_KEY(3, 'f', 'i', '=', 0, CGD_OWN_FILE_ID, CGD_FILE, CGD_OWN, false),
        CGD_LINE_KEY(3, 'f', 'e', '=', 0, CGD_OWN_FILE_ID, CGD_FILE, CGD_OWN, false),
        CGD_LINE_KEY(4, 'c', 'f', 'n', '=', CGD_TARGET_ID, CGD_FUNCTION, CGD_CALLEE, false),
        CGD_LINE_KEY(4, 'c', 'f', 'i', '=', CGD_TARGET_ID, CGD_FILE, CGD_CALLEE, false),
        CGD_LINE_KEY(4, 'c', 'f', 'l', '=', CGD_TARGET_ID, CGD_FILE, CGD_CALLEE, false),
        CGD_LINE_KEY(4, 'c', 'o', 'b', '=', CGD_TARGET_ID, CGD_OBJECT, CGD_CALLEE, false),
        CGD_LINE_KEY(4, 'j', 'f', 'i', '=', CGD_TARGET_ID, CGD_FILE, CGD_MENTION, false),
        CGD_LINE_KEY(4, 'j', 'f', 'n', '=', CGD_TARGET_ID, CGD_FUNCTION, CGD_MENTION, false),
        CGD_LINE_KEY(5, 'j', 'u', 'm', 'p' | '=' << 8, CGD_ALWAYS_PLAIN, 0, CGD_MENTION, false),
        CGD_LINE_KEY(5, 'j', 'c', 'n', 'd' | '=' << 8, CGD_ALWAYS_PLAIN, 0, CGD_MENTION, false),
        CGD_LINE_KEY(6, 'c', 'a', 'l', 'l' | 's' << 8 | '=' << 16,
                     CGD_ALWAYS_PLAIN | CGD_BEGINS_CALL, 0, CGD_MENTION, false),
    };

    return &keys[CGD_KEY_SLOT(word)];
}

static inline bool cgd_has_line_key(uint64_t word, const cgd_line_key *key)
{
    return (word ^ key->word) << key->unused_bits == 0;
}

#endif
