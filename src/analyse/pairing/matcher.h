/* What the stages of pairing share. */
#ifndef CGD_ANALYSE_PAIRING_MATCHER_H
#define CGD_ANALYSE_PAIRING_MATCHER_H

#include "analyse/pairing/family.h"
#include "analyse/pairing/renames.h"
#include "base/sort.h"

/* Bits, so that a rule can name several. */
typedef enum {
    CGD_LONE = 1,    /* its name is on one side only */
    CGD_MEMBER = 2,  /* one side of a numbered name that is on both */
    CGD_STEM = 4,    /* one side of `step`, where there is also a `step.1` */
    CGD_ROUTINE = 8, /* `memcpy`, on both sides, where there is also a `__memcpy_sse2` */
    CGD_HALVES = CGD_MEMBER | CGD_STEM
} cgd_candidate_kind;

#define CGD_NO_PARTNER UINT32_MAX

/* A function, or a file, on one side. The two halves of a name stand together, the base's first. */
typedef struct {
    uint64_t cost; /* in the lead event */
    uint64_t print;
    uint32_t names[CGD_NAME_HASHES];
    uint32_t handle;
    uint32_t partner; /* if it is paired; or in its best link so far, */
    uint16_t score;   /* and that link's worth; 0 for none */
    uint8_t side;
    uint8_t kind;
    uint8_t mark; /* a cgd_name_mark */
    bool is_paired;
    bool is_tied;  /* another link is as good */
    bool has_twin; /* two more candidates cost the same */
} cgd_candidate;

typedef struct {
    const cgd_ledger *ledger;
    const cgd_graph *graph; /* or NULL */
    bool is_of_files;
    bool has_prints; /* the rows are functions, and whole ones */
    cgd_candidate *candidates;
    uint32_t count;
    uint32_t *places; /* a word for each candidate, to sort */
} cgd_matcher;

static inline cgd_record *cgd_candidate_bucket(const cgd_matcher *m, uint32_t place)
{
    return cgd_bucket_at(m->ledger, m->candidates[place].handle);
}

/* Of a candidate whose kind is among CGD_HALVES. */
static inline uint32_t cgd_other_half(const cgd_matcher *m, uint32_t place)
{
    return m->candidates[place].side == CGD_BASE ? place + 1 : place - 1;
}

/* Within a quarter. */
static inline bool cgd_are_close(uint64_t one, uint64_t other)
{
    return one < other ? other - one <= one / 4 : one - other <= other / 4;
}

/* Keeps only the rows that may be paired. False if the room was too small to find them all. */
bool cgd_choose_candidates(const cgd_matcher *m, cgd_heap *rows, cgd_arena room);

/* For those rows. A name that is on both sides may be two candidates. They are listed in order of
 * handle. */
size_t cgd_count_candidates(const cgd_matcher *m, const cgd_heap *rows);
void cgd_list_candidates(cgd_matcher *m, const cgd_heap *rows);

/* Pairs the candidates that are alone in sharing a print. */
void cgd_pair_by_prints(const cgd_matcher *m);

/* Pairs the lone candidates whose names are one edit apart. Gives the room that this takes, and
 * pairs nothing if that is more than there is. */
size_t cgd_pair_by_links(const cgd_matcher *all, cgd_arena room);

#endif
