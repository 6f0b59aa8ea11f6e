#include "read/lead_in.h"

#include "base/arith.h"
#include "base/mem.h"
#include "read/formats.h"
#include "read/valgrind/header.h"

void cgd_lead_in_clear(cgd_lead_in *lead_in)
{
    lead_in->length = 0;
    lead_in->misfit = 0;
    lead_in->has_stacks = false;
}

/* "pid: 12" has the form of a stack and a count, and a report without line breaks has any form. */
static bool is_valgrinds(cgd_span text)
{
    return (cgd_starts_header(text) && (text.text[0] == '#' || cgd_contains(text, ": "))) ||
           cgd_contains(text, "--------") || cgd_contains(text, "Events shown:");
}

/* Of a long line, no count is in sight. And a log whose lines end in numbers is like stacks under
 * time stamps. So there, a first stack must have a ';' or a mark to show for itself. */
static bool is_stack(const cgd_lead_in *lead_in, const cgd_feed *feed, const cgd_piece *line,
                     bool is_marked)
{
    const bool is_doubtful =
        feed->lines.margin.has_times || (!line->last && cgd_contains(line->text, " "));

    return (!line->last || cgd_ends_in_count(line->text)) && cgd_past_last(line->text, '\0') == 0 &&
           (!is_doubtful || is_marked || lead_in->has_stacks || cgd_contains(line->text, ";"));
}

/* Room for this many bytes in all, or NULL. */
static char *find_room(cgd_lead_in *lead_in, const cgd_feed *feed, uint64_t size)
{
    if (size > feed->fault->capacity) {
        return NULL;
    }
    if (lead_in->room == NULL && size <= sizeof lead_in->first_room) {
        return lead_in->first_room;
    }
    if (lead_in->room == NULL) {
        lead_in->room = cgd_records_take(feed->records, feed->fault->capacity);
        if (lead_in->room != NULL) {
            memcpy(lead_in->room, lead_in->first_room, lead_in->length);
        }
    }
    return lead_in->room;
}

/* Blank lines are put back, so that each line keeps its number. */
static bool hold_line(cgd_lead_in *lead_in, const cgd_feed *feed, cgd_span line)
{
    const uint64_t number = feed->lines.number;
    const uint64_t blanks = lead_in->length > 0 ? number - lead_in->latest - 1 : 0;
    char *const room = find_room(lead_in, feed, lead_in->length + blanks + line.length + 1);

    if (room == NULL) {
        return false;
    }
    lead_in->first = lead_in->length > 0 ? lead_in->first : number;
    lead_in->latest = number;
    memset(room + lead_in->length, '\n', (size_t)blanks + line.length + 1);
    memcpy(room + lead_in->length + (size_t)blanks, line.text, line.length);
    lead_in->length += (size_t)blanks + line.length + 1;
    return true;
}

cgd_holding cgd_lead_in_add(cgd_lead_in *lead_in, cgd_feed *feed, const cgd_piece *line,
                            bool is_marked)
{
    const cgd_span text = cgd_trim(line->text);
    const bool is_other = is_valgrinds(text);
    const bool is_neutral = !is_other && cgd_is_comment(text);
    const bool fits = !is_neutral && !is_other && is_stack(lead_in, feed, line, is_marked);

    if (!fits && !is_neutral && lead_in->misfit == 0) {
        lead_in->misfit = feed->lines.number;
    }
    if (lead_in->misfit != 0 || !lead_in->has_stacks) {
        lead_in->length = 0;
    }
    lead_in->has_stacks |= fits && (lead_in->misfit == 0 || feed->needs->has_document ||
                                    (cgd_contains(text, ";") && !cgd_contains(text, "; ")));
    if (is_other || text.length == 0) {
        return CGD_LINE_OTHER;
    }
    if (lead_in->misfit != 0 || !lead_in->has_stacks) { /* a heading's fields are at its start */
        (void)hold_line(
            lead_in, feed,
            cgd_before(line->text, cgd_smaller(line->text.length, sizeof lead_in->first_room - 1)));
        return CGD_LINE_OTHER;
    }
    return line->last && hold_line(lead_in, feed, line->text) ? CGD_LINE_HELD : CGD_LINE_OVERFLOWS;
}
