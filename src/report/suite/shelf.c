#include "report/suite/shelf.h"

#include "base/arith.h"
#include "base/mem.h"

bool cgd_shelf_init(cgd_shelf *shelf, cgd_arena *arena, size_t most_scenarios)
{
    shelf->items = cgd_arena_take(arena, most_scenarios * sizeof *shelf->items);
    if (shelf->items == NULL) {
        return false;
    }
    memset(shelf->items, 0, most_scenarios * sizeof *shelf->items);
    shelf->capacity = cgd_smaller(cgd_arena_left(arena), INT32_MAX - 7);
    shelf->text = cgd_arena_take(arena, shelf->capacity);
    shelf->used = 0;
    return true;
}

static void append(void *context, const char *text, size_t length)
{
    cgd_shelf *const shelf = context;

    if (shelf->end + length <= shelf->capacity) {
        memcpy(shelf->text + shelf->end, text, length);
    }
    shelf->end += length;
}

/* Keeps the best-ranked texts that fit in half of the shelf. */
static void make_room(cgd_shelf *shelf, const cgd_suite *suite)
{
    size_t kept = 0;

    cgd_suite_rank(suite, CGD_TROUBLE_FIRST);
    for (size_t at = 0; at < suite->count; at++) {
        cgd_shelved *const item = &shelf->items[suite->order[at]];

        kept += item->length;
        item->length = kept > shelf->capacity / 2 ? 0 : item->length;
    }
    shelf->used = 0;
    for (size_t at = 0; at < suite->count; at++) {
        cgd_shelved *const item = &shelf->items[at];

        memmove(shelf->text + shelf->used, shelf->text + item->offset, item->length);
        item->offset = (uint32_t)shelf->used;
        shelf->used += item->length;
    }
}

void cgd_shelf_add(cgd_shelf *shelf, const cgd_suite *suite,
                   void (*write)(const void *context, const cgd_sink *sink), const void *context)
{
    const cgd_sink sink = {append, shelf};

    shelf->end = shelf->used;
    write(context, &sink);
    if (shelf->end > shelf->capacity && shelf->end - shelf->used <= shelf->capacity / 2) {
        make_room(shelf, suite);
        shelf->end = shelf->used;
        write(context, &sink);
    }
    if (shelf->end <= shelf->capacity) {
        shelf->items[suite->count - 1].offset = (uint32_t)shelf->used;
        shelf->items[suite->count - 1].length = (uint32_t)(shelf->end - shelf->used);
        shelf->used = shelf->end;
    }
}

cgd_span cgd_shelf_get(const cgd_shelf *shelf, size_t scenario)
{
    const cgd_span text = {shelf->text + shelf->items[scenario].offset,
                           shelf->items[scenario].length};

    return text;
}
