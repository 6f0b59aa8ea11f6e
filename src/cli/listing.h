/* Finds a suite's files: in two folders, in one tree, or in a list of pairs. */
#ifndef CGD_CLI_LISTING_H
#define CGD_CLI_LISTING_H

#include "cli/cli.h"

/* Its path, and then its scenario's name, follow it. */
typedef struct {
    uint32_t size;
    uint16_t name_offset;
    uint16_t root_length; /* of the path's part that is an operand */
    uint8_t side;         /* CGD_BOTH for a file of neither side */
    bool is_folder;
    bool is_empty;   /* even if packed */
    uint8_t holds;   /* a cgd_holding */
    bool is_skipped; /* not to be read, though it might pass for a profile */
    char path[];
} cgd_entry;

/* Lives at the front of the block. */
typedef struct {
    cgd_cli *cli;
    uint8_t *start;
    size_t size;
    uint32_t *order; /* of the chosen files: by scenario, then side, then path */
    size_t count;
    size_t scenario_count;
    bool is_sound;
} cgd_listing;

/* False, having said why, if the files cannot all be listed. */
bool cgd_list_suite(cgd_cli *cli, cgd_listing *listing);

const cgd_entry *cgd_listed(const cgd_listing *listing, size_t index);

static inline const char *cgd_entry_name(const cgd_entry *entry)
{
    return entry->path + entry->name_offset;
}

/* The index after the last file of the scenario that starts at `first`. */
size_t cgd_scenario_end(const cgd_listing *listing, size_t first);

/* Up to `most` distinct suffixes by which the files could be baselines. Gives their number. */
size_t cgd_find_suffixes(const cgd_listing *listing, cgd_span *suffixes, size_t most);

/* For a suite too large for the block. Returns false. */
bool cgd_complain_of_size(cgd_cli *cli);

#endif
