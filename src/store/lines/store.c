#include "store/lines/store.h"

#include "base/arith.h"
#include "base/hash.h"
#include "base/mem.h"
#include "base/sort.h"

enum {
    BOOK_HEADER = 128, /* the same on every CPU, so that the same lines fit */
    BOOK_FIRST_SLOTS = 256,
    /* Beside an entry: a mark, a place in three orders, a slot and a half, and a byte of bars. */
    BOOK_OVERHEAD = sizeof(cgd_mark) + (3 * sizeof(uint32_t)) + 6 + 1,
    BOOK_FREED_SHARE = 8 /* a full book frees an eighth, so that it is seldom full */
};

#define BOOK_MOST_ENTRIES (UINT32_C(1) << 28)

typedef char book_header_fits[sizeof(cgd_linebook) <= BOOK_HEADER ? 1 : -1];

static uint32_t hash_below(uint64_t hash, uint32_t limit)
{
    return (uint32_t)((hash >> 32) * limit >> 32);
}

/* The slot of the entry with this key, or the free one where it belongs. */
static uint32_t *slot_for_entry(const cgd_linebook *book, const cgd_line_entry *key)
{
    const bool is_head = key->kind == CGD_FUNCTION_HEAD;
    const uint64_t place =
        is_head ? 0 : cgd_hash_pair(key->as.line.file, (key->as.line.number * 2U) + key->kind);
    uint32_t at = hash_below(cgd_hash_pair(key->function, place), book->slot_count);

    while (book->slots[at] != CGD_NO_ENTRY) {
        const cgd_line_entry *const entry = cgd_line_entry_at(book, book->slots[at]);

        if (entry->function == key->function && entry->kind == key->kind &&
            (is_head || (entry->as.line.number == key->as.line.number &&
                         entry->as.line.file == key->as.line.file))) {
            break;
        }
        at = (at == 0 ? book->slot_count : at) - 1;
    }
    return &book->slots[at];
}

static uint32_t head_handle(const cgd_linebook *book, uint64_t function)
{
    const cgd_line_entry key = {.function = function, .kind = CGD_FUNCTION_HEAD};

    return *slot_for_entry(book, &key);
}

cgd_line_entry *cgd_linebook_head(const cgd_linebook *book, uint64_t function)
{
    const uint32_t handle = head_handle(book, function);

    return handle == CGD_NO_ENTRY ? NULL : cgd_line_entry_at(book, handle);
}

static uint32_t most_slots(const cgd_linebook *book)
{
    return book->capacity + (book->capacity / 2);
}

static void index_entries(cgd_linebook *book, uint32_t slot_count)
{
    book->slot_count = (uint32_t)cgd_smaller(slot_count, most_slots(book));
    memset(book->slots, UINT8_MAX, book->slot_count * sizeof(uint32_t));
    for (uint32_t handle = 0; handle < book->count; handle++) {
        *slot_for_entry(book, cgd_line_entry_at(book, handle)) = handle;
    }
}

cgd_linebook *cgd_linebook_open(cgd_arena *arena, uint32_t event_count, uint32_t lead)
{
    const size_t entry_size = sizeof(cgd_line_entry) + (event_count * sizeof(int64_t));
    cgd_linebook *const book = cgd_arena_take(arena, BOOK_HEADER);
    const size_t capacity = (size_t)cgd_scale(cgd_arena_left(arena), 1, entry_size + BOOK_OVERHEAD);

    if (book == NULL || capacity < 2) {
        return NULL;
    }
    *book = (cgd_linebook){.entries = arena->next,
                           .entry_size = entry_size,
                           .capacity = (uint32_t)cgd_smaller(capacity, BOOK_MOST_ENTRIES),
                           .event_count = event_count,
                           .lead = lead};
    book->room.marks = (cgd_mark *)(void *)cgd_line_entry_at(book, book->capacity);
    book->room.by_cost = (uint32_t *)(void *)(book->room.marks + book->capacity);
    book->room.by_line = book->room.by_cost + book->capacity;
    book->handles = book->room.by_line + book->capacity;
    book->slots = book->handles + book->capacity;
    book->barred = (uint8_t *)(book->slots + most_slots(book));
    arena->next = arena->end;
    index_entries(book, BOOK_FIRST_SLOTS);
    return book;
}

/* Functions can share a bit. One that is held goes on regardless, and a new one is refused from
 * its first line on, so neither is left with a part of its lines. */
static uint32_t bar_of(const cgd_linebook *book, uint64_t function)
{
    return hash_below(cgd_hash_pair(function, 1), book->capacity * 8U);
}

static bool is_barred(const cgd_linebook *book, uint64_t function)
{
    const uint32_t bar = bar_of(book, function);

    return book->overflowed && (book->barred[bar / 8] & 1U << bar % 8) != 0;
}

