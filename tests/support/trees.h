/* Two runs of a made-up program, kept as whole stacks, so that the truth about any set of functions
 * can be counted; and writers that tell only what a profiler would. */
#ifndef TESTS_SUPPORT_TREES_H
#define TESTS_SUPPORT_TREES_H

#include "support/drive.h"

enum { MOST_SYMBOLS = 400, MOST_FRAMES = 3 * MOST_SYMBOLS, TREE_EVENTS = 2, NO_FRAME = -1 };

/* What a program has. */
enum {
    CYCLES = 1,
    MARKS = 2,       /* deeper levels are written as f'2 */
    NAMESAKES = 4,   /* and clones */
    UNSHARED = 8,    /* each function has one caller */
    RENAMES = 16,    /* and lambdas whose numbers all go up by one */
    LONG_NAMES = 32, /* mangled, with a hash that differs by side */
    BIG_COUNTS = 64,
    UNCOUNTED = 128, /* only records can say so */
    ALL_TRAITS = 256
};

/* A place in the tree of calls. Its caller comes before it. */
typedef struct {
    int caller;
    int symbol;
    uint64_t count;
    int64_t own[TREE_EVENTS];
    int64_t whole[TREE_EVENTS];
    int is_deeper;
} frame;

typedef struct {
    unsigned traits;
    int symbols;
    int name_of[MOST_SYMBOLS]; /* the number in its name */
    int counts[2];
    frame frames[2][MOST_FRAMES];
} program;

static inline void grow_tree(program *p, uint64_t *seed)
{
    frame *const frames = p->frames[CGD_BASE];

    p->counts[CGD_BASE] = p->traits & UNSHARED
                              ? p->symbols
                              : 2 + (int)random_below(seed, 3U * (uint32_t)p->symbols - 1);
    for (int at = 0; at < p->counts[CGD_BASE]; at++) {
        frame *const made = &frames[at];

        made->caller = at - 1 - (int)random_below(seed, (uint32_t)at >> random_below(seed, 4));
        while (at > 0 && !(p->traits & CYCLES) && frames[made->caller].symbol == p->symbols - 1) {
            made->caller = frames[made->caller].caller;
        }
        const int least = at == 0 || p->traits & CYCLES ? 1 : frames[made->caller].symbol + 1;
        const uint32_t choice = (uint32_t)(p->symbols - least - 1) >> random_below(seed, 3);

        made->symbol =
            at == 0 || p->traits & UNSHARED ? at : least + (int)random_below(seed, choice + 1);
        made->count = (uint64_t)(1 + random_below(seed, 40)) << (p->traits & BIG_COUNTS ? 29 : 0);
        made->own[0] = 1 + random_below(seed, 2U << random_below(seed, 24));
        made->own[1] = random_below(seed, 50);
    }
}

/* Some frames cost more or less, are called more often, are inlined, or get another function. */
static inline void edit_tree(program *p, uint64_t *seed)
{
    static int places[MOST_FRAMES];
    const uint32_t rarity = 8U << random_below(seed, 4);
    frame *const frames = p->frames[CGD_CAND];

    p->counts[CGD_CAND] = 0;
    for (int at = 0; at < p->counts[CGD_BASE]; at++) {
        const uint32_t fate = at == 0 ? 0 : random_below(seed, rarity);
        frame copy = p->frames[CGD_BASE][at];

        copy.caller = at == 0 ? NO_FRAME : places[copy.caller];
        if (fate == 1 && at > 1) {
            places[at] = copy.caller;
            frames[copy.caller].own[0] += copy.own[0];
            continue;
        }
        if (fate == 2) {
            copy.own[0] = 1 + random_below(seed, 3U * (uint32_t)copy.own[0]);
            copy.own[1] += random_below(seed, 3);
        } else if (fate == 3 || fate == 4) {
            copy.count += fate == 3 ? copy.count : 1;
            copy.own[0] += fate == 3 ? copy.own[0] : copy.own[0] / 16;
        } else if (fate == 5 && (p->traits & (CYCLES | UNSHARED)) == CYCLES) {
            copy.symbol = 1 + (int)random_below(seed, (uint32_t)p->symbols - 1);
        }
        places[at] = p->counts[CGD_CAND]++;
        frames[places[at]] = copy;
    }
}

static inline void sum_tree(frame *frames, int count)
{
    for (int at = 0; at < count; at++) {
        memcpy(frames[at].whole, frames[at].own, sizeof frames[at].own);
        frames[at].is_deeper = 0;
        for (int up = frames[at].caller; up != NO_FRAME; up = frames[up].caller) {
            frames[at].is_deeper |= frames[up].symbol == frames[at].symbol;
            frames[up].whole[0] += frames[at].own[0];
            frames[up].whole[1] += frames[at].own[1];
        }
    }
}

static inline void program_make(program *p, uint64_t *seed, unsigned traits, int most_symbols)
{
    p->traits = traits;
    p->symbols = 3 + (int)random_below(seed, (uint32_t)most_symbols - 2);
    for (int symbol = 0; symbol < p->symbols; symbol++) {
        p->name_of[symbol] = traits & NAMESAKES && symbol > 1 && random_below(seed, 4) == 0
                                 ? p->name_of[1 + random_below(seed, (uint32_t)symbol - 1)]
                                 : symbol;
    }
    grow_tree(p, seed);
    edit_tree(p, seed);
    sum_tree(p->frames[CGD_BASE], p->counts[CGD_BASE]);
    sum_tree(p->frames[CGD_CAND], p->counts[CGD_CAND]);
}

/* A namesake has a file of its own, and a clone has its original's. */
static inline int file_of(const program *p, int symbol)
{
    return symbol % 2 == 0 ? p->name_of[symbol] : symbol;
}

