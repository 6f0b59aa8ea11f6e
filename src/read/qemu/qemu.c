/* QEMU's execution log. With -d in_asm, a block is listed when it is translated:
 *
 *     IN: reset
 *     0x000000e4:  b510       push     {r4, lr}
 *
 * With -d exec,nochain, each run of it has a line, which gives the CPU, the translation's address,
 * [more flags/the block's address/flags/the flags of its translation], and its symbol:
 *
 *     Trace 0: 0x7f7110000100 [00800400/000000e4/00000510/ff000200] reset
 */
#include "base/mem.h"
#include "read/formats.h"
#include "read/qemu/run.h"
#include "read/qemu/tasks.h"
#include "read/symbols/symbols.h"

/* Enough for a few of each thing, and for some 600,000 blocks. */
#define LEAST_ROOM 1536U
#define MOST_ROOM ((size_t)32 << 20)

/* In instructions. */
#define LONGEST_STUB 4U
#define LONGEST_STEP 8U /* in bytes, of most instructions */
#define LOADER_PAGE 4096U

#define LINES                                                                                      \
    "Trace |0x|IN:|OUT:|----------------|Stopped execution of TB chain before |"                   \
    "cpu_io_recompile: rewound execution of TB to |Disassembler disagrees|Linking TBs |"

typedef enum {
    LINE_OTHER,
    LINE_RUN,
    LINE_INSTRUCTION,
    LINE_LISTING,
    LINE_HOST_LISTING,
    LINE_RULE,
    LINE_STOPPED, /* a block that has had its line was left before its first instruction */
    LINE_REWOUND, /* or at an access to a device */
    LINE_BAD_LISTING,
    LINE_CHAINED
} line_kind;

/* All zero at the start of a log. */
typedef struct {
    cgd_dialect dialect;
    cgd_block_run run;     /* the latest that was read in full */
    uint32_t symbol_check; /* of that run, if its block had no function yet */
    const cgd_symbols *symbols;
    uint64_t bias;          /* from the symbols' addresses to the log's */
    uint64_t unknown_runs;  /* of forgotten blocks */
    uint64_t untold;        /* new blocks that are taken for single steps, */
    uint64_t short_strides; /* and those of them that lie just after the one before */
    uint32_t rewound;       /* how many tasks are */
    bool is_open;
    bool has_bias;
    bool is_in_listing;
    bool is_in_symbol;
} log_state;

typedef struct {
    cgd_feed *feed;
    cgd_arena memory; /* for the tables, all of it */
    cgd_arena rest;   /* what the blocks leave of that */
    log_state log;
    cgd_blocks blocks;
    cgd_tally tally;
    cgd_tasks tasks;
} qemu_reader;

static void refuse_log(const qemu_reader *qemu)
{
    cgd_fail(qemu->feed->fault, qemu->tasks.lacks_room ? CGD_TOO_BIG : CGD_UNSUPPORTED,
             qemu->tasks.lacks_room
                 ? "too little memory to follow this log; raise --memory"
                 : "the log does not tell how many instructions ran here; use -d "
                   "in_asm,exec,nochain, with a QEMU that can disassemble this CPU");
}

/* Most of the block goes to the tables, for a log has many more blocks of code than functions. */
static bool take_memory(qemu_reader *qemu)
{
    const cgd_feed *const feed = qemu->feed;
    const size_t spare =
        feed->needs->block_size - cgd_smaller(feed->needs->block_size, CGD_MIN_BLOCK);

    for (size_t size = cgd_smaller(spare / 3 * 2, MOST_ROOM) + LEAST_ROOM; size >= LEAST_ROOM;
         size /= 2) {
        void *const taken = cgd_records_take(feed->records, size);

        if (taken != NULL) {
            qemu->memory = cgd_arena_over(taken, size);
            return true;
        }
    }
    cgd_fail_memory(feed->fault);
    return false;
}

static void begin_log(void *state, cgd_feed *feed)
{
    qemu_reader *const qemu = state;

    qemu->feed = feed;
    memset(&qemu->log, 0, sizeof qemu->log);
    qemu->tasks.lacks_room = false;
    if (qemu->memory.next != NULL || take_memory(qemu)) {
        qemu->rest = qemu->memory;
        cgd_blocks_begin(&qemu->blocks, &qemu->rest,
                         cgd_arena_left(&qemu->rest) / 4 * 3 - LEAST_ROOM / 2);
    }
}

