#include "cli/flags.h"

#include "base/mem.h"
#include "base/span.h"
#include "cli/console.h"
#include "cli/flag_table.h"

static void *field_of(cgd_cli *cli, const cgd_flag *flag)
{
    return (char *)cli + flag->field;
}

static const cgd_flag *find_flag(cgd_span name)
{
    if (cgd_is(name, "-h") || cgd_is(name, "-v")) {
        name = cgd_span_of(name.text[1] == 'h' ? "--help" : "--version");
    }
    for (const cgd_flag *flag = cgd_flag_table(); flag->kind != CGD_FLAG_END; flag++) {
        cgd_span text = cgd_span_of(flag->text);

        if (cgd_equal(cgd_eat_word(&text), name)) {
            return flag;
        }
    }
    return NULL;
}

/* The choices are the flag's help, as in "auto, always or never". */
static bool take_choice(cgd_cli *cli, const cgd_flag *flag, const char *value, uint8_t *choice)
{
    cgd_span text = cgd_span_of(flag->text);
    const cgd_span name = cgd_eat_word(&text);

    (void)cgd_eat_field(&text, '\t');
    const cgd_span choices = text;

    for (*choice = 0; text.length > 0; ++*choice) {
        cgd_span word = cgd_eat_word(&text);

        (void)cgd_eat(&text, " or");
        if (cgd_is(cgd_eat_field(&word, ','), value)) {
            return true;
        }
    }
    return cgd_refuse(cli, "bad %S '%t'; use %S", name, value, choices);
}

static bool take_percent(cgd_cli *cli, const char *value, cgd_ratio *ratio)
{
    cgd_span text = cgd_span_of(value);

    return (cgd_eat_percent(&text, ratio) && (text.length == 0 || cgd_is(text, "%"))) ||
           cgd_refuse(cli, "'%t' is not a percentage; write one such as 0.5", value);
}

static bool take_count(cgd_cli *cli, const char *value, size_t *count)
{
    cgd_span text = cgd_span_of(value);
    uint64_t number = 0;

    if (cgd_eat_number(&text, &number) != CGD_NUMBER || text.length > 0) {
        return cgd_refuse(cli, "'%t' is not a count; give one, or 0 for all", value);
    }
    *count = number < INT32_MAX ? (size_t)number : 0;
    return true;
}

static bool take_memory(cgd_cli *cli, const char *value, size_t *memory)
{
    cgd_span text = cgd_span_of(value);
    uint64_t size = 0;
    const bool is_number = cgd_eat_number(&text, &size) == CGD_NUMBER;

    for (uint32_t unit = (cgd_eat_one_of(&text, "K|k|M|m|G|g|") + 1) / 2; unit > 0; unit--) {
        size = size >> 54 != 0 ? UINT64_MAX : size << 10;
    }
    (void)cgd_eat_one_of(&text, "iB|B|");
    if (!is_number || text.length > 0 || size < CGD_MIN_BLOCK) {
        return cgd_refuse(cli, "bad --memory '%t'; give 8K or more, such as 12K or 1M", value);
    }
    if (size > cli->cap) {
        return cgd_refuse(
            cli, "--memory '%t' is above this build's cap; build with a larger CGD_MEMORY", value);
    }
    *memory = (size_t)size;
    return true;
}

/* A list that has no room yet only counts. */
static bool append(cgd_list *list, const char *value)
{
    if (list->items != NULL) {
        ((const char **)list->items)[list->count] = value;
    }
    list->count++;
    return true;
}

static bool take_value(cgd_cli *cli, const cgd_flag *flag, const char *argument, const char *value)
{
    void *const field = field_of(cli, flag);

    switch (flag->kind) {
    case CGD_FLAG_LIST:
        return append(field, value);
    case CGD_FLAG_CHOICE:
        return take_choice(cli, flag, value, field);
    case CGD_FLAG_PERCENT:
        return take_percent(cli, value, field);
    case CGD_FLAG_COUNT:
        return take_count(cli, value, field);
    case CGD_FLAG_MEMORY:
        return take_memory(cli, value, field);
    default:
        *(const char **)field = value;
        return value[0] != '\0' || cgd_refuse(cli, "'%t' has an empty value; give one", argument);
    }
}

/* Takes the flag at `*next`, and moves that to the last argument that it used. */
static bool take_flag(cgd_cli *cli, char *const **next, char *const *end)
{
    const char *const argument = **next;
    const cgd_span text = cgd_span_of(argument);
    const size_t equals = cgd_find(text, "=");
    const cgd_flag *const flag = find_flag(cgd_before(text, equals));

    if (flag == NULL) {
        return cgd_refuse(cli, "unknown option '%t'; see --help", argument);
    }
    if (flag->kind == CGD_FLAG_LEFT_OUT) {
        return cgd_complain(cli, CGD_EXIT_BEYOND, "this build leaves out '%t'; use a full one",
                            argument);
    }
    if (flag->kind == CGD_FLAG_SWITCH) {
        *(bool *)field_of(cli, flag) = true;
        return equals == text.length ||
               cgd_refuse(cli, "'%t' takes no value; see --help", argument);
    }
    if (equals < text.length) {
        return take_value(cli, flag, argument, argument + equals + 1);
    }
    return ++*next < end ? take_value(cli, flag, argument, **next)
                         : cgd_refuse(cli, "'%t' needs a value; see --help", argument);
}

