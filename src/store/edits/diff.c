#include "store/edits/diff.h"

#include "base/arith.h"
#include "base/hash.h"
#include "base/mem.h"
#include "base/path.h"
#include "base/sort.h"

/* So that a file's distance from the end fits its number. */
#define MOST_ROOM (UINT32_C(1) << 30)

/* ---- Finding ---- */

static uint32_t name_hash(cgd_span path)
{
    return (uint32_t)cgd_hash(cgd_eat_last_part(&path));
}

uint32_t cgd_diff_find_file(const cgd_diff *diff, size_t side, cgd_span path, cgd_span *root)
{
    const uint32_t name = name_hash(path);
    uint32_t found = 0;
    uint32_t best = 0;

    for (uint32_t at = diff->last_file; at != 0; at = cgd_diff_file_at(diff, at)->next) {
        const cgd_diff_file *const file = cgd_diff_file_at(diff, at);
        cgd_span file_rest = file->paths[side];
        cgd_span path_rest = path;

        if (file->names[side] != name) {
            continue;
        }
        const uint32_t shared = cgd_eat_shared_end(&file_rest, &path_rest);
        const bool has_all_of_file = !cgd_has_parts(file_rest);
        const uint32_t fit = has_all_of_file ? 1 + shared : 1;

        if (shared > 0 && (has_all_of_file || !cgd_has_parts(path_rest)) && fit >= best) {
            found = fit > best ? at : 0; /* "x.c" is neither of "a/x.c" and "b/x.c" */
            best = fit;
            *root = path_rest;
        }
    }
    return found;
}

typedef struct {
    const cgd_hunk *hunks;
    uint32_t file;
    size_t side;
    uint32_t line;
} hunk_query;

static bool hunk_is_before(const void *context, size_t index)
{
    const hunk_query *const query = context;
    const cgd_hunk *const hunk = &query->hunks[index];

    return hunk->file != query->file ? hunk->file < query->file
                                     : hunk->end[query->side] <= query->line;
}

uint32_t cgd_diff_hunk_from(const cgd_diff *diff, uint32_t file, size_t side, uint32_t line)
{
    const hunk_query query = {diff->hunks, file, side, line};

    return (uint32_t)cgd_search(diff->hunk_count, hunk_is_before, &query);
}

const cgd_hunk *cgd_diff_hunk_near(const cgd_diff *diff, uint32_t file, size_t side, uint32_t line)
{
    const uint32_t at = cgd_diff_hunk_from(diff, file, side, line);
    const cgd_hunk *const hunks = diff->hunks;

    if (at < diff->hunk_count && hunks[at].file == file &&
        hunks[at].from[side] <= line + CGD_HUNK_REACH) {
        return &hunks[at];
    }
    if (at > 0 && hunks[at - 1].file == file && line < hunks[at - 1].end[side] + CGD_HUNK_REACH) {
        return &hunks[at - 1];
    }
    return NULL;
}

/* ---- Building ---- */

void cgd_diff_open(cgd_diff *diff, cgd_arena room)
{
    *diff = (cgd_diff){.hunks = (cgd_hunk *)(void *)room.next,
                       .end = room.next + cgd_smaller(cgd_arena_left(&room), MOST_ROOM)};
}

/* Makes `hunk` run to the end of a later one. */
static void extend_hunk(cgd_hunk *hunk, const cgd_hunk *later)
{
    hunk->end[CGD_BASE] = later->end[CGD_BASE];
    hunk->end[CGD_CAND] = later->end[CGD_CAND];
    hunk->traits |= later->traits;
}

static void keep_whole_files(cgd_diff *diff)
{
    uint32_t kept = 0;

    for (uint32_t at = 0; at < diff->hunk_count; at++) {
        if (kept > 0 && diff->hunks[kept - 1].file == diff->hunks[at].file) {
            extend_hunk(&diff->hunks[kept - 1], &diff->hunks[at]);
        } else {
            diff->hunks[kept++] = diff->hunks[at];
        }
    }
    diff->hunk_count = kept;
    diff->has_whole_files = true;
}

static size_t room_left(const cgd_diff *diff)
{
    return (size_t)(diff->end - diff->used - (uint8_t *)(diff->hunks + diff->hunk_count));
}

static bool make_diff_room(cgd_diff *diff, size_t size)
{
    if (room_left(diff) < size && !diff->has_whole_files) {
        keep_whole_files(diff);
    }
    return room_left(diff) >= size;
}

/* There must be room. */
static void *take_from_end(cgd_diff *diff, size_t size)
{
    diff->used += (uint32_t)cgd_align(size);
    return diff->end - diff->used;
}

static void keep_path(cgd_diff *diff, cgd_diff_file *file, size_t side, cgd_span path)
{
    file->paths[side].text = memcpy(take_from_end(diff, path.length), path.text, path.length);
    file->paths[side].length = path.length;
    file->names[side] = name_hash(path);
}

/* Gives the new file's number, or 0. Its candidate's path is at first the base's. */
static uint32_t add_file(cgd_diff *diff, cgd_span base)
{
    if (!make_diff_room(diff, cgd_align(sizeof(cgd_diff_file)) + cgd_align(base.length))) {
        return 0;
    }
    cgd_diff_file *const file = take_from_end(diff, sizeof *file);

    *file = (cgd_diff_file){.next = diff->last_file};
    diff->last_file = diff->used;
    keep_path(diff, file, CGD_BASE, base);
    file->paths[CGD_CAND] = file->paths[CGD_BASE];
    file->names[CGD_CAND] = file->names[CGD_BASE];
    return diff->last_file;
}