/* The first run follows the first listing, which has shown what can be counted. */
static void open_log(qemu_reader *qemu)
{
    const cgd_feed *const feed = qemu->feed;
    const bool is_decoded = qemu->log.dialect.isa >= CGD_ARM;
    const cgd_document document = {.events = cgd_span_of(is_decoded ? CGD_LOG_EVENT_NAMES : "Ir"),
                                   .has_extras = true};

    cgd_records_open(feed->records, &document);
    if (cgd_ok(feed->fault)) {
        const size_t events = is_decoded && feed->needs->lone_column != 0 ? CGD_LOG_EVENTS : 1;

        cgd_records_expect_calls(feed->records);
        cgd_records_expect_stacks(feed->records);
        cgd_tally_begin(&qemu->tally, feed->records, events, &qemu->rest,
                        cgd_arena_left(&qemu->rest) / 2);
        cgd_tasks_begin(&qemu->tasks, &qemu->tally, &qemu->rest);
        qemu->log.symbols = feed->needs->options->symbols[feed->needs->side];
        qemu->log.is_open = true;
    }
}

/* ---- Blocks that stop short ---- */

/* False if the task's last block has no instruction there. A forgotten one was counted as one. */
static bool cut_block(qemu_reader *qemu, cgd_task *task, uint32_t address)
{
    const cgd_block *const block = cgd_blocks_find(&qemu->blocks, task->key);
    int64_t costs[CGD_LOG_EVENTS];

    if (block == NULL || task->is_cut) {
        return false;
    }
    const uint32_t first = (block->flags & CGD_BLOCK_FORGOTTEN) != 0
                               ? 0
                               : cgd_blocks_index(&qemu->blocks, block, address);

    if (first < block->length) {
        cgd_blocks_cost(&qemu->blocks, block, first, costs);
        cgd_tasks_cut(&qemu->tasks, task, block, address, costs);
    }
    return first < block->length;
}

/* The line names no CPU. For some, QEMU gives the block's address in place of the instruction's,
 * which the next run then tells. */
static void read_rewinding(qemu_reader *qemu, uint32_t address)
{
    for (size_t at = 0; at < qemu->tasks.count; at++) {
        cgd_task *const task = &qemu->tasks.all[at];
        const cgd_block *const block = cgd_blocks_find(&qemu->blocks, task->key);

        if (task->cpu == CGD_PARKED || task->is_cut || task->is_rewound || block == NULL) {
            continue;
        }
        if ((uint32_t)task->key == address && block->length > 1) {
            task->is_rewound = true;
            qemu->log.rewound++;
            return;
        }
        if (cut_block(qemu, task, address)) {
            return;
        }
    }
    refuse_log(qemu);
}

static void read_stopping(qemu_reader *qemu, uint32_t host)
{
    for (size_t at = 0; at < qemu->tasks.count; at++) {
        cgd_task *const task = &qemu->tasks.all[at];

        if (task->key == cgd_block_key(host, (uint32_t)task->key) &&
            cut_block(qemu, task, (uint32_t)task->key)) {
            return;
        }
    }
    refuse_log(qemu);
}

/* ---- Runs ---- */

static void run_block(qemu_reader *qemu, uint32_t cpu, cgd_block *block)
{
    int64_t costs[CGD_LOG_EVENTS];

    costs[CGD_IR] = block->length;
    if (qemu->tally.events > 1) {
        cgd_blocks_cost(&qemu->blocks, block, 0, costs);
    }
    if (block->heat < UINT8_MAX) {
        block->heat++;
    }
    qemu->blocks.latest = block->key;
    qemu->log.unknown_runs += (block->flags & CGD_BLOCK_FORGOTTEN) != 0;
    cgd_tasks_run(&qemu->tasks, cpu, block, costs);
}

/* The block that runs, unless a new listing takes its key over, as after a flush of QEMU's code. */
static cgd_block *known_block(const qemu_reader *qemu, const cgd_block_run *run)
{
    const cgd_blocks *const blocks = &qemu->blocks;
    const uint32_t address = (uint32_t)run->address;
    cgd_block *const block = cgd_blocks_find(blocks, cgd_block_key(run->host, address));

    return block == NULL || (block->flags & CGD_BLOCK_WAITING) != 0 ||
                   (blocks->is_fresh && blocks->fresh_address == address)
               ? NULL
               : block;
}

static uint32_t symbol_check(cgd_span symbol)
{
    return (uint32_t)cgd_hash(cgd_trim(symbol)) | 1U;
}

/* With no listing to say so, only its symbol shows that other code has taken a block's place. */
static bool is_named(const cgd_block *block, cgd_span symbol)
{
    return (block->flags & CGD_BLOCK_NAMED) != 0 &&
           ((block->flags & CGD_BLOCK_LISTED) != 0 || block->target == symbol_check(symbol));
}

