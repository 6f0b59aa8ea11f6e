#include "cli/flags.h"

#include "base/mem.h"
#include "base/span.h"
#include "cli/arguments.h"
#include "cli/console.h"
#include "write/phrases.h"

#define FORMATS "text|json|markdown|csv|svg|cachegrind|bencher|gha-benchmark|history|"

typedef enum { COLOR_AUTO, COLOR_ALWAYS, COLOR_NEVER } color_choice;

#define DEFAULT_TOP 20U
#define TOP_NOT_GIVEN SIZE_MAX

/* What shapes every output, once all of them are known. */
typedef struct {
    size_t top;
    size_t color; /* a color_choice */
} looks;

static bool pick(cgd_span text, const char *words, size_t *index)
{
    for (*index = 0; *words != '\0'; (*index)++) {
        const cgd_span word = cgd_word_at(words, 0);

        if (cgd_equal(word, text)) {
            return true;
        }
        words += word.length + 1;
    }
    return false;
}

static bool take_format(const cgd_arguments *walk, cgd_span name, cgd_output *output)
{
    size_t format = 0;

    if (!pick(name, FORMATS, &format)) {
        return cgd_complain_of_usage(walk->cli,
                                     "no format in '%'; use text, json, markdown, csv, svg, "
                                     "cachegrind, bencher, gha-benchmark or history",
                                     walk->value);
    }
    output->style.format = (cgd_format)format;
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

static bool take_top(const cgd_arguments *walk, size_t *rows)
{
    cgd_span text = cgd_span_of(walk->value);
    uint64_t top = 0;

    if (cgd_eat_number(&text, &top) != CGD_NUMBER || text.length > 0) {
        return cgd_complain_of_usage(walk->cli, "--top '%' is not a count; give one, or 0 for all",
                                     walk->value);
    }
    *rows = top < INT32_MAX ? (size_t)top : 0;
    return true;
}

static bool take_memory(const cgd_arguments *walk)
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
    walk->cli->memory = (size_t)size;
    return true;
}

static bool *switch_for(cgd_options *options, cgd_flag found)
{
    return found == CGD_FLAG_ALLOW_MISSING  ? &options->allow_missing
           : found == CGD_FLAG_ALL          ? &options->all
           : found == CGD_FLAG_NO_NORMALIZE ? &options->no_normalize
           : found == CGD_FLAG_NO_RENAMES   ? &options->no_renames
           : found == CGD_FLAG_INCLUSIVE    ? &options->inclusive
                                            : &options->exact;
}

static const char **string_for(cgd_cli *cli, cgd_flag found)
{
    return found == CGD_FLAG_SHOW          ? &cli->options.show
           : found == CGD_FLAG_SORT        ? &cli->options.sort
           : found == CGD_FLAG_MATCH       ? &cli->options.match
           : found == CGD_FLAG_CALLERS     ? &cli->options.callers
           : found == CGD_FLAG_HISTORY     ? &cli->history_path
           : found == CGD_FLAG_BASE_SUFFIX ? &cli->base_suffix
           : found == CGD_FLAG_PAIRS       ? &cli->pairs
                                           : &cli->snapshot;
}

static cgd_list *list_for(cgd_cli *cli, cgd_flag found)
{
    return found == CGD_FLAG_MOD_FUNCNAME     ? &cli->options.mod_funcname
           : found == CGD_FLAG_MOD_FILENAME   ? &cli->options.mod_filename
           : found == CGD_FLAG_DEFINE         ? &cli->options.defines
           : found == CGD_FLAG_LIMIT_DROP     ? &cli->options.limits[CGD_SCOPE_DROP]
           : found == CGD_FLAG_LIMIT_FUNCTION ? &cli->options.limits[CGD_SCOPE_FUNCTION]
           : found == CGD_FLAG_LIMIT          ? &cli->options.limits[CGD_SCOPE_TOTAL]
           : found == CGD_FLAG_INCLUDE        ? &cli->includes
                                              : &cli->excludes;
}