static bool take_arguments(cgd_cli *cli, char *const *next, char *const *end)
{
    for (bool takes_flags = true; next < end; next++) {
        const cgd_span text = cgd_span_of(*next);

        if (!takes_flags || text.length < 2 || text.text[0] != '-') {
            (void)append(&cli->operands, *next);
        } else if (cgd_is(text, "--")) {
            takes_flags = false;
        } else if (!take_flag(cli, &next, end) || cli->wants_help) {
            return false;
        }
    }
    return true;
}

/* Lists live at the front of the buffer, of which half must stay. */
static void *take_room(cgd_cli *cli, size_t size)
{
    if (size > cgd_arena_left(&cli->buffer) / 2) {
        (void)cgd_complain(cli, CGD_EXIT_BEYOND, "too many options for this build; give fewer");
        return NULL;
    }
    return memset(cgd_arena_take(&cli->buffer, size), 0, size);
}

/* Gives `list` room for as many items as `counted` has, and empties it. */
static bool make_room(cgd_cli *cli, cgd_list *list, const cgd_list *counted)
{
    list->items = take_room(cli, counted->count * sizeof *list->items);
    list->count = 0;
    return list->items != NULL;
}

static bool make_room_for_lists(cgd_cli *cli)
{
    bool fits = make_room(cli, &cli->operands, &cli->operands) &&
                make_room(cli, &cli->options.focus, &cli->focus) &&
                make_room(cli, &cli->options.ignore, &cli->ignore);

    for (const cgd_flag *flag = cgd_flag_table(); fits && flag->kind != CGD_FLAG_END; flag++) {
        fits =
            flag->kind != CGD_FLAG_LIST || make_room(cli, field_of(cli, flag), field_of(cli, flag));
    }
    return fits;
}

static bool is_set(const char *variable, const char *unless)
{
    const char *const value = cgd_port_variable(variable);

    return value != NULL && !cgd_is(cgd_span_of(value), unless);
}

/* `value` is as typed, and starts with the format. */
static bool add_output(cgd_cli *cli, cgd_span format, const char *path, const char *value)
{
    cgd_output *const output = &cli->outputs[cli->output_count];
    cgd_target *const target = &cli->targets[cli->output_count++];
    cgd_style *const style = &target->style;

    if (!cgd_find_format(format, &style->format)) {
        return cgd_refuse(cli, "no format in '%t'; use %s", value, CGD_FORMAT_NAMES);
    }
    if (!cgd_has_format(style->format)) {
        return cgd_complain(cli, CGD_EXIT_BEYOND, "this build leaves out '%t'; use a full one",
                            value);
    }
    target->sink = &output->sink;
    if (cli->operands.count > 0) {
        style->inputs[CGD_BASE] = cli->operands.items[0];
        style->inputs[CGD_CAND] = cli->operands.items[cli->operands.count - 1];
    }
    style->top = cli->top;
    style->notes = cli->notes;
    style->root = cli->root;
    style->short_names = cli->names == CGD_NAMES_SHORT;
    style->line_columns = cli->options.by == CGD_BY_LINE;
    cli->options.flame |= CGD_WITH_CAUSES && style->format == CGD_FORMAT_FLAME;
    if (!cgd_is(cgd_span_of(path), "-") && !cgd_is(cgd_span_of(path), "/dev/stdout")) {
        output->path = path;
        return true;
    }
    style->columns = cgd_port_columns(CGD_PORT_STDOUT);
    style->color =
        cli->color == CGD_COLOR_ALWAYS || (cli->color == CGD_COLOR_AUTO && style->columns > 0 &&
                                           !is_set("NO_COLOR", "") && is_set("TERM", "dumb"));
    return true;
}

static bool add_outputs(cgd_cli *cli)
{
    const size_t count = 1 + cli->writes.count;

    cli->targets = take_room(cli, count * (sizeof *cli->targets + sizeof *cli->outputs));
    if (cli->targets == NULL) {
        return false;
    }
    cli->outputs = (cgd_output *)(void *)(cli->targets + count);
    bool is_sound = add_output(cli, cgd_span_of(cli->format), "-", cli->format);

    for (size_t at = 0; CGD_WITH_CI && is_sound && at < cli->writes.count; at++) {
        const char *const value = cli->writes.items[at];
        cgd_span path = cgd_span_of(value);
        const cgd_span format = cgd_eat_field(&path, ':');

        is_sound = path.length > 0
                       ? add_output(cli, format, path.text, value)
                       : cgd_refuse(cli, "no path in --write '%t'; write FORMAT:PATH", value);
    }
    return is_sound;
}

static void set_defaults(cgd_cli *cli)
{
    cli->format = "text";
    cli->root = CGD_WITH_CAUSES ? cgd_port_variable("PWD") : NULL;
    cli->top = CGD_DEFAULT_TOP;
    cli->memory = cli->cap;
    cli->noise = CGD_DEFAULT_NOISE;
    if (CGD_WITH_CI && cli->is_cg_diff) {
        cli->format = "cachegrind";
        cli->by = CGD_BY_FILE_FUNCTION;
        cli->options.show = "all";
        cli->options.all = true;
        cli->options.no_normalize = true;
        cli->options.no_renames = true;
    }
}

bool cgd_read_flags(cgd_cli *cli, size_t count, char *const *arguments)
{
    set_defaults(cli);
    /* The first pass counts the items of each list, and the second stores them. */
    if (!take_arguments(cli, arguments, arguments + count) || !make_room_for_lists(cli)) {
        return false;
    }
    (void)take_arguments(cli, arguments, arguments + count);
    cli->options.by = (cgd_by)cli->by;
    cli->options.causes = CGD_WITH_CAUSES && !cli->no_causes;
    return add_outputs(cli);
}
