#include "cli/output.h"

#include "base/mem.h"
#include "base/span.h"
#include "cli/console.h"
#include "cli/feed.h"

/* Drafts are named PATH.part-a and so on, so that runs side by side do not meet. */
#define DRAFT_LETTERS 26U

bool cgd_join_path(char *path, const char *const *parts)
{
    size_t length = 0;

    for (; *parts != NULL; parts++) {
        const cgd_span part = cgd_span_of(*parts);

        if (length + part.length >= CGD_PATH_SIZE) {
            return false;
        }
        memcpy(path + length, part.text, part.length);
        length += part.length;
    }
    path[length] = '\0';
    return true;
}

static bool name_draft(const cgd_output *output, char *path)
{
    const char letter[] = {(char)('a' + output->draft - 1), '\0'};
    const char *const parts[] = {output->path, ".part-", letter, NULL};

    return cgd_join_path(path, parts);
}

static cgd_port_result open_file(cgd_output *output)
{
    char draft[CGD_PATH_SIZE];
    cgd_port_info info = {CGD_PORT_FILE, false, 0, 0};
    cgd_port_result result = CGD_PORT_EXISTS;

    (void)cgd_port_inspect(output->path, &info);
    output->draft = 0;
    if (info.is_link || info.kind != CGD_PORT_FILE) {
        return cgd_port_open(output->path, CGD_PORT_OVERWRITE, &output->file);
    }
    while (result == CGD_PORT_EXISTS && output->draft++ < DRAFT_LETTERS) {
        result = name_draft(output, draft) ? cgd_port_open(draft, CGD_PORT_CREATE, &output->file)
                                           : CGD_PORT_FAILED;
    }
    return result;
}

bool cgd_output_open(cgd_cli *cli, cgd_output *output)
{
    output->file = CGD_PORT_STDOUT;
    if (CGD_WITH_CI && output->path != NULL) {
        const cgd_port_result result = open_file(output);

        if (result != CGD_PORT_OK) {
            return cgd_complain_of_port(cli, output->path, result);
        }
    }
    (void)cgd_console_attach(cli, output, output->file);
    output->is_open = true;
    return true;
}

static void close_file(cgd_output *output, bool keep)
{
    char draft[CGD_PATH_SIZE];
    const cgd_port_result closed = cgd_port_close(output->file);

    output->result = output->result == CGD_PORT_OK ? closed : output->result;
    if (output->draft == 0 || !name_draft(output, draft)) {
        return;
    }
    if (keep && output->result == CGD_PORT_OK) {
        output->result = cgd_port_rename(draft, output->path);
    }
    if (!keep || output->result != CGD_PORT_OK) {
        (void)cgd_port_remove(draft);
    }
}

bool cgd_output_close(cgd_cli *cli, cgd_output *output, bool keep)
{
    if (!output->is_open) {
        return true;
    }
    cgd_console_flush(cli);
    cli->buffered = NULL;
    output->is_open = false;
    if (CGD_WITH_CI && output->path != NULL) {
        close_file(output, keep);
    }
    return output->result == CGD_PORT_OK ||
           cgd_complain_of_port(cli, output->path != NULL ? output->path : "(standard output)",
                                output->result);
}

bool cgd_check_unshared(cgd_cli *cli, const char *path, size_t most)
{
    const char *const place = path != NULL ? path : "-";

    for (size_t at = 0; at < cli->output_count; at++) {
        const char *const other = cli->outputs[at].path;

        if (cgd_is(cgd_span_of(other != NULL ? other : "-"), place) && most-- == 0) {
            return cgd_complain_of_usage(cli, "two outputs go to '%'; give each its own path",
                                         place);
        }
    }
    return true;
}

bool cgd_open_outputs(cgd_cli *cli)
{
    for (size_t at = 0; at < cli->output_count; at++) {
        const char *const path = cli->outputs[at].path;

        if ((CGD_WITH_CI && path != NULL && !cgd_check_unshared(cli, path, 1)) ||
            !cgd_output_open(cli, &cli->outputs[at])) {
            cgd_close_outputs(cli, false);
            return false;
        }
    }
    return true;
}

void cgd_close_outputs(cgd_cli *cli, bool keep)
{
    cgd_console_flush(cli);
    for (size_t at = 0; at < cli->output_count; at++) {
        keep = keep && cli->outputs[at].result == CGD_PORT_OK;
    }
    for (size_t at = 0; at < cli->output_count; at++) {
        (void)cgd_output_close(cli, &cli->outputs[at], keep);
    }
}

bool cgd_check_apart(cgd_cli *cli, const char *output, const char *input)
{
    const cgd_problem problem = {output, 0, "this is also an input; write to another path", NULL};
    cgd_port_info written;
    cgd_port_info read;

    if (output == NULL || input == NULL) {
        return true;
    }
    const cgd_port_result found = cgd_port_inspect(output, &written);
    const bool is_same = found == CGD_PORT_UNSUPPORTED
                             ? cgd_is(cgd_span_of(output), input)
                             : found == CGD_PORT_OK && written.kind != CGD_PORT_SPECIAL &&
                                   cgd_port_inspect(cgd_is_standard_file(input) ? NULL : input,
                                                    &read) == CGD_PORT_OK &&
                                   written.device == read.device && written.inode == read.inode;

    return !is_same || cgd_complain(cli, CGD_EXIT_BAD, &problem);
}

bool cgd_check_outputs_apart(cgd_cli *cli, const char *input)
{
    for (size_t at = 0; at < cli->output_count; at++) {
        if (!cgd_check_apart(cli, cli->outputs[at].path, input)) {
            return false;
        }
    }
    return cgd_check_apart(cli, cli->snapshot, input);
}
