#include "analyse/pairing/candidates.h"

#include "base/arith.h"
#include "base/hash.h"
#include "base/mem.h"
#include "base/span.h"
#include "names/short/short.h"
#include "names/symbol.h"

/* Own names that unrelated types have in common. */
#define COMMON_NAMES                                                                               \
    "new|drop_in_place|drop|fmt|clone|default|from|into|next|init|run|get|set|len|eq|cmp|hash|"    \
    "call|poll|read|write|parse|build|main|open|close|insert|push|pop|size|begin|end|operator|"    \
    "deref|__init__|__construct|"

static int64_t lead_cost(const cgd_view *view, uint32_t item, size_t side)
{
    return cgd_item_at(view, item)->costs[2 * view->events.lead + side];
}

static int64_t lead_delta(const cgd_view *view, uint32_t item)
{
    return lead_cost(view, item, CGD_CAND) - lead_cost(view, item, CGD_BASE);
}

/* The most that a row may have cost on this side, beyond its figure. */
static uint64_t most_unlisted(const cgd_view *view, const cgd_item *item, size_t side)
{
    const cgd_books *const books = &view->events.kept[view->events.lead].sides[side];
    const uint64_t pieces =
        cgd_scale((uint64_t)books->piece, cgd_magnitude(item->tally) + (item->tally == 0), 1);
    const uint64_t omitted = books->omitted > 0 ? (uint64_t)books->omitted : 0U;

    return (uint64_t)books->lost + (uint64_t)books->doubt + (pieces < omitted ? pieces : omitted);
}

/* CGD_LONE, or for a row that is on both sides CGD_HALVES; 0 if it cannot be paired. In a
 * ready-made diff, only the signs tell which rows may have vanished or appeared. */
static uint32_t sides_of(const cgd_candidates *list, uint32_t number)
{
    const cgd_view *const view = list->view;
    const cgd_item *const item = cgd_item_at(view, number);
    const int64_t delta = lead_delta(view, number);
    const size_t other = delta < 0 ? CGD_CAND : CGD_BASE;

    if (delta == 0 || !cgd_has_whole_name(item) || (item->flags & CGD_LATE_ANY) != 0) {
        return 0;
    }
    if (view->is_diff || (item->flags & CGD_SEEN_ANY) == CGD_SEEN << (1 - other)) {
        return cgd_magnitude(delta) > most_unlisted(view, item, other) ? CGD_LONE : 0;
    }
    return list->pairs_halves && (item->flags & CGD_SEEN_ANY) == CGD_SEEN_ANY ? CGD_HALVES : 0;
}

/* A function's name; an address has none. */
static cgd_span function_of(const cgd_candidates *list, uint32_t item)
{
    const bool has_none =
        list->is_of_files || (cgd_item_at(list->view, item)->flags & CGD_JOINED) != 0;

    return has_none ? cgd_span_of("") : cgd_name_of(list->view, item);
}

/* CGD_LONE, CGD_MEMBER or 0: the other kinds are candidates only for the sake of these. */
static uint32_t kind_of(const cgd_candidates *list, uint32_t item)
{
    const uint32_t sides = sides_of(list, item);

    if (sides != CGD_HALVES) {
        return sides;
    }
    cgd_span name = function_of(list, item);

    return cgd_has_number(cgd_find_mark(&name)) ? CGD_MEMBER : 0;
}

bool cgd_has_candidates(const cgd_candidates *list)
{
    for (uint32_t item = 0; item < cgd_item_count(list->view); item++) {
        if (kind_of(list, item) != 0) {
            return true;
        }
    }
    return false;
}

static bool is_common(cgd_span own_name)
{
    return own_name.length == 0 ||
           (cgd_eat_one_of(&own_name, COMMON_NAMES) != 0 && !cgd_is_alnum(cgd_at(own_name, 0)) &&
            !cgd_starts(own_name, "_"));
}

