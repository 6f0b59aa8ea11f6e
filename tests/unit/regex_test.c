/* Rules and patterns against literal answers. tests/corpus/perl_rules.sh compares with Perl. */
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "base/arena.h"
#include "check.h"
#include "names/regex/regex.h"
#include "names/regex/source.h"

static uint64_t block[1 << 17];
static cgd_regex_fault fault;

/* The arena starts dirty, as a caller's may. */
static cgd_arena fresh_arena(void)
{
    memset(block, 0xA5, sizeof block);
    return cgd_arena_over(block, sizeof block);
}

static cgd_regex *rule_of(const char *expression)
{
    cgd_arena arena = fresh_arena();

    return cgd_regex_compile(&arena, expression, true, &fault);
}

static cgd_regex *regex_of(const char *pattern)
{
    cgd_arena arena = fresh_arena();

    return cgd_regex_compile(&arena, pattern, false, &fault);
}

static bool gives(cgd_regex *rule, const char *text, const char *wanted)
{
    char out[256];

    return rule != NULL &&
           cgd_rule_apply(rule, text, strlen(text), out, sizeof out) == strlen(wanted) &&
           memcmp(out, wanted, strlen(wanted)) == 0;
}

static bool rewrites(const char *expression, const char *text, const char *wanted)
{
    return gives(rule_of(expression), text, wanted);
}

static bool finds(const char *pattern, const char *text)
{
    cgd_regex *const regex = regex_of(pattern);

    return CHECK(regex != NULL) && cgd_regex_search(regex, text, strlen(text));
}

static bool fault_is(size_t position, const char *reason, bool too_big)
{
    return fault.position == position && fault.too_big == too_big &&
           strncmp(fault.reason, reason, strlen(reason)) == 0 && strstr(fault.reason, "; ") != NULL;
}

static bool refuses(const char *expression, size_t position, const char *reason)
{
    return rule_of(expression) == NULL && fault_is(position, reason, false);
}

static bool exceeds(const char *pattern, size_t position, const char *reason)
{
    return regex_of(pattern) == NULL && fault_is(position, reason, true);
}

/* `count` times `first`, then as many times `second`. Lasts until the next call. */
static const char *repeated(const char *first, const char *second, size_t count)
{
    static char text[1 << 18];
    char *end = text;

    for (size_t i = 0; i < 2U * count; i++) {
        for (const char *part = i < count ? first : second; *part != '\0'; part++) {
            *end++ = *part;
        }
    }
    *end = '\0';
    return text;
}

static void everyday_rules(void)
{
    CHECK(rewrites("s/version[0-9]+/versionN/", "/src/version12/a.c", "/src/versionN/a.c"));
    CHECK(rewrites("s/^(.*)::h[0-9a-f]{16}$/$1/", "a::b::h0123456789abcdef", "a::b"));
    CHECK(rewrites("s/\\.(?:isra|part)\\.\\d+//g", "f.isra.0.part.12", "f"));
    CHECK(rewrites("s/{lambda.*?#\\d+}/L/", "f::{lambda(int)#2}::g", "f::L::g"));
    CHECK(rewrites("s/@.*//", "memcpy@@GLIBC_2.14", "memcpy"));
    CHECK(rewrites("s/x/y/", "main", "main"));
    CHECK(rewrites("s/x/y/", "", ""));
}

static void delimiters(void)
{
    CHECK(rewrites("s#/a#/b#", "/a/a", "/b/a"));
    CHECK(rewrites("s/\\/a/\\/b/g", "/a/a", "/b/b"));
    CHECK(rewrites("s/\\\\/\\\\\\//", "a\\b", "a\\/b"));
    CHECK(rewrites("s{a{2}}{{b}}", "aaa", "{b}a"));
    CHECK(rewrites("s(\\((a)\\)) [\\[$1\\]]", "f(a)", "f[a]"));
    CHECK(rewrites("s<a>/b/", "a", "b"));
    CHECK(rewrites("s|a\\|b|x|g", "a|b", "x|x"));
    CHECK(rewrites("s'@a[$b]'$1\\n\\\\\\''", "@a$", "$1\\n\\'"));
}

