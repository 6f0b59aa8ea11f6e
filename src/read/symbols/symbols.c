#include "read/symbols/symbols.h"

#include "base/arith.h"
#include "base/mem.h"
#include "base/sort.h"
#include "input/lines.h"

/* A symbol with no size is taken to end here at the latest. */
#define LONGEST_UNSIZED 0x10000U
#define MOST_LABELS 64U

/* Of the names for one address, the first kind is preferred. Data only ends the code before it. */
typedef enum { NM_GLOBAL, NM_WEAK, NM_LOCAL, NM_DATA } nm_kind;

typedef struct {
    uint64_t address;
    uint32_t size; /* 0 if not known */
    uint32_t first;
    uint32_t last;
    uint32_t name_length;
    uint32_t file_length;
    nm_kind kind;
    char text[]; /* its name, then its file */
} nm_symbol;

/* The symbols follow this, and then their offsets from it, in order of address. */
struct cgd_symbols {
    cgd_fault fault;
    cgd_lines lines;
    size_t lost;   /* of the block, to alignment */
    uint32_t size; /* of the rest */
    uint32_t used; /* up to the next symbol, whose text holds the line so far */
    uint32_t held; /* of that line */
    uint32_t count;
    uint32_t *order;
    bool has_code;
    char window[256];
};

static nm_symbol *symbol_at(const cgd_symbols *symbols, uint32_t offset)
{
    return (nm_symbol *)(void *)((uint8_t *)symbols + offset);
}

static cgd_span name_of(const nm_symbol *symbol)
{
    return (cgd_span){symbol->text, symbol->name_length};
}

static cgd_span file_of(const nm_symbol *symbol)
{
    return (cgd_span){symbol->text + symbol->name_length, symbol->file_length};
}

static uint32_t size_of(const nm_symbol *symbol)
{
    return (uint32_t)cgd_align(sizeof *symbol + symbol->name_length + symbol->file_length);
}

/* ---- Reading ---- */

uint64_t cgd_eat_hex(cgd_span *text)
{
    uint64_t value = 0;
    size_t at = 0;

    for (; at < text->length && cgd_is_hex(text->text[at]); at++) {
        value = value << 4 | cgd_hex_value(text->text[at]);
    }
    *text = cgd_after(*text, at);
    return value;
}

bool cgd_read_hex(cgd_span word, uint64_t *value)
{
    const size_t length = word.length;

    *value = cgd_eat_hex(&word);
    return word.length == 0 && length >= 1 && length <= 16;
}

cgd_symbols *cgd_symbols_init(void *block, size_t size)
{
    if (!CGD_WITH_CAPTURES || size < CGD_MIN_BLOCK) {
        return NULL;
    }
    const cgd_arena arena = cgd_arena_over(block, size);
    cgd_symbols *const symbols = memset(arena.next, 0, sizeof *symbols);

    symbols->lost = (size_t)(arena.next - (uint8_t *)block);
    symbols->size = (uint32_t)cgd_smaller(cgd_arena_left(&arena), INT32_MAX);
    symbols->used = (uint32_t)cgd_align(sizeof *symbols);
    cgd_lines_begin(&symbols->lines, symbols->window, sizeof symbols->window, &symbols->fault);
    symbols->fault.buffer = symbols->window;
    symbols->fault.capacity = sizeof symbols->window;
    symbols->lines.tidying = CGD_TIDY_VERBATIM;
    return symbols;
}

/* Splits "NAME\tFILE:LINE". The tab may have become blanks, and the line may be "?". */
static void read_place(nm_symbol *symbol, cgd_span rest)
{
    const size_t colon = cgd_past_last(rest, ':');
    cgd_span digits = cgd_after(rest, colon);
    uint64_t line = 0;
    const bool has_line = cgd_eat_number(&digits, &line) == CGD_NUMBER && digits.length == 0;
    size_t file = cgd_past_last(rest, '\t');

    if (file == 0 && has_line) {
        file = cgd_past_last(cgd_before(rest, colon), ' ');
    }
    const cgd_span name = file > 0 ? cgd_trim_end(cgd_before(rest, file)) : rest;

    symbol->name_length = (uint32_t)name.length;
    memmove(symbol->text, name.text, name.length);
    if (file > 0 && file < colon && has_line && line > 0 && line < UINT32_MAX) {
        symbol->first = (uint32_t)line;
        symbol->file_length = (uint32_t)(colon - 1 - file);
        memmove(symbol->text + name.length, rest.text + file, symbol->file_length);
    }
}

static nm_kind kind_of(cgd_span type)
{
    static const nm_kind kinds[] = {NM_DATA, NM_GLOBAL, NM_WEAK, NM_WEAK, NM_LOCAL, NM_LOCAL};

    return kinds[cgd_starts_one_of(type, "T|W|w|t|i|")];
}