/* The file that earlier patches left at this path, or 0. */
static uint32_t earlier_file(const cgd_diff *diff, cgd_span path)
{
    cgd_span root = {NULL, 0};
    const uint32_t file = cgd_diff_find_file(diff, CGD_CAND, path, &root);

    return file != 0 && cgd_is_same_path(cgd_diff_file_at(diff, file)->paths[CGD_CAND], path) ? file
                                                                                              : 0;
}

bool cgd_diff_begin_file(cgd_diff *diff, const cgd_span *paths, const uint32_t *versions)
{
    const uint32_t earlier = earlier_file(diff, paths[paths[CGD_BASE].length == 0]);

    diff->is_repeated = earlier != 0;
    diff->current_file = diff->is_repeated ? earlier : add_file(diff, paths[CGD_BASE]);
    if (diff->current_file == 0) {
        return true;
    }
    cgd_diff_file *const file = cgd_diff_file_at(diff, diff->current_file);
    const bool follows =
        file->version == 0 || versions[CGD_BASE] == 0 || file->version == versions[CGD_BASE];

    if (!cgd_is_same_path(file->paths[CGD_CAND], paths[CGD_CAND]) &&
        make_diff_room(diff, cgd_align(paths[CGD_CAND].length))) {
        keep_path(diff, file, CGD_CAND, paths[CGD_CAND]);
    }
    file->version = versions[CGD_CAND];
    return follows;
}

/* What turns a candidate's line that lies just before hunk `at` into the base's, modulo 2^32. */
static uint32_t shift_before(const cgd_diff *diff, uint32_t at)
{
    if (at == 0 || diff->hunks[at - 1].file != diff->current_file) {
        return 0;
    }
    return diff->hunks[at - 1].end[CGD_BASE] - diff->hunks[at - 1].end[CGD_CAND];
}

/* A change on top of earlier patches. It takes in the hunks that it touches and moves those below
 * it. Gives the place of the first that it took in, and in `end` the place after the last. */
static uint32_t compose(cgd_diff *diff, cgd_hunk *change, uint32_t *end)
{
    const uint32_t removed = change->end[CGD_BASE] - change->from[CGD_BASE];
    const uint32_t growth = change->end[CGD_CAND] - change->from[CGD_CAND] - removed;
    const uint32_t after = cgd_diff_hunk_from(diff, change->file, CGD_CAND, UINT32_MAX);
    uint32_t top = change->from[CGD_CAND];
    uint32_t bottom = top + removed;
    const uint32_t first =
        cgd_diff_hunk_from(diff, change->file, CGD_CAND, diff->has_whole_files ? 0 : top - 1);

    *end = first;
    for (uint32_t at = first; at < after; at++) {
        cgd_hunk *const hunk = &diff->hunks[at];

        if (hunk->from[CGD_CAND] <= bottom || diff->has_whole_files) {
            top = (uint32_t)cgd_smaller(top, hunk->from[CGD_CAND]);
            bottom = (uint32_t)cgd_larger(bottom, hunk->end[CGD_CAND]);
            change->traits |= hunk->traits;
            *end = at + 1;
        } else {
            hunk->from[CGD_CAND] += growth;
            hunk->end[CGD_CAND] += growth;
        }
    }
    change->from[CGD_BASE] = top + shift_before(diff, first);
    change->end[CGD_BASE] = bottom + shift_before(diff, *end);
    change->from[CGD_CAND] = top;
    change->end[CGD_CAND] = bottom + growth;
    return first;
}

void cgd_diff_change(cgd_diff *diff, cgd_hunk change)
{
    change.file = diff->current_file;
    if (change.file == 0 || !make_diff_room(diff, sizeof change)) {
        return;
    }
    uint32_t first = diff->hunk_count;
    uint32_t end = first;

    if (diff->is_repeated) {
        first = compose(diff, &change, &end);
    } else if (diff->has_whole_files && first > 0 && diff->hunks[first - 1].file == change.file) {
        extend_hunk(&diff->hunks[first - 1], &change);
        return;
    }
    memmove(&diff->hunks[first + 1], &diff->hunks[end], (diff->hunk_count - end) * sizeof change);
    diff->hunks[first] = change;
    diff->hunk_count = diff->hunk_count + 1 - (end - first);
}

void cgd_diff_close(cgd_diff *diff)
{
    cgd_hunk *const hunks = diff->hunks;
    uint32_t kept = 0;

    for (uint32_t at = 0; at < diff->hunk_count; at++) {
        cgd_hunk hunk = hunks[at];
        const bool was_undone =
            hunk.from[CGD_BASE] == hunk.end[CGD_BASE] && hunk.from[CGD_CAND] == hunk.end[CGD_CAND];

        if (hunk.traits != 0 && !was_undone) {
            const bool joins =
                kept > 0 && hunks[kept - 1].file == hunk.file &&
                hunk.from[CGD_CAND] <= hunks[kept - 1].end[CGD_CAND] + 2 * CGD_HUNK_REACH;

            hunk.edit = joins ? hunks[kept - 1].edit : kept;
            hunks[kept++] = hunk;
        }
    }
    diff->hunk_count = kept;
}