static void describe(const cgd_candidates *list, cgd_candidate *candidate)
{
    const cgd_span name = function_of(list, candidate->item);
    uint32_t *const traits = candidate->traits;
    cgd_span stem = name;
    cgd_family family;

    if (name.length == 0) {
        return;
    }
    candidate->mark = (uint8_t)cgd_find_mark(&stem);
    cgd_find_family(stem, &family);
    traits[CGD_INSTANCE] = (uint32_t)family.instance;
    traits[CGD_INSTANCE_HIGH] = (uint32_t)(family.instance >> 32);
    if (candidate->kind == CGD_LONE) {
        const cgd_span own_name = family.own_name;

        candidate->own_name[0] = (uint16_t)(own_name.text - name.text);
        candidate->own_name[1] = (uint16_t)(candidate->own_name[0] + own_name.length);
        traits[CGD_OWN_NAME] = is_common(own_name) ? 0 : (uint32_t)cgd_hash(own_name);
        traits[CGD_SHORT_NAME] = cgd_hash_short_name(stem, CGD_SHORTEST);
        traits[CGD_NUMBERS] = family.numbers;
    }
}

/* Counts on, past the `most` that fit. */
static void add_candidates(cgd_candidates *list, size_t most, uint32_t item, uint32_t kind)
{
    const int64_t delta = lead_delta(list->view, item);
    const bool has_halves = (kind & CGD_HALVES) != 0;

    list->places[item] = list->count;
    list->count += has_halves ? 2 : 1;
    if (list->count > most) {
        return;
    }
    cgd_candidate *const added = memset(&list->all[list->places[item]], 0, sizeof *added);

    added->item = item;
    added->partner = CGD_NONE;
    added->kind = (uint8_t)kind;
    added->side = has_halves || delta < 0 ? CGD_BASE : CGD_CAND;
    added->cost =
        cgd_magnitude(kind == CGD_LONE ? delta : lead_cost(list->view, item, added->side));
    describe(list, added);
    if (has_halves) {
        added[1] = added[0];
        added[1].side = CGD_CAND;
        added[1].cost = cgd_magnitude(lead_cost(list->view, item, CGD_CAND));
    }
}

/* For `step.1` that is `step`, if it is on both sides. */
static void add_stem(cgd_candidates *list, size_t most, uint32_t item)
{
    cgd_span name = function_of(list, item);
    const cgd_name_mark mark = cgd_find_mark(&name);

    if (mark == CGD_SUFFIXED || mark == CGD_VARIANT) {
        const uint32_t stem =
            cgd_find_item(list->view, cgd_key_of(cgd_hash_seeded(name, CGD_FUNCTION)));

        if (stem != CGD_NONE && list->places[stem] == CGD_NONE &&
            sides_of(list, stem) == CGD_HALVES && kind_of(list, stem) == 0) {
            add_candidates(list, most, stem,
                           cgd_find_mark(&name) == CGD_ROUTINE && mark == CGD_VARIANT
                               ? CGD_PLAIN_ROUTINE
                               : CGD_STEM);
        }
    }
}

size_t cgd_list_candidates(cgd_candidates *list, uint64_t least, cgd_arena *room)
{
    const uint32_t items = cgd_item_count(list->view);
    const size_t each = sizeof *list->all + sizeof *list->order;
    const size_t most = cgd_arena_left(room) / each;

    memset(list->places, 0xFF, items * sizeof *list->places);
    list->all = (cgd_candidate *)(void *)room->next;
    list->count = 0;
    list->has_news = true;
    for (uint32_t item = 0; item < items; item++) {
        const uint32_t kind =
            cgd_magnitude(lead_delta(list->view, item)) >= least ? kind_of(list, item) : 0;

        if (kind != 0) {
            add_candidates(list, most, item, kind);
            add_stem(list, most, item);
        }
    }
    if (cgd_arena_take(room, list->count * each) != NULL) {
        list->order = (uint32_t *)(void *)(list->all + list->count);
    }
    return cgd_align(list->count * each);
}
