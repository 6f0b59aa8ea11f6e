/* Runs a program as a Pike VM: all the ways to match advance together, a byte at a time, in the
 * order in which Perl would try them. Finding all matches takes time linear in the text. */
#include "base/mem.h"
#include "names/regex/program.h"

/* A thread is an array of slots. Until it matches it has no end, so that slot holds its place in
 * the program. */
enum { SLOT_START = 0, SLOT_END = 1, SLOT_RESUME = SLOT_END };

/* The start of a thread that an earlier search has shown to lead nowhere. */
#define DOOMED UINT32_MAX

/* A branch not yet tried, or a slot to put back before the branches below it are tried. The loops
 * around a branch whose iteration is still empty are always the innermost ones, so their number
 * says which they are. */
typedef struct {
    cgd_offset old_value;
    uint16_t index; /* of the instruction, or of the slot */
    uint8_t empty_loops;
    bool is_slot;
} deferred_step;

/* The states of one instruction that threads have reached in a round: a bit for each number of
 * empty loops. Naming the round saves clearing every record at every byte. */
typedef struct {
    uint32_t states;
    uint16_t round;
} visit_record;

struct cgd_matcher {
    const cgd_program *program;
    cgd_span text;
    size_t at;
    size_t earliest_end;
    size_t slot_count;
    size_t doomed_count;
    visit_record *visits;
    deferred_step *deferred;
    cgd_offset *threads;   /* that accepted the last byte */
    cgd_offset *survivors; /* that accept the byte at `at` */
    cgd_offset *survivors_end;
    cgd_offset *new_thread;
    cgd_offset *best_match;
    uint16_t *doomed; /* where the threads that outranked the best match stood at its end */
    uint16_t round;
    bool used_position; /* in this round, a test stopped a thread that might pass it elsewhere */
    cgd_byteset barren; /* bytes at which no match starts in mid-text, as rounds have shown */
};

static bool accepts(const cgd_program *program, cgd_instruction instruction, uint8_t byte)
{
    if (instruction.opcode == CGD_OP_BYTE) {
        return byte == instruction.byte || byte == instruction.operand;
    }
    return instruction.opcode == CGD_OP_ANY
               ? byte != '\n'
               : cgd_byteset_has(&program->sets[instruction.operand], byte);
}

static bool position_holds(const cgd_matcher *m, cgd_opcode test)
{
    const size_t left = m->text.length - m->at;
    const char next = cgd_at(m->text, m->at);

    switch (test) {
    case CGD_OP_START:
        return m->at == 0;
    case CGD_OP_END:
        return left == 0;
    case CGD_OP_LINE_END:
        return left == (next == '\n');
    case CGD_OP_MATCH:
        return m->at >= m->earliest_end;
    default:
        return (cgd_is_perl_word(cgd_at(m->text, m->at - 1)) != cgd_is_perl_word(next)) ==
               (test == CGD_OP_BOUNDARY);
    }
}

/* A thread that comes second to a state can do nothing that the first will not do better. */
static bool visit_first(cgd_matcher *m, size_t index, uint8_t empty_loops)
{
    visit_record *const record = &m->visits[index];
    const uint32_t state = UINT32_C(1) << empty_loops;
    const uint32_t seen = record->round == m->round ? record->states : 0U;

    record->states = seen | state;
    record->round = m->round;
    return (seen & state) == 0U;
}

static void offer_byte(cgd_matcher *m, const cgd_offset *thread, size_t index)
{
    if (m->at < m->text.length &&
        accepts(m->program, m->program->code[index], (uint8_t)m->text.text[m->at]) &&
        visit_first(m, index, 0)) {
        memcpy(m->survivors_end, thread, m->slot_count * sizeof *thread);
        m->survivors_end[SLOT_RESUME] = (cgd_offset)index + 1U;
        m->survivors_end += m->slot_count;
    }
}

/* Follows one branch as far as the next byte, and defers the worse ones. True if it matches. */
static bool follow_branch(cgd_matcher *m, cgd_offset *thread, deferred_step step,
                          deferred_step **deferred)
{
    for (;;) {
        const uint16_t index = step.index++;
        const cgd_instruction instruction = m->program->code[index];
        const cgd_opcode opcode = (cgd_opcode)instruction.opcode;
        deferred_step jump = step;

        jump.index = (uint16_t)(index + instruction.operand);
        if (opcode <= CGD_OP_ANY) {
            offer_byte(m, thread, index);
            return false;
        }
        if (!visit_first(m, index, step.empty_loops)) {
            return false;
        }
        if (opcode <= CGD_OP_MATCH && !position_holds(m, opcode)) {
            m->used_position |= opcode != CGD_OP_START;
            return false;
        }
        if (opcode == CGD_OP_MATCH) {
            return true;
        }
        if (opcode == CGD_OP_JUMP) {
            step = jump;
        } else if (opcode == CGD_OP_PREFER_NEXT) {
            *(*deferred)++ = jump;
        } else if (opcode == CGD_OP_PREFER_TARGET) {
            *(*deferred)++ = step;
            step = jump;
        } else if (opcode == CGD_OP_ENTER) {
            step.empty_loops++;
        } else if (opcode == CGD_OP_LEAVE && step.empty_loops != 0) {
            step = jump;
            step.empty_loops--;
        } else if (opcode == CGD_OP_SAVE) {
            const uint16_t slot = (uint16_t)instruction.operand;

            *(*deferred)++ = (deferred_step){thread[slot], slot, 0, true};
            thread[slot] = (cgd_offset)m->at;
        }
    }
}

