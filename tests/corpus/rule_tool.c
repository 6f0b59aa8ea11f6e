/* Answers lines of "expression<TAB>text" for perl_rules.sh, one line each: "=" and the rewritten
 * text, or "!" and the refusal. An expression that starts with m is a pattern to search for, and
 * gives =1 or =0. In a text, a carriage return stands for a newline, both ways. */
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#include "base/arena.h"
#include "names/regex/regex.h"

static void swap_bytes(char *text, size_t length, char from, char to)
{
    for (size_t i = 0; i < length; i++) {
        if (text[i] == from) {
            text[i] = to;
        }
    }
}

static void print_rewritten(cgd_regex *rule, const char *text, size_t length)
{
    static char out[1 << 16];
    const size_t size = cgd_rule_apply(rule, text, length, out, sizeof out);

    if (size > sizeof out) {
        puts("!result too long");
        return;
    }
    swap_bytes(out, size, '\n', '\r');
    printf("=%.*s\n", (int)size, out);
}

static void answer(const char *expression, const char *text, size_t length)
{
    static uint8_t block[1 << 20];
    cgd_arena arena = cgd_arena_over(block, sizeof block);
    cgd_regex_fault fault;

    if (expression[0] == 'm') {
        cgd_regex *const regex = cgd_regex_compile(&arena, expression + 1, false, &fault);

        if (regex != NULL) {
            printf("=%d\n", cgd_regex_search(regex, text, length));
            return;
        }
    } else {
        cgd_regex *const rule = cgd_regex_compile(&arena, expression, true, &fault);

        if (rule != NULL) {
            print_rewritten(rule, text, length);
            return;
        }
    }
    printf("!%zu: %s\n", fault.position, fault.reason);
}

int main(void)
{
    static char line[1 << 14];

    while (fgets(line, sizeof line, stdin) != NULL) {
        char *const tab = strchr(line, '\t');

        if (tab == NULL) {
            (void)fputs("rule_tool: a line has no tab\n", stderr);
            return 2;
        }

        const size_t length = strcspn(tab + 1, "\n");

        *tab = '\0';
        swap_bytes(tab + 1, length, '\r', '\n');
        answer(line, tab + 1, length);
    }
    return 0;
}
