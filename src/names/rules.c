#include "names/rules.h"

#include "base/number.h"
#include "base/span.h"
#include "failure.h"
#include "state.h"

static void refuse(cgd *d, const char *expression, const cgd_regex_fault *fault)
{
    cgd_digits digits;
    const cgd_span subjects[] = {cgd_span_of(expression),
                                 cgd_format_number(&digits, fault->position, false),
                                 cgd_span_of(fault->reason)};

    cgd_fail_with(d, fault->too_big ? CGD_TOO_BIG : CGD_BAD_OPTION, "'%' at position %: $",
                  subjects);
}

static cgd_regex *compile_pattern(cgd *d, const char *pattern)
{
    cgd_regex_fault fault;
    cgd_regex *const regex = pattern == NULL ? NULL : cgd_regex_compile(&d->arena, pattern, &fault);

    if (pattern != NULL && regex == NULL) {
        refuse(d, pattern, &fault);
    }
    return regex;
}

/* Gives a list that ends in NULL, or NULL for no rules. */
static cgd_rule **compile_rules(cgd *d, const cgd_list *expressions)
{
    cgd_rule **const rules =
        expressions->count == 0 ? NULL : cgd_take(d, (expressions->count + 1) * sizeof(cgd_rule *));

    if (rules == NULL) {
        return NULL;
    }
    for (size_t at = 0; at < expressions->count; at++) {
        cgd_regex_fault fault;

        rules[at] = cgd_rule_compile(&d->arena, expressions->items[at], &fault);
        if (rules[at] == NULL) {
            refuse(d, expressions->items[at], &fault);
        }
    }
    rules[expressions->count] = NULL;
    return rules;
}

void cgd_rules_compile(cgd *d)
{
    cgd_namer *const namer = &d->namer;

    d->rows.match = compile_pattern(d, d->options->match);
    namer->callers = compile_pattern(d, d->options->callers);
    namer->rules[0] = compile_rules(d, &d->options->mod_funcname);
    namer->rules[1] = compile_rules(d, &d->options->mod_filename);
    if (namer->rules[0] != NULL || namer->rules[1] != NULL) {
        namer->rewritten[0] = cgd_take(d, d->lines.capacity);
        namer->rewritten[1] = cgd_take(d, d->lines.capacity);
    }
}

cgd_span cgd_rules_apply(cgd *d, cgd_span name, bool last)
{
    cgd_rule *const *const rules = d->namer.rules[d->namer.kind != CGD_FUNCTION];

    for (size_t at = 0; rules[at] != NULL; at++) {
        char *const out = d->namer.rewritten[at % 2];
        const size_t length =
            last ? cgd_rule_apply(rules[at], name.text, name.length, out, d->lines.capacity)
                 : SIZE_MAX;

        if (length > d->lines.capacity) {
            cgd_fail(d, CGD_TOO_BIG,
                     "a name is too long for a --mod rule; raise --memory, or drop the rule");
            break;
        }
        name.text = out;
        name.length = length;
    }
    return name;
}
