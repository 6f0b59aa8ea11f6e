/* Builds a program. Faults go to the source, and after one the program is no longer changed. */
#ifndef CGD_NAMES_REGEX_EMIT_H
#define CGD_NAMES_REGEX_EMIT_H

#include <stdbool.h>
#include <stdint.h>

#include "base/arena.h"
#include "names/regex/byteset.h"
#include "names/regex/program.h"
#include "names/regex/source.h"

#define CGD_UNBOUNDED UINT16_MAX

/* Neither size is known beforehand, so code and sets grow towards each other in the free space. */
typedef struct {
    cgd_program program;
    cgd_source *source;
} cgd_emitter;

typedef struct {
    uint16_t least;
    uint16_t most; /* or CGD_UNBOUNDED */
    bool lazy;
} cgd_quantifier;

/* Each appends one instruction. */
void cgd_emit(cgd_emitter *emitter, cgd_opcode opcode);
void cgd_emit_byte(cgd_emitter *emitter, uint8_t byte, bool ignore_case);
void cgd_emit_set(cgd_emitter *emitter, const cgd_byteset *set);

/* Puts an instruction before the one at `index`. No finished jump may cross that place. */
void cgd_emit_at(cgd_emitter *emitter, uint16_t index, cgd_opcode opcode, int operand);

/* Makes the code from `start` on an alternative, preferred to the code that comes next. */
void cgd_emit_alternative(cgd_emitter *emitter, uint16_t start);

/* Makes the alternatives from `start` on continue at the code that comes next. */
void cgd_emit_join(cgd_emitter *emitter, uint16_t start);

/* Repeats the code from `start` on. */
void cgd_emit_repeat(cgd_emitter *emitter, uint16_t start, const cgd_quantifier *count,
                     bool may_be_empty);

/* Ends the program, closes the gap before its sets and takes it from the arena, at whose front it
 * was built. */
void cgd_emit_finish(cgd_emitter *emitter, cgd_arena *arena);

#endif
