#include "names/name.h"

#include "base/arith.h"
#include "base/keys.h"
#include "base/mem.h"
#include "config.h"
#include "names/demangle.h"
#include "names/marks.h"
#include "names/noise.h"
#include "names/rust_v0.h"

#define READS_PIECES CGD_WITH_VALGRIND /* records give whole names */
#define DEMANGLES (CGD_WITH_TEXT || CGD_WITH_NAMES)

void cgd_namer_init(cgd_namer *namer, const cgd_options *options, char *buffer, size_t capacity,
                    cgd_arena *arena, cgd_fault *fault)
{
    namer->spelling.buffer = buffer;
    namer->spelling.capacity = capacity;
    namer->normalizes = !options->no_normalize && !options->snapshot;
    namer->row_kind = cgd_row_kind(options) == CGD_BY_FUNCTION ? CGD_FUNCTION
                      : cgd_row_kind(options) == CGD_BY_OBJECT ? CGD_OBJECT
                                                               : CGD_FILE;
    namer->fault = fault;
    if (CGD_WITH_CAUSES) {
        namer->rules = cgd_rules_compile(options, capacity, arena, fault);
    }
}

static void spell(cgd_spelling *spelling, cgd_span text)
{
    const size_t kept = cgd_smaller(text.length, spelling->capacity - spelling->length);

    cgd_hash_add(&spelling->hasher, text);
    memcpy(spelling->buffer + spelling->length, text.text, kept);
    spelling->length += kept;
}

/* Spells the text up to `limit`, less its noise, but for the last run, which it leaves in `run`.
 * Gives where it stopped, which is past `limit` if noise lay across it. */
static size_t remove_noise(cgd_namer *namer, cgd_noise_search *search, cgd_span *run)
{
    const cgd_span text = search->text;
    cgd_noise noise;
    size_t at = 0;

    while (search->kind == CGD_FUNCTION ? cgd_find_function_noise(search, at, &noise)
                                        : cgd_find_path_noise(search, at, &noise)) {
        const cgd_span kept = {text.text + at, noise.start - at};

        if (noise.is_recursion_mark) {
            namer->traits |= CGD_DEEPER;
        }
        if (CGD_WITH_NAMES && noise.is_escape) {
            namer->has_escapes = search->has_escapes = true;
        }
        if (CGD_FULL && noise.end == text.length && noise.stand_in[0] == '\0') {
            *run = kept;
            return text.length;
        }
        spell(&namer->spelling, kept);
        spell(&namer->spelling, cgd_span_of(noise.stand_in));
        at = noise.end;
    }
    const size_t stop = cgd_larger(at, search->limit);

    *run = cgd_after(cgd_before(text, stop), at);
    return stop;
}

/* An address or "???", perhaps with callers after it. */
static bool is_unnamed(cgd_span name)
{
    size_t end = 3;

    if (name.text[0] == '0' && cgd_at(name, 1) == 'x') {
        for (end = 2; cgd_is_hex(cgd_at(name, end));) {
            end++;
        }
    } else if (name.text[0] != '?' || !cgd_starts(name, "???")) {
        return false;
    }
    return end > 2 && (end == name.length || name.text[end] == '\'');
}

/* Most names are one unbroken run of their line, and the fast path does not copy those. */
static void conclude_name(cgd_namer *namer, cgd_name_kind kind, cgd_span last_run)
{
    cgd_spelling *const spelling = &namer->spelling;
    cgd_name *const name = &namer->name;
    uint64_t hash = 0;

    if (spelling->length + last_run.length == 0) {
        last_run = cgd_span_of("???");
    }
    if (!CGD_FULL || spelling->length > 0) {
        spell(spelling, last_run);
        hash = cgd_hash_end(&spelling->hasher);
        name->text.text = spelling->buffer;
        name->full_length = spelling->hasher.length;
        spelling->length = 0;
    } else {
        name->text = last_run;
        hash = cgd_hash_seeded(name->text, (uint32_t)kind);
        name->full_length = name->text.length;
    }
    name->text.length = cgd_smaller(name->full_length, spelling->capacity);
    name->symbol = cgd_key_of(hash) | namer->traits;
    if (kind == CGD_FUNCTION) {
        name->symbol |= is_unnamed(name->text) ? CGD_UNNAMED : 0U;
    } else if (CGD_WITH_CAUSES && kind == namer->row_kind && name->text.text[0] != '?') {
        namer->saw_place = true;
    }
    if (CGD_WITH_CAUSES && namer->rules != NULL && kind == CGD_FUNCTION &&
        cgd_rules_want(namer->rules, name->text)) {
        name->symbol |= CGD_WANTED;
    }
    namer->traits = 0;
    namer->is_begun = namer->has_escapes = false;
}

