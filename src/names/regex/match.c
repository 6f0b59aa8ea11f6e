#include "names/regex/match.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/arena.h"
#include "base/mem.h"
#include "names/regex/byteset.h"
#include "names/regex/program.h"
#include "names/regex/regex.h"

/* A thread is an array of slots. Until it matches it has no end, so that slot holds its place in
 * the program. */
enum { SLOT_START = 0, SLOT_END = 1, SLOT_RESUME = SLOT_END };

/* The start of a thread that an earlier search has shown to lead nowhere. */
#define DOOMED UINT32_MAX

/* All that decides how a thread goes on from one position. The loops around it whose iteration is
 * still empty are always the innermost ones, so their number says which they are. */
typedef struct {
    uint16_t index;
    uint8_t empty_loops;
} thread_state;

/* A branch not yet tried, or a slot to put back before the branches below it are tried. */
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

struct cgd_regex {
    cgd_program program;
    visit_record *visits;
    deferred_step *deferred;
    cgd_offset *lists[2]; /* the threads before and after a byte, by turns */
    cgd_offset *new_thread;
    cgd_offset *best_match;
    uint16_t *doomed; /* where the threads that outranked the best match stood at its end */
    uint16_t doomed_count;
    uint16_t slot_count;
    uint16_t round;
    cgd_byteset first_bytes; /* those at which a match can start, other than at either end */
};

typedef struct {
    cgd_regex *regex;
    const uint8_t *text;
    size_t length;
    size_t at;
    size_t earliest_end;
    cgd_offset *survivors_end; /* of the threads that accept the byte at `at` */
    deferred_step *deferred_end;
} search_state;

typedef enum { THREAD_RUNS, THREAD_STOPS, THREAD_MATCHES } thread_outcome;

static bool consumes(cgd_opcode opcode)
{
    return opcode <= CGD_OP_ANY;
}

static bool accepts(const cgd_program *program, cgd_instruction instruction, uint8_t byte)
{
    if (instruction.opcode == CGD_OP_BYTE) {
        return byte == instruction.byte || byte == instruction.operand;
    }
    if (instruction.opcode == CGD_OP_SET) {
        return cgd_byteset_has(cgd_program_set(program, instruction.operand), byte);
    }
    return byte != '\n';
}

static bool position_holds(const search_state *search, cgd_opcode test)
{
    const size_t at = search->at;
    const bool at_end = at == search->length;

    if (test == CGD_OP_START) {
        return at == 0U;
    }
    if (test == CGD_OP_END) {
        return at_end;
    }
    if (test == CGD_OP_LINE_END) {
        return at_end || (at + 1U == search->length && search->text[at] == '\n');
    }

    const bool word_before = at != 0U && cgd_byte_is_word(search->text[at - 1U]);
    const bool word_after = !at_end && cgd_byte_is_word(search->text[at]);

    return (word_before != word_after) == (test == CGD_OP_BOUNDARY);
}

static void forget_visits(cgd_regex *regex)
{
    memset(regex->visits, 0, regex->program.length * sizeof *regex->visits);
}

/* A thread that comes second to a state can do nothing that the first will not do better. */
static bool visit_first(cgd_regex *regex, uint16_t index, uint8_t empty_loops)
{
    visit_record *const record = &regex->visits[index];
    const uint32_t state = UINT32_C(1) << empty_loops;
    const uint32_t seen = record->round == regex->round ? record->states : 0U;

    record->states = seen | state;
    record->round = regex->round;
    return (seen & state) == 0U;
}

static void copy_thread(const cgd_regex *regex, cgd_offset *to, const cgd_offset *from)
{
    for (size_t slot = 0; slot < regex->slot_count; slot++) {
        to[slot] = from[slot];
    }
}

static void offer_byte(search_state *search, const cgd_offset *thread, uint16_t index)
{
    cgd_regex *const regex = search->regex;

    if (search->at < search->length &&
        accepts(&regex->program, regex->program.code[index], search->text[search->at]) &&
        visit_first(regex, index, 0)) {
        copy_thread(regex, search->survivors_end, thread);
        search->survivors_end[SLOT_RESUME] = index + 1U;
        search->survivors_end += regex->slot_count;
    }
}

static void defer_branch(search_state *search, uint16_t index, uint8_t empty_loops)
{
    *search->deferred_end++ = (deferred_step){0, index, empty_loops, false};
}

static void save_position(search_state *search, cgd_offset *thread, uint16_t slot)
{
    *search->deferred_end++ = (deferred_step){thread[slot], slot, 0, true};
    thread[slot] = (cgd_offset)search->at;
}