/* "f12_", and whatever its traits add. */
static inline const char *spell(const program *p, int side, int symbol, int is_deeper, text *name)
{
    const int number = p->name_of[symbol];

    text_set(name, "");
    if (p->traits & LONG_NAMES && number % 7 == 3) {
        const int length = 20 + number * 131 % 600;

        text_add(name, "_ZN5f%03d_%dx%0*d17h%016xE", number, length + 1, length, 0,
                 0x1234abcdU * (unsigned)(2 * symbol + side + 1));
    } else if (p->traits & RENAMES && number % 5 == 4) {
        text_add(name, "f0_::{lambda()#%d}::operator()() const", number / 5 + 1 + side);
    } else if (p->traits & RENAMES && number % 5 == 1) {
        text_add(name, number % 2 ? "f%d_::{lambda()#%d}::operator()() const" : "f%d_v%d", number,
                 1 + side);
    } else {
        text_add(name, number != symbol && symbol % 2 == 0 ? "f%d_.part.%d" : "f%d_", number,
                 symbol);
    }
    text_add(name, is_deeper ? "'2" : "");
    return name->bytes;
}

/* The number of the function that has this name on that side; or -1 if none can. */
static inline int number_in(cgd_span name, int side)
{
    const char *const mark = memchr(name.text, '#', name.length);
    const int number = (int)strtol(name.text + 1, NULL, 10);

    if (mark != NULL) {
        const int index = (int)strtol(mark + 1, NULL, 10) - 1 - side;

        return number == 0 && index >= 0 ? 5 * index + 4 : number > 0 && index == 0 ? number : -1;
    }
    if (name.length > 2 && name.text[name.length - 2] == 'v') {
        return name.text[name.length - 1] == '1' + side ? number : -1;
    }
    return number;
}

static inline int level_of(const program *p, const frame *of)
{
    return p->traits & MARKS && of->is_deeper;
}

/* Gives the frames that are one level of one function. */
static inline int find_block(const program *p, int side, int block, int *found)
{
    int count = 0;

    for (int at = 0; at < p->counts[side]; at++) {
        if (2 * p->frames[side][at].symbol + level_of(p, &p->frames[side][at]) == block) {
            found[count++] = at;
        }
    }
    return count;
}

/* As callgrind does it: one block for each level of each function. */
static inline const text *program_write(const program *p, int side, text *out)
{
    static int found[MOST_FRAMES];
    static text name;
    const frame *const frames = p->frames[side];

    text_set(out, "events: Ir Dr\n");
    for (int block = 0; block < 2 * p->symbols; block++) {
        for (int at = 0, count = find_block(p, side, block, found); at < count; at++) {
            if (at == 0) {
                text_add(out, "fl=s%d.c\nfn=%s\n", file_of(p, block / 2),
                         spell(p, side, block / 2, block % 2, &name));
            }
            text_add(out, "1 %lld %lld\n", (long long)frames[found[at]].own[0],
                     (long long)frames[found[at]].own[1]);
            for (const frame *to = frames + found[at]; to < frames + p->counts[side]; to++) {
                if (to->caller == found[at]) {
                    text_add(out, "cfi=s%d.c\ncfn=%s\ncalls=%llu 1\n1 %lld %lld\n",
                             file_of(p, to->symbol),
                             spell(p, side, to->symbol, level_of(p, to), &name),
                             (unsigned long long)to->count, (long long)to->whole[0],
                             (long long)to->whole[1]);
                }
            }
        }
    }
    return out;
}

/* The same through the record API. The result lasts until the next call. */
static inline cgd *program_record(const program *p, const cgd_options *options, size_t memory)
{
    static const char *const events[] = {"Ir", "Dr"};
    static text names[2];
    static void *block;

    free(block);
    block = malloc(memory);
    cgd *const d = cgd_init(block, memory, options);

    for (int side = CGD_BASE; side <= CGD_CAND; side++) {
        const frame *const frames = p->frames[side];

        (void)cgd_begin_records(d, (cgd_side)side, events, TREE_EVENTS);
        for (const frame *at = frames; at < frames + p->counts[side]; at++) {
            const char *const name = spell(p, side, at->symbol, level_of(p, at), &names[0]);

            (void)cgd_add_cost(d, name, at->own);
            if (at->caller != NO_FRAME) {
                const frame *const up = &frames[at->caller];

                (void)cgd_add_call(d, spell(p, side, up->symbol, level_of(p, up), &names[1]), name,
                                   p->traits & UNCOUNTED && at->symbol % 2 ? CGD_COUNT_UNKNOWN
                                                                           : at->count,
                                   at->whole);
            }
        }
        (void)cgd_end(d);
    }
    (void)cgd_finish(d);
    return d;
}

/* Patterns for the names whose numbers leave 1 or 2, and 2 or 3, when divided by 5. */
#define FOCUS_PATTERN "^f[0-9]*[1267]_"
#define IGNORE_PATTERN "^f[0-9]*[2378]_"

static inline int is_focused(int number)
{
    return number % 5 == 1 || number % 5 == 2;
}

static inline int is_ignored(int number)
{
    return number % 5 == 2 || number % 5 == 3;
}

/* From the least block up, in steps that grow. */
static inline size_t next_memory(size_t memory, uint64_t *seed)
{
    return memory + memory / 8 + random_below(seed, (uint32_t)memory);
}

/* How many programs to try: `usual`, or the environment's ROUNDS. */
static inline uint64_t rounds(uint64_t usual)
{
    const char *const wanted = getenv("ROUNDS");

    return wanted != NULL ? strtoull(wanted, NULL, 10) : usual;
}

#endif
