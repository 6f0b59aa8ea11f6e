#include "cli/flags.h"

#include "base/mem.h"
#include "base/print.h"
#include "base/span.h"
#include "cli/console.h"
#include "cli/places.h"
#include "cli/text.h"

/* How a flag's value is read, and the type of the field that it goes to. */
typedef enum {
    FLAG_HEADING,  /* no flag, but a line of --help */
    FLAG_LEFT_OUT, /* of this build */
    FLAG_SWITCH,   /* bool; it has no value */
    FLAG_STRING,   /* const char * */
    FLAG_LIST,     /* cgd_list; it may repeat */
    FLAG_CHOICE,   /* uint8_t: the value's place among the words that its help starts with */
    FLAG_PERCENT,  /* cgd_ratio */
    FLAG_COUNT,    /* size_t */
    FLAG_MEMORY    /* size_t, in bytes */
} flag_kind;

typedef struct {
    const char *text; /* as in "--top N\trows to show" */
    uint16_t field;   /* its offset in cgd_cli */
    uint8_t kind;     /* a flag_kind */
} flag_row;

#define USAGE_WIDTH 20U

/* A build that lacks a flag keeps its name, to say so, and drops its help. */
#define FLAG(is_built_in, kind, field, usage, help)                                                \
    {                                                                                              \
        (is_built_in) ? usage "\t" help : (usage), offsetof(cgd_cli, field),                       \
            (is_built_in) ? FLAG_##kind : FLAG_LEFT_OUT                                            \
    }
#define HEADING(is_built_in, text)                                                                 \
    {                                                                                              \
        (is_built_in) ? "\n" text "\n" : "", 0, FLAG_HEADING                                       \
    }

/* In the order of --help. A new flag needs a row here and its field, and nothing else. */
static const flag_row flags[] = {
    HEADING(true, "To start with:"),
    FLAG(CGD_WITH_LIMITS, LIST, options.limits[CGD_SCOPE_TOTAL], "--limit L",
         "fail if a total grows by more than L, such as 2%"),
    FLAG(CGD_WITH_CAUSES, STRING, diff_path, "--diff FILE",
         "say what each edit of this patch cost"),
    FLAG(CGD_WITH_CAUSES, LIST, focus, "--focus REGEX",
         "judge only the matching functions, with their callees"),
    FLAG(CGD_WITH_CAUSES, LIST, ignore, "--ignore REGEX", "judge all cost but theirs"),
    FLAG(true, STRING, format, "--format F", CGD_FORMAT_NAMES),

    HEADING(CGD_WITH_LIMITS,
            "Gates. L is [GLOB:][EVENT=]X, and X is 2%, 5000, 2%,5000 (both) or noise:"),
    FLAG(CGD_WITH_LIMITS, LIST, options.limits[CGD_SCOPE_BUDGET], "--budget L",
         "fail if a total is over a count; needs no base"),
    FLAG(CGD_WITH_LIMITS, LIST, options.limits[CGD_SCOPE_FUNCTION], "--limit-function L",
         "fail if a row grows by more than L"),
    FLAG((CGD_WITH_LIMITS && CGD_WITH_CAUSES), LIST, options.limits[CGD_SCOPE_CAUSE],
         "--limit-cause L", "the same for a cause"),
    FLAG(CGD_WITH_LIMITS, LIST, options.limits[CGD_SCOPE_DROP], "--limit-drop L",
         "fail if a total falls by more than L"),
    FLAG(CGD_WITH_LIMITS, SWITCH, options.allow_missing, "--allow-missing",
         "pass when nothing was measured"),
    FLAG(CGD_WITH_CI, SWITCH, require_base, "--require-base", "fail when a benchmark has no base"),
    FLAG(CGD_WITH_CI, PERCENT, noise, "--noise P",
         "the least significant change, in percent; default: 0.2"),
    FLAG(CGD_WITH_CI, STRING, history_path, "--history FILE",
         "earlier totals, which give each benchmark its own noise"),

    HEADING(true, "What is shown:"),
    FLAG(true, CHOICE, by, "--by KEY", "function, file-function, file, object or line"),
    FLAG(true, STRING, options.show, "--show A,B", "events, or all; default: the base's first"),
    FLAG(true, STRING, options.sort, "--sort A", "the event to sort by"),
    FLAG(true, COUNT, style.top, "--top N", "rows to show, 0 for all"),
    FLAG(true, PERCENT, options.threshold, "--threshold P",
         "hide rows under P percent of all change"),
    FLAG(true, SWITCH, options.all, "--all", "unchanged rows too"),
    FLAG(CGD_WITH_CAUSES, LIST, options.match, "--match REGEX", "only rows whose name matches"),
    FLAG(CGD_WITH_CAUSES, LIST, options.callers, "--callers REGEX",
         "who calls the matching functions, and at what cost"),
    FLAG(CGD_WITH_CAUSES, SWITCH, options.inclusive, "--inclusive", "cost with callees"),
    FLAG(CGD_WITH_CAUSES, LIST, options.defines, "--define NAME=SUM",
         "a derived event, as in Cost=Ir+10*Bcm"),
    FLAG(CGD_WITH_NAMES, CHOICE, names, "--names HOW", "short or full"),
    FLAG(true, CHOICE, color, "--color WHEN", "auto, always or never"),
    FLAG(CGD_WITH_CAUSES, STRING, style.root, "--root DIR",
         "show source paths from here; default: the current folder"),
    FLAG(CGD_WITH_CI, LIST, style.notes, "--note TEXT", "a line of your own beside the verdict"),
    FLAG(CGD_WITH_CI, LIST, writes, "--write F:PATH", "also write format F to a file"),

    HEADING(true, "How profiles are read:"),
    FLAG(CGD_WITH_CAPTURES, LIST, symbol_paths, "--symbols FILE",
         "nm -nSl of a firmware: once, or once for each side"),
    FLAG(CGD_WITH_CAPTURES, SWITCH, options.sampled, "--sampled",
         "costs are samples: show only changes that pass their noise"),
    FLAG(true, SWITCH, no_causes, "--no-causes", "do not follow calls"),
    FLAG(true, SWITCH, options.no_renames, "--no-renames",
         "do not pair vanished functions with new ones"),
    FLAG(true, SWITCH, options.no_normalize, "--no-normalize", "keep build noise in names"),
    FLAG(CGD_WITH_CAUSES, LIST, options.mod_funcname, "--mod-funcname E",
         "rewrite function names with s/regex/text/flags"),
    FLAG(CGD_WITH_CAUSES, LIST, options.mod_filename, "--mod-filename E", "the same for paths"),
    FLAG(true, MEMORY, memory, "--memory SIZE", "use no more, such as 12K or 64M"),
    FLAG(true, SWITCH, options.exact, "--exact", "status 3 instead of bounds"),

    HEADING(CGD_WITH_CI, "Suites. --focus and --ignore also take @GLOB:REGEX:"),
    FLAG(CGD_WITH_CI, LIST, includes, "--include GLOB", "compare only these benchmarks"),
    FLAG(CGD_WITH_CI, LIST, excludes, "--exclude GLOB", "leave these out"),
    FLAG(CGD_WITH_CI, STRING, base_suffix, "--base-suffix S",
         "in one folder, X is a candidate, and X with S its base"),
    FLAG(CGD_WITH_CI, STRING, cand_suffix, "--cand-suffix S",
         "with that, X with S is the candidate"),
    FLAG(CGD_WITH_CI, STRING, pairs, "--pairs LIST",
         "a suite from lines of name, base and candidate, between tabs"),
    FLAG(CGD_WITH_CI, SWITCH, is_series, "--series", "compare each operand with the one before"),
    FLAG(CGD_WITH_CI, STRING, snapshot, "--snapshot OUT",
         "save one side, a file or a folder, as a small baseline"),

    HEADING(true, "About:"),
    FLAG(true, SWITCH, wants_help, "--help", "this text; also -h"),
    FLAG(true, SWITCH, wants_version, "--version", "the version and the memory cap; also -v")};

