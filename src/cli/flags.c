#include "cli/flags.h"

#include "base/mem.h"
#include "base/span.h"
#include "cli/arguments.h"
#include "cli/console.h"
#include "cli/flag_table.h"
#include "report/formats.h"
#include "report/phrases.h"

/* A build with no flag that repeats leaves out the code for them. */
#define OR_LIST(name, kind, field, is_built_in)                                                    \
    | (CGD_FLAG_##kind == CGD_FLAG_LIST && (is_built_in))
enum { HAS_LISTS = 0 CGD_FLAGS(OR_LIST) };

#define DEFAULT_TOP 20U
#define TOP_NOT_GIVEN SIZE_MAX

static bool take_format(const cgd_arguments *walk, cgd_span name, cgd_output *output)
{
    if (!cgd_find_format(name, &output->style.format)) {
        return cgd_complain_of_usage(walk->cli,
                                     "no format in '%'; use text, json, markdown, csv, svg, flame, "
                                     "cachegrind, bencher, gha-benchmark or history",
                                     walk->value);
    }
    return true;
}

static bool take_write(const cgd_arguments *walk)
{
    cgd_output *const output = &walk->cli->outputs[walk->cli->output_count++];
    cgd_span path = cgd_span_of(walk->value);
    const cgd_span format = cgd_eat_field(&path, ':');

    if (path.length == 0) {
        return cgd_complain_of_usage(walk->cli, "no path in --write '%'; write FORMAT:PATH",
                                     walk->value);
    }
    output->path = cgd_is(path, "-") || cgd_is(path, "/dev/stdout") ? NULL : path.text;
    return take_format(walk, format, output);
}

static bool take_percent(const cgd_arguments *walk, cgd_ratio *ratio)
{
    cgd_span text = cgd_span_of(walk->value);

    return (cgd_eat_percent(&text, ratio) && (text.length == 0 || cgd_is(text, "%"))) ||
           cgd_complain_of_usage(walk->cli, "'%' is not a percentage; write one such as 0.5",
                                 walk->value);
}

static bool take_count(const cgd_arguments *walk, size_t *count)
{
    cgd_span text = cgd_span_of(walk->value);
    uint64_t number = 0;

    if (cgd_eat_number(&text, &number) != CGD_NUMBER || text.length > 0) {
        return cgd_complain_of_usage(walk->cli, "'%' is not a count; give one, or 0 for all",
                                     walk->value);
    }
    *count = number < INT32_MAX ? (size_t)number : 0;
    return true;
}

static bool take_memory(const cgd_arguments *walk, size_t *memory)
{
    cgd_span text = cgd_span_of(walk->value);
    uint64_t size = 0;
    const bool is_number = cgd_eat_number(&text, &size) == CGD_NUMBER;

    for (uint32_t unit = (cgd_eat_one_of(&text, "K|k|M|m|G|g|") + 1) / 2; unit > 0; unit--) {
        size = size >> 54 != 0 ? UINT64_MAX : size << 10;
    }
    (void)cgd_eat_one_of(&text, "iB|B|");
    if (!is_number || text.length > 0 || size < CGD_MIN_BLOCK) {
        return cgd_complain_of_usage(
            walk->cli, "bad --memory '%'; give 8K or more, such as 12K or 1M", walk->value);
    }
    if (size > cgd_arena_left(&walk->cli->block)) {
        return cgd_complain_of_usage(
            walk->cli, "--memory '%' is above this build's cap; build with a larger CGD_MEMORY",
            walk->value);
    }
    *memory = (size_t)size;
    return true;
}

/* Lists live at the front of the buffer, of which half must stay. */
static void *take_room(cgd_cli *cli, size_t size)
{
    const cgd_problem problem = {NULL, 0, "too many options for this build; give fewer", NULL};

    if (size > cgd_arena_left(&cli->buffer) / 2) {
        (void)cgd_complain(cli, CGD_EXIT_BEYOND, &problem);
        return NULL;
    }
    return memset(cgd_arena_take(&cli->buffer, size), 0, size);
}

/* Counts the values that a flag has from here on, and stores them if there is somewhere to. */
static size_t gather(cgd_arguments walk, cgd_flag wanted, const char **values)
{
    size_t count = 0;

    while (cgd_next_flag(&walk)) {
        if (walk.flag == wanted) {
            if (values != NULL) {
                values[count] = walk.value;
            }
            count++;
        }
    }
    return count;
}

/* A list is taken whole where its first value stands. */
static bool take_list(const cgd_arguments *walk, cgd_list *list)
{
    if (list->count > 0) {
        return true;
    }
    const char **const values =
        take_room(walk->cli, (1 + gather(*walk, walk->flag, NULL)) * sizeof *values);

    if (values != NULL) {
        values[0] = walk->value;
        list->count = 1 + gather(*walk, walk->flag, values + 1);
        list->items = values;
    }
    return values != NULL;
}

static bool take_operand(const cgd_arguments *walk)
{
    cgd_cli *const cli = walk->cli;

    if (CGD_WITH_CI && cli->is_series) {
        cli->operand_count = CGD_COUNT(cli->operands);
        return take_list(walk, &cli->series);
    }
    if (cli->operand_count == CGD_COUNT(cli->operands)) {
        return cgd_complain_of_usage(
            cli,
            CGD_WITH_CI ? "'%' is a third operand; give a base and a candidate, or use --series"
                        : "'%' is a third operand; give a base and a candidate",
            walk->value);
    }
    cli->operands[cli->operand_count++] = walk->value;
    return true;
}

static bool take_flag(const cgd_arguments *walk)
{
    cgd_cli *const cli = walk->cli;
    const cgd_span value = cgd_span_of(walk->value);
    void *const field = cgd_field_of_flag(cli, walk->flag);
    size_t choice = 0;

    switch (cgd_kind_of_flag(walk->flag)) {
    case CGD_FLAG_OPERAND:
        return take_operand(walk);
    case CGD_FLAG_REQUEST:
    case CGD_FLAG_SWITCH:
        break; /* the survey has taken these */
    case CGD_FLAG_STRING:
        *(const char **)field = walk->value;
        return value.length > 0 ||
               cgd_complain_of_usage(cli, "'%' has an empty value; give one", walk->argument);
    case CGD_FLAG_LIST:
        return HAS_LISTS && take_list(walk, field);
    case CGD_FLAG_PERCENT:
        cli->has_threshold |= field == &cli->options.threshold;
        return take_percent(walk, field);
    case CGD_FLAG_COUNT:
        return take_count(walk, field);
    case CGD_FLAG_MEMORY:
        return take_memory(walk, field);
    case CGD_FLAG_KEY:
        if (!cgd_pick(value, CGD_BY_NAMES, &choice)) {
            return cgd_complain_of_usage(
                cli, "bad --by '%'; use function, file-function, file, object or line",
                walk->value);
        }
        *(cgd_by *)field = (cgd_by)choice;
        break;
    case CGD_FLAG_COLOR:
        if (!cgd_pick(value, "auto|always|never|", &choice)) {
            return cgd_complain_of_usage(cli, "bad --color '%'; use auto, always or never",
                                         walk->value);
        }
        *(cgd_color *)field = (cgd_color)choice;
        break;
    case CGD_FLAG_NAMES:
        if (!CGD_WITH_NAMES || !cgd_pick(value, "short|full|", &choice)) {
            return cgd_complain_of_usage(cli, "bad --names '%'; use short or full", walk->value);
        }
        *(cgd_names *)field = choice == 0 ? CGD_NAMES_SHORT : CGD_NAMES_FULL;
        break;
    case CGD_FLAG_FORMAT:
        return take_format(walk, value, &cli->outputs[0]);
    case CGD_FLAG_OUTPUT:
        return CGD_WITH_CI && take_write(walk);
    }
    return true;
}

/* A first pass finds misspelt flags, and takes the switches, which say how to read the rest. Gives
 * the number of outputs, or 0 if there is to be no run. */
static size_t survey(cgd_arguments walk)
{
    size_t outputs = 1;

    while (cgd_next_flag(&walk)) {
        const cgd_flag_kind kind = cgd_kind_of_flag(walk.flag);
        const cgd_problem problem = {NULL, 0, "this build leaves out '%'; use a full one",
                                     walk.argument};

        if (!cgd_is_flag_built_in(walk.flag)) {
            return cgd_complain(walk.cli, CGD_EXIT_BEYOND, &problem);
        }
        if (kind == CGD_FLAG_REQUEST || kind == CGD_FLAG_SWITCH) {
            *(bool *)cgd_field_of_flag(walk.cli, walk.flag) = true;
        }
        if (kind == CGD_FLAG_REQUEST) {
            return 0;
        }
        outputs += kind == CGD_FLAG_OUTPUT;
    }
    return walk.cli->status == CGD_EXIT_OK ? outputs : 0;
}

static bool is_set(const char *variable, const char *unless)
{
    const char *const value = cgd_port_variable(variable);

    return value != NULL && !cgd_is(cgd_span_of(value), unless);
}

static void settle_style(const cgd_cli *cli, cgd_output *output)
{
    cgd_style *const style = &output->style;
    const bool is_for_people = cgd_audience_of(style->format) == CGD_FOR_PEOPLE;

    style->top = cli->top != TOP_NOT_GIVEN ? cli->top : is_for_people ? DEFAULT_TOP : 0;
    style->folds_trifles = cli->top == TOP_NOT_GIVEN && !cli->has_threshold && !cli->options.all;
    style->inputs[CGD_BASE] = cli->operands[0];
    style->inputs[CGD_CAND] = cli->operands[cli->operand_count > 1];
    if (output->path == NULL) {
        style->columns = cgd_port_columns(CGD_PORT_STDOUT);
        style->color =
            cli->color == CGD_COLOR_ALWAYS || (cli->color == CGD_COLOR_AUTO && style->columns > 0 &&
                                               !is_set("NO_COLOR", "") && is_set("TERM", "dumb"));
    }
    style->short_names = cli->names == CGD_NAMES_BY_DEFAULT
                             ? style->format != CGD_FORMAT_TEXT || style->columns > 0
                             : cli->names == CGD_NAMES_SHORT;
}

/* Under that name, the program stands in for Valgrind's cg_diff. */
static void act_as_cg_diff(cgd_cli *cli)
{
    cli->outputs[0].style.format = CGD_FORMAT_CACHEGRIND;
    cli->options.by = CGD_BY_FILE_FUNCTION;
    cli->options.no_renames = true; /* cg_diff pairs no files */
    cli->options.show = "all";
    cli->options.all = cli->options.no_normalize = true;
}

bool cgd_read_flags(cgd_cli *cli, size_t count, char *const *arguments)
{
    cgd_arguments walk = {.cli = cli, .next = arguments, .end = arguments + count};
    const size_t outputs = survey(walk);

    cli->outputs = outputs > 0 ? take_room(cli, outputs * sizeof *cli->outputs) : NULL;
    if (cli->outputs == NULL) {
        return false;
    }
    cli->output_count = 1;
    cli->top = TOP_NOT_GIVEN;
    if (CGD_WITH_CI && cli->is_cg_diff) {
        act_as_cg_diff(cli);
    }
    while (cgd_next_flag(&walk)) {
        if (!take_flag(&walk)) {
            return false;
        }
    }
    cli->options.causes = CGD_WITH_CAUSES && !cli->no_causes;
    for (size_t at = 0; at < cli->output_count; at++) {
        settle_style(cli, &cli->outputs[at]);
        cli->outputs[at].style.line_columns = cli->options.by == CGD_BY_LINE;
        cli->options.flame |= CGD_WITH_CAUSES && cli->outputs[at].style.format == CGD_FORMAT_FLAME;
    }
    return true;
}
