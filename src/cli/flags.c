#include "cli/flags.h"

#include "base/mem.h"
#include "base/span.h"
#include "cli/console.h"
#include "write/phrases.h"

/* Switches, then flags with one value, then those that may repeat. Where one name starts another,
 * the longer comes first. */
#define FLAGS                                                                                      \
    "--help|--version|--allow-missing|--all|--no-normalize|--no-renames|--inclusive|--exact|"      \
    "--format|--by|--show|--sort|--top|--threshold|--match|--callers|--memory|--color|--noise|"    \
    "--history|--base-suffix|--pairs|--snapshot|"                                                  \
    "--write|--mod-funcname|--mod-filename|--define|--limit-drop|--limit-function|--limit|"        \
    "--include|--exclude|"

typedef enum {
    OPERAND,
    HELP,
    VERSION,
    ALLOW_MISSING,
    ALL,
    NO_NORMALIZE,
    NO_RENAMES,
    INCLUSIVE,
    EXACT,
    FORMAT,
    BY,
    SHOW,
    SORT,
    TOP,
    THRESHOLD,
    MATCH,
    CALLERS,
    MEMORY,
    COLOR,
    NOISE,
    HISTORY,
    BASE_SUFFIX,
    PAIRS,
    SNAPSHOT,
    WRITE,
    MOD_FUNCNAME,
    MOD_FILENAME,
    DEFINE,
    LIMIT_DROP,
    LIMIT_FUNCTION,
    LIMIT,
    INCLUDE,
    EXCLUDE,
    END,
    FAULT
} flag;

#define FORMATS "text|json|markdown|csv|svg|cachegrind|bencher|gha-benchmark|history|"

typedef enum { COLOR_AUTO, COLOR_ALWAYS, COLOR_NEVER } color_choice;

#define DEFAULT_TOP 20U
#define TOP_NOT_GIVEN SIZE_MAX

typedef struct {
    cgd_cli *cli;
    char *const *next;
    char *const *end;
    bool only_operands;
    const char *argument; /* as typed */
    const char *value;
    size_t top;
    size_t color; /* a color_choice */
} parser;

static flag refuse(const parser *p, const char *message, const char *subject)
{
    (void)cgd_complain_of_usage(p->cli, message, subject);
    return FAULT;
}

static flag next_flag(parser *p)
{
    if (p->next < p->end && !p->only_operands && cgd_is(cgd_span_of(*p->next), "--")) {
        p->only_operands = true;
        p->next++;
    }
    if (p->next == p->end) {
        return END;
    }
    p->argument = p->value = *p->next++;
    cgd_span rest = cgd_span_of(p->argument);

    if (p->only_operands || rest.length < 2 || rest.text[0] != '-') {
        return OPERAND;
    }
    const uint32_t letter = cgd_eat_one_of(&rest, "-h|-v|");
    const flag found = (flag)(letter != 0 ? letter : cgd_eat_one_of(&rest, FLAGS));
    const bool has_value = cgd_eat(&rest, "=");

    p->value = rest.text;
    if (found == OPERAND || (!has_value && rest.length > 0)) {
        return refuse(p, "unknown option '%'; see --help", p->argument);
    }
    if (found < FORMAT) {
        return has_value ? refuse(p, "'%' takes no value; see --help", p->argument) : found;
    }
    if (!has_value && p->next == p->end) {
        return refuse(p, "'%' needs a value; see --help", p->argument);
    }
    p->value = has_value ? p->value : *p->next++;
    return found;
}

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

static bool take_format(const parser *p, cgd_span name, cgd_output *output)
{
    size_t format = 0;

    if (!pick(name, FORMATS, &format)) {
        return cgd_complain_of_usage(p->cli,
                                     "no format in '%'; use text, json, markdown, csv, svg, "
                                     "cachegrind, bencher, gha-benchmark or history",
                                     p->value);
    }
    output->style.format = (cgd_format)format;
    return true;
}

static bool take_write(const parser *p)
{
    cgd_output *const output = &p->cli->outputs[p->cli->output_count++];
    cgd_span path = cgd_span_of(p->value);
    const cgd_span format = cgd_eat_field(&path, ':');

    if (path.length == 0) {
        return cgd_complain_of_usage(p->cli, "no path in --write '%'; write FORMAT:PATH", p->value);
    }
    output->path = cgd_is(path, "-") || cgd_is(path, "/dev/stdout") ? NULL : path.text;
    return take_format(p, format, output);
}

