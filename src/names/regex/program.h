/* A compiled pattern: what compile.c writes and match.c runs. */
#ifndef CGD_NAMES_REGEX_PROGRAM_H
#define CGD_NAMES_REGEX_PROGRAM_H

#include "base/arena.h"
#include "names/regex/source.h"

/* The matcher tells the kinds apart by their order. */
typedef enum {
    /* These consume a byte. */
    CGD_OP_BYTE, /* `byte` or `operand`, which differ only when case is ignored */
    CGD_OP_SET,  /* a member of the set numbered `operand` */
    CGD_OP_ANY,  /* any but a newline */

    /* These test the position, in the order of their escapes: \A \z \Z \b \B. */
    CGD_OP_START,
    CGD_OP_END,
    CGD_OP_LINE_END, /* the end, or before a newline that is last */
    CGD_OP_BOUNDARY,
    CGD_OP_NO_BOUNDARY,
    CGD_OP_MATCH,

    /* The target of these is `operand` instructions away, so code can be moved and copied. */
    CGD_OP_JUMP,
    CGD_OP_PREFER_NEXT,   /* go on, or failing that jump */
    CGD_OP_PREFER_TARGET, /* jump, or failing that go on */
    CGD_OP_LEAVE,         /* jump if nothing was consumed since the matching CGD_OP_ENTER */

    CGD_OP_ENTER, /* begins an iteration that may be empty; in Perl an empty one ends its loop */
    CGD_OP_SAVE   /* notes the position in slot `operand`: 2n as group n opens, 2n+1 as it closes */
} cgd_opcode;

typedef struct {
    uint8_t opcode; /* a cgd_opcode */
    uint8_t byte;
    int16_t operand;
} cgd_instruction;

typedef struct {
    uint8_t bits[32];
} cgd_byteset;

static inline bool cgd_byteset_has(const cgd_byteset *set, size_t byte)
{
    return ((unsigned)set->bits[byte / 8U] >> byte % 8U & 1U) != 0U;
}

static inline void cgd_byteset_add(cgd_byteset *set, size_t byte)
{
    set->bits[byte / 8U] |= (uint8_t)(1U << byte % 8U);
}

typedef struct {
    cgd_instruction *code;
    cgd_byteset *sets;
    size_t length;
    size_t kept_groups; /* later groups are not used by the replacement, and so are not saved */
    bool ignores_case;
} cgd_program;

/* Compiles the rest of the source into a program whose last two fields are set, and whose others
 * are 0. Gives how many groups it has. After a fault in the source, the program is of no use. */
size_t cgd_compile_pattern(cgd_program *program, cgd_source *source, cgd_arena *arena);

/* For the letter of \d, \s, \w, \D, \S or \W, adds to the set. Any other gives false. */
bool cgd_add_shorthand(cgd_byteset *set, char letter);

/* Reads a class whose [ has been taken, up to and including its ], into an empty set. */
void cgd_read_class(cgd_byteset *set, cgd_source *source, bool ignores_case);

/* A place in the text. Threads are mostly made of these, so a size_t would double their cost. */
typedef uint32_t cgd_offset;

typedef struct cgd_matcher cgd_matcher;

/* Takes the memory that matching needs. NULL if the arena has too little. */
cgd_matcher *cgd_prepare_matcher(const cgd_program *program, cgd_arena *arena);

/* The text's first match, or with `is_next` the one after that which the last call gave; or NULL.
 * An empty match may follow a longer one, but not another empty one at the same place.
 * Entries 2n and 2n+1 are the start and end of group n, and are equal if it took no part. They
 * last until the next search, and mean nothing unless the text's length fits a cgd_offset. */
const cgd_offset *cgd_find_match(cgd_matcher *matcher, cgd_span text, bool is_next);

#endif
