/* One comparison's findings in full: what each is made of, and the calls that lead to it. */
#ifndef CGD_REPORT_WHY_H
#define CGD_REPORT_WHY_H

#include "report/page.h"

/* In columns for text, and as a list for Markdown. Writes nothing, not even `title`, where the rows
 * say all that is known. */
void cgd_put_why(const cgd_sink *sink, const cgd_page *page, const char *title);

#endif
