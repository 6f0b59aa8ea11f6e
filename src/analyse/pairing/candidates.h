/* The rows that may be paired, and what the stages of pairing know of each. */
#ifndef CGD_ANALYSE_PAIRING_CANDIDATES_H
#define CGD_ANALYSE_PAIRING_CANDIDATES_H

#include "names/family.h"
#include "store/view.h"

/* Bits, so that a rule can name several. */
typedef enum {
    CGD_LONE = 1,          /* its name is on one side only */
    CGD_MEMBER = 2,        /* one side of a numbered name that is on both */
    CGD_STEM = 4,          /* one side of `step`, where there is also a `step.1` */
    CGD_PLAIN_ROUTINE = 8, /* the dearer side of `memcpy`, where there is also a `__memcpy_sse2` */
    CGD_LONE_VARIANT = 16, /* for rules only: a lone one whose mark is CGD_VARIANT */
    CGD_HALVES = CGD_MEMBER | CGD_STEM
} cgd_candidate_kind;

/* What may be known of a function. Each is a hash, or 0 if it is not known or says too little. */
typedef enum {
    CGD_OWN_NAME,   /* unless unrelated types have it in common, as they do `new` */
    CGD_SHORT_NAME, /* that and one scope */
    CGD_INSTANCE,   /* as in cgd_family. It can make a pair by itself, so it has 64 bits. */
    CGD_INSTANCE_HIGH,
    CGD_NUMBERS,
    CGD_WHO_CALLS, /* its callers; known to be none if there are no calls */
    CGD_CALLS_IN,  /* its callers, each with its count */
    CGD_CALLS_OUT, /* likewise its callees, if it has several */
    CGD_TRAITS_COUNT
} cgd_trait;

/* A function, or a file, on one side. The two halves of a name stand together, the base's first. */
typedef struct {
    uint64_t cost; /* in the lead event */
    uint64_t print;
    uint32_t traits[CGD_TRAITS_COUNT];
    uint32_t item;
    uint32_t partner;     /* a place among the candidates; or CGD_NONE */
    uint16_t own_name[2]; /* where that starts and ends in its name */
    uint16_t score;       /* of the link to a partner that is not yet sure */
    uint8_t side;
    uint8_t kind;
    uint8_t mark; /* a cgd_name_mark */
    bool is_paired;
    bool is_tied;  /* another link is as good */
    bool has_twin; /* two more lone candidates cost the same */
} cgd_candidate;

typedef struct {
    const cgd_view *view;
    bool is_of_files;
    bool pairs_halves; /* the rows are functions, and their figures exact */
    bool has_calls;
    bool has_news; /* a pair of two names has been made since the prints were last tried */
    cgd_candidate *all;
    uint32_t count;
    uint32_t *order;  /* a word for each candidate, to sort */
    uint32_t *places; /* by item: its first candidate, or CGD_NONE */
} cgd_candidates;

/* This many points make a pair. */
#define CGD_PROOF 4U

/* Two lone candidates whose names are one edit apart. */
typedef struct {
    uint64_t edit;    /* a hash of it */
    uint32_t ends[2]; /* places among the candidates, by side */
    uint8_t points;   /* what its names and its costs are worth as evidence */
    bool is_address;
} cgd_name_link;

/* Within a quarter. */
static inline bool cgd_are_close(uint64_t one, uint64_t other)
{
    return one < other ? other - one <= one / 4 : one - other <= other / 4;
}

/* Whether some row is on one side alone, or has a numbered name and a new cost. */
bool cgd_has_candidates(const cgd_candidates *list);

/* Lists the rows that changed by `least` or more, in the room. Gives the bytes that this takes. If
 * that is more than there are, the list is of no use and the room is as it was. */
size_t cgd_list_candidates(cgd_candidates *list, uint64_t least, cgd_arena *room);

/* Pairs the candidates that are alone in sharing a print. */
void cgd_pair_by_prints(cgd_candidates *list);

/* Fills in a link that has only its ends. False if they are not one edit apart. */
bool cgd_weigh_link(const cgd_candidates *list, cgd_name_link *link);

/* For the items of two files, by side: what comes before the end that their paths share. False
 * unless that end has the file's own name, and any function is the same. */
bool cgd_find_roots(const cgd_view *view, const uint32_t items[2], cgd_span roots[2]);

/* Pairs the lone candidates whose names are one edit apart. Gives the room that this takes, and
 * pairs nothing if that is more than there is. */
size_t cgd_pair_by_links(cgd_candidates *list, cgd_arena room);

#endif
