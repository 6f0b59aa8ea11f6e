#include "cli/tree.h"

#include "base/mem.h"
#include "cli/console.h"
#include "cli/places.h"

typedef struct {
    cgd_file_list *tree;
    cgd_entry *folder;
} visitor;

cgd_entry *cgd_add_entry(cgd_file_list *tree, cgd_span path, size_t name_length, cgd_side side)
{
    const size_t size = sizeof(cgd_entry) + path.length + name_length + 2;

    tree->size += size;
    if (tree->has_failed || tree->size > cgd_arena_left(&tree->cli->block)) {
        tree->has_failed = tree->has_failed || !cgd_complain_of_room(tree->cli, "the suite");
        return NULL;
    }
    cgd_entry *const entry = memset(cgd_arena_take(&tree->cli->block, size), 0, size);

    memcpy(entry->path, path.text, path.length);
    entry->name = entry->path + path.length + 1;
    entry->side = side;
    *(tree->count++ == 0 ? &tree->first : &tree->last->next) = entry;
    tree->last = entry;
    return entry;
}

static void visit(void *context, const char *name)
{
    const visitor *const in = context;
    cgd_entry *const folder = in->folder;
    cgd_port_info info = {.kind = CGD_PORT_FILE}; /* a broken link is a file that fails to open */
    cgd_path room;

    if (cgd_is(cgd_span_of(name), ".") || cgd_is(cgd_span_of(name), "..") || in->tree->has_failed) {
        return;
    }
    folder->is_marked |= cgd_is(cgd_span_of(name), CGD_WHOLE_MARK);
    const cgd_span path = cgd_span_of(cgd_make_path(
        &room, cgd_ends(cgd_span_of(folder->path), "/") ? "%s%s" : "%s/%s", folder->path, name));

    if (path.length == 0) {
        in->tree->has_failed = !cgd_complain_of_port(in->tree->cli, folder->path, CGD_PORT_FAILED);
        return;
    }
    (void)cgd_port_inspect(path.text, &info);
    /* A link to a folder could lead round in a circle. */
    if (info.kind == CGD_PORT_SPECIAL || (info.kind == CGD_PORT_FOLDER && info.is_link)) {
        return;
    }
    cgd_entry *const entry =
        cgd_add_entry(in->tree, path, path.length - folder->root_length, folder->side);

    if (entry != NULL) {
        entry->root_length = folder->root_length;
        entry->kind = info.kind;
        entry->size = info.size;
    }
}

static void list_folder(cgd_file_list *tree, cgd_entry *folder)
{
    const cgd_entry *const before = tree->last;
    visitor in = {tree, folder};
    const cgd_port_result result = cgd_port_list(folder->path, visit, &in);

    if (result == CGD_PORT_MISSING && cgd_exists(folder->path)) {
        tree->has_failed = !cgd_refuse(tree->cli, "'%t' is not a folder; give one", folder->path);
    } else if (result != CGD_PORT_OK) {
        tree->has_failed = !cgd_complain_of_port(tree->cli, folder->path, result);
    }
    for (cgd_entry *entry = before->next; entry != NULL; entry = entry->next) {
        entry->is_marked = folder->is_marked;
    }
}

/* The tree is its own queue of folders, so there is no recursion. */
void cgd_add_folder(cgd_file_list *tree, const char *path, cgd_side side, const char *avoided)
{
    const cgd_span root = cgd_span_of(path);
    cgd_entry *entry = cgd_add_entry(tree, root, 0, side);

    if (entry != NULL) {
        entry->kind = CGD_PORT_FOLDER;
        entry->root_length = root.length + !cgd_ends(root, "/");
    }
    for (; entry != NULL && !tree->has_failed; entry = entry->next) {
        if (entry->kind == CGD_PORT_FOLDER &&
            (avoided == NULL || !cgd_is_one_file(entry->path, avoided))) {
            list_folder(tree, entry);
        }
    }
}
