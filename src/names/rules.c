#include "names/rules.h"

#include "base/keys.h"
#include "base/number.h"
#include "base/span.h"

/* A name may be this much longer than the name buffer while it is being rewritten. */
#define REWRITING_ROOM 256U

struct cgd_rules {
    cgd_fault *fault;
    cgd_regex **wanted;
    cgd_regex **for_functions;
    cgd_regex **for_paths;
    char *rewritten[2]; /* each rule reads one, and writes the other */
    size_t capacity;
};

static void refuse_expression(const char *expression, const cgd_regex_fault *why, cgd_fault *fault)
{
    cgd_digits digits;
    const cgd_span subjects[] = {cgd_span_of(expression),
                                 cgd_format_number(&digits, why->position, false),
                                 cgd_span_of(why->reason)};

    cgd_fail_with(fault, why->too_big ? CGD_TOO_BIG : CGD_BAD_OPTION, "'%' at position %: $",
                  subjects);
}

static cgd_regex **compile_list(const cgd_list *expressions, bool are_rules, cgd_arena *arena,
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

cgd_regex **cgd_compile_patterns(const cgd_list *expressions, cgd_arena *arena, cgd_fault *fault)
{
    return compile_list(expressions, false, arena, fault);
}

cgd_rules *cgd_rules_compile(const cgd_options *options, size_t name_capacity, cgd_arena *arena,
                             cgd_fault *fault)
{
    const bool rewrites = options->mod_funcname.count + options->mod_filename.count > 0;
    const cgd_list *const wanted = cgd_wants_lines(options) ? &options->match : &options->callers;
    cgd_rules *const rules =
        rewrites || wanted->count > 0 ? cgd_take(arena, sizeof *rules, fault) : NULL;

    if (rules == NULL) {
        return NULL;
    }
    rules->fault = fault;
    rules->wanted = cgd_compile_patterns(wanted, arena, fault);
    rules->for_functions = compile_list(&options->mod_funcname, true, arena, fault);
    rules->for_paths = compile_list(&options->mod_filename, true, arena, fault);
    rules->capacity = rewrites ? name_capacity + REWRITING_ROOM : 0;
    rules->rewritten[0] = cgd_take(arena, rules->capacity, fault);
    rules->rewritten[1] = cgd_take(arena, rules->capacity, fault);
    return rules;
}

cgd_span cgd_rules_apply(cgd_rules *rules, cgd_name_kind kind, cgd_span name, bool last)
{
    cgd_regex *const *const list = kind == CGD_FUNCTION ? rules->for_functions : rules->for_paths;

    for (size_t at = 0; list != NULL && list[at] != NULL; at++) {
        char *const out = rules->rewritten[at % 2];
        const size_t length =
            last ? cgd_rule_apply(list[at], name.text, name.length, out, rules->capacity)
                 : SIZE_MAX;

        if (length > rules->capacity) {
            cgd_fail(rules->fault, CGD_TOO_BIG,
                     "a name is too long for a --mod rule; raise --memory, or drop the rule");
            break;
        }
        name.text = out;
        name.length = length;
    }
    return name;
}

bool cgd_rules_want(cgd_rules *rules, cgd_span function)
{
    return rules->wanted != NULL && cgd_any_matches(rules->wanted, function);
}
