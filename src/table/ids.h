/* Callgrind's compression ids: "(7) name" defines one, and "(7)" uses it.
 *
 * An id is a record of the table, which the ladder may forget. A roomy block also has an array for
 * the low ids of functions, which is several times quicker. */
#ifndef CGD_TABLE_IDS_H
#define CGD_TABLE_IDS_H

#include "names/name.h"

typedef struct {
    cgd_symbol *low; /* by id; untouched from `count` on */
    size_t capacity;
    size_t count;
    size_t peak;
} cgd_ids;

/* Takes the array from the arena, if the block is roomy. */
void cgd_ids_init(cgd *d);

/* `is_own_block` says that the id now gets its own costs. */
void cgd_ids_define(cgd *d, cgd_name_kind kind, uint64_t id, cgd_symbol symbol, bool is_own_block);

/* An unknown id gives CGD_NO_SYMBOL, or CGD_LOST_SYMBOL if it may have been forgotten. */
cgd_symbol cgd_ids_find(cgd *d, cgd_name_kind kind, uint64_t id, bool is_own_block);

/* A new profile begins, whose ids and hints are its own. */
void cgd_ids_clear(cgd *d);

#endif
