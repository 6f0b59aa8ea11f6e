#include "store/view.h"

#include "base/keys.h"
#include "base/span.h"

void cgd_item_names(const cgd_view *view, uint32_t item, cgd_item_name *names)
{
    const cgd_span none = {NULL, 0};
    const cgd_item *const own = cgd_item_at(view, item);
    const bool is_function = cgd_rows_are_functions(view->options);

    names->name = cgd_stored_name(view, own);
    names->function = names->file = names->object = none;
    if ((own->flags & CGD_JOINED) != 0 && own->name != 0) {
        const size_t split = cgd_length_before(names->name.text + names->name.length);

        names->name.length -= CGD_LENGTH_SIZE;
        if (is_function) {
            names->object = cgd_after(names->name, split + 1);
            names->name.length = split;
        } else {
            names->file = cgd_before(names->name, split);
            names->function = cgd_after(names->name, split + 1);
        }
    }
    if (is_function) {
        names->function = names->name;
    }
}

cgd_span cgd_name_of(const cgd_view *view, uint32_t item)
{
    cgd_item_name names;

    if (CGD_FULL && (cgd_item_at(view, item)->flags & CGD_JOINED) == 0) {
        return cgd_stored_name(view, cgd_item_at(view, item));
    }
    cgd_item_names(view, item, &names);
    return names.name;
}

int64_t cgd_spilt(const cgd_view *view, const cgd_item *item, size_t event, size_t side)
{
    if ((item->flags & CGD_LATE << side) == 0) {
        return 0;
    }
    const int64_t spilt = cgd_spill_of(view, item->key)[2 * event + side];
    const int64_t folded = view->events.kept[event].sides[side].folded;

    return spilt < folded ? spilt : folded;
}

int64_t cgd_most_spilt(const cgd_view *view, size_t event, size_t side)
{
    int64_t most = 0;

    for (size_t slot = 0; view->losses.has_folded && slot >> view->spill_bits == 0; slot++) {
        const int64_t spilt = cgd_spill_of(view, slot * (CGD_TRAITS + 1U))[2 * event + side];

        most = spilt > most ? spilt : most;
    }
    return most;
}
