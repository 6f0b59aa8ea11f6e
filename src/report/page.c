#include "report/page.h"

#include "analyse/result.h"
#include "base/arith.h"
#include "base/escape.h"
#include "base/hash.h"
#include "base/span.h"
#include "names/short/short.h"

/* Of each cause's callees, so many have their names told apart. */
#define NAMED_CALLEES 4U

#define WIDEST_PLACE 100U

#define START_UP_NAMES                                                                             \
    "(below main)|_start|_dl_start_user|start_thread|clone3|clone|__clone3|__clone|__rust_try|"    \
    "_reset|Reset_Handler|"
#define START_UP_PREFIXES                                                                          \
    "__libc_start_|std::rt::lang_start|std::sys::backtrace::__rust_begin|"                         \
    "std::sys_common::backtrace::__rust_begin|std::panicking::try|std::panicking::catch_unwind|"   \
    "std::panic::catch_unwind|core::ops::function::|"

#define LONGEST_PATH 64U

typedef struct {
    uint64_t key;
    cgd_span name;
} listed_name;

static void list_name(cgd_map *names, cgd_span name)
{
    const uint32_t number = name.length > 0 ? cgd_map_put(names, cgd_hash(name)) : CGD_NONE;

    if (number != CGD_NONE) {
        ((listed_name *)cgd_map_at(names, number))->name = name;
    }
}

static cgd_span listed_name_at(const void *names, uint32_t index)
{
    return ((const listed_name *)cgd_map_at(names, index))->name;
}

static void choose_forms(cgd_page *page)
{
    cgd_arena room = cgd_spare_room(page->d);
    int64_t delta = 0;
    const size_t causes = cgd_smaller(page->top, cgd_hidden_causes(page->d, 0, 0, &delta));
    const size_t rows = cgd_smaller(page->top, page->summary->row_count);
    cgd_cause cause;
    cgd_cause callee;

    if (!cgd_map_take(&page->names, &room, cgd_align(sizeof(listed_name)),
                      2 * rows + (1 + NAMED_CALLEES) * causes + 1)) {
        return;
    }
    for (size_t at = 0; at < rows && cgd_row_at(page->d, at, &cause.row); at++) {
        list_name(&page->names, cause.row.function);
        list_name(&page->names, cause.row.was);
    }
    for (size_t at = 0; at < causes && cgd_cause_at(page->d, at, &cause); at++) {
        list_name(&page->names, cause.row.function);
        for (size_t next = 0;
             next < NAMED_CALLEES && cgd_through_at(page->d, &cause, next, &callee); next++) {
            list_name(&page->names, callee.row.function);
        }
    }
    const size_t count = page->names.count;
    cgd_short_form *const forms = cgd_arena_take(&room, count * sizeof *forms);
    const cgd_short_names names = {count, listed_name_at, &page->names,
                                   cgd_arena_take(&room, 2 * count * sizeof(uint32_t)), forms};

    if (forms != NULL && names.scratch != NULL) {
        cgd_choose_short_forms(&names);
        page->forms = forms;
    }
}

void cgd_choose_names(cgd_page *page, size_t usual_top)
{
    page->top = cgd_top_of(page->style, usual_top);
    page->forms = NULL;
    if (CGD_WITH_NAMES && (page->style->short_names || page->style->format == CGD_FORMAT_JSON)) {
        choose_forms(page);
    }
}

typedef struct {
    const cgd_sink *next;
    cgd_text_writer put_text;
} piece_escaper;

static void escape_piece(void *context, const char *text, size_t length)
{
    const piece_escaper *const escaper = context;
    const cgd_span piece = {text, length};

    escaper->put_text(escaper->next, piece);
}

/* Pieces are escaped one by one, so a short form must not bring two '#' together: "##[" is a
 * command to CI runners. A lambda's '#' keeps its number. */
static bool may_be_shortened(cgd_span name)
{
    size_t hashes = 0;

    for (size_t at = 0; at < name.length; at++) {
        hashes += name.text[at] == '#' && !cgd_is_digit(cgd_at(name, at + 1));
    }
    return name.length > 0 && hashes < 2;
}

void cgd_put_short(const cgd_sink *sink, const cgd_page *page, const cgd_row *row,
                   cgd_text_writer put_text)
{
    piece_escaper escaper = {sink, put_text};
    const cgd_sink pieces = {escape_piece, &escaper};

    if (!may_be_shortened(row->function)) {
        put_text(sink, row->name);
        return;
    }
    const uint32_t number =
        page->forms != NULL ? cgd_map_find(&page->names, cgd_hash(row->function)) : CGD_NONE;

    put_text(sink, cgd_before(row->name, row->name.length - row->function.length));
    cgd_put_short_name(&pieces, row->function,
                       number != CGD_NONE ? page->forms[number] : CGD_SHORTEST);
}

static void put_bare_name(const cgd_sink *sink, const cgd_page *page, const cgd_row *row)
{
    if (row->name.text == NULL) {
        cgd_put(sink, "(name dropped)");
    } else if (CGD_WITH_NAMES && page->style->short_names) {
        cgd_put_short(sink, page, row, cgd_put_safe);
    } else {
        cgd_put_safe(sink, row->name);
    }
    cgd_put(sink, row->shortened ? "..." : "");
    if (row->object.text != NULL && !cgd_is(row->object, "???")) {
        cgd_put(sink, " [");
        cgd_put_safe(sink, row->object);
        cgd_put(sink, "]");
    }
}

