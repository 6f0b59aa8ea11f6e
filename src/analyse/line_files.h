/* Which of the candidate's files a file of the base is, when two checkouts have different paths. */
#ifndef CGD_ANALYSE_LINE_FILES_H
#define CGD_ANALYSE_LINE_FILES_H

#include "analyse/directory.h"
#include "store/lines/sheet.h"

typedef struct {
    const cgd_sheet *sheet;
    const cgd_directory *directory;
} cgd_line_files;

/* The name of a file or a function; NULL text if it was dropped or never given. */
cgd_span cgd_name_of_key(const cgd_directory *directory, uint64_t key);

/* A cgd_same_file. Among the files that only the candidate has, it is the one that shares the most
 * of the path's end, with the whole last part; and then the most of its start. */
uint64_t cgd_same_line_file(void *files, uint64_t key);

#endif
