/* A plain, unbounded model of two builds, and writers that spell it as a profile or a report. */
#ifndef TESTS_SUPPORT_MODEL_H
#define TESTS_SUPPORT_MODEL_H

#include "support/drive.h"

enum {
    MOST_FUNCTIONS = 1500,
    FILES = 7,
    OBJECTS = 3,
    MOST_EVENTS = 3,
    MOST_BLOCKS = 8 * MOST_FUNCTIONS
};

/* Some cost of one function in one file. A function's object follows from its number. */
typedef struct {
    int function;
    int file;
    long long cost[MOST_EVENTS];
} block;

typedef struct {
    int functions;
    int events;
    int padding; /* of the longest names */
    int counts[2];
    block blocks[2][MOST_BLOCKS];
} model;

static inline void model_make(model *m, uint64_t *seed, int most_functions)
{
    m->functions = 1 + (int)random_below(seed, (uint32_t)most_functions);
    m->events = 1 + (int)random_below(seed, MOST_EVENTS);
    m->padding = (int)random_below(seed, 4) == 0 ? 900 : 40;
    m->counts[0] = 1 + (int)random_below(seed, 4U * (uint32_t)m->functions);
    m->counts[1] = 0;
    for (int at = 0; at < m->counts[0]; at++) {
        block *const made = &m->blocks[0][at];

        made->function = (int)random_below(seed, (uint32_t)m->functions);
        made->file = (made->function + (random_below(seed, 4) == 0)) % FILES;
        for (int event = 0; event < MOST_EVENTS; event++) {
            made->cost[event] = random_below(seed, 2U << random_below(seed, 31));
        }
    }
    for (int at = 0; at < m->counts[0]; at++) {
        const uint32_t fate = at == 0 ? 9 : random_below(seed, 10);
        block copy = m->blocks[0][at];

        copy.cost[0] += fate == 1 ? random_below(seed, 5000) : 0;
        copy.function = fate == 2 ? (int)random_below(seed, (uint32_t)m->functions) : copy.function;
        if (fate != 0) { /* in a shuffled place */
            const uint32_t place = random_below(seed, (uint32_t)++m->counts[1]);

            m->blocks[1][m->counts[1] - 1] = m->blocks[1][place];
            m->blocks[1][place] = copy;
        }
    }
}

static inline void put_function(text *out, const model *m, int function)
{
    text_add(out, "f%d_", function);
    for (int at = function % 5 == 0 ? m->padding : function % 17; at > 0; at--) {
        text_write(out, at % 9 == 0 ? " " : "x", 1);
    }
    text_add(out, "()");
}

/* The number in a row's name that stands for its key, as model_key makes it. */
static inline int key_in(const cgd_row *row, cgd_by by)
{
    const int first = (int)strtol(row->name.text + 1, NULL, 10);

    return by == CGD_BY_FILE_FUNCTION
               ? (int)strtol(row->name.text + row->file.length + 2, NULL, 10) * FILES + first
               : first;
}

static inline int model_key(const block *of, cgd_by by)
{
    return by == CGD_BY_FUNCTION ? of->function
           : by == CGD_BY_FILE   ? of->file
           : by == CGD_BY_OBJECT ? of->function % OBJECTS
                                 : of->function * FILES + of->file;
}

typedef struct {
    long long cost[MOST_FUNCTIONS * FILES][2][MOST_EVENTS];
    char present[MOST_FUNCTIONS * FILES][2];
    long long total[2][MOST_EVENTS];
} truth;

static inline void model_sum(const model *m, cgd_by by, truth *sums)
{
    memset(sums, 0, sizeof *sums);
    for (int side = 0; side < 2; side++) {
        for (const block *at = m->blocks[side]; at < m->blocks[side] + m->counts[side]; at++) {
            sums->present[model_key(at, by)][side] = 1;
            for (int event = 0; event < m->events; event++) {
                sums->cost[model_key(at, by)][side][event] += at->cost[event];
                sums->total[side][event] += at->cost[event];
            }
        }
    }
}

typedef struct {
    text *out;
    const model *m;
    uint64_t *seed;
    int compress;
    int positions;
    char named[3][MOST_FUNCTIONS];
} speller;

