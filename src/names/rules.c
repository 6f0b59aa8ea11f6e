#include "names/rules.h"

#include "base/keys.h"
#include "names/pattern.h"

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
    rules->for_functions = cgd_compile_list(&options->mod_funcname, true, arena, fault);
    rules->for_paths = cgd_compile_list(&options->mod_filename, true, arena, fault);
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