void cgd_put_name(const cgd_sink *sink, const cgd_page *page, const cgd_row *row, size_t width)
{
    cgd_page shown = *page;
    cgd_meter meter;

    put_bare_name(cgd_meter_begin(&meter, NULL), page, row);
    if (CGD_WITH_NAMES && meter.width > width) { /* the shortest form reads better than a cut one */
        shown.forms = NULL;
        page = &shown;
        put_bare_name(cgd_meter_begin(&meter, NULL), page, row);
    }
    put_bare_name(cgd_begin_quote(&meter, sink, width), page, row);
    cgd_end_quote(&meter, sink);
}

void cgd_put_old_name(const cgd_sink *sink, const cgd_page *page, const cgd_row *row, size_t width)
{
    cgd_row old = {.name = row->was};

    if (row->function.length == row->name.length) {
        old.function = row->was;
    }
    cgd_put_name(sink, page, &old, width);
}

/* A folder of the file's that was normalized, as to "<tmp>", stands for any. */
static cgd_span path_from_root(cgd_span file, cgd_span root)
{
    cgd_span rest = file;

    while (root.length > 0) {
        const cgd_span folder = cgd_eat_field(&rest, '/');

        if (cgd_order(folder, cgd_eat_field(&root, '/')) != 0 && !cgd_contains(folder, "<")) {
            return file;
        }
    }
    return rest.length > 0 ? rest : file;
}

cgd_span cgd_path_in_repository(const cgd_page *page, cgd_span file)
{
    const cgd_span outside = {NULL, 0};
    const char *const root = page->style->root;

    if (file.length == 0 || cgd_is(file, "???")) {
        return outside;
    }
    if (root != NULL) {
        file = path_from_root(file, cgd_span_of(root));
    }
    while (cgd_eat(&file, "./")) {
    }
    /* "../" leads out, and a "./" further on is from another tree's build, as in Debian's libc. */
    return cgd_starts(file, "/") || cgd_contains(file, "./") ? outside : file;
}

cgd_span cgd_path_for_people(const cgd_page *page, cgd_span file)
{
    const cgd_span inside = cgd_path_in_repository(page, file);
    const size_t name = cgd_past_last(file, '/');

    if (inside.text != NULL) {
        return inside;
    }
    return page->style->short_names && name > 0
               ? cgd_after(file, cgd_past_last(cgd_before(file, name - 1), '/'))
               : file;
}

void cgd_put_place(const cgd_sink *sink, cgd_span file, size_t first, size_t last)
{
    const char *const format = first == 0 ? "%T" : last > first ? "%T:%u-%u" : "%T:%u";
    cgd_meter meter;

    cgd_print(cgd_meter_begin(&meter, NULL), format, file, first, last);
    cgd_print(cgd_begin_quote(&meter, sink, WIDEST_PLACE), format, file, first, last);
    cgd_end_quote(&meter, sink);
}

void cgd_put_event(const cgd_sink *sink, const cgd_page *page, size_t event)
{
    const cgd_span name = cgd_event_name(page->d, event);

    if (cgd_is(name, "Ir")) {
        cgd_put(sink, "instructions");
    } else if (CGD_WITH_CAUSES && cgd_is(name, "Allocs")) {
        cgd_put(sink, "allocations");
    } else if (CGD_FULL && cgd_is(name, "totB")) {
        cgd_put(sink, "bytes allocated");
    } else {
        cgd_put_quoted(sink, name);
    }
}

void cgd_put_total(const cgd_sink *sink, const cgd_page *page, size_t event, bool is_gated)
{
    const cgd_options *const options = page->summary->options;
    cgd_figures total;

    if (CGD_WITH_CAUSES && is_gated) {
        cgd_gated_total(page->d, event, &total);
    } else {
        cgd_total(page->d, event, &total);
    }
    if (page->summary->is_alone) {
        cgd_put_cost(sink, &total, CGD_CAND);
    } else {
        for (size_t side = CGD_BASE; side <= CGD_CAND && !page->summary->is_diff; side++) {
            cgd_put_cost(sink, &total, (cgd_side)side);
            cgd_put(sink, side == CGD_BASE ? " -> " : "  ");
        }
        cgd_put_growth(sink, &total);
    }
    if (CGD_WITH_CAUSES && is_gated) {
        cgd_put(sink, options->ignore.count == 0  ? "  with --focus"
                      : options->focus.count == 0 ? "  with --ignore"
                                                  : "  with --focus and --ignore");
    }
}

bool cgd_is_start_up(const cgd_row *frame)
{
    cgd_span name = frame->function;

    return cgd_starts_one_of(name, START_UP_PREFIXES) != 0 ||
           (cgd_eat_one_of(&name, START_UP_NAMES) != 0 && name.length == 0);
}

size_t cgd_path_length(cgd *d, const cgd_cause *cause)
{
    size_t length = 0;
    bool is_in_run_time = false; /* Rust's is called by a "main" that is not the user's */
    cgd_row frame;

    for (size_t at = 0; at < LONGEST_PATH && cgd_path_at(d, cause, at, &frame); at++) {
        const bool has_name = frame.name.text != NULL && frame.object.text == NULL &&
                              cgd_starts_one_of(frame.function, "0x|???|") == 0;

        if (has_name && !cgd_is_start_up(&frame) &&
            !(is_in_run_time && cgd_is(frame.function, "main"))) {
            length = at + 1;
        }
        is_in_run_time = cgd_is_start_up(&frame);
    }
    return length;
}