static inline void spell_name(speller *s, const char *key, int space, int number)
{
    static const char *const noises[] = {
        "", "", "", "'2", ".llvm.1234", " [clone .cold]", ".part.0.cold"};

    text_add(s->out, "%s=", key);
    if (s->compress) {
        text_add(s->out, "(%d)%s", number * 37 + 1, s->named[space][number] ? "" : " ");
    }
    if (!s->compress || !s->named[space][number]) {
        if (space == 0) {
            put_function(s->out, s->m, number);
            text_add(s->out, "%s", noises[random_below(s->seed, 7)]);
        } else {
            text_add(s->out, space == 1 ? "s%d.c" : "o%d.so", number);
        }
    }
    s->named[space][number] = 1;
    text_add(s->out, "\n");
}

static inline void spell_costs(speller *s, const long long *costs, int count)
{
    static const char *const positions[] = {"0", "+3", "-12", "*", "0x40a1f0", "1234"};

    for (int at = 0; at < s->positions; at++) {
        text_add(s->out, "%s%s", at > 0 ? " " : "", positions[random_below(s->seed, 6)]);
    }
    while (count > 0 && costs[count - 1] == 0 && random_below(s->seed, 2)) {
        count--;
    }
    for (int event = 0; event < count; event++) {
        text_add(s->out, random_below(s->seed, 50) == 0 ? "  0x%llx" : " %lld", costs[event]);
    }
    text_add(s->out, random_below(s->seed, 9) == 0 ? " \n" : "\n");
}

static inline void spell_block(speller *s, const block *of)
{
    block rest = *of;

    spell_name(s, "ob", 2, of->function % OBJECTS);
    spell_name(s, random_below(s->seed, 2) ? "fl" : "fi", 1, of->file);
    spell_name(s, "fn", 0, of->function);
    for (uint32_t extra = random_below(s->seed, 12); extra > 0; extra--) {
        long long part[MOST_EVENTS];

        for (int event = 0; event < MOST_EVENTS; event++) {
            part[event] = rest.cost[event] >> (1 + random_below(s->seed, 20));
        }
        if (extra % 4 == 0) {
            spell_name(s, "cfi", 1, (int)random_below(s->seed, FILES));
            spell_name(s, "cfn", 0, (int)random_below(s->seed, (uint32_t)s->m->functions));
            text_add(s->out, "calls=%u 0\n", random_below(s->seed, 9));
        } else if (extra == 7) {
            text_add(s->out, "jcnd=3/9 +4\n");
            memset(part, 0, sizeof part);
        }
        for (int event = 0; event < MOST_EVENTS && extra % 4 != 0; event++) {
            rest.cost[event] -= part[event];
        }
        spell_costs(s, part, s->m->events);
    }
    spell_costs(s, rest.cost, s->m->events);
    text_add(s->out, random_below(s->seed, 2) ? "\n" : "");
}

static inline const char *model_events(const model *m)
{
    return m->events == 1 ? "Ir" : m->events == 2 ? "Ir Dr" : "Ir Dr Dw";
}

static inline text *spell_profile(text *out, const model *m, int side, int compress, uint64_t *seed)
{
    static speller s;
    long long totals[MOST_EVENTS] = {0};

    memset(&s, 0, sizeof s);
    s.out = text_set(out, "");
    s.m = m;
    s.seed = seed;
    s.compress = compress;
    s.positions = 1 + (int)random_below(seed, 2);
    text_add(
        out,
        "# callgrind format\nversion: 1\ncreator: callgrind-3.19.0\npid: %d\ncmd: ./a\npart: 1\n\n"
        "positions: %sline\nevents: %s\n\n",
        100 + side, s.positions == 2 ? "instr " : "", model_events(m));
    for (const block *at = m->blocks[side]; at < m->blocks[side] + m->counts[side]; at++) {
        spell_block(&s, at);
        for (int event = 0; event < m->events; event++) {
            totals[event] += at->cost[event];
        }
    }
    text_add(out, "totals:");
    for (int event = 0; event < m->events; event++) {
        text_add(out, " %lld", totals[event]);
    }
    text_add(out, "\n");
    return out;
}

#endif
