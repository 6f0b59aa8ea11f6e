#include "analyse/edits/suspects.h"

#include "base/path.h"

/* Files that have no code of their own, but make or change that of others. */
#define FAR_REACHING                                                                               \
    ".h|.hh|.hpp|.hxx|.inc|.inl|.def|.in|.ld|.mk|.cmake|akefile|CMakeLists.txt|meson.build|"       \
    "configure.ac|Cargo.toml|Cargo.lock|config.toml|rust-toolchain.toml|build.rs|"

static void suspect(const cgd_parts *parts, uint32_t hunk, uint8_t suspicion)
{
    cgd_hunk_facts *const edit = &parts->facts[parts->diff->hunks[hunk].edit];

    edit->suspicion = suspicion > edit->suspicion ? suspicion : edit->suspicion;
}

bool cgd_suspect_hunks(const cgd_parts *parts)
{
    const cgd_diff *const diff = parts->diff;
    bool reaches_far = false;
    bool has_rival = false;

    for (uint32_t at = 0; at < diff->hunk_count; at++) {
        const cgd_hunk *const hunk = &diff->hunks[at];
        const bool replaces = hunk->from[CGD_BASE] != hunk->end[CGD_BASE];

        if (at == 0 || hunk->file != hunk[-1].file) {
            reaches_far =
                cgd_path_ends_in(cgd_diff_file_at(diff, hunk->file)->paths[CGD_CAND], FAR_REACHING);
        }
        if (!parts->facts[at].has_run && (reaches_far || hunk->kind == CGD_HUNK_DEFINITION)) {
            suspect(parts, at,
                    !replaces                           ? CGD_SUSPECT_ADDS
                    : hunk->kind == CGD_HUNK_DEFINITION ? CGD_SUSPECT_REDEFINES
                                                        : CGD_SUSPECT_REPLACES);
            has_rival |= replaces;
        }
    }
    return has_rival;
}

void cgd_suspect_around(const cgd_parts *parts, uint32_t row, cgd_span path)
{
    cgd_span root = {NULL, 0};
    const uint32_t file = cgd_diff_find_file(parts->diff, CGD_CAND, path, &root);
    cgd_tally calls;

    for (uint32_t at = 0; at < parts->diff->hunk_count; at++) {
        if (parts->diff->hunks[at].file == file && root.length == 0 && !parts->facts[at].has_run) {
            suspect(parts, at, CGD_SUSPECT_BESIDE);
        }
    }
    for (const cgd_part *part = parts->list; part < parts->list + parts->count; part++) {
        const bool is_inside = part->row == row || cgd_tally_calls(parts, part, 0, row, &calls);

        suspect(parts, part->edit, is_inside ? CGD_SUSPECT_INSIDE : CGD_SUSPECT_RAN);
    }
}
