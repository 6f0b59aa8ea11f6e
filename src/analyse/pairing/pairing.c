#include "analyse/pairing/pairing.h"

#include "analyse/pairing/candidates.h"
#include "base/arith.h"
#include "base/mem.h"
#include "base/span.h"

static bool has_exact_rows(const cgd_view *view)
{
    const cgd_books *const books = view->events.kept[view->events.lead].sides;
    int64_t unlisted = 0;

    for (size_t side = CGD_BASE; side <= CGD_CAND; side++) {
        unlisted |= books[side].omitted | books[side].folded | books[side].lost | books[side].doubt;
    }
    return unlisted == 0;
}

/* False if the room is too small for the rows that changed by `least` or more. */
static bool try_pairing(cgd_pairing *pairing, cgd_candidates *list, uint64_t least, cgd_arena room)
{
    const size_t size = cgd_arena_left(&room);
    const bool has_prints = !list->is_of_files && !list->view->is_diff;
    size_t demand = cgd_list_candidates(list, least, &room);

    if (demand > size) {
        demand *= 2; /* a guess at the links */
    } else {
        if (has_prints) {
            cgd_pair_by_prints(list);
        }
        demand += cgd_pair_by_links(list, room);
        if (has_prints) { /* the links' pairs tell who more callers are */
            cgd_pair_by_prints(list);
        }
    }
    pairing->demand = cgd_larger(pairing->demand, demand);
    return demand <= size;
}

/* The roots are those of the best link, and among equals those of the first name. */
static void find_roots(cgd_pairing *pairing, const cgd_candidates *list)
{
    const cgd_view *const view = list->view;
    const cgd_candidate *best = NULL;

    for (const cgd_candidate *own = list->all; own < list->all + list->count; own++) {
        if (own->is_paired && own->side == CGD_BASE &&
            (best == NULL || own->score > best->score ||
             (own->score == best->score &&
              cgd_order(cgd_name_of(view, own->item), cgd_name_of(view, best->item)) < 0))) {
            best = own;
        }
    }
    if (best == NULL) {
        return;
    }
    const uint32_t items[2] = {best->item, list->all[best->partner].item};

    (void)cgd_find_roots(view, items, pairing->roots);
}

/* Leaves in `places` the item whose base each item takes, or CGD_NONE. Gives whether any does. */
static bool note_pairs(cgd_pairing *pairing, const cgd_candidates *list)
{
    bool has_pairs = false;

    memset(list->places, 0xFF, cgd_item_count(list->view) * sizeof *list->places);
    for (const cgd_candidate *own = list->all; own < list->all + list->count; own++) {
        const cgd_candidate *const base = own->is_paired ? &list->all[own->partner] : own;

        if (own->side == CGD_CAND && base->item != own->item) {
            has_pairs = true;
            list->places[own->item] = base->item;
            pairing->has_other_cpu |= (own->mark == CGD_VARIANT || base->mark == CGD_VARIANT) &&
                                      own->traits[CGD_INSTANCE] == base->traits[CGD_INSTANCE];
        }
    }
    return has_pairs;
}

/* Each pair is a swap of two rows' bases. Their order plays no part in where the bases end up. */
static void permute_rows(cgd_pairing *pairing, const uint32_t *bases, uint32_t count, uint32_t *was)
{
    uint32_t *const now = was + count;

    for (uint32_t item = 0; item < count; item++) {
        was[item] = now[item] = item;
    }
    for (uint32_t item = 0; item < count; item++) {
        if (bases[item] != CGD_NONE) {
            const uint32_t displaced = was[item];
            const uint32_t left = now[bases[item]];

            was[left] = displaced;
            now[displaced] = left;
            was[item] = bases[item];
            now[bases[item]] = item;
        }
    }
    pairing->was = was;
    pairing->now = now;
}

void cgd_pair(cgd_pairing *pairing, const cgd_view *view, uint32_t *spare, cgd_arena *room)
{
    const size_t kept = CGD_PAIRING_PER_ITEM * cgd_item_count(view);
    const bool wants_calls = cgd_pairs_with_calls(view->options) &&
                             view->sources[CGD_BASE].has_calls && view->sources[CGD_CAND].has_calls;
    cgd_candidates list = {.view = view, .is_of_files = cgd_pairs_by_roots(view->options)};

    list.places = spare;
    list.pairs_halves = !list.is_of_files && has_exact_rows(view);
    list.has_calls = wants_calls && view->calls != NULL && !view->losses.lacks_calls;
    pairing->lacked_calls = wants_calls && !list.has_calls;
    if (!cgd_has_candidates(&list)) {
        return;
    }
    pairing->demand = kept;
    pairing->has_untried = kept > cgd_arena_left(room) || view->items.slots == NULL;
    if (kept > cgd_arena_left(room)) {
        return;
    }
    /* Rows of one cost stay or go together, as they may be each other's rivals. */
    for (uint64_t least = 1; !try_pairing(pairing, &list, least, *room); least += least / 2 + 1) {
        pairing->has_untried = true;
    }
    if (list.is_of_files) {
        find_roots(pairing, &list);
    }
    if (note_pairs(pairing, &list)) {
        permute_rows(pairing, spare, cgd_item_count(view), cgd_arena_take(room, kept));
    }
}
