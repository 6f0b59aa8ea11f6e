/* The short forms of the names that a report shows, chosen so that no two read alike. */
#ifndef CGD_ANALYSE_BREVITY_H
#define CGD_ANALYSE_BREVITY_H

#include "analyse/figures.h"

typedef struct {
    const cgd_ledger *ledger;
    cgd_arena room;
    uint32_t *handles; /* of buckets, in order once they are chosen; NULL for whole names */
    size_t count;
    const uint64_t *forms;
} cgd_brevity;

/* Begin, add each name any number of times, and choose. With too little room, names stay whole. */
void cgd_brevity_begin(cgd_brevity *brevity, const cgd_ledger *ledger, cgd_arena room);
void cgd_brevity_add(cgd_brevity *brevity, uint32_t handle);
void cgd_brevity_choose(cgd_brevity *brevity);

/* As a cgd_row has it. A name that was not added gets its shortest form. */
uint64_t cgd_brevity_of(const cgd_brevity *brevity, uint32_t handle);

#endif
