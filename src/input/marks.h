/* The lines that cut an input into sections, whatever its format.
 *
 *     boot loader 2       dropped, as is all that stands before a begin mark
 *     # cgdelta begin
 *     fir 51712           a section, which is now known to be whole
 *     # cgdelta end
 *     reset in 5          dropped
 *     Candidate output:   a frame: it starts a section too, and says whose
 */
#ifndef CGD_INPUT_MARKS_H
#define CGD_INPUT_MARKS_H

#include "base/span.h"

#define CGD_BEGIN_MARK "# cgdelta begin"

typedef enum { CGD_NO_MARK, CGD_BASE_FRAME, CGD_CAND_FRAME, CGD_BEGIN, CGD_END } cgd_mark;

/* Where a line stands. */
typedef enum {
    CGD_UNMARKED,
    CGD_AFTER_FRAME,
    CGD_BETWEEN_MARKS,
    CGD_OUTSIDE_MARKS /* of an input that has had both: the text is dropped */
} cgd_marking;

/* In a report that has lost its line breaks, a frame runs on, and is left to the report's reader.
 */
static inline cgd_mark cgd_mark_of(const cgd_piece *line)
{
    cgd_span text = line->text;

    cgd_eat_blanks(&text);
    const char first = cgd_at(text, 0);

    if (!line->last || (first != '#' && first != 'B' && first != 'C')) {
        return CGD_NO_MARK;
    }
    const uint32_t mark =
        cgd_eat_one_of(&text, "Base output:|Candidate output:|" CGD_BEGIN_MARK "|# cgdelta end|");

    return mark == 0 || cgd_contains(text, "--------") ? CGD_NO_MARK : (cgd_mark)mark;
}

/* Whether the line is surely no mark, comment or fence, and has no margin or colour code first. */
static inline bool cgd_starts_plainly(cgd_span line)
{
    const char first = cgd_at(line, 0);

    return first == 'B' || first == 'C'
               ? cgd_at(line, 4) != ' ' && cgd_at(line, 9) != ' '
               : cgd_is_alnum(first) || first == '_' || first == '[' || first == '<';
}

static inline cgd_marking cgd_marking_after(cgd_marking marking, cgd_mark mark)
{
    if (mark == CGD_BEGIN) {
        return CGD_BETWEEN_MARKS;
    }
    if (marking >= CGD_BETWEEN_MARKS) {
        return CGD_OUTSIDE_MARKS;
    }
    return mark == CGD_END ? CGD_UNMARKED : CGD_AFTER_FRAME;
}

#endif
