#include "cli/console.h"

#include "base/arith.h"
#include "base/escape.h"
#include "base/mem.h"
#include "base/put.h"
#include "base/span.h"

void cgd_wipe_progress(cgd_cli *cli)
{
    static const char wipe[] = "\r\x1B[K";

    if (CGD_WITH_CI && cli->shows_progress) {
        cli->shows_progress = false;
        (void)cgd_port_write(CGD_PORT_STDERR, wipe, sizeof wipe - 1);
    }
}

void cgd_console_flush(cgd_cli *cli)
{
    cgd_output *const output = cli->buffered;

    if (cli->buffered_size > 0 && output->result == CGD_PORT_OK) {
        if (output->path == NULL || output->is_borrowed) {
            cgd_wipe_progress(cli);
        }
        output->result = cgd_port_write(output->file, cli->buffer.next, cli->buffered_size);
    }
    cli->buffered_size = 0;
}

static void write_buffered(void *context, const char *text, size_t length)
{
    cgd_output *const output = context;
    cgd_cli *const cli = output->cli;

    while (length > 0) {
        if (cli->buffered != output || cli->buffered_size == cgd_arena_left(&cli->buffer)) {
            cgd_console_flush(cli);
            cli->buffered = output;
        }
        const size_t count = cgd_smaller(length, cgd_arena_left(&cli->buffer) - cli->buffered_size);

        memcpy(cli->buffer.next + cli->buffered_size, text, count);
        cli->buffered_size += count;
        text += count;
        length -= count;
    }
}

const cgd_sink *cgd_console_attach(cgd_cli *cli, cgd_output *output, cgd_port_file file)
{
    output->cli = cli;
    output->file = file;
    output->result = CGD_PORT_OK;
    output->sink.write = write_buffered;
    output->sink.context = output;
    return &output->sink;
}

static void end_errors(cgd_cli *cli)
{
    cgd_console_flush(cli);
    cli->buffered = NULL;
}

const cgd_sink *cgd_begin_error_line(cgd_cli *cli, cgd_output *line)
{
    const cgd_sink *const sink =
        cgd_console_attach(cli, memset(line, 0, sizeof *line), CGD_PORT_STDERR);

    cgd_put(sink, "cgdelta: ");
    return sink;
}

void cgd_end_error_line(cgd_output *line)
{
    cgd_put(&line->sink, "\n");
    end_errors(line->cli);
}

void cgd_raise_status(cgd_cli *cli, cgd_exit status)
{
    if (cli->status != CGD_EXIT_BAD && (status > cli->status || status == CGD_EXIT_BAD)) {
        cli->status = status;
    }
}

void cgd_put_problem(const cgd_sink *sink, const cgd_problem *problem)
{
    cgd_span message = cgd_span_of(problem->message);

    if (problem->file != NULL) {
        cgd_put_safe(sink, cgd_span_of(problem->file));
        if (problem->line > 0) {
            cgd_put(sink, ":");
            cgd_put_integer(sink, (int64_t)problem->line);
        }
        cgd_put(sink, ": ");
    }
    if (problem->subject != NULL) {
        const size_t place = cgd_find(message, "%");

        cgd_put_span(sink, cgd_before(message, place));
        cgd_put_safe(sink, cgd_span_of(problem->subject));
        message = cgd_after(message, place + 1);
    }
    cgd_put_span(sink, message);
}

bool cgd_complain(cgd_cli *cli, cgd_exit status, const cgd_problem *problem)
{
    cgd_output line;

    cli->problem = *problem;
    cgd_raise_status(cli, status);
    cgd_put_problem(cgd_begin_error_line(cli, &line), problem);
    cgd_end_error_line(&line);
    return false;
}

bool cgd_complain_of_usage(cgd_cli *cli, const char *message, const char *subject)
{
    const cgd_problem problem = {NULL, 0, message, subject};

    return cgd_complain(cli, CGD_EXIT_BAD, &problem);
}

static const char *explain(cgd_port_result result)
{
    switch (result) {
    case CGD_PORT_MISSING:
        return "no such file or folder; check the path";
    case CGD_PORT_DENIED:
        return "permission denied; check who may read or write it";
    case CGD_PORT_IS_FOLDER:
        return "this is a folder; give a file, or a folder for each side";
    case CGD_PORT_DISK_FULL:
        return "the disk is full; free some space";
    case CGD_PORT_PIPE_CLOSED:
        return "the pipe was closed before the report ended; use --top for a shorter one";
    case CGD_PORT_UNSUPPORTED:
        return "this port cannot do that with files; use --pairs, or standard input and output";
    default:
        return "reading or writing failed; check the file and its device";
    }
}

bool cgd_complain_of_port(cgd_cli *cli, const char *file, cgd_port_result result)
{
    const cgd_problem problem = {file, 0, explain(result), NULL};

    return cgd_complain(cli, CGD_EXIT_BAD, &problem);
}

bool cgd_complain_of_room(cgd_cli *cli)
{
    const cgd_problem problem = {
        NULL, 0, "no memory is left to compare in; build with a larger CGD_MEMORY", NULL};

    return cgd_complain(cli, CGD_EXIT_BEYOND, &problem);
}

bool cgd_complain_of_input(cgd_cli *cli, const char *file, const cgd_error *error)
{
    const cgd_problem problem = {file, error->line, error->message, NULL};

    return cgd_complain(cli, error->status >= CGD_TOO_BIG ? CGD_EXIT_BEYOND : CGD_EXIT_BAD,
                        &problem);
}

void cgd_show_progress(cgd_cli *cli, size_t count, const char *what)
{
    cgd_output line;

    if (cgd_port_columns(CGD_PORT_STDERR) > 0) {
        const cgd_sink *const sink = cgd_begin_error_line(cli, &line);

        cgd_put_figure(sink, (int64_t)count);
        cgd_put(sink, what);
        end_errors(cli);
        cli->shows_progress = true;
    }
}
