/* How names and spill counters are laid out, which both the store and its view must know. */
#ifndef CGD_STORE_LAYOUT_H
#define CGD_STORE_LAYOUT_H

#include "names/symbol.h"
#include "store/view.h"

/* A name's length stands before it. A joined name is two around a ':', then the first one's length.
 * Each length has two bytes, the lower first. */
#define CGD_NAME_HEAD 2U
#define CGD_SPLIT_SIZE 2U

static inline size_t cgd_length_before(const char *text)
{
    return (uint8_t)text[-2] | (size_t)(uint8_t)text[-1] << 8;
}

static inline void cgd_put_length_before(char *text, size_t length)
{
    text[-2] = (char)(uint8_t)length;
    text[-1] = (char)(uint8_t)(length >> 8);
}

static inline size_t cgd_name_size(size_t length)
{
    return length > 0 ? CGD_NAME_HEAD + length : 0;
}

/* NULL text if it has none. */
static inline cgd_span cgd_stored_name(const cgd_view *view, const cgd_item *item)
{
    cgd_span name = {NULL, 0};

    if (item->name != 0) {
        name.text = (const char *)view->names + item->name;
        name.length = cgd_length_before(name.text);
    }
    return name;
}

static inline size_t cgd_split_of(cgd_span joined)
{
    return cgd_length_before(joined.text + joined.length);
}

/* The counters for a key, laid out like an item's costs. They are set once `has_folded` is. */
static inline int64_t *cgd_spill_of(const cgd_view *view, uint64_t key)
{
    const size_t slot = (size_t)key / (CGD_TRAITS + 1U) & ((1U << view->spill_bits) - 1U);

    return view->spill + slot * ((view->items.item_size - sizeof(cgd_item)) / sizeof(int64_t));
}

#endif
