#include "read/formats.h"

#include "config.h"
#include "read/captures.h"
#include "read/valgrind/valgrind.h"

/* A row for each format, tried in this order. Valgrind's takes any line, as its files are found
 * among other text, and so it stays last. */
bool cgd_find_reader(const cgd_feed *feed, const cgd_piece *line, cgd_reader *reader)
{
    return CGD_WITH_VALGRIND && cgd_valgrind_probe(feed, line, reader);
}

bool cgd_opens_document(cgd_span line)
{
    return (CGD_WITH_VALGRIND && cgd_valgrind_opens(line)) ||
           (CGD_WITH_CAPTURES && cgd_starts(line, CGD_BEGIN_MARK));
}
