/* A compiled pattern: what the parser writes and the matcher runs. */
#ifndef CGD_NAMES_REGEX_PROGRAM_H
#define CGD_NAMES_REGEX_PROGRAM_H

#include <stdint.h>

#include "names/regex/byteset.h"

/* The matcher tells the kinds apart by their order. */
typedef enum {
    /* These consume a byte. */
    CGD_OP_BYTE, /* `byte` or `operand`, which differ only when case is ignored */
    CGD_OP_SET,  /* a member of the set numbered `operand` */
    CGD_OP_ANY,  /* any but a newline */

    /* These test the position. */
    CGD_OP_START,
    CGD_OP_END,
    CGD_OP_LINE_END, /* the end, or before a newline that is last */
    CGD_OP_BOUNDARY,
    CGD_OP_NO_BOUNDARY,

    /* The target of these is `operand` instructions away, so code can be moved and copied. */
    CGD_OP_JUMP,
    CGD_OP_PREFER_NEXT,   /* go on, or failing that jump */
    CGD_OP_PREFER_TARGET, /* jump, or failing that go on */
    CGD_OP_LEAVE,         /* jump if nothing was consumed since the matching CGD_OP_ENTER */

    CGD_OP_ENTER, /* begins an iteration that may be empty; in Perl an empty one ends its loop */
    CGD_OP_SAVE,  /* notes the position in slot `operand`: 2n as group n opens, 2n+1 as it closes */
    CGD_OP_MATCH
} cgd_opcode;

typedef struct {
    uint8_t opcode; /* a cgd_opcode */
    uint8_t byte;
    int16_t operand;
} cgd_instruction;

typedef struct {
    cgd_instruction *code;
    cgd_byteset *sets_end; /* sets are numbered from 1, backwards from here */
    uint16_t length;
    uint16_t set_count;
    uint8_t kept_groups; /* later groups are not used by the replacement, and so are not saved */
} cgd_program;

static inline const cgd_byteset *cgd_program_set(const cgd_program *program, int16_t number)
{
    return program->sets_end - number;
}

#endif