static void classes(void)
{
    CHECK(rewrites("s/[b-d]/./g", "abcde", "a...e"));
    CHECK(rewrites("s/[^b-d]/./gi", "aBcDe", ".BcD."));
    CHECK(rewrites("s/[]a-]/./g", "]a-b", "...b"));
    CHECK(rewrites("s/[\\d-a]/./g", "1-aA", "...A"));
    CHECK(rewrites("s/[a-\\d-z]/./g", "a-1zb", "....b"));
    CHECK(rewrites("s/[[$)\\t\\x41-\\x43]/./g", "[$)\tBD", ".....D"));
    CHECK(rewrites("s/[[:upper:][:punct:]]/_/g", "aB!1", "a__1"));
    CHECK(rewrites("s/[[:^upper:]]/_/gi", "aB1", "aB_"));
    CHECK(rewrites("s/\\d\\s\\w\\D\\S\\W/x/", "1\v_ab\xE9", "x"));
    CHECK(rewrites("s/./x/g", "a\n\xC3\xA9", "x\nxx"));
    CHECK(rewrites("s/a\\x5b\\xe9/x/gi", "A[\xE9 a{\xE9 a[\xC9", "x a{\xE9 a[\xC9"));
}

static void anchors(void)
{
    CHECK(rewrites("s/^a/x/g", "aa", "xa"));
    CHECK(rewrites("s/\\Aa|b\\z/x/g", "aabb", "xabx"));
    CHECK(rewrites("s/$/x/g", "a\nb\n", "a\nbx\nx"));
    CHECK(rewrites("s/a\\Z/x/", "aa\n", "ax\n"));
    CHECK(rewrites("s/a\\z/x/", "a\n", "a\n"));
    CHECK(rewrites("s/(a$)|b$|c/x/g", "aba", "abx"));
    CHECK(rewrites("s/\\b/|/g", "ab c_1", "|ab| |c_1|"));
    CHECK(rewrites("s/\\B/|/g", "ab  c", "a|b | c"));
}

static void priority(void)
{
    CHECK(rewrites("s/a|ab/x/", "ab", "xb"));
    CHECK(rewrites("s/b|abc/x/", "abc", "x"));
    CHECK(rewrites("s/<.+>/x/", "<a><b>", "x"));
    CHECK(rewrites("s/<.+?>/x/", "<a><b>", "x<b>"));
    CHECK(rewrites("s/(a?\?)(a*?)(a?)(a*)/$1,$2,$3,$4/", "aaa", ",,a,aa"));
    CHECK(rewrites("s/a{2,3}/x/g", "aaaaaaa", "xxa"));
    CHECK(rewrites("s/a{2,3}?/x/g", "aaaaaaa", "xxxa"));
    CHECK(rewrites("s/a{2,}/x/g", "a aaaa", "a x"));
    CHECK(rewrites("s/(a){0}b/<$1>/", "ab", "a<>"));
    CHECK(rewrites("s/a{}b{1/x/", "a{}b{1", "x"));
}

static void empty_matches(void)
{
    CHECK(rewrites("s/x*/-/g", "abc", "-a-b-c-"));
    CHECK(rewrites("s/a*/-/g", "baac", "-b--c-"));
    CHECK(rewrites("s/a*?/-/g", "aa", "-----"));
    CHECK(rewrites("s/^/x/", "", "x"));
}

