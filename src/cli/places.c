#include "cli/places.h"

#include "base/span.h"
#include "cli/console.h"

#define STANDARD_OUTPUT "/dev/stdout"
#define STANDARD_ERROR "/dev/stderr"

bool cgd_is_standard_file(const char *path)
{
    return cgd_is(cgd_span_of(path), "-");
}

cgd_path_info cgd_inspect(const char *path)
{
    cgd_path_info found = {{.kind = CGD_PORT_SPECIAL}, CGD_PORT_OK};

    if (path == NULL || !cgd_is_standard_file(path)) {
        found.result = cgd_port_inspect(path, &found.is);
    }
    if (found.result != CGD_PORT_OK) {
        found.is = (cgd_port_info){.kind = CGD_PORT_SPECIAL};
    }
    return found;
}

bool cgd_exists(const char *path)
{
    return cgd_inspect(path).result == CGD_PORT_OK;
}

static bool are_one(cgd_port_info left, cgd_port_info right)
{
    return left.kind != CGD_PORT_SPECIAL && right.kind == left.kind &&
           left.device == right.device && left.inode == right.inode;
}

bool cgd_is_one_file(const char *left, const char *right)
{
    return are_one(cgd_inspect(left).is, cgd_inspect(right).is);
}

/* Takes the folder off the front of a path, and describes it. */
static cgd_port_info eat_folder(cgd_span *path)
{
    const cgd_span folder = cgd_before(*path, cgd_past_last(*path, '/'));
    cgd_path dot;

    *path = cgd_after(*path, folder.length);
    return cgd_inspect(cgd_make_path(&dot, "%S.", folder)).is;
}

/* Files that are still to be made are one if they have one name in one folder. */
static bool is_one_place(const char *left, const char *right)
{
    cgd_span first = cgd_span_of(left);
    cgd_span second = cgd_span_of(right);

    return cgd_equal(first, second) || cgd_is_one_file(left, right) ||
           (are_one(eat_folder(&first), eat_folder(&second)) && cgd_equal(first, second));
}

static bool names_standard_error(const char *path)
{
    cgd_span rest = cgd_span_of(path);

    return cgd_eat_one_of(&rest, STANDARD_ERROR "|/dev/fd/2|/proc/self/fd/2|") != 0 &&
           rest.length == 0;
}

cgd_port_file cgd_standard_output_at(const char *path)
{
    if (names_standard_error(path) || cgd_is_one_file(path, STANDARD_ERROR)) {
        return CGD_PORT_STDERR;
    }
    return cgd_is_one_file(path, STANDARD_OUTPUT) ? CGD_PORT_STDOUT : CGD_PORT_STDIN;
}

static const char *place_of(const char *path)
{
    return path == NULL || cgd_is_standard_file(path) ? STANDARD_OUTPUT : path;
}

/* Standard error may be joined to standard output, which is no clash. */
static bool do_clash(const char *left, const char *right)
{
    return names_standard_error(left) == names_standard_error(right) && is_one_place(left, right);
}

bool cgd_check_unshared(cgd_cli *cli, const char *path, size_t most)
{
    for (size_t at = 0; at < cli->output_count; at++) {
        if (do_clash(place_of(path), place_of(cli->outputs[at].path)) && most-- == 0) {
            return cgd_refuse(cli, "two outputs go to '%t'; give each its own path",
                              path != NULL ? path : "-");
        }
    }
    return true;
}

static bool check_apart(cgd_cli *cli, const char *output, const char *input)
{
    if (output == NULL) {
        return true;
    }
    const bool is_same = cgd_inspect(output).result == CGD_PORT_UNSUPPORTED
                             ? cgd_is(cgd_span_of(output), input)
                             : cgd_is_one_file(output, cgd_is_standard_file(input) ? NULL : input);

    return !is_same || cgd_refuse(cli, "%t: this is also an input; write to another path", output);
}

bool cgd_check_outputs_apart(cgd_cli *cli, const char *input)
{
    for (size_t at = 0; at < cli->output_count; at++) {
        if (!check_apart(cli, cli->outputs[at].path, input)) {
            return false;
        }
    }
    return check_apart(cli, cli->snapshot, input);
}
