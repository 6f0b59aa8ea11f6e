/* Finds a suite's benchmarks and their files: in folders, or in a list of pairs. */
#ifndef CGD_CLI_LISTING_H
#define CGD_CLI_LISTING_H

#include "cli/tree.h"

/* The files of one side of a benchmark, which are those of one run, in order of path. */
typedef struct {
    cgd_entry **files;
    size_t count; /* 0 if the side is absent */
} cgd_run_files;

typedef struct {
    const char *name;
    cgd_run_files sides[2];
} cgd_benchmark;

/* It lives at the front of the block. */
typedef struct {
    cgd_file_list tree;
    cgd_benchmark *benchmarks; /* in order of name */
    size_t count;
    size_t paired;  /* those with both sides */
    size_t skipped; /* files that hold no profile */
    const char *first_skipped;
    uint64_t bytes;  /* of the files to be read */
    bool has_a_pipe; /* or any other file that can be read only once */
} cgd_listing;

/* False, having said why, if the files cannot all be listed. */
bool cgd_list_suite(cgd_cli *cli, cgd_listing *listing);

/* Writes "; the suffixes found are .base@main, .old", if any file could be a baseline. */
void cgd_put_suffixes_found(const cgd_sink *sink, const cgd_listing *listing);

#endif