static void groups_in_loops(void)
{
    CHECK(rewrites("s/(a*)*/<$1>/", "aab", "<>b"));
    CHECK(rewrites("s/(|a)+/<$&>/", "aa", "<>aa"));
    CHECK(rewrites("s/(?:a||b)*/<$&>/", "ab", "<a>b"));
    CHECK(rewrites("s/((a*)+b?)*c/<$1,$2>/", "abac", "<,>"));
    CHECK(rewrites("s/(a?){1,3}/<$1>/", "aa", "<>"));
    CHECK(rewrites("s/(\\w)+/$1/", "abc", "c"));
    CHECK(rewrites("s/(?:(a)|(b))+/$1$2/", "ab", "ab"));
    CHECK(rewrites("s/(?:(a|c)?b)+/<$1>/", "abb", "<a>"));
    CHECK(rewrites("s/(?:(a+)?b)+/<$1>/", "abb", "<a>"));
    CHECK(rewrites("s/(?:(cc|a)?b)+/<$1>/", "abb", "<a>"));
    CHECK(rewrites("s/(?:(a)x|ab)+/<$1>/", "abab", "<>"));
}

static void replacements(void)
{
    CHECK(rewrites("s/(a)(b)/\\2$1${2}0$&/", "ab", "bab0ab"));
    CHECK(rewrites("s/(a)|b/<$1>/g", "ab", "<a><>"));
    CHECK(rewrites("s/()()()()()()()()()(a)/$10$10/", "a", "aa"));
    CHECK(rewrites("s/(a)/${1}[$1\\[$1->x$1-/", "a", "a[a[a->xa-"));
    CHECK(rewrites("s/a/\\$\\@ @ \\t\\n\\r\\f\\a\\e\\xfF/", "a", "$@ @ \t\n\r\f\a\033\xFF"));
}

static void searches(void)
{
    CHECK(finds("", ""));
    CHECK(finds("^std::|alloc", "my_alloc"));
    CHECK(!finds("^std::", "my::std::f"));
    CHECK(!finds("main", "Main"));
    CHECK(finds("f@plt/[$a]", "f@plt/$"));
    CHECK(regex_of("_$LT") == NULL && fault_is(2, "Perl variable", false));
    CHECK(regex_of("a\\") == NULL && fault_is(2, "unsupported escape", false));
}

static void texts_are_counted_not_terminated(void)
{
    cgd_regex *const regex = regex_of("a\\x00b$");

    CHECK(cgd_regex_search(regex, "a\0bc", 3));
    CHECK(!cgd_regex_search(regex, "a\0bc", 4));
    CHECK(!cgd_regex_search(regex, NULL, 0));
}

/* Backtracking would never finish these. They also outlast the matcher's 16-bit round number. */
static void nested_loops_finish(void)
{
    const char *const text = repeated("a", "a", 40000);

    CHECK(!finds("(a*)*b", text));
    CHECK(!finds("(a|aa)+b", text));
    CHECK(finds("^((a*)*)*$", text));
}

static void bad_framing(void)
{
    CHECK(refuses("", 1, "not a substitution"));
    CHECK(refuses("y/a/b/", 1, "not a substitution"));
    CHECK(refuses("s", 2, "not a substitution"));
    CHECK(refuses("sxaxbx", 2, "not a substitution"));
    CHECK(refuses("s\\a\\b\\", 2, "not a substitution"));
    CHECK(refuses("s{a}", 5, "not a substitution"));
    CHECK(refuses("s{a} #b#", 5, "not a substitution"));
    CHECK(refuses("s/a\\", 2, "delimiter is not closed"));
    CHECK(refuses("s/a/b", 4, "delimiter is not closed"));
    CHECK(refuses("s{a{}{b}", 2, "delimiter is not closed"));
    CHECK(refuses("s//b/", 2, "empty pattern"));
    CHECK(refuses("s/a/b/ge", 8, "unsupported flag"));
    CHECK(refuses("s/a/b/;s/c/d/", 7, "unsupported flag"));
}