static void write_spelling(void *spelling, const char *text, size_t length)
{
    spell(spelling, (cgd_span){text, length});
}

static bool demangle_v0(cgd_namer *namer, cgd_span *name, const cgd_sink *sink)
{
    if (namer->v0_scratch == NULL) {
        namer->v0_scratch = namer->host.take(namer->host.context, sizeof(cgd_rust_v0));
    }
    if (namer->v0_scratch == NULL) {
        cgd_fail_memory(namer->fault);
        return false;
    }
    return cgd_rust_v0_demangle(namer->v0_scratch, name, sink);
}

/* Gives whether a symbol has been spelt, and taken off the front of the name. A name that comes in
 * pieces is too long for that. */
static bool demangle_name(cgd_namer *namer, cgd_span *name, bool last)
{
    const cgd_sink sink = {write_spelling, &namer->spelling};
    const char mangling = cgd_mangling_of(*name);
    const bool may_be_v0 =
        CGD_WITH_NAMES && mangling == 'R' &&
        cgd_starts_one_of(cgd_after(*name, cgd_find(*name, "R") + 1), "N|C|I|M|X|Y|") != 0;

    if (mangling != 'Z' && !may_be_v0) {
        return false;
    }
    if (!last) {
        namer->left_mangled = DEMANGLES;
        return false;
    }
    if (may_be_v0) {
        return demangle_v0(namer, name, &sink);
    }
    if (CGD_WITH_TEXT && cgd_demangle(name, &sink)) {
        return true;
    }
    if (CGD_WITH_VALGRIND) { /* C names start so too: "_ZSTD_free", and libm's "_ZGVbN2v_sin" */
        const cgd_span rest = cgd_after(*name, name->text[1] == '_' ? 3 : 2);

        namer->saw_mangled |= cgd_starts_one_of(rest, "N|L|Z|St|1|2|3|4|5|6|7|8|9|") != 0;
    }
    return false;
}

/* The stages that may change a name. Gives how much of the piece is left. */
static size_t rewrite_name(cgd_namer *namer, cgd_noise_search *search, bool last, cgd_span *run)
{
    cgd_span *const text = &search->text;

    if (CGD_WITH_CAUSES && namer->rules != NULL) {
        *text = cgd_rules_apply(namer->rules, search->kind, *text, last);
        search->unmarked = 0;
    }
    if (search->kind == CGD_OBJECT && namer->row_kind != CGD_OBJECT) {
        /* Builds sit in different folders, so only its file name tells an object apart. */
        if (!last) {
            run->length = 0;
            return CGD_NAME_LOOKAHEAD;
        }
        *text = cgd_after(*text, cgd_past_last(*text, '/'));
        search->unmarked = 0;
    }
    if ((CGD_WITH_VALGRIND || DEMANGLES) && namer->normalizes && search->starts_name &&
        search->kind == CGD_FUNCTION && demangle_name(namer, text, last)) {
        search->starts_name = false;
        search->unmarked = 0;
    }
    namer->is_begun = true;
    search->limit = last ? text->length : text->length - CGD_NAME_LOOKAHEAD;
    *run = cgd_before(*text, search->limit);
    return text->length - (namer->normalizes ? remove_noise(namer, search, run) : search->limit);
}

/* Spells one link of a chain. False if it is none. */
static bool spell_link(cgd_namer *namer, cgd_span link, bool *is_lost)
{
    const bool is_id = cgd_eat(&link, "(");
    cgd_span name = link;
    uint64_t number = 0;

    if (cgd_eat_number(&link, &number) != CGD_NUMBER || !cgd_is(link, is_id ? ")" : "")) {
        return false;
    }
    if (is_id) {
        name = namer->host.recall(namer->host.context, number);
    } else if (namer->normalizes) {
        namer->traits |= CGD_DEEPER;
        return true;
    }
    if (name.text == NULL) {
        return false;
    }
    *is_lost |= name.length == 0;
    spell(&namer->spelling, cgd_span_of(namer->spelling.length > 0 ? "'" : ""));
    spell(&namer->spelling, name);
    return true;
}