static bool take_flag(const cgd_arguments *walk, cgd_flag found, looks *chosen)
{
    cgd_cli *const cli = walk->cli;
    size_t choice = 0;

    switch (found) {
    case CGD_FLAG_OPERAND:
        if (cli->operand_count == CGD_COUNT(cli->operands)) {
            return cgd_complain_of_usage(cli, "'%' is a third operand; give a base and a candidate",
                                         walk->value);
        }
        cli->operands[cli->operand_count++] = walk->value;
        return true;
    case CGD_FLAG_FORMAT:
        return take_format(walk, cgd_span_of(walk->value), &cli->outputs[0]);
    case CGD_FLAG_BY:
        if (!pick(cgd_span_of(walk->value), CGD_BY_NAMES, &choice)) {
            return cgd_complain_of_usage(
                cli, "bad --by '%'; use function, file-function, file or object", walk->value);
        }
        cli->options.by = (cgd_by)choice;
        return true;
    case CGD_FLAG_COLOR:
        return pick(cgd_span_of(walk->value), "auto|always|never|", &chosen->color) ||
               cgd_complain_of_usage(cli, "bad --color '%'; use auto, always or never",
                                     walk->value);
    case CGD_FLAG_TOP:
        return take_top(walk, &chosen->top);
    case CGD_FLAG_THRESHOLD:
    case CGD_FLAG_NOISE:
        return take_percent(walk, found == CGD_FLAG_NOISE ? &cli->noise : &cli->options.threshold);
    case CGD_FLAG_MEMORY:
        return take_memory(walk);
    case CGD_FLAG_WRITE:
        return CGD_WITH_CI && take_write(walk);
    default:
        break;
    }
    if (found < CGD_FLAG_FORMAT) {
        *switch_for(&cli->options, found) = true;
    } else if (found < CGD_FLAG_WRITE) {
        *string_for(cli, found) = walk->value;
        return walk->value[0] != '\0' ||
               cgd_complain_of_usage(cli, "'%' has an empty value; give one", walk->argument);
    }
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

/* Counts a flag's values, and stores them if there is somewhere to. */
static size_t gather(cgd_arguments walk, cgd_flag wanted, const char **values)
{
    size_t count = 0;

    for (cgd_flag found = CGD_FLAG_OPERAND; (found = cgd_next_flag(&walk)) != CGD_FLAG_END;
         count += found == wanted) {
        if (found == wanted && values != NULL) {
            values[count] = walk.value;
        }
    }
    return count;
}

static bool gather_lists(const cgd_arguments *walk)
{
    for (cgd_flag found = CGD_FLAG_MOD_FUNCNAME; found < CGD_FLAG_END; found++) {
        cgd_list *const list = list_for(walk->cli, found);
        const char **const values =
            take_room(walk->cli, gather(*walk, found, NULL) * sizeof *values);

        if (values == NULL) {
            return false;
        }
        list->count = gather(*walk, found, values);
        list->items = values;
    }
    return true;
}

static bool is_built_in(cgd_flag found)
{
    const bool is_for_queries = found == CGD_FLAG_INCLUSIVE || found == CGD_FLAG_MATCH ||
                                found == CGD_FLAG_CALLERS ||
                                (found >= CGD_FLAG_MOD_FUNCNAME && found <= CGD_FLAG_DEFINE);

    return is_for_queries ? CGD_WITH_QUERIES : CGD_WITH_CI || found < CGD_FLAG_NOISE;
}

/* A first pass finds misspelt flags, and the requests that need no other. */
static cgd_request survey(cgd_arguments walk)
{
    for (cgd_flag found = CGD_FLAG_OPERAND; (found = cgd_next_flag(&walk)) != CGD_FLAG_END;) {
        const cgd_problem problem = {NULL, 0, "this build leaves out '%'; use a full one",
                                     walk.argument};

        if (found == CGD_FLAG_HELP || found == CGD_FLAG_VERSION) {
            return found == CGD_FLAG_HELP ? CGD_DO_HELP : CGD_DO_VERSION;
        }
        if (found == CGD_FLAG_FAULT ||
            !(is_built_in(found) || cgd_complain(walk.cli, CGD_EXIT_BEYOND, &problem))) {
            return CGD_DO_NOTHING;
        }
    }
    return CGD_DO_RUN;
}

static bool is_set(const char *variable, const char *unless)
{
    const char *const value = cgd_port_variable(variable);

    return value != NULL && !cgd_is(cgd_span_of(value), unless);
}

static void settle_style(const cgd_cli *cli, const looks *chosen, cgd_output *output)
{
    cgd_style *const style = &output->style;
    const bool is_for_people = style->format == CGD_FORMAT_TEXT ||
                               style->format == CGD_FORMAT_MARKDOWN ||
                               style->format == CGD_FORMAT_SVG;

    style->top = chosen->top != TOP_NOT_GIVEN ? chosen->top : is_for_people ? DEFAULT_TOP : 0;
    style->inputs[CGD_BASE] = cli->operands[0];
    style->inputs[CGD_CAND] = cli->operands[cli->operand_count > 1];
    if (output->path == NULL) {
        style->columns = cgd_port_columns(CGD_PORT_STDOUT);
        style->color =
            chosen->color == COLOR_ALWAYS || (chosen->color == COLOR_AUTO && style->columns > 0 &&
                                              !is_set("NO_COLOR", "") && is_set("TERM", "dumb"));
    }
}

/* Under that name, the program stands in for Valgrind's cg_diff. */
static void act_as_cg_diff(cgd_cli *cli)
{
    cli->outputs[0].style.format = CGD_FORMAT_CACHEGRIND;
    cli->options.by = CGD_BY_FILE_FUNCTION;
    cli->options.show = "all";
    cli->options.all = cli->options.no_normalize = true;
}

cgd_request cgd_read_flags(cgd_cli *cli, size_t count, char *const *arguments)
{
    cgd_arguments walk = {cli, arguments, arguments + count, false, NULL, NULL};
    looks chosen = {TOP_NOT_GIVEN, COLOR_AUTO};
    const cgd_request request = survey(walk);

    if (request != CGD_DO_RUN) {
        return request;
    }
    cli->outputs = take_room(cli, (1 + gather(walk, CGD_FLAG_WRITE, NULL)) * sizeof *cli->outputs);
    if (cli->outputs == NULL || ((CGD_WITH_CI || CGD_WITH_QUERIES) && !gather_lists(&walk))) {
        return CGD_DO_NOTHING;
    }
    cli->output_count = 1;
    if (cli->is_cg_diff) {
        act_as_cg_diff(cli);
    }
    for (cgd_flag found = CGD_FLAG_OPERAND; (found = cgd_next_flag(&walk)) != CGD_FLAG_END;) {
        if (!take_flag(&walk, found, &chosen)) {
            return CGD_DO_NOTHING;
        }
    }
    for (size_t at = 0; at < cli->output_count; at++) {
        settle_style(cli, &chosen, &cli->outputs[at]);
    }
    return CGD_DO_RUN;
}
