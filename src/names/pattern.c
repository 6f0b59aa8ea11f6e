#include "names/pattern.h"

#include "base/number.h"
#include "base/span.h"

static void refuse_expression(const char *expression, const cgd_regex_fault *why, cgd_fault *fault)
{
    cgd_digits digits;
    const cgd_span subjects[] = {cgd_span_of(expression),
                                 cgd_format_number(&digits, why->position, false),
                                 cgd_span_of(why->reason)};

    cgd_fail_with(fault, why->too_big ? CGD_TOO_BIG : CGD_BAD_OPTION, "'%' at position %: $",
                  subjects);
}

cgd_regex **cgd_compile_list(const cgd_list *expressions, bool are_rules, cgd_arena *arena,
                             cgd_fault *fault)
{
    const size_t count = expressions->count;
    cgd_regex **const patterns =
        count == 0 ? NULL : cgd_take(arena, (count + 1) * sizeof(cgd_regex *), fault);

    if (patterns == NULL) {
        return NULL;
    }
    for (size_t at = 0; at < count; at++) {
        cgd_regex_fault why;

        patterns[at] = cgd_regex_compile(arena, expressions->items[at], are_rules, &why);
        if (patterns[at] == NULL) {
            refuse_expression(expressions->items[at], &why, fault);
        }
    }
    patterns[count] = NULL;
    return patterns;
}

bool cgd_any_matches(cgd_regex *const *patterns, cgd_span text)
{
    while (*patterns != NULL && !cgd_regex_search(*patterns, text.text, text.length)) {
        patterns++;
    }
    return *patterns != NULL;
}