static void bad_patterns(void)
{
    CHECK(refuses("s/a(b(c)//", 4, "( is not closed"));
    CHECK(refuses("s/a)//", 4, ") closes nothing"));
    CHECK(refuses("s/a[]b-//", 4, "[ is not closed"));
    CHECK(refuses("s/[z-a]//", 6, "range runs backwards"));
    CHECK(refuses("s/[[:alphabet:]]//", 4, "unknown POSIX class"));
    CHECK(refuses("s/[[:alp:]]//", 4, "unknown POSIX class"));
    CHECK(refuses("s/[[:alpha:x]//", 4, "unknown POSIX class"));
    CHECK(refuses("s/[[=a=]]//", 4, "unknown POSIX class"));
    CHECK(refuses("s/*a//", 3, "nothing to repeat"));
    CHECK(refuses("s/a*{2}//", 5, "nothing to repeat"));
    CHECK(refuses("s/^+//", 4, "nothing to repeat"));
    CHECK(refuses("s/a{3,2}//", 4, "bad count"));
    CHECK(refuses("s/a{,2}//", 4, "bad count"));
    CHECK(refuses("s/a{1, 2}//", 4, "bad count"));
    CHECK(refuses("s/\\x4g//", 3, "bad \\x"));
    CHECK(refuses("s/\\x4//", 3, "bad \\x"));
}

static void unsupported_patterns(void)
{
    CHECK(refuses("s/(a)\\1//", 6, "back-reference"));
    CHECK(refuses("s/a(?=b)//", 4, "look-around"));
    CHECK(refuses("s/(?i)a//", 3, "look-around"));
    CHECK(refuses("s/a++//", 5, "possessive"));
    CHECK(refuses("s/a\\Kb//", 4, "unsupported escape;"));
    CHECK(refuses("s/[\\b]//", 4, "unsupported escape;"));
    CHECK(refuses("s/\\b{wb}//", 3, "unsupported escape with {"));
    CHECK(refuses("s/a$b//", 4, "Perl variable"));
    CHECK(refuses("s/[a$]//", 5, "Perl variable"));
    CHECK(refuses("s/f@plt//", 4, "Perl variable"));
    CHECK(refuses("s/[@:]//", 4, "Perl variable"));
}

static void bad_replacements(void)
{
    CHECK(refuses("s/a/$b/", 5, "Perl variable"));
    CHECK(refuses("s/a/b$/", 6, "Perl variable"));
    CHECK(refuses("s/(a)/$01/", 7, "Perl variable"));
    CHECK(refuses("s/(a)/${1/", 7, "Perl variable"));
    CHECK(refuses("s/a/b@c/", 6, "Perl variable"));
    CHECK(refuses("s/a/@-/", 5, "Perl variable"));
    CHECK(refuses("s/(a)/$1[0]/", 7, "Perl subscript"));
    CHECK(refuses("s/(a)/\\1->{b}/", 7, "Perl subscript"));
    CHECK(refuses("s/(a)/\\10/", 7, "back-reference or octal"));
    CHECK(refuses("s/(a)/\\U$1/", 7, "unsupported escape"));
    CHECK(refuses("s/(a)/$1$2$1/", 9, "no such group"));
    CHECK(refuses("s/(a)/$257/", 7, "no such group"));
    CHECK(refuses("s/(a)/$65537/", 7, "no such group"));
}

static void limits(void)
{
    CHECK(finds("^a{1000}$", repeated("a", "", CGD_REGEX_MAX_REPEAT)));
    CHECK(exceeds("a{1001,}", 2, "count too large"));
    CHECK(exceeds("a{1,65535}", 2, "count too large"));
    CHECK(exceeds("a{4294967297}", 2, "count too large"));
    CHECK(finds(repeated("()", "", CGD_REGEX_MAX_GROUPS), ""));
    CHECK(exceeds(repeated("()", "", CGD_REGEX_MAX_GROUPS + 1U), 511, "too many groups"));
    CHECK(finds(repeated("(a*", ")*", CGD_REGEX_MAX_NESTING), "aaa"));
    CHECK(exceeds(repeated("(", ")", CGD_REGEX_MAX_NESTING + 1U), 31, "groups nest too deeply"));
    CHECK(!finds(repeated("a", "", CGD_REGEX_MAX_PROGRAM - 1U), "a"));
    CHECK(exceeds(repeated("a", "", CGD_REGEX_MAX_PROGRAM), 10000, "pattern too large"));
    CHECK(exceeds("(a{1000}){1000}", 10, "pattern too large"));
}

