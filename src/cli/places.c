#include "cli/places.h"

#include "base/mem.h"
#include "base/span.h"
#include "cli/console.h"

#define STANDARD_OUTPUT "/dev/stdout"
#define STANDARD_ERROR "/dev/stderr"

bool cgd_is_standard_file(const char *path)
{
    return cgd_is(cgd_span_of(path), "-");
}

cgd_port_kind cgd_kind_at(const char *path)
{
    cgd_port_info info;

    return !cgd_is_standard_file(path) && cgd_port_inspect(path, &info) == CGD_PORT_OK
               ? info.kind
               : CGD_PORT_SPECIAL;
}

bool cgd_exists(const char *path)
{
    cgd_port_info info;

    return cgd_port_inspect(path, &info) == CGD_PORT_OK;
}

/* Devices and pipes can be shared, so they do not count. A NULL path is standard input. */
static bool is_file_at(const cgd_port_info *file, const char *path)
{
    cgd_port_info other;

    return file->kind != CGD_PORT_SPECIAL && cgd_port_inspect(path, &other) == CGD_PORT_OK &&
           file->device == other.device && file->inode == other.inode;
}

bool cgd_is_one_file(const char *left, const char *right)
{
    cgd_port_info info;

    return cgd_port_inspect(left, &info) == CGD_PORT_OK && is_file_at(&info, right);
}

/* Gives the path's last part, and writes the rest to `folder`, of CGD_PATH_SIZE bytes. */
static cgd_span split_path(cgd_span path, char *folder)
{
    const size_t start = cgd_past_last(path, '/');
    const size_t length = start + sizeof "." <= CGD_PATH_SIZE ? start : 0;

    memcpy(folder, path.text, length);
    memcpy(folder + length, ".", sizeof ".");
    return cgd_after(path, length);
}

/* Files that are still to be made are one if they have one name in one folder. */
static bool is_one_place(const char *left, const char *right)
{
    char folder[CGD_PATH_SIZE];
    const cgd_span name = split_path(cgd_span_of(left), folder);
    cgd_port_info info;

    return cgd_is(cgd_span_of(left), right) || cgd_is_one_file(left, right) ||
           (cgd_port_inspect(folder, &info) == CGD_PORT_OK &&
            cgd_equal(name, split_path(cgd_span_of(right), folder)) && is_file_at(&info, folder));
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
    cgd_port_info info;

    if (output == NULL) {
        return true;
    }
    const bool is_same = cgd_port_inspect(output, &info) == CGD_PORT_UNSUPPORTED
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