static bool take_percent(const parser *p, cgd_ratio *ratio)
{
    cgd_span text = cgd_span_of(p->value);

    return (cgd_eat_percent(&text, ratio) && (text.length == 0 || cgd_is(text, "%"))) ||
           cgd_complain_of_usage(p->cli, "'%' is not a percentage; write one such as 0.5",
                                 p->value);
}

static bool take_top(parser *p)
{
    cgd_span text = cgd_span_of(p->value);
    uint64_t top = 0;

    if (cgd_eat_number(&text, &top) != CGD_NUMBER || text.length > 0) {
        return cgd_complain_of_usage(p->cli, "--top '%' is not a count; give one, or 0 for all",
                                     p->value);
    }
    p->top = top < INT32_MAX ? (size_t)top : 0;
    return true;
}

static bool take_memory(const parser *p)
{
    cgd_span text = cgd_span_of(p->value);
    uint64_t size = 0;
    const bool is_number = cgd_eat_number(&text, &size) == CGD_NUMBER;

    for (uint32_t unit = (cgd_eat_one_of(&text, "K|k|M|m|G|g|") + 1) / 2; unit > 0; unit--) {
        size = size >> 54 != 0 ? UINT64_MAX : size << 10;
    }
    (void)cgd_eat_one_of(&text, "iB|B|");
    if (!is_number || text.length > 0 || size < CGD_MIN_BLOCK) {
        return cgd_complain_of_usage(p->cli, "bad --memory '%'; give 8K or more, such as 12K or 1M",
                                     p->value);
    }
    if (size > cgd_arena_left(&p->cli->block)) {
        return cgd_complain_of_usage(
            p->cli, "--memory '%' is above this build's cap; build with a larger CGD_MEMORY",
            p->value);
    }
    p->cli->memory = (size_t)size;
    return true;
}

static bool *switch_for(cgd_options *options, flag found)
{
    return found == ALLOW_MISSING  ? &options->allow_missing
           : found == ALL          ? &options->all
           : found == NO_NORMALIZE ? &options->no_normalize
           : found == NO_RENAMES   ? &options->no_renames
           : found == INCLUSIVE    ? &options->inclusive
                                   : &options->exact;
}

static const char **string_for(cgd_cli *cli, flag found)
{
    return found == SHOW          ? &cli->options.show
           : found == SORT        ? &cli->options.sort
           : found == MATCH       ? &cli->options.match
           : found == CALLERS     ? &cli->options.callers
           : found == HISTORY     ? &cli->history_path
           : found == BASE_SUFFIX ? &cli->base_suffix
           : found == PAIRS       ? &cli->pairs
                                  : &cli->snapshot;
}

static cgd_list *list_for(cgd_cli *cli, flag found)
{
    return found == MOD_FUNCNAME     ? &cli->options.mod_funcname
           : found == MOD_FILENAME   ? &cli->options.mod_filename
           : found == DEFINE         ? &cli->options.defines
           : found == LIMIT_DROP     ? &cli->options.limits[CGD_SCOPE_DROP]
           : found == LIMIT_FUNCTION ? &cli->options.limits[CGD_SCOPE_FUNCTION]
           : found == LIMIT          ? &cli->options.limits[CGD_SCOPE_TOTAL]
           : found == INCLUDE        ? &cli->includes
                                     : &cli->excludes;
}

