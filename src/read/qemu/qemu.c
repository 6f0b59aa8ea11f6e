#include "read/qemu/qemu.h"

#include "base/arith.h"
#include "base/hash.h"
#include "base/mem.h"
#include "read/qemu/run.h"

#define QEMU_LINES                                                                                 \
    "Trace |0x|IN:|----------------|Stopped execution of TB chain before |Linking TBs |"           \
    "cpu_io_recompile: rewound execution of TB to |OUT:|Disassembler disagrees|"

typedef enum {
    QEMU_OTHER,
    QEMU_RUN,
    QEMU_INSTRUCTION,
    QEMU_LISTING,
    QEMU_RULE,
    QEMU_NOT_RUN, /* the block of an earlier line was left before its first instruction */
    QEMU_CHAINED,
    QEMU_REWOUND, /* the latest block was left at an access to a device */
    QEMU_HOST_LISTING,
    QEMU_BAD_LISTING
} qemu_line;

bool cgd_qemu_probe(cgd_span line)
{
    const uint32_t kind = cgd_eat_one_of(&line, QEMU_LINES);

    return kind == QEMU_LISTING || (kind == QEMU_RUN && cgd_qemu_is_run(line));
}

static void refuse_log(const cgd_capture *capture)
{
    cgd_fail(capture->fault, CGD_UNSUPPORTED,
             "the log does not tell how many instructions ran here; use -d in_asm,exec,nochain, or "
             "-d exec,nochain with -one-insn-per-tb (-singlestep before QEMU 8.1)");
}

static void keep_block(cgd_qemu *qemu, const cgd_capture *capture, const cgd_block *block)
{
    if (!cgd_blocks_put(&qemu->blocks, capture->records, block)) {
        cgd_fail(capture->fault, CGD_TOO_BIG, "too many blocks of code; raise --memory");
    }
}

/* ---- Listings ---- */

static void begin_listing(cgd_qemu *qemu, const cgd_capture *capture)
{
    cgd_qemu_log *const log = &qemu->log;

    if (log->listed.key_kind != CGD_NO_BLOCK && cgd_capture_records(capture)) {
        keep_block(qemu, capture, &log->listed);
        log->waiting++;
    }
    memset(&log->listed, 0, sizeof log->listed);
    log->is_in_listing = true;
}

/* A long instruction's bytes run on into a line that has nothing else. */
static bool has_mnemonic(cgd_span rest)
{
    for (cgd_eat_blanks(&rest); cgd_count_hex(rest) == 2; cgd_eat_blanks(&rest)) {
        rest = cgd_after(rest, 2);
    }
    return rest.length > 0;
}

static void list_instruction(cgd_block *block, cgd_span line)
{
    const uint32_t address = cgd_eat_hex(&line);

    if (!cgd_eat(&line, ":") || !has_mnemonic(line)) {
        return;
    }
    if (block->key_kind == CGD_NO_BLOCK) {
        block->key_kind = CGD_BLOCK_AT_GUEST;
        block->key = address;
        block->address = (uint16_t)address;
        block->starts = 1;
    }
    const uint32_t offset = address - block->key;

    if (offset % 2 != 0) {
        block->starts = 0;
    } else if (block->starts != 0 && offset / 2 < 64) {
        block->starts |= (uint64_t)1 << offset / 2;
    }
    block->length++;
}

/* A translation's address is used again after a flush, so a new listing always takes it over. */
static void claim_listing(cgd_qemu *qemu, const cgd_capture *capture, const cgd_qemu_run *run)
{
    cgd_qemu_log *const log = &qemu->log;
    const uint32_t address = cgd_qemu_guest_address(run);
    const bool is_latest = log->listed.key_kind != CGD_NO_BLOCK && log->listed.key == address;
    cgd_block *const listing =
        is_latest ? &log->listed : cgd_blocks_find(&qemu->blocks, CGD_BLOCK_AT_GUEST, address);

    if (listing != NULL && listing->length > 0) {
        cgd_block block = *listing;

        listing->length = 0;
        log->listed.key_kind = is_latest ? CGD_NO_BLOCK : log->listed.key_kind;
        log->waiting -= !is_latest;
        block.key_kind = CGD_BLOCK_AT_HOST;
        block.key = run->host;
        keep_block(qemu, capture, &block);
    }
}

/* ---- Runs ---- */

/* Takes back the latest block's instructions from this address on. */
static void rewind_to(cgd_qemu_log *log, const cgd_capture *capture, uint32_t address)
{
    const uint32_t offset = (uint16_t)(address - log->latest.address);

    if (offset != 0 &&
        (offset % 2 != 0 || offset / 2 >= 64 || (log->latest.starts >> offset / 2 & 1U) == 0)) {
        refuse_log(capture);
        return;
    }
    log->count -= (int64_t)log->latest.length -
                  cgd_count_bits(log->latest.starts & (((uint64_t)1 << offset / 2) - 1U));
    log->latest.length = 0;
}