/* "ADDRESS [SIZE] TYPE NAME". Undefined symbols have no address, and absolute ones no place. Names
 * that start with ".L" or '$' are the assembler's. */
static void read_nm_line(cgd_symbols *symbols, cgd_span line)
{
    nm_symbol *const symbol = memset(symbol_at(symbols, symbols->used), 0, sizeof *symbol);
    const cgd_span address = cgd_eat_word(&line);
    cgd_span type = cgd_eat_word(&line);
    uint64_t size = 0;

    if (address.length <= 1 || cgd_starts(address, "```")) {
        return;
    }
    if (type.length > 1 && cgd_read_hex(type, &size)) {
        type = cgd_eat_word(&line);
    }
    if (address.length < 4 || !cgd_read_hex(address, &symbol->address) || type.length != 1) {
        cgd_fail(&symbols->fault, CGD_NOT_PROFILE,
                 "not a list of symbols; give the output of nm -nSl for one program");
        return;
    }
    line = cgd_trim(line);
    if (line.length == 0 || cgd_starts_one_of(type, "A|a|N|n|U|") != 0 ||
        cgd_starts_one_of(line, ".L|$|") != 0) {
        return;
    }
    symbol->size = size < UINT32_MAX ? (uint32_t)size : 0;
    symbol->kind = kind_of(type);
    read_place(symbol, line);
    symbols->has_code = symbols->has_code || symbol->kind != NM_DATA;
    symbols->used += size_of(symbol);
    symbols->count++;
}

static void read_window(cgd_symbols *symbols, const cgd_piece *window)
{
    const size_t needed = cgd_align(sizeof(nm_symbol) + symbols->held + window->text.length) +
                          (symbols->count + 1) * sizeof(uint32_t);

    if (needed > symbols->size - symbols->used) {
        cgd_fail(&symbols->fault, CGD_TOO_BIG, "too many symbols; raise --memory");
        return;
    }
    char *const line = symbol_at(symbols, symbols->used)->text;

    memcpy(line + symbols->held, window->text.text, window->text.length);
    symbols->held += (uint32_t)window->text.length;
    if (window->last) {
        read_nm_line(symbols, (cgd_span){line, symbols->held});
        symbols->held = 0;
    }
}

static void read_text(cgd_symbols *symbols)
{
    cgd_piece window;

    while (cgd_lines_next(&symbols->lines, &window)) {
        if (!symbols->lines.continues) {
            cgd_eat_blanks(&window.text);
        }
        read_window(symbols, &window);
        cgd_fault_locate(&symbols->fault, symbols->lines.number);
        cgd_lines_advance(&symbols->lines, &window, 0);
    }
}

cgd_status cgd_symbols_push(cgd_symbols *symbols, const void *bytes, size_t size)
{
    if (CGD_WITH_CAPTURES) {
        cgd_lines_give(&symbols->lines, (cgd_span){bytes, size});
        read_text(symbols);
    }
    return symbols->fault.error.status;
}

/* ---- Putting them in order ---- */

static bool is_earlier_in_source(const void *context, uint32_t left, uint32_t right)
{
    const nm_symbol *const one = symbol_at(context, left);
    const nm_symbol *const other = symbol_at(context, right);
    const int order = cgd_order(file_of(one), file_of(other));

    return order != 0 ? order < 0 : one->first < other->first;
}

/* Lower is better. A linker's mark such as _stext has no size, and "memcpy" beats "__memcpy". */
static uint32_t demerits(const nm_symbol *symbol)
{
    return (symbol->kind == NM_DATA ? 32U : 0U) + (symbol->size == 0 ? 16U : 0U) +
           (cgd_starts(name_of(symbol), "__") ? 4U : 0U) +
           (cgd_starts(name_of(symbol), "_") ? 4U : 0U) + (uint32_t)symbol->kind;
}

/* An address's best name comes last, where a search for it ends. */
static bool is_earlier_in_memory(const void *context, uint32_t left, uint32_t right)
{
    const nm_symbol *const one = symbol_at(context, left);
    const nm_symbol *const other = symbol_at(context, right);

    if (one->address != other->address) {
        return one->address < other->address;
    }
    if (demerits(one) != demerits(other)) {
        return demerits(one) > demerits(other);
    }
    return one->name_length != other->name_length ? one->name_length > other->name_length
                                                  : cgd_order(name_of(one), name_of(other)) > 0;
}

/* The symbols are in the order of the source. */
static void find_last_lines(const cgd_symbols *symbols)
{
    const nm_symbol *next = NULL;

    for (uint32_t at = symbols->count; at-- > 0;) {
        nm_symbol *const symbol = symbol_at(symbols, symbols->order[at]);

        if (next == NULL || !cgd_equal(file_of(symbol), file_of(next))) {
            symbol->last = UINT32_MAX;
        } else {
            symbol->last = next->first > symbol->first ? next->first - 1 : next->last;
        }
        next = symbol;
    }
}