static bool take_flag(parser *p, flag found)
{
    cgd_cli *const cli = p->cli;
    size_t choice = 0;

    switch (found) {
    case OPERAND:
        if (cli->operand_count == CGD_COUNT(cli->operands)) {
            return cgd_complain_of_usage(cli, "'%' is a third operand; give a base and a candidate",
                                         p->value);
        }
        cli->operands[cli->operand_count++] = p->value;
        return true;
    case FORMAT:
        return take_format(p, cgd_span_of(p->value), &cli->outputs[0]);
    case BY:
        if (!pick(cgd_span_of(p->value), CGD_BY_NAMES, &choice)) {
            return cgd_complain_of_usage(
                cli, "bad --by '%'; use function, file-function, file or object", p->value);
        }
        cli->options.by = (cgd_by)choice;
        return true;
    case COLOR:
        return pick(cgd_span_of(p->value), "auto|always|never|", &p->color) ||
               cgd_complain_of_usage(cli, "bad --color '%'; use auto, always or never", p->value);
    case TOP:
        return take_top(p);
    case THRESHOLD:
    case NOISE:
        return take_percent(p, found == NOISE ? &cli->noise : &cli->options.threshold);
    case MEMORY:
        return take_memory(p);
    case WRITE:
        return CGD_WITH_CI && take_write(p);
    default:
        break;
    }
    if (found < FORMAT) {
        *switch_for(&cli->options, found) = true;
    } else if (found < WRITE) {
        *string_for(cli, found) = p->value;
        return p->value[0] != '\0' ||
               cgd_complain_of_usage(cli, "'%' has an empty value; give one", p->argument);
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
static size_t gather(parser p, flag wanted, const char **values)
{
    size_t count = 0;

    for (flag found = OPERAND; (found = next_flag(&p)) != END; count += found == wanted) {
        if (found == wanted && values != NULL) {
            values[count] = p.value;
        }
    }
    return count;
}

static bool gather_lists(const parser *p)
{
    for (flag found = MOD_FUNCNAME; found < END; found++) {
        cgd_list *const list = list_for(p->cli, found);
        const char **const values = take_room(p->cli, gather(*p, found, NULL) * sizeof *values);

        if (values == NULL) {
            return false;
        }
        list->count = gather(*p, found, values);
        list->items = values;
    }
    return true;
}

static bool is_built_in(flag found)
{
    const bool is_for_queries = found == INCLUSIVE || found == MATCH || found == CALLERS ||
                                (found >= MOD_FUNCNAME && found <= DEFINE);

    return is_for_queries ? CGD_WITH_QUERIES : CGD_WITH_CI || found < NOISE;
}

/* A first pass finds misspelt flags, and the requests that need no other. */
static cgd_request survey(parser p)
{
    for (flag found = OPERAND; (found = next_flag(&p)) != END;) {
        const cgd_problem problem = {NULL, 0, "this build leaves out '%'; use a full one",
                                     p.argument};

        if (found == HELP || found == VERSION) {
            return found == HELP ? CGD_DO_HELP : CGD_DO_VERSION;
        }
        if (found == FAULT ||
            !(is_built_in(found) || cgd_complain(p.cli, CGD_EXIT_BEYOND, &problem))) {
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

static void settle_style(const parser *p, cgd_output *output)
{
    cgd_style *const style = &output->style;
    const bool is_for_people = style->format == CGD_FORMAT_TEXT ||
                               style->format == CGD_FORMAT_MARKDOWN ||
                               style->format == CGD_FORMAT_SVG;

    style->top = p->top != TOP_NOT_GIVEN ? p->top : is_for_people ? DEFAULT_TOP : 0;
    style->inputs[CGD_BASE] = p->cli->operands[0];
    style->inputs[CGD_CAND] = p->cli->operands[p->cli->operand_count > 1];
    if (output->path == NULL) {
        style->columns = cgd_port_columns(CGD_PORT_STDOUT);
        style->color =
            p->color == COLOR_ALWAYS || (p->color == COLOR_AUTO && style->columns > 0 &&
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
    parser p = {cli, arguments, arguments + count, false, NULL, NULL, TOP_NOT_GIVEN, COLOR_AUTO};
    const cgd_request request = survey(p);

    if (request != CGD_DO_RUN) {
        return request;
    }
    cli->outputs = take_room(cli, (1 + gather(p, WRITE, NULL)) * sizeof *cli->outputs);
    if (cli->outputs == NULL || ((CGD_WITH_CI || CGD_WITH_QUERIES) && !gather_lists(&p))) {
        return CGD_DO_NOTHING;
    }
    cli->output_count = 1;
    if (cli->is_cg_diff) {
        act_as_cg_diff(cli);
    }
    for (flag found = OPERAND; (found = next_flag(&p)) != END;) {
        if (!take_flag(&p, found)) {
            return CGD_DO_NOTHING;
        }
    }
    for (size_t at = 0; at < cli->output_count; at++) {
        settle_style(&p, &cli->outputs[at]);
    }
    return CGD_DO_RUN;
}
