#include "cli/output.h"

#include "base/glob.h"
#include "base/span.h"
#include "cli/console.h"
#include "cli/places.h"

/* Drafts are named PATH.part-1~ and so on, so that runs side by side do not meet. */
#define DRAFT_START ".part-"
#define DRAFT_END "~"

bool cgd_is_draft(cgd_span path)
{
    return cgd_glob_matches(cgd_span_of("*" DRAFT_START "[1-9]*" DRAFT_END), path);
}

static const char *name_draft(const cgd_output *output, cgd_path *draft)
{
    return cgd_make_path(draft, "%s" DRAFT_START "%u" DRAFT_END, output->path,
                         (size_t)output->draft);
}

static cgd_port_result open_file(cgd_output *output)
{
    cgd_path draft;
    cgd_port_info info = {.kind = CGD_PORT_FILE};
    cgd_port_result result = CGD_PORT_EXISTS;

    output->file = cgd_standard_output_at(output->path);
    output->is_borrowed = output->file != CGD_PORT_STDIN;
    if (output->is_borrowed) {
        return CGD_PORT_OK;
    }
    (void)cgd_port_inspect(output->path, &info);
    /* Whoever opened a file for us has emptied it, or means it to be added to. */
    if (info.kind == CGD_PORT_FILE &&
        cgd_starts_one_of(cgd_span_of(output->path), "/dev/fd/|/proc/self/fd/|") != 0) {
        return cgd_port_open(output->path, CGD_PORT_APPEND, &output->file);
    }
    if (output->is_in_place || info.is_link || info.kind != CGD_PORT_FILE) {
        return cgd_port_open(output->path, CGD_PORT_OVERWRITE, &output->file);
    }
    while (result == CGD_PORT_EXISTS && ++output->draft != 0) {
        result = name_draft(output, &draft)[0] != '\0'
                     ? cgd_port_open(draft.text, CGD_PORT_CREATE, &output->file)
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
    cgd_path draft;
    const cgd_port_result closed = cgd_port_close(output->file);

    output->result = output->result == CGD_PORT_OK ? closed : output->result;
    if (output->draft == 0) {
        return;
    }
    if (keep && output->result == CGD_PORT_OK) {
        output->result = cgd_port_rename(name_draft(output, &draft), output->path);
    }
    if (!keep || output->result != CGD_PORT_OK) {
        (void)cgd_port_remove(name_draft(output, &draft));
    }
}

bool cgd_output_close(cgd_cli *cli, cgd_output *output, bool keep)
{
    if (!output->is_open) {
        return true;
    }
    cgd_console_flush(cli);
    output->is_open = false;
    if (CGD_WITH_CI && output->path != NULL && !output->is_borrowed) {
        close_file(output, keep);
    }
    return output->result == CGD_PORT_OK ||
           cgd_complain_of_port(
               cli, CGD_WITH_CI && output->path != NULL ? output->path : "(standard output)",
               output->result);
}

static bool are_files_unshared(cgd_cli *cli)
{
    for (size_t at = 0; CGD_WITH_CI && at < cli->output_count; at++) {
        if (cli->outputs[at].path != NULL && !cgd_check_unshared(cli, cli->outputs[at].path, 1)) {
            return false;
        }
    }
    return true;
}

bool cgd_open_outputs(cgd_cli *cli)
{
    bool is_sound = are_files_unshared(cli);

    for (size_t at = 0; at < cli->output_count && is_sound; at++) {
        is_sound = cgd_output_open(cli, &cli->outputs[at]);
    }
    /* Where a link to no file leads shows only once it has been opened. */
    if (is_sound && are_files_unshared(cli)) {
        return true;
    }
    cgd_close_outputs(cli, false);
    return false;
}

void cgd_close_outputs(cgd_cli *cli, bool keep)
{
    cgd_console_flush(cli);
    for (size_t at = 0; CGD_WITH_CI && at < cli->output_count; at++) {
        keep = keep && cli->outputs[at].result == CGD_PORT_OK;
    }
    for (size_t at = 0; at < cli->output_count; at++) {
        (void)cgd_output_close(cli, &cli->outputs[at], keep);
    }
}