/* A block without a listing is a single step, or was forgotten, or cannot be counted. */
static cgd_block *new_block(qemu_reader *qemu, const cgd_block_run *run)
{
    const uint32_t stride = (uint32_t)run->address - (uint32_t)qemu->blocks.latest;
    cgd_block *const block =
        cgd_blocks_claim(&qemu->blocks, cgd_block_key(run->host, (uint32_t)run->address));

    if ((block->flags & CGD_BLOCK_LISTED) != 0) {
        return block;
    }
    if (qemu->blocks.forgotten[CGD_IR] > 0) {
        block->flags |= CGD_BLOCK_FORGOTTEN;
        if (!qemu->tasks.lacks_room) {
            cgd_tasks_end(&qemu->tasks, true);
        }
    } else if (run->stepping == CGD_STEPS_UNTOLD && qemu->blocks.listings == 0) {
        qemu->log.untold++;
        qemu->log.short_strides += stride - 1 < LONGEST_STEP;
    } else if (run->stepping != CGD_ONE_STEP) {
        refuse_log(qemu);
    }
    return block;
}

/* A program that can be loaded anywhere is moved by whole pages. Its first named block shows how
 * far. Some builds of nm leave the low bit of a Thumb function's address set. */
static cgd_landing name_from_symbols(log_state *log, cgd_records *records)
{
    const cgd_block_run *const run = &log->run;
    uint64_t address = 0;

    if (log->symbols == NULL) {
        return CGD_IN_NO_FUNCTION;
    }
    if (!log->has_bias && run->symbol.length > 0) {
        log->has_bias = true;
        if (cgd_symbols_address(log->symbols, run->symbol, &address) &&
            (run->address - (address & ~(uint64_t)1)) % LOADER_PAGE == 0) {
            log->bias = run->address - (address & ~(uint64_t)1);
        }
    }
    address = run->address - log->bias;
    return cgd_symbols_name(log->symbols, records,
                            log->dialect.isa == CGD_X86 ? address : address | 1U, run->symbol);
}

/* When the table of functions is full, it starts afresh: each run's line has its name again. */
static uint16_t number_function(qemu_reader *qemu)
{
    cgd_tally *const tally = &qemu->tally;
    uint32_t number = cgd_tally_number(tally);

    if (number == CGD_NONE) {
        const cgd_frame named = cgd_records_own(tally->records);

        cgd_tasks_end(&qemu->tasks, true);
        cgd_growing_keep(&tally->functions, 0);
        for (uint32_t at = 0; at < qemu->blocks.table.map.count; at++) {
            ((cgd_block *)cgd_map_at(&qemu->blocks.table.map, at))->flags &=
                CGD_BLOCK_LISTED | CGD_BLOCK_FORGOTTEN | CGD_BLOCK_WAITING;
        }
        cgd_records_stand(tally->records, CGD_OWN, named, false);
        number = cgd_tally_number(tally);
    }
    return (uint16_t)number;
}

/* Without symbols, an entry is the first address seen under a name. A function may have several
 * names, such as "f" and "f.part.0". */
static bool is_first_of_name(cgd_log_function *function, const log_state *log)
{
    const uint32_t spelling = (uint32_t)1 << (log->symbol_check >> 27);

    if ((function->spellings & spelling) == 0) {
        function->spellings |= spelling;
        function->entries[function->spellings != spelling] = (uint32_t)log->run.address;
    }
    return function->has_name && (function->entries[0] == (uint32_t)log->run.address ||
                                  function->entries[1] == (uint32_t)log->run.address);
}

/* Gives the latest run's block the function that was just named, and runs it. */
static void place_block(qemu_reader *qemu, cgd_landing landing)
{
    const log_state *const log = &qemu->log;
    const uint32_t address = (uint32_t)log->run.address;
    cgd_block *const block = cgd_blocks_find(&qemu->blocks, cgd_block_key(log->run.host, address));

    block->function = number_function(qemu);
    cgd_log_function *const function = cgd_tally_function(&qemu->tally, block->function);
    const cgd_task *const task = cgd_tasks_on(&qemu->tasks, log->run.cpu);
    const bool is_entry =
        landing != CGD_IN_NO_FUNCTION ? landing == CGD_AT_ENTRY : is_first_of_name(function, log);
    const bool is_bare = log->run.symbol.length == 0;

    if (landing == CGD_IN_FUNCTION && !is_bare && task != NULL && task->exit == CGD_EXIT_CALLS &&
        task->target == address && cgd_task_function(task) != block->function) {
        cgd_refuse_symbols(qemu->feed->fault);
    }
    block->flags &= CGD_BLOCK_LISTED | CGD_BLOCK_FORGOTTEN;
    block->flags |= CGD_BLOCK_NAMED | (is_entry ? CGD_BLOCK_ENTRY : 0);
    if (is_bare && !is_entry && block->exit == CGD_EXIT_JUMPS && block->target == 0 &&
        block->length <= LONGEST_STUB) {
        block->flags |= CGD_BLOCK_STUB;
    }
    if (log->run.is_in_handler && (log->dialect.has_thumb || log->dialect.isa == CGD_OTHER_ISA)) {
        block->flags |= CGD_BLOCK_IN_HANDLER;
    }
    run_block(qemu, log->run.cpu, block);
}

