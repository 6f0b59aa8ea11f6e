#ifndef CGD_READ_STAMPS_H
#define CGD_READ_STAMPS_H

#include "base/span.h"

/* Drops the words that a terminal, a log or a mail puts first: "[12:00:01.5]", "2025-01-31", ">".
 */
cgd_span cgd_skip_stamps(cgd_span line);

#endif