static thread_outcome execute(search_state *search, cgd_offset *thread, thread_state *state)
{
    const uint16_t index = state->index++;
    const cgd_instruction instruction = search->regex->program.code[index];
    const cgd_opcode opcode = (cgd_opcode)instruction.opcode;
    const uint16_t target = (uint16_t)(index + instruction.operand);

    if (consumes(opcode)) {
        offer_byte(search, thread, index);
        return THREAD_STOPS;
    }
    if (!visit_first(search->regex, index, state->empty_loops)) {
        return THREAD_STOPS;
    }
    switch (opcode) {
    case CGD_OP_JUMP:
        state->index = target;
        return THREAD_RUNS;
    case CGD_OP_PREFER_NEXT:
        defer_branch(search, target, state->empty_loops);
        return THREAD_RUNS;
    case CGD_OP_PREFER_TARGET:
        defer_branch(search, state->index, state->empty_loops);
        state->index = target;
        return THREAD_RUNS;
    case CGD_OP_ENTER:
        state->empty_loops++;
        return THREAD_RUNS;
    case CGD_OP_LEAVE:
        if (state->empty_loops != 0U) {
            state->empty_loops--;
            state->index = target;
        }
        return THREAD_RUNS;
    case CGD_OP_SAVE:
        save_position(search, thread, (uint16_t)instruction.operand);
        return THREAD_RUNS;
    case CGD_OP_MATCH:
        return search->at >= search->earliest_end ? THREAD_MATCHES : THREAD_STOPS;
    default:
        return position_holds(search, opcode) ? THREAD_RUNS : THREAD_STOPS;
    }
}

/* Follows every branch of a thread, best first, as far as the next byte. True if one of them
 * matches; the worse ones are then dropped. */
static bool follow(search_state *search, cgd_offset *thread)
{
    cgd_regex *const regex = search->regex;

    search->deferred_end = regex->deferred;
    defer_branch(search, (uint16_t)thread[SLOT_RESUME], 0);
    while (search->deferred_end != regex->deferred) {
        const deferred_step *const step = --search->deferred_end;
        thread_state state = {step->index, step->empty_loops};
        thread_outcome outcome = THREAD_RUNS;

        if (step->is_slot) {
            thread[step->index] = step->old_value;
            continue;
        }
        while (outcome == THREAD_RUNS) {
            outcome = execute(search, thread, &state);
        }
        if (outcome == THREAD_MATCHES) {
            copy_thread(regex, regex->best_match, thread);
            regex->best_match[SLOT_END] = (cgd_offset)search->at;
            return true;
        }
    }
    return false;
}

static bool may_start_at(const search_state *search, size_t at)
{
    return at == 0U || at == search->length ||
           cgd_byteset_has(&search->regex->first_bytes, search->text[at]);
}

static void skip_to_possible_start(search_state *search)
{
    size_t at = search->at;

    while (!may_start_at(search, at)) {
        at++;
    }
    search->at = at;
}

static bool start_thread(search_state *search)
{
    cgd_offset *const thread = search->regex->new_thread;

    memset(thread, 0, search->regex->slot_count * sizeof *thread);
    thread[SLOT_START] = (cgd_offset)search->at;
    return follow(search, thread);
}

/* Moves the threads that accepted the last byte on to this one. True if one of them matches. */
static bool run_round(search_state *search, cgd_offset *threads, cgd_offset *survivors)
{
    cgd_regex *const regex = search->regex;
    const cgd_offset *const threads_end = search->survivors_end;

    if (++regex->round == 0U) {
        forget_visits(regex);
    }
    search->survivors_end = survivors;
    for (; threads != threads_end; threads += regex->slot_count) {
        if (follow(search, threads)) {
            return true;
        }
    }
    return false;
}

/* Unless a better match follows, the threads that outrank this one all fail, perhaps far ahead. */
static void note_doomed(const search_state *search, const cgd_offset *thread)
{
    cgd_regex *const regex = search->regex;

    for (regex->doomed_count = 0; thread != search->survivors_end; thread += regex->slot_count) {
        regex->doomed[regex->doomed_count++] = (uint16_t)(thread[SLOT_RESUME] - 1U);
    }
}

/* They run first in the next search, where they stop each thread that would fail in the same way.
 * Without this, s/a.*z|a/b/g on "aaa..." would look for the z again after every a. */
static void revive_doomed(search_state *search)
{
    cgd_regex *const regex = search->regex;

    for (size_t at = 0; at < regex->doomed_count; at++) {
        regex->new_thread[SLOT_START] = DOOMED;
        offer_byte(search, regex->new_thread, regex->doomed[at]);
    }
    regex->doomed_count = 0;
}

static bool has_hope(const search_state *search, const cgd_offset *threads)
{
    return search->survivors_end != threads &&
           (search->survivors_end - search->regex->slot_count)[SLOT_START] != DOOMED;
}