/* With --compress-mangled=yes, callgrind writes a function and its callers as a chain of ids:
 * "(12)'(7)'(3)", or "(12)'2'(7)" at the second level of a recursion. Its links are past the other
 * stages. Gives whether the name is one, and has been concluded. */
static bool take_chain(cgd_namer *namer, cgd_span text)
{
    bool is_lost = false;

    if (cgd_at(text, 0) != '(' || !cgd_is_digit(cgd_at(text, 1)) ||
        cgd_past_last(text, '\'') == 0) {
        return false;
    }
    if (!CGD_WITH_CAUSES) {
        cgd_fail(namer->fault, CGD_TOO_BIG,
                 "this build needs --compress-mangled=no; profile again");
        return false;
    }
    while (text.length > 0) {
        if (!spell_link(namer, cgd_eat_field(&text, '\''), &is_lost)) {
            cgd_hash_begin(&namer->spelling.hasher, CGD_FUNCTION);
            namer->spelling.length = 0;
            namer->traits = 0;
            return false;
        }
    }
    conclude_name(namer, CGD_FUNCTION, text);
    if (is_lost) {
        namer->name.symbol = CGD_LOST_SYMBOL;
        namer->name.text = cgd_span_of("???");
        namer->name.full_length = namer->name.text.length;
    }
    return true;
}

/* Whether a whole name, with no mark in it, is sure to pass those stages as it is. */
static bool is_plain(const cgd_namer *namer, cgd_name_kind kind, cgd_span name)
{
    const size_t hash = name.length - CGD_RUST_HASH_LENGTH;

    if (kind != CGD_FUNCTION && (kind == CGD_OBJECT || kind == namer->row_kind)) {
        return false;
    }
    if (name.length > CGD_RUST_HASH_LENGTH && name.text[hash + 1] == ':' &&
        name.text[hash + 2] == 'h') {
        return false;
    }
    if (name.text[0] < 'A' ? name.text[0] == '0' || name.text[0] == '?'
                           : cgd_mangling_of(name) == 'Z' || cgd_mangling_of(name) == 'R') {
        return false;
    }
    return namer->rules == NULL && name.length <= namer->spelling.capacity;
}

CGD_NEVER_INLINE size_t feed_name(cgd_namer *namer, cgd_name_kind kind, const cgd_piece *piece,
                                  size_t unmarked)
{
    cgd_span run = piece->text;
    cgd_noise_search search = {
        kind, !(READS_PIECES && namer->is_begun), namer->has_escapes, run, unmarked, 0};

    if (search.starts_name) {
        cgd_hash_begin(&namer->spelling.hasher, (uint32_t)kind);
        if (CGD_WITH_VALGRIND && kind == CGD_FUNCTION && piece->last && take_chain(namer, run)) {
            return 0;
        }
    }
    const size_t left = rewrite_name(namer, &search, !READS_PIECES || piece->last, &run);

    if (READS_PIECES && !piece->last) {
        spell(&namer->spelling, run);
        return left;
    }
    conclude_name(namer, kind, run);
    return 0;
}

bool cgd_name_quickly(const cgd_namer *namer, cgd_name_kind kind, cgd_span text, size_t unmarked,
                      cgd_name *name)
{
    bool is_deeper = false;

    if (unmarked > 0 && unmarked < text.length) {
        unmarked -= text.text[unmarked] == '[';
        /* With a digit there, it may be a chain. */
        if (kind != CGD_FUNCTION || !namer->normalizes || cgd_is_digit(text.text[1]) ||
            !cgd_is_common_ending(cgd_after(text, unmarked), &is_deeper)) {
            return false;
        }
    }
    text.length = unmarked;
    if (unmarked == 0 || !is_plain(namer, kind, text)) {
        return false;
    }
    name->text = text;
    name->full_length = text.length;
    name->symbol =
        cgd_key_of(cgd_hash_seeded(text, (uint32_t)kind)) | (is_deeper ? CGD_DEEPER : 0U);
    return true;
}

size_t cgd_name_feed(cgd_namer *namer, cgd_name_kind kind, const cgd_piece *piece, size_t unmarked)
{
    if (CGD_FULL && cgd_name_quickly(namer, kind, piece->text, unmarked, &namer->name)) {
        return 0;
    }
    return feed_name(namer, kind, piece, CGD_FULL ? unmarked : 0);
}
