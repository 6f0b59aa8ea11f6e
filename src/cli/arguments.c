#include "cli/arguments.h"

#include "base/span.h"
#include "cli/console.h"
#include "cli/flag_table.h"

#define AS_NAME(name, kind, field, is_built_in) name "|"
#define AS_FLAG(name, kind, field, is_built_in)                                                    \
    CGD_FLAG(CGD_FLAG_##kind, is_built_in, offsetof(cgd_cli, field)),

bool cgd_pick(cgd_span text, const char *words, size_t *index)
{
    for (*index = 0; *words != '\0'; (*index)++) {
        const cgd_span word = cgd_word_at(words, 0);

        if (cgd_equal(word, text)) {
            return true;
        }
        words += word.length + 1;
    }
    return false;
}

bool cgd_next_flag(cgd_arguments *walk)
{
    static const cgd_flag flags[] = {CGD_FLAGS(AS_FLAG)};
    size_t row = 0;

    if (walk->next < walk->end && !walk->only_operands && cgd_is(cgd_span_of(*walk->next), "--")) {
        walk->only_operands = true;
        walk->next++;
    }
    if (walk->next == walk->end) {
        return false;
    }
    walk->argument = walk->value = *walk->next++;
    walk->flag = CGD_FLAG(CGD_FLAG_OPERAND, true, 0U);
    const cgd_span text = cgd_span_of(walk->argument);
    const size_t equals = cgd_find(text, "=");

    if (walk->only_operands || text.length < 2 || text.text[0] != '-') {
        return true;
    }
    if (!cgd_pick(cgd_before(text, equals), CGD_FLAGS(AS_NAME), &row)) {
        return cgd_complain_of_usage(walk->cli, "unknown option '%'; see --help", walk->argument);
    }
    walk->flag = flags[row];
    if (cgd_kind_of_flag(walk->flag) == CGD_FLAG_REQUEST ||
        cgd_kind_of_flag(walk->flag) == CGD_FLAG_SWITCH) {
        return equals == text.length ||
               cgd_complain_of_usage(walk->cli, "'%' takes no value; see --help", walk->argument);
    }
    if (equals == text.length && walk->next == walk->end) {
        return cgd_complain_of_usage(walk->cli, "'%' needs a value; see --help", walk->argument);
    }
    walk->value = equals < text.length ? text.text + equals + 1 : *walk->next++;
    return true;
}
