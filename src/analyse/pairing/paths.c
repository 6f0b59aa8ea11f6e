#include "analyse/pairing/paths.h"

#include "base/hash.h"
#include "base/span.h"

/* Names that unrelated folders have in common. */
#define COMMON_FILES "lib.rs|mod.rs|error.|util|common.|types.|config.|index.|__init__.|"

static bool starts_component(cgd_span path, size_t at)
{
    return at == 0 || path.text[at - 1] == '/' || path.text[at - 1] == '\\';
}

static cgd_span path_of(const cgd_row *row)
{
    return row->file.text != NULL ? row->file : row->name;
}

/* Gives the file's own name; that is empty if the paths do not share it. */
static cgd_span cut_to_roots(const cgd_row *was, const cgd_row *now, cgd_span *roots)
{
    cgd_span from = roots[CGD_BASE] = path_of(was);
    cgd_span to = roots[CGD_CAND] = path_of(now);
    cgd_span own_name = cgd_after(from, from.length);

    while (from.length > 0 && to.length > 0 && from.text[--from.length] == to.text[--to.length]) {
        if (starts_component(from, from.length) && starts_component(to, to.length)) {
            own_name = own_name.length > 0 ? own_name : cgd_after(roots[CGD_BASE], from.length);
            roots[CGD_BASE] = from;
            roots[CGD_CAND] = to;
        }
    }
    return own_name;
}

void cgd_find_roots(const cgd_row *was, const cgd_row *now, cgd_span *roots)
{
    (void)cut_to_roots(was, now, roots);
    for (size_t side = CGD_BASE; side <= CGD_CAND; side++) {
        roots[side] = roots[side].length > 0 ? roots[side] : cgd_span_of("./");
    }
}

static void eat_version_bytes(cgd_span *root)
{
    while (cgd_is_digit(cgd_at(*root, 0)) || cgd_at(*root, 0) == '.') {
        *root = cgd_after(*root, 1);
    }
}

static bool differ_in_version(cgd_span from, cgd_span to)
{
    for (;; from = cgd_after(from, 1), to = cgd_after(to, 1)) {
        eat_version_bytes(&from);
        eat_version_bytes(&to);
        if (from.length == 0 || to.length == 0 || from.text[0] != to.text[0]) {
            return from.length == to.length && from.length == 0;
        }
    }
}

bool cgd_find_root_edit(const cgd_row *was, const cgd_row *now, cgd_edit *edit)
{
    cgd_span roots[2];
    const cgd_span own_name = cut_to_roots(was, now, roots);

    if (own_name.length == 0 || !cgd_equal(was->function, now->function)) {
        return false;
    }
    const bool is_sure = differ_in_version(roots[CGD_BASE], roots[CGD_CAND]);

    edit->kind = CGD_EDIT_ROOT;
    edit->signature = cgd_hash_pair(cgd_hash(roots[CGD_BASE]), cgd_hash(roots[CGD_CAND]));
    edit->likeness = is_sure ? CGD_PROOF + 1
                     : was->function.length > 0 || cgd_starts_one_of(own_name, COMMON_FILES) == 0
                         ? CGD_PROOF
                         : 1;
    return true;
}
