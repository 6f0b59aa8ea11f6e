#include "read/skim.h"

#include "base/span.h"
#include "state.h"

cgd_span cgd_skim(cgd *d, cgd_span text)
{
    while (cgd_ok(d) && cgd_in_profile_body(d)) {
        const size_t length = cgd_find(text, "\n");

        if (length == text.length || length > d->lines.capacity || text.text[0] == '\x1B') {
            break;
        }
        cgd_lines_take(d, cgd_before(text, length));
        text = cgd_after(text, length + 1);
    }
    return text;
}
