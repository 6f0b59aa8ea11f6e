/* The first lines of a section, which wait here until its format is chosen.
 *
 * "main;lex 120" is a stack and a count, but so is "boot loader 2". Such lines are held for as long
 * as there are no others. If they fill the room, or reach the section's end, they are folded
 * stacks. Once another line has come, only the latest is held, as it may head a sample. */
#ifndef CGD_READ_LEAD_IN_H
#define CGD_READ_LEAD_IN_H

#include "read/reader.h"

/* All zero at first. */
typedef struct {
    char *room; /* as large as the name buffer; NULL until stacks outgrow `first_room` */
    size_t length;
    uint64_t first;  /* the number of the first line held */
    uint64_t latest; /* and of the last */
    uint64_t misfit; /* the first line that is no stack, nor blank, nor a comment; or 0 */
    bool has_stacks; /* so the section is folded stacks, or would be without the misfit */
    char first_room[CGD_WITH_CAPTURES ? 104 : 1];
} cgd_lead_in;

typedef enum {
    CGD_LINE_OTHER,
    CGD_LINE_HELD,     /* it may be a stack */
    CGD_LINE_OVERFLOWS /* it follows stacks alone, or is one, and there is no room to hold it */
} cgd_holding;

/* A section begins. */
void cgd_lead_in_clear(cgd_lead_in *lead_in);

/* Takes a line's first window. `is_marked` says that it stands between marks. */
cgd_holding cgd_lead_in_add(cgd_lead_in *lead_in, cgd_feed *feed, const cgd_piece *line,
                            bool is_marked);

static inline cgd_span cgd_lead_in_text(const cgd_lead_in *lead_in)
{
    const cgd_span text = {lead_in->room != NULL ? lead_in->room : lead_in->first_room,
                           lead_in->length};

    return text;
}

#endif