cgd_status cgd_symbols_end(cgd_symbols *symbols, size_t *used)
{
    if (!CGD_WITH_CAPTURES) {
        return CGD_UNSUPPORTED;
    }
    cgd_lines_close(&symbols->lines);
    read_text(symbols);
    if (!symbols->has_code) {
        cgd_fail(&symbols->fault, CGD_NOT_PROFILE,
                 "no function is listed; run nm -nSl on a program that is not stripped");
    }
    if (!cgd_ok(&symbols->fault)) {
        return symbols->fault.error.status;
    }
    uint32_t offset = (uint32_t)cgd_align(sizeof *symbols);

    symbols->order = (uint32_t *)(void *)symbol_at(symbols, symbols->used);
    for (uint32_t at = 0; at < symbols->count; at++) {
        symbols->order[at] = offset;
        offset += size_of(symbol_at(symbols, offset));
    }
    cgd_sort(&(cgd_heap){symbols->order, symbols->count, is_earlier_in_source, symbols});
    find_last_lines(symbols);
    cgd_sort(&(cgd_heap){symbols->order, symbols->count, is_earlier_in_memory, symbols});
    *used = symbols->lost + symbols->used + symbols->count * sizeof(uint32_t);
    return CGD_OK;
}

const cgd_error *cgd_symbols_failure(const cgd_symbols *symbols)
{
    return &symbols->fault.error;
}

/* ---- Looking up ---- */

typedef struct {
    const cgd_symbols *symbols;
    uint64_t address;
} nm_query;

static const nm_symbol *in_order(const cgd_symbols *symbols, size_t index)
{
    return symbol_at(symbols, symbols->order[index]);
}

static bool starts_by(const void *context, size_t index)
{
    const nm_query *const query = context;

    return in_order(query->symbols, index)->address <= query->address;
}

static bool holds(const nm_symbol *symbol, uint64_t address)
{
    return address - symbol->address < (symbol->size > 0 ? symbol->size : LONGEST_UNSIZED);
}

/* The nearest of the first `end` symbols, unless it has ended or is only a label: a local one with
 * no size, after a function whose size, or whose name in the hint, says that it goes on. */
static const nm_symbol *find_holder(const cgd_symbols *symbols, size_t end, uint64_t address,
                                    cgd_span hint)
{
    const nm_symbol *best = in_order(symbols, end - 1); /* of those at one address */

    for (size_t back = 1; back <= end && back <= MOST_LABELS; back++) {
        const nm_symbol *const symbol = in_order(symbols, end - back);

        if (symbol->address != best->address) {
            if (holds(best, address) && best->kind != NM_LOCAL) {
                break;
            }
            best = symbol;
        }
        if (holds(best, address) && (best->size > 0 || cgd_equal(name_of(symbol), hint))) {
            return best;
        }
    }
    return in_order(symbols, end - 1);
}

cgd_landing cgd_symbols_name(const cgd_symbols *symbols, cgd_records *records, uint64_t address,
                             cgd_span hint)
{
    const size_t end = cgd_search(symbols->count, starts_by, &(nm_query){symbols, address});
    const nm_symbol *const symbol = end > 0 ? find_holder(symbols, end, address, hint) : NULL;

    if (symbol == NULL || symbol->kind == NM_DATA || !holds(symbol, address)) {
        return CGD_IN_NO_FUNCTION;
    }
    (void)cgd_records_name(records, &(cgd_label){.kind = CGD_FILE},
                           &(cgd_piece){file_of(symbol), true});
    (void)cgd_records_name(records, &(cgd_label){.kind = CGD_FUNCTION},
                           &(cgd_piece){name_of(symbol), true});
    if (symbol->first > 0) {
        cgd_records_extent(records, symbol->first, symbol->last);
    }
    if ((symbol->address | 1U) == (address | 1U)) {
        return CGD_AT_ENTRY;
    }
    return (in_order(symbols, end - 1)->address | 1U) == (address | 1U) ? CGD_AT_LABEL
                                                                        : CGD_IN_FUNCTION;
}

bool cgd_symbols_address(const cgd_symbols *symbols, cgd_span name, uint64_t *address)
{
    for (size_t at = 0; at < symbols->count; at++) {
        if (cgd_equal(name_of(in_order(symbols, at)), name)) {
            *address = in_order(symbols, at)->address;
            return true;
        }
    }
    return false;
}

void cgd_refuse_symbols(cgd_fault *fault)
{
    cgd_fail(fault, CGD_MISMATCH,
             "the symbols are not this build's; give --symbols twice, the base's and then the "
             "candidate's, each from nm -nSl");
}
