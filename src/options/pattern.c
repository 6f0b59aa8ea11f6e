#include "options/pattern.h"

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

cgd_regex *cgd_compile_pattern(const char *pattern, cgd_arena *arena, cgd_fault *fault)
{
    cgd_regex_fault why;
    cgd_regex *const regex = pattern == NULL ? NULL : cgd_regex_compile(arena, pattern, &why);

    if (pattern != NULL && regex == NULL) {
        refuse_expression(pattern, &why, fault);
    }
    return regex;
}

cgd_rule **cgd_compile_rules(const cgd_list *expressions, cgd_arena *arena, cgd_fault *fault)
{
    const size_t count = expressions->count;
    cgd_rule **const rules =
        count == 0 ? NULL : cgd_take(arena, (count + 1) * sizeof(cgd_rule *), fault);

    if (rules == NULL) {
        return NULL;
    }
    for (size_t at = 0; at < count; at++) {
        cgd_regex_fault why;

        rules[at] = cgd_rule_compile(arena, expressions->items[at], &why);
        if (rules[at] == NULL) {
            refuse_expression(expressions->items[at], &why, fault);
        }
    }
    rules[count] = NULL;
    return rules;
}