static bool head_is_cheaper(const void *book, uint32_t left, uint32_t right)
{
    return cgd_line_entry_at(book, left)->as.head.weight <
           cgd_line_entry_at(book, right)->as.head.weight;
}

/* `arriving` may be NULL. It is spared while it is small, as its cost is mostly still to come. */
static void give_up_cheapest(cgd_linebook *book, const cgd_line_entry *arriving)
{
    const uint32_t share = book->capacity / BOOK_FREED_SHARE;
    cgd_heap heads = {book->handles, 0, head_is_cheaper, book};

    if (!book->overflowed) {
        memset(book->barred, 0, book->capacity);
        book->overflowed = true;
    }
    for (uint32_t handle = 0; handle < book->count; handle++) {
        const cgd_line_entry *const entry = cgd_line_entry_at(book, handle);

        if (entry->kind == CGD_FUNCTION_HEAD &&
            (entry != arriving || entry->as.head.entries > share)) {
            heads.items[heads.count++] = handle;
        }
    }
    cgd_heap_build(&heads);
    for (uint32_t freed = 0; freed <= share;) {
        cgd_line_entry *const head = cgd_line_entry_at(book, heads.items[0]);
        const uint32_t bar = bar_of(book, head->function);

        book->barred[bar / 8] |= (uint8_t)(1U << bar % 8);
        head->given_up = true;
        freed += head->as.head.entries;
        cgd_heap_pop(&heads);
    }
}

/* The index is of no use once entries move, so those that stay are listed first. */
static void sweep_entries(cgd_linebook *book)
{
    uint32_t kept = 0;

    for (uint32_t handle = 0; handle < book->count; handle++) {
        if (cgd_linebook_has_lines(book, cgd_line_entry_at(book, handle)->function)) {
            book->handles[kept++] = handle;
        }
    }
    for (uint32_t at = 0; at < kept; at++) {
        cgd_line_entry *const entry = cgd_line_entry_at(book, at);

        memmove(entry, cgd_line_entry_at(book, book->handles[at]), book->entry_size);
        if (entry->kind == CGD_FUNCTION_HEAD) {
            entry->as.head.renamed = at;
        }
    }
    book->count = kept;
    index_entries(book, book->slot_count);
}

static void append_entry(cgd_linebook *book, const cgd_line_entry *key)
{
    cgd_line_entry *const entry = cgd_line_entry_at(book, book->count);

    memset(entry, 0, book->entry_size);
    *entry = *key;
    *slot_for_entry(book, key) = book->count++;
    if (book->count > book->slot_count / 2 && book->slot_count < most_slots(book)) {
        index_entries(book, book->slot_count * 4);
    }
}

void cgd_linebook_sum(const cgd_linebook *book, cgd_line_entry *line, const int64_t *costs)
{
    for (uint32_t event = 0; event < book->event_count; event++) {
        line->costs[event] += costs[event];
    }
}

void cgd_linebook_add(cgd_linebook *book, uint32_t side, uint64_t function, uint64_t file,
                      uint32_t line, const int64_t *costs)
{
    const cgd_line_entry key = {function, {.line = {file, line, CGD_NO_ENTRY}}, side, false, false};

    /* Each turn supplies one thing that the line lacks: room, a head, or its own entry. */
    for (;;) {
        cgd_line_entry *const head = cgd_linebook_head(book, function);
        const uint32_t handle = *slot_for_entry(book, &key);

        if (head == NULL && is_barred(book, function)) {
            return;
        }
        if (head != NULL && handle != CGD_NO_ENTRY) {
            head->as.head.weight += cgd_magnitude(costs[book->lead]);
            cgd_linebook_sum(book, cgd_line_entry_at(book, handle), costs);
            return;
        }
        if (book->count == book->capacity) {
            give_up_cheapest(book, head);
            sweep_entries(book);
        } else if (head == NULL) {
            const cgd_line_entry fresh = {
                function, {.head = {0, 1, book->count}}, CGD_FUNCTION_HEAD, false, false};

            append_entry(book, &fresh);
        } else {
            head->as.head.entries++;
            append_entry(book, &key);
        }
    }
}

void cgd_linebook_rename(cgd_linebook *book, uint64_t base, uint64_t cand)
{
    cgd_line_entry *const from = cgd_linebook_head(book, base);
    const uint32_t to = head_handle(book, cand);

    if (from != NULL) {
        from->as.head.renamed = to;
    } else if (to != CGD_NO_ENTRY) {
        cgd_line_entry_at(book, to)->given_up = true;
    }
}

bool cgd_linebook_has_lines(const cgd_linebook *book, uint64_t function)
{
    const cgd_line_entry *const head = cgd_linebook_head(book, function);

    return head != NULL && !head->given_up;
}

bool cgd_linebook_overflowed(const cgd_linebook *book)
{
    return book->overflowed;
}