/* Follows every branch of a thread, best first. True if one matches; the worse are then dropped. */
static bool follow_thread(cgd_matcher *m, cgd_offset *thread)
{
    deferred_step *deferred = m->deferred;

    *deferred++ = (deferred_step){0, (uint16_t)thread[SLOT_RESUME], 0, false};
    while (deferred != m->deferred) {
        const deferred_step step = *--deferred;

        if (step.is_slot) {
            thread[step.index] = step.old_value;
        } else if (follow_branch(m, thread, step, &deferred)) {
            memcpy(m->best_match, thread, m->slot_count * sizeof *thread);
            m->best_match[SLOT_END] = (cgd_offset)m->at;
            return true;
        }
    }
    return false;
}

/* Moves the threads that accepted the last byte on to this one. True if one of them matches. */
static bool run_round(cgd_matcher *m)
{
    cgd_offset *thread = m->survivors;
    const cgd_offset *const end = m->survivors_end;

    if (++m->round == 0U) {
        memset(m->visits, 0, m->program->length * sizeof *m->visits);
    }
    m->survivors = m->survivors_end = m->threads;
    m->threads = thread;
    m->used_position = false;
    while (thread != end && !follow_thread(m, thread)) {
        thread += m->slot_count;
    }
    return thread != end;
}

/* Unless a better match follows, the threads that outrank this one all fail, perhaps far ahead. */
static void note_doomed(cgd_matcher *m)
{
    m->doomed_count = 0;
    for (const cgd_offset *at = m->survivors; at != m->survivors_end; at += m->slot_count) {
        m->doomed[m->doomed_count++] = (uint16_t)(at[SLOT_RESUME] - 1U);
    }
}

/* The doomed run first in the next search, where they stop each thread that would fail in the same
 * way. Without this, s/a.*z|a/b/g on "aaa..." would look for the z again after every a. */
static bool start_thread(cgd_matcher *m)
{
    cgd_offset *const thread = memset(m->new_thread, 0, m->slot_count * sizeof *thread);

    thread[SLOT_START] = DOOMED;
    while (m->doomed_count > 0) {
        offer_byte(m, thread, m->doomed[--m->doomed_count]);
    }
    thread[SLOT_START] = (cgd_offset)m->at;
    return follow_thread(m, thread);
}

static bool has_hope(const cgd_matcher *m)
{
    return m->survivors_end != m->survivors &&
           (m->survivors_end - m->slot_count)[SLOT_START] != DOOMED;
}

static void skip_barren_bytes(cgd_matcher *m)
{
    size_t at = m->at;

    while (at < m->text.length && cgd_byteset_has(&m->barren, (uint8_t)m->text.text[at])) {
        at++;
    }
    m->at = at;
}

const cgd_offset *cgd_find_match(cgd_matcher *m, cgd_span text, bool is_next)
{
    bool has_found = false;

    m->text = text;
    m->at = is_next ? m->best_match[SLOT_END] : 0U;
    m->earliest_end = m->at + (is_next && m->best_match[SLOT_START] == m->at);
    m->doomed_count = is_next ? m->doomed_count : 0U;
    m->survivors_end = m->survivors;
    for (; m->at <= text.length && (!has_found || has_hope(m)); m->at++) {
        const bool is_idle = m->survivors_end == m->survivors && m->doomed_count == 0 && m->at > 0;

        if (is_idle) {
            skip_barren_bytes(m);
        }
        if (run_round(m) || (!has_found && start_thread(m))) {
            note_doomed(m);
            has_found = true;
        } else if (is_idle && m->survivors_end == m->survivors && !m->used_position &&
                   m->at < text.length) {
            cgd_byteset_add(&m->barren, (uint8_t)text.text[m->at]);
        }
    }
    return has_found ? m->best_match : NULL;
}

cgd_matcher *cgd_prepare_matcher(const cgd_program *program, cgd_arena *arena)
{
    const uint32_t slot_count = 2U * ((uint32_t)program->kept_groups + 1U);
    uint32_t threads = 0;
    uint32_t steps = 1;
    uint32_t states = 1;

    /* Each state is run once a round, which bounds both the survivors and the deferred steps. */
    for (size_t at = 0; at < program->length; at++) {
        const cgd_opcode opcode = (cgd_opcode)program->code[at].opcode;

        threads += opcode <= CGD_OP_ANY;
        states += opcode == CGD_OP_ENTER;
        states -= opcode == CGD_OP_LEAVE;
        if (opcode == CGD_OP_PREFER_NEXT || opcode == CGD_OP_PREFER_TARGET ||
            opcode == CGD_OP_SAVE) {
            steps += states;
        }
    }
    const uint32_t list_slots = threads * slot_count;
    const size_t size = sizeof(cgd_matcher) + program->length * sizeof(visit_record) +
                        steps * sizeof(deferred_step) +
                        2 * sizeof(cgd_offset) * (list_slots + slot_count) +
                        threads * sizeof(uint16_t);
    cgd_matcher *const m = cgd_arena_take(arena, size);

    if (m == NULL) {
        return NULL;
    }
    memset(m, 0, sizeof *m + program->length * sizeof(visit_record));
    m->program = program;
    m->slot_count = slot_count;
    m->visits = (visit_record *)(m + 1);
    m->deferred = (deferred_step *)(m->visits + program->length);
    m->threads = (cgd_offset *)(m->deferred + steps);
    m->survivors = m->threads + list_slots;
    m->new_thread = m->survivors + list_slots;
    m->best_match = m->new_thread + slot_count;
    m->doomed = (uint16_t *)(m->best_match + slot_count);
    return m;
}
