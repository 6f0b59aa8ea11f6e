#include "analyse/edits/project.h"

#include "base/arith.h"
#include "base/path.h"
#include "base/span.h"
#include "names/standard.h"
#include "store/edits/diff.h"

/* Where projects keep copies of other projects. */
#define VENDOR_FOLDERS "vendor|third_party|third-party|thirdparty|3rdparty|extern|deps|subprojects|"
#define VENDOR_DEPTH 2U

#define LONGEST_CLIMB 48U

/* NULL text if the path does not lie under the root. */
static cgd_span path_below(cgd_span root, cgd_span path)
{
    const bool are_alike = root.text != NULL && cgd_starts(root, "/") == cgd_starts(path, "/");

    for (size_t end = path.length; are_alike && end > 0;) {
        end = cgd_past_last(cgd_before(path, end - 1), '/');
        if (cgd_is_same_path(root, cgd_before(path, end))) {
            return cgd_after(path, end);
        }
    }
    return (cgd_span){NULL, 0};
}

cgd_span cgd_path_in_project(const cgd_project *project, cgd_span path)
{
    cgd_span below = path_below(project->roots[CGD_CAND], path);

    below = below.text != NULL ? below : path_below(project->roots[CGD_BASE], path);
    return below.text != NULL ? below : path;
}

typedef enum {
    FROM_NOWHERE,
    FROM_LIBRARY,
    FROM_USER,
    /* The user's function has a library's file, since all of it is inlined code; or since
     * cachegrind does not say which of its files it was written in. */
    FROM_USER_UNPLACED
} function_origin;

static function_origin origin_of(const cgd_view *view, uint32_t function, cgd_span *file)
{
    const bool is_placed = view->sites != NULL && view->sites[function].file != CGD_NONE &&
                           view->sites[function].line != 0;

    *file = is_placed ? cgd_name_of(view, view->sites[function].file) : (cgd_span){NULL, 0};
    if ((cgd_item_at(view, function)->flags & CGD_IN_SYSTEM) != 0) {
        return FROM_LIBRARY;
    }
    if (file->text == NULL || !cgd_is_system_path(*file)) {
        return file->text == NULL ? FROM_NOWHERE : FROM_USER;
    }
    return (cgd_is_standard_source(*file) || !view->sources[CGD_CAND].has_calls) &&
                   cgd_is_users_name(cgd_name_of(view, function))
               ? FROM_USER_UNPLACED
               : FROM_LIBRARY;
}

cgd_span cgd_file_of(const cgd_view *view, uint32_t function)
{
    cgd_span file;

    return origin_of(view, function, &file) != FROM_USER_UNPLACED ? file : (cgd_span){NULL, 0};
}

bool cgd_is_foreign(const cgd_view *view, uint32_t function)
{
    cgd_span file;

    return origin_of(view, function, &file) < FROM_USER;
}

/* ---- A library's caller ---- */

static bool is_users_row(const cgd_rows *rows, uint32_t row)
{
    const uint32_t item = cgd_named_item(rows, row);
    cgd_span file;
    const function_origin origin = origin_of(rows->view, item, &file);

    return origin == FROM_NOWHERE ? cgd_is_users_name(cgd_name_of(rows->view, item))
                                  : origin != FROM_LIBRARY;
}

static bool is_among(const uint32_t *rows, size_t count, uint32_t row)
{
    while (count > 0 && rows[count - 1] != row) {
        count--;
    }
    return count > 0;
}

/* The caller of the last row that is not among the rows, and has at least half of the change. */
static uint32_t main_caller(const cgd_graph *graph, const uint32_t *rows, size_t count)
{
    const size_t event = cgd_carried_event(graph->rows->view);
    uint32_t caller = CGD_NONE;
    uint64_t largest = 0;
    uint64_t all = 0;
    cgd_link link;

    for (cgd_links_to(graph, rows[count - 1], &link); cgd_next_link(&link);) {
        const uint64_t change =
            is_among(rows, count, link.other) ? 0 : cgd_magnitude(cgd_link_change(&link, event));

        all += change;
        if (change > largest || (change == largest && change > 0 &&
                                 cgd_key_precedes(graph->rows, link.other, caller))) {
            largest = change;
            caller = link.other;
        }
    }
    return largest >= all / 2 ? caller : CGD_NONE;
}

uint32_t cgd_find_own_caller(const cgd_graph *graph, uint32_t row)
{
    uint32_t rows[LONGEST_CLIMB];
    size_t count = 0;

    while (row != CGD_NONE && !is_users_row(graph->rows, row)) {
        rows[count++] = row;
        row = count < LONGEST_CLIMB ? main_caller(graph, rows, count) : CGD_NONE;
    }
    return count > 0 ? row : CGD_NONE;
}

