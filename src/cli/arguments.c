#include "cli/arguments.h"

#include "base/span.h"
#include "cli/console.h"

/* Switches, then flags with one value, then those that may repeat. Where one name starts another,
 * the longer comes first. */
#define FLAGS                                                                                      \
    "--help|--version|--allow-missing|--all|--no-normalize|--no-renames|--inclusive|--exact|"      \
    "--format|--by|--show|--sort|--top|--threshold|--match|--callers|--memory|--color|--noise|"    \
    "--history|--base-suffix|--pairs|--snapshot|"                                                  \
    "--write|--mod-funcname|--mod-filename|--define|--limit-drop|--limit-function|--limit|"        \
    "--include|--exclude|"

static cgd_flag refuse(const cgd_arguments *walk, const char *message, const char *subject)
{
    (void)cgd_complain_of_usage(walk->cli, message, subject);
    return CGD_FLAG_FAULT;
}

cgd_flag cgd_next_flag(cgd_arguments *walk)
{
    if (walk->next < walk->end && !walk->only_operands && cgd_is(cgd_span_of(*walk->next), "--")) {
        walk->only_operands = true;
        walk->next++;
    }
    if (walk->next == walk->end) {
        return CGD_FLAG_END;
    }
    walk->argument = walk->value = *walk->next++;
    cgd_span rest = cgd_span_of(walk->argument);

    if (walk->only_operands || rest.length < 2 || rest.text[0] != '-') {
        return CGD_FLAG_OPERAND;
    }
    const uint32_t letter = cgd_eat_one_of(&rest, "-h|-v|");
    const cgd_flag found = (cgd_flag)(letter != 0 ? letter : cgd_eat_one_of(&rest, FLAGS));
    const bool has_value = cgd_eat(&rest, "=");

    walk->value = rest.text;
    if (found == CGD_FLAG_OPERAND || (!has_value && rest.length > 0)) {
        return refuse(walk, "unknown option '%'; see --help", walk->argument);
    }
    if (found < CGD_FLAG_FORMAT) {
        return has_value ? refuse(walk, "'%' takes no value; see --help", walk->argument) : found;
    }
    if (!has_value && walk->next == walk->end) {
        return refuse(walk, "'%' needs a value; see --help", walk->argument);
    }
    walk->value = has_value ? walk->value : *walk->next++;
    return found;
}
