/* Judges a change by its text: one that leaves the code as it was can cost nothing. */
#ifndef CGD_READ_DIFF_TEXT_H
#define CGD_READ_DIFF_TEXT_H

#include "base/span.h"
#include "store/edits/diff.h"

/* The removed lines and the added ones, by side. All zero before the first. */
typedef struct {
    uint64_t all[2];   /* hashes of the text */
    uint64_t code[2];  /* the same, without blanks and comments */
    uint64_t shape[2]; /* and with all variables alike */
    uint64_t calls[2]; /* of the words before brackets, in any order */
    bool in_comment[2];
    bool has_statement; /* else too little is seen to judge its code */
    bool steers;
    bool defines;
    bool is_partial; /* some line was too long to be seen whole */
} cgd_changed_text;

void cgd_add_changed_line(cgd_changed_text *text, size_t side, const cgd_piece *line);

/* `path` tells the language. */
uint32_t cgd_traits_of_text(const cgd_changed_text *text, cgd_span path);

#endif