/* Gives the least arena that will do. Each is a heap block, so that a sanitizer sees its end. */
static size_t least_arena(const char *expression, const char *text, const char *wanted)
{
    cgd_regex *rule = NULL;
    size_t size = 0;

    for (bool done = false; !done && size < 8192U;) {
        size += CGD_ALIGNMENT;

        void *const memory = malloc(size);
        cgd_arena arena = cgd_arena_over(memory, size);

        rule = cgd_regex_compile(&arena, expression, true, &fault);
        done = rule != NULL;
        if (done) {
            CHECK(gives(rule, text, wanted));
        } else {
            CHECK(fault_is(fault.position, "out of memory", true));
            CHECK(cgd_arena_left(&arena) == size);
        }
        free(memory);
    }
    return size;
}

static void small_arenas(void)
{
    CHECK(least_arena("s/T\\.\\d+/T.N/", "T.12", "T.N") <= 512U);
    CHECK(least_arena("s/^(.*)::h[0-9a-f]{16}$/$1/", "f::h0123456789abcdef", "f") <= 1536U);
    CHECK(least_arena("s/((([a]*)*|b?){1,2})+c/<$3>/", "abac", "<>") <= 4096U);
}

static void rules_share_an_arena(void)
{
    cgd_arena arena = fresh_arena();
    cgd_regex *const first = cgd_regex_compile(&arena, "s/[ab]\\d/x/g", true, &fault);
    cgd_regex *const second = cgd_regex_compile(&arena, "[cd]\\s", false, &fault);
    const size_t left = cgd_arena_left(&arena);

    CHECK(cgd_regex_compile(&arena, "[ef](", false, &fault) == NULL &&
          cgd_arena_left(&arena) == left);
    memset(arena.next, 0, left);
    CHECK(gives(first, "a1c b2", "xc x"));
    CHECK(cgd_regex_search(second, "a1c b2", 6));
    CHECK(gives(first, "c1", "c1"));
}

static void small_outputs(void)
{
    cgd_regex *const rule = rule_of("s/b+/<$&>/g");
    char out[10];

    CHECK(cgd_rule_apply(rule, "abbcb", 5, NULL, 0) == 9U);
    for (size_t capacity = 0; capacity < sizeof out; capacity++) {
        memset(out, '#', sizeof out);
        CHECK(cgd_rule_apply(rule, "abbcb", 5, out, capacity) == 9U);
        CHECK(out[capacity] == '#');
    }
    CHECK(memcmp(out, "a<bb>c<b>", 9) == 0);
}

/* Searching afresh after each match would take 2 * 10^10 steps. */
static void lookahead_is_not_repeated(void)
{
    static char text[200000];
    static char out[sizeof text];

    memset(text, 'a', sizeof text);
    CHECK(cgd_rule_apply(rule_of("s/a.*z|a/b/g"), text, sizeof text, out, sizeof out) ==
          sizeof out);
    CHECK(out[0] == 'b' && memcmp(out, out + 1, sizeof out - 1) == 0);
    CHECK(cgd_rule_apply(rule_of("s/(aa)*z|//g"), text, sizeof text, out, sizeof out) ==
          sizeof out);
    CHECK(rewrites("s/a.*z|a/b/g", "aa\naaz a", "bb\nb b"));
    CHECK(rewrites("s/(aa)+z|a/<$1>/g", "aaaaaz", "<><aa>"));
}

int main(void)
{
    RUN(everyday_rules);
    RUN(delimiters);
    RUN(classes);
    RUN(anchors);
    RUN(priority);
    RUN(empty_matches);
    RUN(groups_in_loops);
    RUN(replacements);
    RUN(searches);
    RUN(texts_are_counted_not_terminated);
    RUN(nested_loops_finish);
    RUN(lookahead_is_not_repeated);
    RUN(bad_framing);
    RUN(bad_patterns);
    RUN(unsupported_patterns);
    RUN(bad_replacements);
    RUN(limits);
    RUN(small_arenas);
    RUN(rules_share_an_arena);
    RUN(small_outputs);
    return check_done("regex");
}