/* ---- Choosing the roots ---- */

/* The file of the program's own `main`, or NULL text. */
static cgd_span main_file(const cgd_view *view)
{
    cgd_span found = {NULL, 0};

    for (uint32_t item = 0; item < cgd_item_count(view); item++) {
        const cgd_span name = cgd_name_of(view, item);
        cgd_span file;

        if ((cgd_is(name, "main") || cgd_ends(name, "::main")) &&
            cgd_is_seen(cgd_item_at(view, item), CGD_CAND) &&
            origin_of(view, item, &file) == FROM_USER &&
            (found.text == NULL || cgd_order(file, found) < 0)) {
            found = file;
        }
    }
    return found;
}

static cgd_span root_of_entry(const cgd_view *view, const cgd_line_key *key)
{
    cgd_span root = cgd_name_of(view, key->file);
    cgd_span file = cgd_diff_file_at(view->options->diff, key->wanted)->paths[key->side];

    (void)cgd_eat_shared_end(&root, &file);
    return root;
}

/* Whether the root lies in a folder of copies. One that also holds `own` only has such a name. */
static bool is_vendored(cgd_span root, cgd_span own)
{
    for (uint32_t depth = 0; depth < VENDOR_DEPTH && path_below(root, own).text == NULL; depth++) {
        if (cgd_starts_one_of(cgd_eat_last_part(&root), VENDOR_FOLDERS) != 0) {
            return true;
        }
    }
    return false;
}

/* How strongly other facts speak for a root; 0 rules it out. The candidate's should hold `main`,
 * though a benchmark may lie outside. The base's should be like the candidate's, and not like one
 * that lost there. */
static uint32_t support_for(cgd_project *project, const cgd_line_key *key, cgd_span main)
{
    cgd_span root = root_of_entry(project->view, key);
    cgd_span cand_root = project->roots[CGD_CAND];

    if (key->side == CGD_CAND) {
        const bool is_copy = main.text != NULL && is_vendored(root, main);

        project->has_copies |= is_copy;
        return path_below(root, main).text != NULL ? 2 : !is_copy;
    }
    if (cand_root.text != NULL && cgd_is_same_path(root, cand_root)) {
        return UINT32_MAX;
    }
    if (cgd_line_table_has_met(project->view->lines, CGD_CAND, key->file) ||
        ((project->has_copies || cand_root.text == NULL) && is_vendored(root, cand_root))) {
        return 0;
    }
    return 1 + cgd_eat_shared_end(&root, &cand_root);
}

/* Among equals, the outermost wins. The entries that say that a file was met have no function. */
static void choose_root(cgd_project *project, size_t side, cgd_span main)
{
    const cgd_line_table *const table = project->view->lines;
    cgd_span *const best = &project->roots[side];
    uint32_t most = 0;

    for (uint32_t at = 0; at < table->entries.count; at++) {
        const cgd_line_key *const key = &cgd_line_entry_at(table, at)->at;

        if (key->function == CGD_NONE && key->side == side) {
            const cgd_span root = root_of_entry(project->view, key);
            const uint32_t support = support_for(project, key, main);
            const bool is_outer = root.length != best->length ? root.length < best->length
                                                              : cgd_order(root, *best) < 0;

            if (support > most || (support == most && most > 0 && is_outer)) {
                *best = root;
                most = support;
            }
        }
    }
}

/* A path that is the diff's own needs no root. */
static bool is_under_root(const cgd_project *project, const cgd_line_key *key)
{
    const cgd_span root = root_of_entry(project->view, key);

    return project->roots[key->side].text != NULL &&
           (!cgd_has_parts(root) || cgd_is_same_path(root, project->roots[key->side]));
}

void cgd_find_project(cgd_project *project)
{
    const cgd_line_table *const table = project->view->lines;
    const cgd_span main = main_file(project->view);
    cgd_line_key latest = {.file = CGD_NONE};

    choose_root(project, CGD_CAND, main);
    choose_root(project, CGD_BASE, main);
    for (uint32_t at = 0; at < table->entries.count; at++) {
        cgd_line_key *const key = &cgd_line_entry_at(table, at)->at;

        if (key->file != latest.file || key->side != latest.side) {
            latest = *key;
            latest.wanted = is_under_root(project, key) ? key->wanted : 0;
        }
        key->wanted = latest.wanted;
    }
}
