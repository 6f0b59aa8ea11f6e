#include "cli/table_file.h"

#include "base/arith.h"
#include "base/mem.h"
#include "cli/console.h"
#include "cli/files.h"

#define LINE_SIZE 8192U

/* Where a line has each column. */
typedef struct {
    size_t places[CGD_COLUMNS];
    size_t width;      /* the most fields that it may have */
    char separator[2]; /* the heading's, as a string */
} layout;

typedef struct {
    cgd_cli *cli;
    const cgd_table_form *form;
    layout columns;
    bool (*take)(void *context, const cgd_table_row *row);
    void *context;
    cgd_line_reader lines;
    cgd_table_row row;
    char window[LINE_SIZE];
} table_reader;

bool cgd_refuse_line(cgd_cli *cli, const char *path, uint64_t line, const char *message)
{
    return cgd_refuse(cli, "%t:%d: %s", cgd_input_name(path), (int64_t)line, message);
}

size_t cgd_heading_place(cgd_span field, const char *words)
{
    for (size_t place = 1; *words != '\0'; place++) {
        bool is_same = true;
        size_t at = 0;

        for (; *words++ != '|'; at++) {
            is_same = is_same && (cgd_at(field, at) | 0x20) == words[-1];
        }
        if (is_same && at == field.length) {
            return place;
        }
    }
    return 0;
}

static char find_separator(cgd_span line, const char *separators)
{
    for (; *separators != '\0'; separators++) {
        bool quoted = false;

        for (size_t at = 0; at < line.length; at++) {
            quoted = quoted != (line.text[at] == '"');
            if (!quoted && line.text[at] == *separators) {
                return *separators;
            }
        }
    }
    return '\n';
}

/* Copies one field to `out`, which may be where the line is, without its quotes. */
static cgd_span eat_field(cgd_span *line, char separator, char *out)
{
    cgd_span field = {out, 0};

    while (cgd_eat(line, " ")) {
    }
    const bool had_quotes = cgd_eat(line, "\"");

    for (bool quoted = had_quotes; line->length > 0;) {
        const char byte = line->text[0];

        *line = cgd_after(*line, 1);
        if (!quoted && byte == separator) {
            break;
        }
        if (quoted && byte == '"' && !cgd_eat(line, "\"")) {
            quoted = false;
        } else if (quoted || !had_quotes) {
            out[field.length++] = byte;
        }
    }
    return had_quotes ? field : cgd_trim(field);
}

/* A third column that the heading does not name is the one past its end, which lines that are
 * appended later may well have. If the form needs it, it is the heading's one other. */
static void take_heading(table_reader *reader, const layout *heading, bool names_third)
{
    layout *const columns = &reader->columns;

    *columns = *heading;
    if (!names_third) {
        columns->places[2] = reader->form->needs_third && columns->width == CGD_COLUMNS
                                 ? 0 + 1 + 2 - columns->places[0] - columns->places[1]
                                 : columns->width++;
    }
}

/* Splits the line both as a row and as a heading, since it can be read only once. */
static bool take_line(table_reader *reader, cgd_span line)
{
    cgd_table_row *const row = &reader->row;
    const layout *const columns = &reader->columns;
    const char usual = find_separator(line, columns->separator);
    const char separator =
        (char)(usual != '\n' ? usual : find_separator(line, reader->form->separators));
    layout heading = {{0}, 0, {separator, '\0'}};
    size_t ranks[CGD_COLUMNS] = {0};
    bool has_figure = false;

    row->count = 0;
    for (size_t at = 0; line.length > 0 || at < columns->width; at++) {
        const cgd_span field =
            eat_field(&line, separator, reader->window + (line.text - reader->window));

        heading.width = field.length > 0 ? at + 1 : heading.width;
        has_figure |= cgd_is_digit(cgd_at(field, 0));
        for (size_t column = 0; column < CGD_COLUMNS; column++) {
            const size_t rank = cgd_heading_place(field, reader->form->headings[column]);

            if (rank != 0 && (ranks[column] == 0 || rank < ranks[column])) {
                ranks[column] = rank;
                heading.places[column] = at;
            }
            if (at == columns->places[column]) {
                row->fields[column] = field;
                row->count = cgd_larger(row->count, field.length > 0 ? column + 1 : 0);
            }
        }
    }
    if (ranks[0] != 0 && ranks[1] != 0 && !has_figure) {
        take_heading(reader, &heading, ranks[CGD_COLUMNS - 1] != 0);
        return true;
    }
    row->count = heading.width > columns->width ? CGD_MOST_FIELDS : row->count;
    return heading.width == 0 || reader->take(reader->context, row);
}

static bool take_table_window(void *context, const cgd_piece *window)
{
    table_reader *const reader = context;
    cgd_table_row *const row = &reader->row;
    const cgd_span line = {reader->window, window->text.length};

    row->line = reader->lines.lines.number;
    if (cgd_past_last(window->text, '\0') > 0) {
        return cgd_refuse_line(reader->cli, row->path, row->line,
                               "this is not a table in plain text; save it as one");
    }
    if (!window->last || line.length > LINE_SIZE) {
        return cgd_complain(reader->cli, CGD_EXIT_BEYOND,
                            "%t:%d: this line is over 8K long; is it the right file?",
                            cgd_input_name(row->path), (int64_t)row->line);
    }
    /* Quotes are taken out in place, and the line may still lie in the chunk. */
    memmove(reader->window, window->text.text, line.length);
    return cgd_starts_one_of(cgd_trim(line), "#|```|sep=|") != 0 || take_line(reader, line);
}

bool cgd_read_table(cgd_cli *cli, const char *path, const cgd_table_form *form,
                    bool (*take)(void *context, const cgd_table_row *row), void *context)
{
    table_reader reader = {.cli = cli,
                           .form = form,
                           .columns = {{0, 1, 2}, CGD_COLUMNS, ""},
                           .take = take,
                           .context = context,
                           .lines = {.take = take_table_window, .context = &reader},
                           .row = {.path = path}};

    cgd_line_reader_begin(&reader.lines, reader.window, sizeof reader.window);
    return cgd_read_file(cli, path, cgd_take_lines, &reader.lines) && !reader.lines.has_stopped &&
           (cgd_ok(&reader.lines.fault) ||
            cgd_complain_of_input(cli, cgd_input_name(path), &reader.lines.fault.error));
}
