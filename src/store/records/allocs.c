#include "store/records/allocs.h"

#include "base/arith.h"

/* There is room for this many allocators and relays, and one more for each 4 KiB of the block. */
#define FEWEST_KNOWN 24U
#define BLOCK_PER_KNOWN 4096U

/* C libraries and the common replacements for their allocators have several names for each. */
#define PREFIXES "__GI___libc_|__libc_|__rustc::|_rjem_|je_|mi_|tc_|_mid_|"

#define ALLOCATORS                                                                                 \
    "malloc_hook_ini|realloc_hook_ini|memalign_hook_ini|malloc|calloc|reallocarray|realloc|"       \
    "memalign|posix_memalign|__posix_memalign|aligned_alloc|valloc|pvalloc|__rust_alloc_zeroed|"   \
    "__rust_alloc|__rust_realloc|__rdl_alloc_zeroed|__rdl_alloc|__rdl_realloc|"

typedef struct {
    uint64_t key;
    cgd_location place; /* of a relay */
    int64_t count;      /* its calls to allocators, less theirs to it */
    bool is_allocator;
} known_function;

/* Any other form of `new` places an object in memory that it is given. */
static bool is_operator_new(cgd_span name)
{
    if (cgd_eat_one_of(&name, "_Znwm|_Znam|_Znwj|_Znaj|") != 0) {
        return !cgd_is_alnum(cgd_at(name, 0)) ||
               cgd_starts_one_of(name, "RKSt9nothrow_t|St11align_val_t|") != 0;
    }
    return cgd_eat_one_of(&name, "operator new(|operator new[](|") != 0 &&
           cgd_eat_one_of(&name, "unsigned long long|unsigned long|unsigned int|") != 0 &&
           cgd_starts_one_of(name, ")|, std::nothrow_t|, std::align_val_t|") != 0;
}

/* A version, a clone's suffix or a recursion mark may follow. */
static bool is_allocator_name(cgd_span name)
{
    if (is_operator_new(name)) {
        return true;
    }
    if (cgd_starts(name, "__rustc[")) {
        name = cgd_after(name, cgd_past_last(cgd_before(name, cgd_find(name, "'")), ':'));
    }
    (void)cgd_eat_one_of(&name, PREFIXES);
    return cgd_eat_one_of(&name, ALLOCATORS) != 0 &&
           (name.length == 0 || cgd_starts_one_of(name, "@|.|'|") != 0);
}

void cgd_allocs_open(cgd_records *records)
{
    const size_t most = FEWEST_KNOWN + records->needs.block_size / BLOCK_PER_KNOWN;
    const size_t size = sizeof(cgd_map) + (most + 1) * (sizeof(known_function) + CGD_INDEX_SHARE);
    void *const room = cgd_records_take(records, size);

    if (room == NULL) {
        cgd_fail_memory(records->fault);
        return;
    }
    cgd_arena arena = cgd_arena_over(room, size);

    records->allocators = cgd_arena_take(&arena, sizeof(cgd_map));
    (void)cgd_map_take(records->allocators, &arena, sizeof(known_function), most);
}

static known_function *find_known(const cgd_records *records, uint64_t key, bool may_add)
{
    const uint32_t number =
        may_add ? cgd_map_put(records->allocators, key) : cgd_map_find(records->allocators, key);

    if (number == CGD_NONE && may_add) {
        cgd_fail_memory(records->fault);
    }
    return number != CGD_NONE ? cgd_map_at(records->allocators, number) : NULL;
}

bool cgd_allocs_meet(cgd_records *records, const cgd_name *name)
{
    const bool is_allocator = is_allocator_name(name->text);
    known_function *const known = is_allocator || cgd_starts(name->text, "_dl_runtime_resolve")
                                      ? find_known(records, cgd_key_of(name->symbol), true)
                                      : NULL;

    if (known != NULL) {
        known->is_allocator = is_allocator;
    }
    return known != NULL || (name->symbol & CGD_UNNAMED) != 0;
}

static bool is_allocator_at(const cgd_records *records, const cgd_location *place)
{
    const known_function *const known =
        find_known(records, cgd_key_of(place->of[CGD_FUNCTION]), false);

    return known != NULL && known->is_allocator;
}

uint64_t cgd_allocs_in_calls(cgd_records *records, uint64_t count)
{
    const bool enters = is_allocator_at(records, &records->places[CGD_CALLEE]);

    if (enters == is_allocator_at(records, &records->places[CGD_OWN])) {
        return 0;
    }
    const cgd_location *const other = &records->places[enters ? CGD_OWN : CGD_CALLEE];
    const cgd_symbol function = other->of[CGD_FUNCTION];
    const bool is_unnamed = (function & CGD_UNNAMED) != 0;
    known_function *const relay = find_known(
        records, cgd_row_key(function, is_unnamed ? other->of[CGD_OBJECT] : CGD_NO_SYMBOL),
        is_unnamed);

    if (relay == NULL) {
        return enters ? count : 0;
    }
    if (count > INT64_MAX || !cgd_add(&relay->count, enters ? (int64_t)count : -(int64_t)count)) {
        cgd_fail_overflow(records->fault);
    }
    if (enters) {
        relay->place = *other;
    }
    return 0;
}

uint64_t cgd_allocs_of_relay(cgd_records *records, uint32_t *cursor)
{
    while (*cursor < records->allocators->count) {
        known_function *const relay = cgd_map_at(records->allocators, (*cursor)++);
        const int64_t count = relay->count;

        relay->count = 0;
        if (count > 0) {
            records->places[CGD_OWN] = relay->place;
            return (uint64_t)count;
        }
    }
    return 0;
}
