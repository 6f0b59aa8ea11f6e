#include "names/regex/emit.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/arena.h"
#include "base/mem.h"
#include "names/regex/bounds.h"
#include "names/regex/byteset.h"
#include "names/regex/program.h"
#include "names/regex/source.h"

/* The operand of a jump to the end of a construct, until cgd_emit_join knows where that is. */
#define PENDING INT16_MIN

static bool has_room(cgd_emitter *emitter, size_t size)
{
    const cgd_program *const program = &emitter->program;
    const uint8_t *const low = (const uint8_t *)(program->code + program->length);
    const uint8_t *const high = (const uint8_t *)(program->sets_end - program->set_count);

    if (size > (size_t)(high - low)) {
        cgd_source_refuse_memory(emitter->source);
    }
    return !cgd_source_failed(emitter->source);
}

/* Lengthens the program by moving the code from `index` on. Gives the gap, or NULL on a fault. */
static cgd_instruction *open_gap(cgd_emitter *emitter, uint16_t index, uint16_t count)
{
    cgd_program *const program = &emitter->program;
    cgd_instruction *const gap = program->code + index;

    if (count > CGD_REGEX_MAX_PROGRAM - program->length) {
        cgd_source_refuse_size(emitter->source, "pattern too large; shorten it or repeat less");
    }
    if (!has_room(emitter, count * sizeof *gap)) {
        return NULL;
    }
    memmove(gap + count, gap, (size_t)(program->length - index) * sizeof *gap);
    program->length = (uint16_t)(program->length + count);
    return gap;
}

static void insert(cgd_emitter *emitter, uint16_t index, cgd_instruction instruction)
{
    cgd_instruction *const gap = open_gap(emitter, index, 1);

    if (gap != NULL) {
        *gap = instruction;
    }
}

void cgd_emit_at(cgd_emitter *emitter, uint16_t index, cgd_opcode opcode, int operand)
{
    insert(emitter, index, (cgd_instruction){(uint8_t)opcode, 0, (int16_t)operand});
}

static void append(cgd_emitter *emitter, cgd_opcode opcode, int operand)
{
    cgd_emit_at(emitter, emitter->program.length, opcode, operand);
}

void cgd_emit(cgd_emitter *emitter, cgd_opcode opcode)
{
    append(emitter, opcode, 0);
}

void cgd_emit_byte(cgd_emitter *emitter, uint8_t byte, bool ignore_case)
{
    const uint8_t other = ignore_case ? cgd_byte_other_case(byte) : byte;

    insert(emitter, emitter->program.length, (cgd_instruction){CGD_OP_BYTE, byte, other});
}

void cgd_emit_set(cgd_emitter *emitter, const cgd_byteset *set)
{
    cgd_program *const program = &emitter->program;

    if (has_room(emitter, sizeof *set)) {
        program->set_count++;
        *(program->sets_end - program->set_count) = *set;
        append(emitter, CGD_OP_SET, program->set_count);
    }
}

void cgd_emit_alternative(cgd_emitter *emitter, uint16_t start)
{
    append(emitter, CGD_OP_JUMP, PENDING);
    cgd_emit_at(emitter, start, CGD_OP_PREFER_NEXT, emitter->program.length - start + 1);
}

void cgd_emit_join(cgd_emitter *emitter, uint16_t start)
{
    const cgd_program *const program = &emitter->program;

    for (uint16_t i = start; i < program->length; i++) {
        if (program->code[i].operand == PENDING) {
            program->code[i].operand = (int16_t)(program->length - i);
        }
    }
}

static void append_copy(cgd_emitter *emitter, uint16_t start, uint16_t count)
{
    cgd_instruction *const gap = open_gap(emitter, emitter->program.length, count);

    if (gap != NULL) {
        memcpy(gap, emitter->program.code + start, count * sizeof *gap);
    }
}

/* Counts are written out: x{2,4} becomes xx(x(x)?)?, and x{2,} becomes xx+. */
void cgd_emit_repeat(cgd_emitter *emitter, uint16_t start, const cgd_quantifier *count,
                     bool may_be_empty)
{
    const cgd_program *const program = &emitter->program;
    const uint16_t size = (uint16_t)(program->length - start);
    uint16_t head = start;

    if (count->most == 0U) {
        cgd_emit_at(emitter, start, CGD_OP_JUMP, PENDING);
    }
    for (uint16_t copy = 1; copy <= count->most && !cgd_source_failed(emitter->source); copy++) {
        const bool may_be_last = copy >= count->least;
        const bool is_guarded = may_be_empty && may_be_last && copy < count->most;

        if (copy > count->least) {
            cgd_emit_at(emitter, head++, count->lazy ? CGD_OP_PREFER_TARGET : CGD_OP_PREFER_NEXT,
                        PENDING);
        }
        if (is_guarded) {
            cgd_emit_at(emitter, head, CGD_OP_ENTER, 0);
            append(emitter, CGD_OP_LEAVE, PENDING);
        }
        if (may_be_last && count->most == CGD_UNBOUNDED) {
            append(emitter, count->lazy ? CGD_OP_PREFER_NEXT : CGD_OP_PREFER_TARGET,
                   head - program->length);
            break;
        }
        if (copy < count->most) {
            const uint16_t body = (uint16_t)(head + is_guarded);

            head = program->length;
            append_copy(emitter, body, size);
        }
    }
    cgd_emit_join(emitter, start);
}

void cgd_emit_finish(cgd_emitter *emitter, cgd_arena *arena)
{
    cgd_program *const program = &emitter->program;
    const size_t set_bytes = program->set_count * sizeof(cgd_byteset);

    cgd_emit(emitter, CGD_OP_MATCH);

    cgd_byteset *const sets = (cgd_byteset *)(program->code + program->length);

    memmove(sets, program->sets_end - program->set_count, set_bytes);
    program->sets_end = sets + program->set_count;
    (void)cgd_arena_take(arena, program->length * sizeof *program->code + set_bytes);
}
