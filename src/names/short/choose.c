/* Names are sorted by a hash of their short text. Each run that reads alike is lengthened by one
 * step and sorted again, until it falls apart. Texts that only share a hash get a needless step. */
#include "base/arith.h"
#include "base/hash.h"
#include "base/sort.h"
#include "base/span.h"
#include "names/short/form.h"
#include "names/short/parts.h"
#include "names/short/short.h"

static void choose_hash_write(void *context, const char *text, size_t length)
{
    cgd_hash_add(context, (cgd_span){text, length});
}

static cgd_span choose_name(const cgd_short_names *names, uint32_t index)
{
    return names->name_at(names->context, index);
}

uint32_t cgd_hash_short_name(cgd_span name, cgd_short_form form)
{
    cgd_hasher hasher;
    const cgd_sink sink = {choose_hash_write, &hasher};

    cgd_hash_begin(&hasher, 0);
    cgd_put_short_name(&sink, name, form);
    return (uint32_t)cgd_hash_end(&hasher);
}

static uint32_t choose_key(const cgd_short_names *names, uint32_t index, cgd_short_form form)
{
    return cgd_hash_short_name(choose_name(names, index), form);
}

static bool choose_key_precedes(const void *context, uint32_t left, uint32_t right)
{
    const uint32_t *const keys = context;

    return keys[left] < keys[right];
}

/* Where the run's names first differ, counted from the end of each one's return type. SIZE_MAX if
 * they do not. Each one's key is replaced by where its return type ends. */
static size_t choose_difference(const cgd_short_names *names, const cgd_heap *run)
{
    cgd_span first = {NULL, 0};
    size_t least = SIZE_MAX;

    for (size_t member = 0; member < run->count; member++) {
        const cgd_span whole = choose_name(names, run->items[member]);
        cgd_name_parts parts;

        (void)cgd_parse_name(whole, &parts);
        names->scratch[run->items[member]] = (uint32_t)parts.start;
        const cgd_span name = cgd_after(whole, parts.start);
        size_t at = 0;

        if (member == 0) {
            first = name;
            continue;
        }
        const size_t common = cgd_smaller(least, cgd_smaller(first.length, name.length));

        while (at < common && first.text[at] == name.text[at]) {
            at++;
        }
        if (at < cgd_larger(first.length, name.length)) {
            least = cgd_smaller(least, at);
        }
    }
    return least;
}

static cgd_short_form choose_add_mark(cgd_short_form form, cgd_span name, size_t at)
{
    uint64_t marks = form >> CGD_FORM_MARKS_SHIFT;
    const size_t newest = (size_t)(marks & CGD_MARK_MASK);
    const size_t newest_at = newest / 2 - 1;

    if (at >= CGD_MARK_MASK / 2 || (at == newest_at && (newest & CGD_MARK_EXACT) != 0)) {
        return CGD_WHOLE_NAME;
    }
    if (at == newest_at) {
        marks |= CGD_MARK_EXACT;
    } else {
        /* A mark further into the same argument shows all that the one before it did. */
        if (newest_at < at && (newest & CGD_MARK_EXACT) == 0 &&
            cgd_is_word_byte(name.text[newest_at]) && cgd_argument_end(name, newest_at) > at) {
            marks >>= CGD_MARK_BITS;
        }
        marks = marks << CGD_MARK_BITS | (at + 1) * 2;
    }
    return marks << CGD_FORM_MARKS_SHIFT | (form & (CGD_FORM_STEPS | CGD_FORM_SCOPES));
}

/* Takes one step for a run that reads alike. False if it needs none, or has none left. */
static bool choose_lengthen(const cgd_short_names *names, const cgd_heap *run)
{
    const uint32_t first = run->items[0];
    bool names_differ = false;
    bool scopes_differ = false;
    bool has_marks = false;
    bool has_changed = false;

    for (size_t member = 0; member < run->count; member++) {
        names_differ |=
            !cgd_equal(choose_name(names, first), choose_name(names, run->items[member]));
        has_marks |= names->forms[run->items[member]] >> CGD_FORM_MARKS_SHIFT != 0;
    }
    if (!names_differ) {
        return false;
    }
    if (!has_marks) {
        const uint32_t key = choose_key(names, first, CGD_FORM_SCOPES);

        for (size_t member = 1; member < run->count && !scopes_differ; member++) {
            scopes_differ = choose_key(names, run->items[member], CGD_FORM_SCOPES) != key;
        }
    }
    const size_t difference = scopes_differ ? 0 : choose_difference(names, run);

    for (size_t member = 0; member < run->count; member++) {
        const uint32_t index = run->items[member];
        cgd_short_form form = names->forms[index];

        has_changed |= form != CGD_WHOLE_NAME;
        if ((form & CGD_FORM_STEPS) == CGD_FORM_STEPS) {
            form = CGD_WHOLE_NAME;
        } else if (scopes_differ) {
            form += CGD_FORM_STEP + ((form & CGD_FORM_SCOPES) < CGD_FORM_SCOPES);
        } else {
            const size_t at =
                difference == SIZE_MAX ? 0 : (size_t)names->scratch[index] + difference;

            form = choose_add_mark(form + CGD_FORM_STEP, choose_name(names, index), at);
        }
        names->forms[index] = form;
        names->scratch[index] = choose_key(names, index, form);
    }
    return has_changed;
}

void cgd_choose_short_forms(const cgd_short_names *names)
{
    if (names->count == 0) {
        return;
    }
    uint32_t *const keys = names->scratch;
    const cgd_heap all = {keys + names->count, names->count, choose_key_precedes, keys};

    for (uint32_t index = 0; index < all.count; index++) {
        all.items[index] = index;
        names->forms[index] = CGD_SHORTEST;
        keys[index] = choose_key(names, index, CGD_SHORTEST);
    }
    /* A longer text may be one that another run has, so this goes on until nothing changes. */
    for (bool has_changed = true; has_changed;) {
        cgd_heap run = all;

        has_changed = false;
        cgd_sort(&all);
        while (run.items < all.items + all.count) {
            run.count = 1;
            while (run.items + run.count < all.items + all.count &&
                   keys[run.items[run.count]] == keys[run.items[0]]) {
                run.count++;
            }
            if (run.count > 1 && choose_lengthen(names, &run)) {
                cgd_sort(&run);
                has_changed = true;
            } else {
                run.items += run.count;
            }
        }
    }
}