void cgd_put_usage(const cgd_sink *sink, const cgd_cli *cli)
{
    if (CGD_WITH_CI && cli->is_cg_diff) {
        cgd_put(sink,
                "usage: cg_diff [--mod-filename=E] [--mod-funcname=E] BASE CAND\n"
                "This is cgdelta, writing a diff for cg_annotate. E is s/regex/text/flags.\n");
        return;
    }
    cgd_put(
        sink,
        "usage: cgdelta [OPTION]... BASE CAND   two profiles, or two folders of them\n"
        "       cgdelta [OPTION]... [FILE]      one alone, both in one, or a ready-made diff\n");
}

static void put_flag(const cgd_sink *sink, const flag_row *flag)
{
    cgd_span help = cgd_span_of(flag->text);
    const cgd_span usage = cgd_eat_field(&help, '\t');

    cgd_print(sink, "  %S", usage);
    cgd_put_repeated(sink, ' ', USAGE_WIDTH - usage.length);
    cgd_print(sink, "%S\n", help);
}

void cgd_put_help(const cgd_sink *sink, const cgd_cli *cli)
{
    cgd_put_usage(sink, cli);
    if (CGD_WITH_CI && cli->is_cg_diff) {
        return;
    }
    cgd_put(sink,
            "\nSays whose code made a build cost more or less, from callgrind or cachegrind.\n");
    if (CGD_WITH_CAPTURES) {
        cgd_put(sink, "Also reads QEMU's log, perf script, folded stacks and gzip.\n");
    }
    for (const flag_row *flag = flags; flag < flags + CGD_COUNT(flags); flag++) {
        if (flag->kind == FLAG_HEADING) {
            cgd_put(sink, flag->text);
        } else if (flag->kind != FLAG_LEFT_OUT) {
            put_flag(sink, flag);
        }
    }
    cgd_put(sink, "\nExit status: 0 passed, 1 a limit failed, 2 bad usage or input, 3 undecided or "
                  "too large.\n");
}