static size_t read_symbol(qemu_reader *qemu, const cgd_piece *piece)
{
    const size_t left = cgd_name_function(qemu->feed->records, piece, 0);

    qemu->log.is_in_symbol = !piece->last;
    if (piece->last && cgd_ok(qemu->feed->fault)) {
        place_block(qemu, CGD_IN_NO_FUNCTION);
    }
    return left;
}

static size_t read_run(qemu_reader *qemu, bool is_whole)
{
    log_state *const log = &qemu->log;
    cgd_task *const task = log->rewound > 0 ? cgd_tasks_on(&qemu->tasks, log->run.cpu) : NULL;

    if (task != NULL && task->is_rewound) {
        log->rewound--;
        if (!cut_block(qemu, task, (uint32_t)log->run.address)) {
            refuse_log(qemu);
        }
    }
    cgd_block *block = known_block(qemu, &log->run);

    block = block != NULL ? block : new_block(qemu, &log->run);
    if (is_whole && is_named(block, log->run.symbol)) {
        run_block(qemu, log->run.cpu, block);
        return 0;
    }
    log->symbol_check = symbol_check(log->run.symbol);
    if ((block->flags & CGD_BLOCK_LISTED) == 0) {
        block->target = is_whole ? log->symbol_check : 0;
    }
    const cgd_landing landing = name_from_symbols(log, qemu->feed->records);

    if (landing != CGD_IN_NO_FUNCTION) {
        place_block(qemu, landing);
    } else if (cgd_ok(qemu->feed->fault)) {
        cgd_records_unname(qemu->feed->records, CGD_FILE, false);
        return read_symbol(qemu, &(cgd_piece){log->run.symbol, is_whole});
    }
    return 0;
}

/* ---- Lines ---- */

/* Nearly all lines are runs of known blocks, and have the shape of the run before. */
static bool read_quickly(qemu_reader *qemu, cgd_span line)
{
    cgd_block_run run;
    cgd_block *const block =
        qemu->log.rewound == 0 && cgd_read_like(line, &qemu->log.run.shape, &run)
            ? known_block(qemu, &run)
            : NULL;

    if (block == NULL || !is_named(block, cgd_after(line, qemu->log.run.shape.close + 1))) {
        return false;
    }
    run_block(qemu, run.cpu, block);
    return true;
}

static size_t skim_log(void *state, cgd_span text)
{
    qemu_reader *const qemu = state;
    cgd_span rest = text;

    while (cgd_ok(qemu->feed->fault)) {
        const size_t length = cgd_find_byte(rest, '\n');

        if (length == rest.length || length > qemu->feed->lines.capacity ||
            !read_quickly(qemu, cgd_before(rest, length))) {
            break;
        }
        qemu->feed->lines.number++;
        rest = cgd_after(rest, length + 1);
    }
    return text.length - rest.length;
}

/* Other text is QEMU's or the program's, unless it has run into a line that holds cost. */
static void check_other_line(const qemu_reader *qemu, cgd_span line)
{
    const cgd_span rest = cgd_after(line, cgd_find(line, "Trace "));

    if (cgd_starts(line, "events:")) {
        cgd_fail(qemu->feed->fault, CGD_DAMAGED,
                 "a profile follows QEMU's log; give each a file of its own");
    }
    if (cgd_is_digit(cgd_at(rest, 6)) && (rest.length == line.length || cgd_contains(rest, " ["))) {
        cgd_fail(qemu->feed->fault, qemu->feed->lines.ends_input ? CGD_CUT_SHORT : CGD_DAMAGED,
                 "a line of QEMU's log is not whole; log it again, with -D to a file of its own");
    }
}

