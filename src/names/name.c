#include "names/name.h"

#include "base/arith.h"
#include "config.h"
#include "names/demangle.h"
#include "names/marks.h"
#include "names/noise.h"

void cgd_namer_init(cgd_namer *namer, const cgd_options *options, char *buffer, size_t capacity,
                    cgd_arena *arena, cgd_fault *fault)
{
    namer->spelling.buffer = buffer;
    namer->spelling.capacity = capacity;
    namer->normalizes = !options->no_normalize && !options->snapshot;
    namer->keeps_folders = options->by == CGD_BY_OBJECT;
    if (CGD_WITH_QUERIES) {
        namer->rules = cgd_rules_compile(options, capacity, arena, fault);
    }
}

/* Spells the text up to `limit`, less its noise, but for the last run, which it leaves in `run`.
 * Gives where it stopped, which is past `limit` if noise lay across it. */
static size_t remove_noise(cgd_namer *namer, const cgd_noise_search *search, cgd_span *run)
{
    const cgd_span text = search->text;
    cgd_noise noise;
    size_t at = 0;

    while (cgd_find_noise(search, at, &noise)) {
        const cgd_span kept = {text.text + at, noise.start - at};

        if (noise.is_recursion_mark) {
            namer->traits |= CGD_DEEPER;
        }
        if (noise.end == text.length && noise.stand_in.length == 0) {
            *run = kept;
            return text.length;
        }
        cgd_spell(&namer->spelling, kept);
        cgd_spell(&namer->spelling, noise.stand_in);
        at = noise.end;
    }
    const size_t stop = cgd_larger(at, search->limit);

    *run = cgd_after(cgd_before(text, stop), at);
    return stop;
}

static bool is_unnamed(cgd_span name)
{
    uint64_t address = 0;

    if (name.text[0] == '?'
            ? !cgd_eat(&name, "???")
            : cgd_at(name, 1) != 'x' || cgd_eat_number(&name, &address) != CGD_NUMBER) {
        return false;
    }
    return name.length == 0 || name.text[0] == '\'';
}

/* Most names are one unbroken run of their line, and are not copied. */
static void conclude_name(cgd_namer *namer, cgd_name_kind kind, cgd_span last_run)
{
    cgd_spelling *const spelling = &namer->spelling;
    cgd_name *const name = &namer->name;
    uint64_t hash = 0;

    if (spelling->length > 0) {
        cgd_spell(spelling, last_run);
        hash = cgd_hash_end(&spelling->hasher);
        name->text.text = spelling->buffer;
        name->full_length = spelling->hasher.length;
        spelling->length = 0;
    } else {
        name->text = last_run.length > 0 ? last_run : cgd_span_of("???");
        hash = cgd_hash_seeded(name->text, (uint32_t)kind);
        name->full_length = name->text.length;
    }
    name->text.length = cgd_smaller(name->full_length, spelling->capacity);
    name->symbol = cgd_key_of(hash) | namer->traits;
    if (kind == CGD_FUNCTION && is_unnamed(name->text)) {
        name->symbol |= CGD_UNNAMED;
    }
    if (CGD_WITH_QUERIES && namer->rules != NULL && kind == CGD_FUNCTION &&
        cgd_rules_want(namer->rules, name->text)) {
        name->symbol |= CGD_WANTED;
    }
    namer->traits = 0;
    namer->is_begun = false;
}

/* The stages that may change a name. Gives how much of the piece is left. */
static size_t rewrite_name(cgd_namer *namer, cgd_noise_search *search, bool last, cgd_span *run)
{
    cgd_span *const text = &search->text;

    if (search->starts_name) {
        cgd_hash_begin(&namer->spelling.hasher, (uint32_t)search->kind);
    }
    if (CGD_WITH_QUERIES && namer->rules != NULL) {
        *text = cgd_rules_apply(namer->rules, search->kind, *text, last);
        search->unmarked = 0;
    }
    if (search->kind == CGD_OBJECT && !namer->keeps_folders) {
        /* Builds sit in different folders, so only its file name tells an object apart. */
        if (!last) {
            run->length = 0;
            return CGD_NAME_LOOKAHEAD;
        }
        *text = cgd_after(*text, cgd_past_last(*text, '/'));
    }
    if (namer->normalizes && search->starts_name && search->kind == CGD_FUNCTION &&
        cgd_may_be_mangled(*text)) {
        namer->left_mangled |= !last;
        search->starts_name = !(last && cgd_demangle(&namer->spelling, text));
        search->unmarked = 0;
    }
    namer->is_begun = true;
    search->limit = last ? text->length : text->length - CGD_NAME_LOOKAHEAD;
    *run = cgd_before(*text, search->limit);
    return text->length - (namer->normalizes ? remove_noise(namer, search, run) : search->limit);
}

/* Whether a function's whole name is sure to pass those stages as it is. Most are. */
static bool is_plain(cgd_span name, size_t unmarked)
{
    return unmarked == name.length && !cgd_may_be_mangled(name) &&
           !(name.length > CGD_RUST_HASH_LENGTH &&
             name.text[name.length - CGD_RUST_HASH_LENGTH + 2] == 'h' &&
             name.text[name.length - CGD_RUST_HASH_LENGTH + 1] == ':');
}

size_t cgd_name_feed(cgd_namer *namer, cgd_name_kind kind, const cgd_piece *piece, size_t unmarked)
{
    cgd_span run = piece->text;

    if (!CGD_WITH_FAST_PATH || unmarked == 0 || namer->rules != NULL || !is_plain(run, unmarked)) {
        cgd_noise_search search = {kind, !namer->is_begun, run, unmarked, 0};
        const size_t left = rewrite_name(namer, &search, piece->last, &run);

        if (!piece->last) {
            cgd_spell(&namer->spelling, run);
            return left;
        }
    }
    conclude_name(namer, kind, run);
    return 0;
}