/* ---- Reading them ---- */

static void *field_of(cgd_cli *cli, const flag_row *flag)
{
    return (char *)cli + flag->field;
}

static const flag_row *find_flag(cgd_span name)
{
    if (cgd_is(name, "-h") || cgd_is(name, "-v")) {
        name = cgd_span_of(name.text[1] == 'h' ? "--help" : "--version");
    }
    for (const flag_row *flag = flags; flag < flags + CGD_COUNT(flags); flag++) {
        cgd_span text = cgd_span_of(flag->text);

        if (cgd_equal(cgd_eat_word(&text), name)) {
            return flag;
        }
    }
    return NULL;
}

/* The choices are the flag's help, as in "auto, always or never". */
static bool take_choice(cgd_cli *cli, const flag_row *flag, const char *value, uint8_t *choice)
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

static bool take_value(cgd_cli *cli, const flag_row *flag, const char *argument, const char *value)
{
    void *const field = field_of(cli, flag);

    switch (flag->kind) {
    case FLAG_LIST:
        return append(field, value);
    case FLAG_CHOICE:
        return take_choice(cli, flag, value, field);
    case FLAG_PERCENT:
        return take_percent(cli, value, field);
    case FLAG_COUNT:
        return take_count(cli, value, field);
    case FLAG_MEMORY:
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
    const flag_row *const flag = find_flag(cgd_before(text, equals));

    if (flag == NULL) {
        return cgd_refuse(cli, "unknown option '%t'; see --help", argument);
    }
    if (flag->kind == FLAG_LEFT_OUT) {
        return cgd_complain(cli, CGD_EXIT_BEYOND, "this build leaves out '%t'; use a full one",
                            argument);
    }
    if (flag->kind == FLAG_SWITCH) {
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

    for (const flag_row *flag = flags; fits && flag < flags + CGD_COUNT(flags); flag++) {
        fits = flag->kind != FLAG_LIST || make_room(cli, field_of(cli, flag), field_of(cli, flag));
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

    *style = cli->style;
    if (!cgd_find_format(format, &style->format)) {
        return cgd_refuse(cli, "no format in '%t'; use %s", value, CGD_FORMAT_NAMES);
    }
    if (!cgd_has_format(style->format)) {
        return cgd_complain(cli, CGD_EXIT_BEYOND, "this build leaves out '%t'; use a full one",
                            value);
    }
    target->sink = &output->sink;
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
    cli->style.root = CGD_WITH_CAUSES ? cgd_port_variable("PWD") : NULL;
    cli->style.top = CGD_DEFAULT_TOP;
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

/* A profile's paths are absolute, so a --root such as ".." must be too. One that is no folder here
 * is left alone, as a build may have remapped its paths to it. */
static bool resolve_root(cgd_cli *cli, const char *current)
{
    cgd_span rest = cgd_span_of(cli->style.root);
    cgd_span above = cgd_span_of(current);
    cgd_text text;

    if (cgd_starts(rest, "/") || !cgd_exists(cli->style.root)) {
        return true;
    }
    while (cgd_is(rest, ".") || cgd_is(rest, "..") || cgd_starts_one_of(rest, "./|../|") != 0) {
        if (cgd_eat_field(&rest, '/').length == 2) {
            above = cgd_before(above, cgd_larger(cgd_past_last(above, '/'), 1) - 1);
        }
    }
    const size_t size = above.length + rest.length + sizeof "/";
    char *const room = take_room(cli, size);

    if (room != NULL) {
        cgd_print(cgd_text_begin(&text, room, size), "%S/%S", above, rest);
        cli->style.root = room;
    }
    return room != NULL;
}

bool cgd_read_flags(cgd_cli *cli, size_t count, char *const *arguments)
{
    set_defaults(cli);
    const char *const current = cli->style.root;

    /* The first pass counts the items of each list, and the second stores them. */
    if (!take_arguments(cli, arguments, arguments + count) || !make_room_for_lists(cli)) {
        return false;
    }
    (void)take_arguments(cli, arguments, arguments + count);
    cli->options.by = (cgd_by)cli->by;
    cli->options.causes = CGD_WITH_CAUSES && !cli->no_causes;
    cli->style.short_names = cli->names == CGD_NAMES_SHORT;
    cli->style.line_columns = cli->options.by == CGD_BY_LINE;
    if (cli->operands.count > 0) {
        cli->style.inputs[CGD_BASE] = cli->operands.items[0];
        cli->style.inputs[CGD_CAND] = cli->operands.items[cli->operands.count - 1];
    }
    return (!CGD_WITH_CAUSES || current == NULL || resolve_root(cli, current)) && add_outputs(cli);
}
