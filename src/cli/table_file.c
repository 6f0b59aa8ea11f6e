#include "cli/table_file.h"

#include "base/span.h"
#include "cli/console.h"
#include "cli/feed.h"
#include "input/colour.h"
#include "input/decode.h"

typedef struct {
    cgd_cli *cli;
    const char *separators;
    bool (*take)(void *context, const cgd_table_row *row);
    void *context;
    cgd_decoder decoder;
    cgd_escape escape;
    cgd_table_row row;
    bool is_sound;
    char previous;
    size_t length;
    char text[2 * CGD_PATH_SIZE];
} table_reader;

bool cgd_complain_of_row(cgd_cli *cli, cgd_exit status, const cgd_table_row *row,
                         const char *message)
{
    const cgd_problem problem = {row->path, row->line, message, NULL};

    return cgd_complain(cli, status, &problem);
}

bool cgd_is_heading(cgd_span field, const char *word)
{
    size_t at = 0;

    while (word[at] != '\0' && (cgd_at(field, at) | 0x20) == word[at]) {
        at++;
    }
    return word[at] == '\0' && at == field.length;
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

static void end_line(table_reader *reader)
{
    cgd_table_row *const row = &reader->row;
    cgd_span line = {reader->text, reader->length};

    (void)cgd_eat(&line, "\xEF\xBB\xBF");
    const bool is_remark = cgd_starts_one_of(cgd_trim(line), "#|```|sep=|") != 0;
    const char separator = find_separator(line, reader->separators);

    row->count = 0;
    for (size_t at = 0; !is_remark && (line.length > 0 || at < CGD_MOST_FIELDS); at++) {
        const cgd_span field =
            eat_field(&line, separator, reader->text + (line.text - reader->text));

        if (at < CGD_MOST_FIELDS) {
            row->fields[at] = field;
        }
        if (field.length > 0) {
            row->count = at < CGD_MOST_FIELDS ? at + 1 : CGD_MOST_FIELDS;
        }
    }
    reader->is_sound = row->count == 0 || reader->take(reader->context, row);
    reader->length = 0;
    reader->escape = CGD_ESCAPE_NONE;
    row->line++;
}

static void take_text(table_reader *reader, cgd_span text)
{
    for (size_t at = 0; at < text.length && reader->is_sound; at++) {
        const char byte = text.text[at];

        if (byte == '\r' || (byte == '\n' && reader->previous != '\r')) {
            end_line(reader);
        } else if (byte == '\0') {
            reader->is_sound =
                cgd_complain_of_row(reader->cli, CGD_EXIT_BAD, &reader->row,
                                    "this is not a table in plain text; save it as one");
        } else if (reader->length == sizeof reader->text) {
            reader->is_sound =
                cgd_complain_of_row(reader->cli, CGD_EXIT_BEYOND, &reader->row,
                                    "this line is over 8K long; is it the right file?");
        } else if (byte != '\n' && !cgd_is_colour(&reader->escape, byte)) {
            reader->text[reader->length++] = byte;
        }
        reader->previous = byte;
    }
}

static bool take_chunk(void *context, cgd_span chunk)
{
    table_reader *const reader = context;
    const cgd_span binary = {"", 1};

    while (chunk.length > 0 && reader->is_sound) {
        const cgd_span text = cgd_decode(&reader->decoder, &chunk);

        take_text(reader, reader->decoder.packer != 0 ? binary : text);
    }
    return reader->is_sound;
}

bool cgd_read_table(cgd_cli *cli, const char *path, const char *separators,
                    bool (*take)(void *context, const cgd_table_row *row), void *context)
{
    table_reader reader = {.cli = cli,
                           .separators = separators,
                           .take = take,
                           .context = context,
                           .row = {.path = cgd_input_name(path), .line = 1},
                           .is_sound = true};

    if (!cgd_read_file(cli, path, take_chunk, &reader)) {
        return false;
    }
    take_text(&reader, cgd_decode_end(&reader.decoder));
    take_text(&reader, cgd_span_of("\r"));
    return reader.is_sound;
}