const cgd_offset *cgd_match_find(cgd_regex *regex, const char *text, size_t length, bool is_next)
{
    const cgd_offset *const last = regex->best_match;
    const size_t from = is_next ? last[SLOT_END] : 0U;
    search_state search = {.regex = regex,
                           .text = (const uint8_t *)text,
                           .length = length,
                           .at = from,
                           .earliest_end = from + (is_next && last[SLOT_START] == from),
                           .survivors_end = regex->lists[0]};
    bool found = false;

    regex->doomed_count = is_next ? regex->doomed_count : 0U;
    for (unsigned turn = 0; search.at <= length; turn ^= 1U, search.at++) {
        if (found && !has_hope(&search, regex->lists[turn])) {
            break;
        }
        if (search.survivors_end == regex->lists[turn] && regex->doomed_count == 0U) {
            skip_to_possible_start(&search);
        }
        bool matches = run_round(&search, regex->lists[turn], regex->lists[turn ^ 1U]);

        if (!matches && !found) {
            revive_doomed(&search);
            matches = may_start_at(&search, search.at) && start_thread(&search);
        }
        if (matches) {
            note_doomed(&search, regex->lists[turn ^ 1U]);
            found = true;
        }
    }
    return found ? regex->best_match : NULL;
}

bool cgd_regex_search(cgd_regex *regex, const char *text, size_t length)
{
    return cgd_match_find(regex, text, length, false) != NULL;
}

/* Whether a match that comes to this instruction before it has consumed can start at the byte. */
static bool admits_first(const cgd_program *program, cgd_instruction instruction, uint8_t byte)
{
    if (consumes((cgd_opcode)instruction.opcode)) {
        return accepts(program, instruction, byte);
    }
    return instruction.opcode == CGD_OP_MATCH ||
           (instruction.opcode == CGD_OP_LINE_END && byte == '\n');
}

/* Marks what can be reached in mid-text without consuming. One pass is enough, because a jump
 * backwards leads to the head of a loop that was entered there. */
static void find_first_bytes(cgd_regex *regex)
{
    const cgd_program *const program = &regex->program;
    visit_record *const reached = regex->visits;

    forget_visits(regex);
    reached[0].states = 1;
    for (int i = 0; i < program->length; i++) {
        const cgd_instruction instruction = program->code[i];
        const cgd_opcode opcode = (cgd_opcode)instruction.opcode;

        if (reached[i].states == 0U) {
            continue;
        }
        if (opcode >= CGD_OP_JUMP && opcode <= CGD_OP_LEAVE) {
            reached[i + instruction.operand].states = 1;
        }
        if (opcode >= CGD_OP_BOUNDARY && opcode != CGD_OP_JUMP && opcode != CGD_OP_MATCH) {
            reached[i + 1].states = 1;
        }
        for (unsigned byte = 0; byte <= UINT8_MAX; byte++) {
            if (admits_first(program, instruction, (uint8_t)byte)) {
                cgd_byteset_add(&regex->first_bytes, (uint8_t)byte, (uint8_t)byte);
            }
        }
    }
}

typedef struct {
    uint32_t threads;
    uint32_t deferred_steps;
} peak_use;

/* Each state is run once a round, which bounds both the survivors and the deferred steps. */
static peak_use measure(const cgd_program *program)
{
    peak_use peak = {0, 1};
    uint32_t states = 1;

    for (size_t i = 0; i < program->length; i++) {
        const cgd_opcode opcode = (cgd_opcode)program->code[i].opcode;

        if (consumes(opcode)) {
            peak.threads++;
        } else if (opcode == CGD_OP_ENTER) {
            states++;
        } else if (opcode == CGD_OP_LEAVE) {
            states--;
        } else if (opcode == CGD_OP_PREFER_NEXT || opcode == CGD_OP_PREFER_TARGET ||
                   opcode == CGD_OP_SAVE) {
            peak.deferred_steps += states;
        }
    }
    return peak;
}

cgd_regex *cgd_match_prepare(cgd_arena *arena, const cgd_program *program)
{
    const peak_use peak = measure(program);
    const uint16_t slot_count = (uint16_t)(2U * (program->kept_groups + 1U));
    const uint32_t list_slots = peak.threads * slot_count;
    const uint32_t size = (uint32_t)sizeof(cgd_regex) +
                          program->length * (uint32_t)sizeof(visit_record) +
                          peak.deferred_steps * (uint32_t)sizeof(deferred_step) +
                          2U * (list_slots + slot_count) * (uint32_t)sizeof(cgd_offset) +
                          peak.threads * (uint32_t)sizeof(uint16_t);

    if (size > cgd_arena_left(arena)) {
        return NULL;
    }

    cgd_regex *const regex = cgd_arena_take(arena, size);

    *regex = (cgd_regex){.program = *program, .slot_count = slot_count};
    regex->visits = (visit_record *)(regex + 1);
    regex->deferred = (deferred_step *)(regex->visits + program->length);
    regex->lists[0] = (cgd_offset *)(regex->deferred + peak.deferred_steps);
    regex->lists[1] = regex->lists[0] + list_slots;
    regex->new_thread = regex->lists[1] + list_slots;
    regex->best_match = regex->new_thread + slot_count;
    regex->doomed = (uint16_t *)(regex->best_match + slot_count);
    find_first_bytes(regex);
    return regex;
}
