/* Runs the library as a user would, and checks the promises that hold for every result. */
#ifndef TESTS_SUPPORT_DRIVE_H
#define TESTS_SUPPORT_DRIVE_H

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "cgdelta.h"
#include "check.h"

#define PATTERN_IF(wanted, text)                                                                   \
    {                                                                                              \
        (const char *const[]){text}, (wanted) ? 1 : 0                                              \
    }

#define ROOMY ((size_t)16 << 20)

/* Growing text, always NUL-terminated. All zero is empty. */
typedef struct {
    char *bytes;
    size_t length;
    size_t capacity;
} text;

static inline void text_write(void *context, const char *bytes, size_t length)
{
    text *const to = context;

    if (to->bytes == NULL || to->length + length >= to->capacity) {
        to->capacity = 2 * (to->length + length) + 64;
        char *const grown = realloc(to->bytes, to->capacity);

        if (grown == NULL) {
            abort();
        }
        to->bytes = grown;
    }
    memcpy(to->bytes + to->length, bytes, length);
    to->length += length;
    to->bytes[to->length] = '\0';
}

static inline void text_add(text *to, const char *format, ...)
{
    static char line[100000];
    va_list arguments;

    va_start(arguments, format);
    /* NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): it loses track of va_start */
    const int length = vsnprintf(line, sizeof line, format, arguments);

    va_end(arguments);
    text_write(to, line, (size_t)length);
}

static inline text *text_set(text *to, const char *string)
{
    to->length = 0;
    text_write(to, string, strlen(string));
    return to;
}

static inline int text_equal(const text *left, const text *right)
{
    return left->length == right->length && memcmp(left->bytes, right->bytes, left->length) == 0;
}

static inline int span_is(cgd_span span, const char *string)
{
    return span.text != NULL && span.length == strlen(string) &&
           memcmp(span.text, string, span.length) == 0;
}

/* `cut` is 0 for one piece, 1 for single bytes, and otherwise seeds random pieces. Each piece is
 * an allocation of its own, so that a sanitizer sees any read past it. */
static inline void feed(cgd *d, cgd_side side, const text *input, uint64_t cut)
{
    uint64_t seed = cut;

    (void)cgd_begin(d, side);
    for (size_t at = 0; at < input->length;) {
        size_t size = cut == 0   ? input->length
                      : cut == 1 ? 1
                                 : 1 + random_below(&seed, 4U << random_below(&seed, 9));

        size = size < input->length - at ? size : input->length - at;
        char *const piece = malloc(size);

        (void)cgd_push(d, memcpy(piece, input->bytes + at, size), size);
        free(piece);
        at += size;
    }
    (void)cgd_end(d);
}

/* With no `cand`, `base` is a stream with both sides. The result lasts until the next call. */
static inline cgd *compare(const cgd_options *options, size_t memory, const text *base,
                           const text *cand, uint64_t cut)
{
    static void *block;

    free(block);
    block = malloc(memory);
    cgd *const d = cgd_init(block, memory, options);

    feed(d, cand != NULL ? CGD_BASE : CGD_BOTH, base, cut);
    if (cand != NULL) {
        feed(d, CGD_CAND, cand, cut);
    }
    (void)cgd_finish(d);
    return d;
}

static inline int succeeded(const cgd *d)
{
    return cgd_failure(d)->status == CGD_OK;
}

/* The report with every row, or the error with its line. */
static inline const text *render(cgd *d, cgd_format format, text *out)
{
    const cgd_style style = {.format = format};
    const cgd_sink sink = {text_write, text_set(out, "")};

    if (succeeded(d)) {
        (void)cgd_write(d, &style, &sink);
    } else {
        text_add(out, "error %d at %llu: %s", (int)cgd_failure(d)->status,
                 (unsigned long long)cgd_failure(d)->line, cgd_failure(d)->message);
    }
    return out;
}

static inline int has_note(cgd *d, const char *words)
{
    static text notes;
    const cgd_sink sink = {text_write, text_set(&notes, "")};

    for (size_t note = 0; note < cgd_result(d)->note_count; note++) {
        cgd_write_note(d, note, &sink);
    }
    return strstr(notes.bytes, words) != NULL;
}

/* The rows shown, the rows hidden and the unlisted cost make up the change in each total. */
static inline int books_balance(cgd *d, size_t shown)
{
    for (size_t event = 0; event < cgd_result(d)->event_count; event++) {
        cgd_figures figures;
        cgd_row row;
        int64_t hidden = 0;

        (void)cgd_hidden(d, shown, event, &hidden);
        uint64_t sum = (uint64_t)hidden;

        for (size_t at = 0; at < shown && cgd_row_at(d, at, &row); at++) {
            cgd_row_figures(d, &row, event, &figures);
            sum += (uint64_t)figures.delta;
        }
        cgd_unlisted(d, event, &figures);
        sum += (uint64_t)figures.delta;
        cgd_total(d, event, &figures);
        if (sum != (uint64_t)figures.delta) {
            return 0;
        }
    }
    return 1;
}

/* Finds a row by name, and gives its first event's figures. */
static inline int find_row(cgd *d, const char *name, cgd_row *row, cgd_figures *figures)
{
    for (size_t at = 0; cgd_row_at(d, at, row); at++) {
        if (span_is(row->name, name)) {
            cgd_row_figures(d, row, 0, figures);
            return 1;
        }
    }
    return 0;
}

/* "name status base cand" for each row, with any slack, old name and object, between semicolons. */
static inline const char *list_rows(cgd *d)
{
    static const char *const statuses[] = {"changed", "added",     "removed",
                                           "renamed", "uncertain", "unchanged"};
    static text list;
    cgd_row row;

    if (!succeeded(d)) {
        return render(d, CGD_FORMAT_TEXT, &list)->bytes;
    }
    text_set(&list, "");
    for (size_t at = 0; cgd_row_at(d, at, &row); at++) {
        cgd_figures figures;

        cgd_row_figures(d, &row, cgd_result(d)->lead_event, &figures);
        text_add(&list, "%s%.*s", at > 0 ? "; " : "", (int)row.name.length,
                 row.name.length > 0 ? row.name.text : "");
        if (row.object.text != NULL) {
            text_add(&list, " [%.*s]", (int)row.object.length, row.object.text);
        }
        text_add(&list, " %s", statuses[row.status]);
        for (int side = CGD_BASE; side <= CGD_CAND; side++) {
            text_add(&list, figures.slack[side] != 0 ? " %lld+%lld" : " %lld",
                     (long long)figures.cost[side], (long long)figures.slack[side]);
        }
        if (row.was.text != NULL) {
            text_add(&list, " was %.*s", (int)row.was.length, row.was.text);
        }
    }
    return list.bytes;
}

#define CHECK_TEXT(actual, expected) check_text((actual), (expected), __FILE__, __LINE__)

static inline int check_text(const char *actual, const char *expected, const char *file, int line)
{
    const int holds = check_that(strcmp(actual, expected) == 0, "the texts are equal", file, line);

    if (!holds && check_faults <= 10) {
        printf("  expected: %.600s\n  actual:   %.600s\n", expected, actual);
    }
    return holds;
}

#endif
