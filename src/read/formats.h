/* The table of formats. */
#ifndef CGD_READ_FORMATS_H
#define CGD_READ_FORMATS_H

#include "read/reader.h"

/* Finds the reader that claims a line, which is given by its first window. False if none does. */
bool cgd_find_reader(const cgd_feed *feed, const cgd_piece *line, cgd_reader *reader);

/* Whether some format's text may start with this line. */
bool cgd_opens_document(cgd_span line);

#endif