static size_t push_line(void *state, const cgd_piece *window)
{
    qemu_reader *const qemu = state;
    log_state *const log = &qemu->log;
    cgd_span line = window->text;

    if (qemu->feed->lines.continues) {
        return log->is_in_symbol ? read_symbol(qemu, window) : 0;
    }
    cgd_eat_blanks(&line);
    if (window->last && read_quickly(qemu, line)) {
        return 0;
    }
    cgd_span rest = line;
    const line_kind kind = (line_kind)cgd_eat_one_of(&rest, LINES);

    if (kind != LINE_OTHER && kind != LINE_INSTRUCTION) {
        log->is_in_listing = kind == LINE_LISTING;
        qemu->blocks.is_listing = false;
    }
    if (kind == LINE_RUN && cgd_read_run(line, &log->run)) {
        if (!log->is_open) {
            open_log(qemu);
        }
        return log->is_open ? read_run(qemu, window->last) : 0;
    }
    if (kind == LINE_INSTRUCTION && log->is_in_listing) {
        cgd_instruction instruction;

        if (cgd_read_instruction(&log->dialect, rest, &instruction)) {
            cgd_blocks_list(&qemu->blocks, &instruction);
        }
    } else if (kind == LINE_BAD_LISTING) {
        cgd_blocks_unlist(&qemu->blocks);
    } else if (kind == LINE_STOPPED && log->is_open) {
        (void)cgd_eat(&rest, "0x");
        read_stopping(qemu, (uint32_t)cgd_eat_hex(&rest));
    } else if (kind == LINE_REWOUND && log->is_open) {
        read_rewinding(qemu, (uint32_t)cgd_eat_hex(&rest));
    } else if (kind == LINE_CHAINED) {
        refuse_log(qemu);
    } else {
        log->run.shape.close = kind == LINE_RUN ? 0 : log->run.shape.close;
        check_other_line(qemu, line);
    }
    return 0;
}

static void record_doubts(const qemu_reader *qemu)
{
    cgd_records *const records = qemu->feed->records;
    const cgd_tasks *const tasks = &qemu->tasks;

    if (qemu->log.unknown_runs > 0 || tasks->open_branches > 0) {
        cgd_records_clear(records);
        for (size_t event = 0; event < qemu->tally.events; event++) {
            const uint64_t most = (uint64_t)qemu->blocks.forgotten[event] * qemu->log.unknown_runs;

            cgd_records_figure(records, event,
                               most + (event == CGD_TAKEN ? tasks->open_branches : 0), false);
        }
        cgd_records_doubt(records);
        cgd_records_note(records, CGD_NOTE_BLOCKS_FORGOTTEN);
    }
    if (!qemu->feed->needs->calls) {
        return;
    }
    if (tasks->lacks_room || tasks->is_lost) {
        cgd_records_lose_calls(records, tasks->lacks_room);
    }
    if (!tasks->lacks_room && (tasks->is_lost || tasks->astray[CGD_IR] > 0)) {
        cgd_records_clear(records);
        for (size_t event = 0; event < qemu->tally.events; event++) {
            cgd_records_figure(records, event, cgd_magnitude(tasks->astray[event]), false);
        }
        cgd_records_astray(records);
        cgd_records_note(records, CGD_NOTE_STACK_LOST);
    }
}

static void end_log(void *state)
{
    qemu_reader *const qemu = state;
    const log_state *const log = &qemu->log;

    if (!log->is_open) {
        cgd_fail(qemu->feed->fault, CGD_NOT_PROFILE,
                 "this QEMU log has no runs; use -d in_asm,exec,nochain");
    } else if (log->untold > 0 && 3 * log->short_strides <= 2 * (log->untold - 1)) {
        /* Two in three new instructions follow the one before. Few new blocks are so short. */
        refuse_log(qemu);
    }
    cgd_fault_locate(qemu->feed->fault, 0);
    if (cgd_ok(qemu->feed->fault)) {
        cgd_tasks_end(&qemu->tasks, false);
        record_doubts(qemu);
        (void)cgd_records_close(qemu->feed->records);
    }
}

/* "IN: reset" starts a log, and "IN: 5 packets" does not. */
bool cgd_qemu_probe(const cgd_piece *line, cgd_reader *reader)
{
    cgd_span text = cgd_trim(line->text);
    cgd_block_run run;
    const bool is_listing =
        cgd_eat(&text, "IN:") && !cgd_is_digit(cgd_at(cgd_eat_word(&text), 0)) && text.length == 0;

    if (!is_listing && !cgd_read_run(cgd_trim(line->text), &run)) {
        return false;
    }
    *reader = (cgd_reader){sizeof(qemu_reader), begin_log, push_line, skim_log, end_log};
    return true;
}
