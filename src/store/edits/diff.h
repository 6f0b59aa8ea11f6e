/* A diff as a table: its files, and the runs of lines that changed in each. The text is not kept.
 *
 *     cgd_diff_open, then for each file cgd_diff_begin_file, cgd_diff_change...; cgd_diff_close
 *
 * A file that comes again, as in a series of patches, is a further change to the same file: the
 * table always leads from the first base to the last candidate. */
#ifndef CGD_STORE_EDITS_DIFF_H
#define CGD_STORE_EDITS_DIFF_H

#include "base/arena.h"
#include "cgdelta.h"

/* Compilers put cost on lines beside the ones that caused it, so a hunk reaches this far. */
#define CGD_HUNK_REACH 3U

/* What a hunk's text may do. The closed table has no hunk with none of these. */
enum {
    CGD_HUNK_ALTERS = 1,       /* more than comments and blanks */
    CGD_HUNK_RESHAPES = 2,     /* more than the names of variables */
    CGD_HUNK_STEERS = 4,       /* it has a branch or a call, so it may change how often lines run */
    CGD_HUNK_DEFINES = 8,      /* some line is of a macro or a constant, which acts elsewhere */
    CGD_HUNK_CALLS_OTHERS = 16 /* the functions that it calls are not the same */
};

typedef struct {
    uint32_t from[2]; /* by side: its first line, from 1 */
    uint32_t end[2];  /* the line after its last; `from` if it has none */
    uint32_t file;
    /* Once closed: hunks within each other's reach are one edit, and this is the first of them. */
    uint32_t edit;
    uint32_t traits;
} cgd_hunk;

typedef struct {
    cgd_span paths[2]; /* by side; empty where there is no such file */
    uint32_t names[2]; /* hashes of their last parts */
    uint32_t version;  /* a hash of the candidate's id in git, or 0 */
    uint32_t next;     /* the file before it, or 0 */
} cgd_diff_file;

/* Hunks grow from the start of the room, in order of file and line. Files grow down from its end,
 * and are known by how far below the end they lie, which is never 0. */
struct cgd_diff {
    cgd_hunk *hunks;
    uint32_t hunk_count;
    uint8_t *end;
    uint32_t used; /* below the end, by files and their paths */
    uint32_t last_file;
    uint32_t current_file; /* 0 if it found no room */
    bool is_repeated;      /* the current file came before */
    bool has_whole_files;  /* for want of room, each file has one hunk, and some may be missing */
};

static inline cgd_diff_file *cgd_diff_file_at(const cgd_diff *diff, uint32_t file)
{
    return (cgd_diff_file *)(void *)(diff->end - file);
}

void cgd_diff_open(cgd_diff *diff, cgd_arena room);

/* `paths` and `versions` are by side. False if the file came before, and was left at another
 * version than this patch starts from. */
bool cgd_diff_begin_file(cgd_diff *diff, const cgd_span *paths, const uint32_t *versions);

/* A file's changes come from the top down. `file` and `edit` are not read. */
void cgd_diff_change(cgd_diff *diff, cgd_hunk change);

void cgd_diff_close(cgd_diff *diff);

/* The file that a profile's path may be, or 0. One of the two paths must end with all of the other.
 * `root` gets the start of the profile's that is left over. */
uint32_t cgd_diff_find_file(const cgd_diff *diff, size_t side, cgd_span path, cgd_span *root);

/* The file's first hunk that ends after the line; or what follows the file's last hunk. */
uint32_t cgd_diff_hunk_from(const cgd_diff *diff, uint32_t file, size_t side, uint32_t line);

/* The hunk that has the line, else one that reaches it, else NULL. */
const cgd_hunk *cgd_diff_hunk_near(const cgd_diff *diff, uint32_t file, size_t side, uint32_t line);

#endif
