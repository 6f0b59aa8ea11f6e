#include "cli/describe.h"

#include "base/arith.h"
#include "base/mem.h"
#include "base/span.h"
#include "cli/run_name.h"

#define GZ ".gz"

static size_t marked_length(cgd_span path, const char *suffix)
{
    return suffix != NULL && cgd_ends(path, suffix) ? cgd_span_of(suffix).length : 0;
}

/* Cuts the suffix that gives a file its side. CGD_BOTH for a file of another baseline. */
static cgd_side take_side(const cgd_cli *cli, cgd_span *path, cgd_side of_folder)
{
    const size_t as_base = marked_length(*path, cli->base_suffix);
    const size_t as_cand = marked_length(*path, cli->cand_suffix);

    path->length -= cgd_larger(as_base, as_cand);
    const bool is_saved = cgd_baseline_suffix(*path).length > 0 &&
                          (cli->base_suffix != NULL ||
                           cgd_contains(cgd_after(*path, cgd_past_last(*path, '/')), ".out."));

    if (is_saved || (cli->cand_suffix != NULL && as_base + as_cand == 0)) {
        return CGD_BOTH;
    }
    return as_base > as_cand ? CGD_BASE : of_folder;
}

/* Cuts ".gz" out of the path, before any suffix of a side. True if that leaves another file's. */
static bool has_unpacked_twin(const cgd_cli *cli, char *path)
{
    const cgd_span whole = cgd_span_of(path);
    const size_t marked =
        cgd_larger(marked_length(whole, cli->base_suffix), marked_length(whole, cli->cand_suffix));
    char *const suffix = path + whole.length - marked;
    cgd_port_info info;

    if (!cgd_ends(cgd_before(whole, whole.length - marked), GZ)) {
        return false;
    }
    memmove(suffix - (sizeof GZ - 1), suffix, marked + 1);
    return cgd_port_inspect(path, &info) == CGD_PORT_OK && info.kind == CGD_PORT_FILE;
}

void cgd_describe_file(const cgd_listing *listing, cgd_entry *entry, char *path)
{
    cgd_arena room = listing->cli->block;
    cgd_head head;

    (void)cgd_arena_take(&room, listing->size);
    const bool is_copy =
        cgd_peek_inside(path, room, &head) && has_unpacked_twin(listing->cli, path);
    cgd_span relative = cgd_span_of(path + entry->root_length);

    entry->side =
        (uint8_t)(is_copy ? CGD_BOTH : take_side(listing->cli, &relative, (cgd_side)entry->side));
    entry->is_empty = head.is_empty;
    entry->holds = head.holds;
    entry->is_skipped = head.holds == CGD_HOLDS_FOREIGN;
    cgd_name_run(relative, &head, entry->path + entry->name_offset);
}
