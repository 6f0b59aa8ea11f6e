/* A list of files, as it is gathered at the front of the block. */
#ifndef CGD_CLI_TREE_H
#define CGD_CLI_TREE_H

#include "base/span.h"
#include "cli/peek.h"

/* A folder's new snapshot is first written beside the old one, under names that end like this. Once
 * the mark is in the folder, they are the snapshot, and an empty one says that its file is gone. */
#define CGD_NEW_SUFFIX ".part-1-new~"
#define CGD_WHOLE_MARK "snapshot.part-1-whole~"

typedef struct cgd_entry {
    struct cgd_entry *next; /* in the order in which they were found */
    char *name;             /* of its benchmark */
    cgd_head head;
    uint64_t size;
    size_t root_length; /* of the path's part that is an operand */
    cgd_side side;      /* CGD_BOTH for a file that is left out */
    cgd_port_kind kind;
    bool is_marked; /* it is, or lies in, a folder with CGD_WHOLE_MARK */
    char path[];
} cgd_entry;

/* All zero but for `cli`, at first. */
typedef struct {
    cgd_cli *cli;
    cgd_entry *first;
    cgd_entry *last;
    size_t count;
    size_t size;
    bool has_failed; /* and has said why */
} cgd_file_list;

/* Appends an entry with room for a name. NULL, as a failure, once the tree has half the block. */
cgd_entry *cgd_add_entry(cgd_file_list *tree, cgd_span path, size_t name_length, cgd_side side);

/* Appends a folder and all that is below it, but for the folder `avoided`, which may be NULL. */
void cgd_add_folder(cgd_file_list *tree, const char *path, cgd_side side, const char *avoided);

#endif
