/* Which file of the candidate each file of the base is, for those who know files by their keys. */
#ifndef CGD_ANALYSE_PAIRING_FILES_H
#define CGD_ANALYSE_PAIRING_FILES_H

#include "analyse/pairing/renames.h"

typedef struct {
    const cgd_ledger *ledger;
    cgd_renames renames;
    const uint32_t *order; /* places of the pairs, by the key of `was` */
} cgd_file_map;

/* `files` are the handles of buckets that have a file's name, its costs and its CGD_SEEN flags. The
 * map overwrites that list and keeps it, and takes its pairs from the room. No bucket changes. */
void cgd_match_files(cgd_file_map *map, const cgd_ledger *ledger, uint32_t *files, size_t count,
                     cgd_arena *room);

/* The candidate's key for the key of a base's file; or that key itself. It is a cgd_same_file. */
uint64_t cgd_matching_file(void *map, uint64_t key);

#endif