/* Some versions give the block's address, and not the instruction's; the next run then tells. */
static void read_rewinding(cgd_qemu_log *log, const cgd_capture *capture, cgd_span rest)
{
    const uint32_t address = cgd_eat_hex(&rest);

    if (log->latest.length == 1) {
        rewind_to(log, capture, log->latest.address);
    } else if ((uint16_t)address == log->latest.address) {
        log->is_rewound = true;
    } else {
        rewind_to(log, capture, address);
    }
}

void cgd_qemu_close(cgd_qemu *qemu, cgd_capture *capture)
{
    const int64_t count = qemu->log.count;

    if (count != 0) {
        cgd_records_clear(capture->records);
        cgd_records_figure(capture->records, 0, cgd_magnitude(count), count < 0);
        cgd_records_cost(capture->records);
    }
    qemu->log.count = 0;
}

/* Gives how many instructions the run has. */
static uint32_t measure_run(cgd_qemu *qemu, const cgd_capture *capture, const cgd_qemu_run *run,
                            qemu_line kind)
{
    cgd_qemu_log *const log = &qemu->log;
    const cgd_block single = {.length = 1};

    if (kind == QEMU_RUN && log->is_rewound) {
        rewind_to(log, capture, cgd_qemu_guest_address(run));
        log->is_rewound = false;
    }
    if (kind == QEMU_RUN && (log->listed.key_kind != CGD_NO_BLOCK || log->waiting > 0)) {
        claim_listing(qemu, capture, run);
    }
    const cgd_block *const known = cgd_blocks_find(&qemu->blocks, CGD_BLOCK_AT_HOST, run->host);

    if (known == NULL && kind == QEMU_RUN && !cgd_qemu_is_single_step(run)) {
        refuse_log(capture);
    }
    log->latest = known != NULL ? *known : single;
    return log->latest.length;
}

/* Lines with the same symbol are summed, and recorded as one. */
static void count_run(cgd_qemu *qemu, cgd_capture *capture, const cgd_qemu_run *run, qemu_line kind,
                      bool is_whole)
{
    const int64_t length = measure_run(qemu, capture, run, kind);
    const cgd_piece name = {run->symbol, is_whole};
    const uint64_t symbol = is_whole ? cgd_hash(name.text) | 1U : 0;

    if (symbol == 0 || symbol != qemu->log.symbol) {
        cgd_qemu_close(qemu, capture);
        cgd_capture_name(capture, &name, 0);
        qemu->log.symbol = symbol;
    }
    qemu->log.count += kind == QEMU_RUN ? length : -length;
    qemu->log.is_in_symbol = !is_whole;
}

static void read_run(cgd_qemu *qemu, cgd_capture *capture, const cgd_piece *rest, qemu_line kind)
{
    cgd_qemu_run run;

    if (!cgd_qemu_parse_run(rest->text, &run)) {
        cgd_fail(capture->fault, capture->feed->lines.ends_input ? CGD_CUT_SHORT : CGD_DAMAGED,
                 "a line of QEMU's log is not whole; log it again, with -D to a file of its own");
    } else if (cgd_capture_records(capture)) {
        count_run(qemu, capture, &run, kind, rest->last);
    }
}

bool cgd_qemu_push(cgd_qemu *qemu, cgd_capture *capture, const cgd_piece *window)
{
    cgd_qemu_log *const log = &qemu->log;
    cgd_piece rest = *window;

    if (capture->continues_line) {
        if (log->is_in_symbol) {
            cgd_capture_name(capture, window, 0);
        }
        return true;
    }
    const qemu_line kind = (qemu_line)cgd_eat_one_of(&rest.text, QEMU_LINES);

    if (kind == QEMU_RUN && capture->stage == CGD_CAPTURE_CLOSED && cgd_qemu_is_run(rest.text)) {
        cgd_blocks_clear(&qemu->blocks);
        cgd_capture_open(capture, CGD_INPUT_QEMU, "Ir");
    }
    log->is_in_symbol = false;
    log->is_in_listing = log->is_in_listing && (kind == QEMU_INSTRUCTION || kind == QEMU_OTHER);
    if (kind == QEMU_LISTING) {
        begin_listing(qemu, capture);
    } else if (log->is_in_listing && kind == QEMU_INSTRUCTION) {
        list_instruction(&log->listed, rest.text);
    } else if (kind == QEMU_BAD_LISTING) {
        log->listed.length = 0;
    } else if (capture->stage == CGD_CAPTURE_CLOSED) {
        return false;
    } else if (kind == QEMU_NOT_RUN || (kind == QEMU_RUN && cgd_is_digit(cgd_at(rest.text, 0)))) {
        read_run(qemu, capture, &rest, kind);
    } else if (kind == QEMU_CHAINED) {
        refuse_log(capture);
    } else if (kind == QEMU_REWOUND) {
        read_rewinding(log, capture, rest.text);
    }
    return kind != QEMU_OTHER && (kind != QEMU_RULE || rest.text.length == 0);
}

void cgd_qemu_refuse_listings(const cgd_qemu *qemu, cgd_fault *fault)
{
    if (qemu->log.listed.length > 0) {
        cgd_fail(fault, CGD_NOT_PROFILE, "this QEMU log has no runs; use -d in_asm,exec,nochain");
        cgd_fault_locate(fault, 0);
    }
}
