/* QEMU's execution log: how many instructions each line stands for. */
#include "support/cases.h"

#define STEP(name) "Trace 0: 0x7f000000 [00000000/000000e4/00000510/ff000201] " name "\n"
#define BLOCK(host, address, name)                                                                 \
    "Trace 0: 0x7f0000" #host " [00000000/" #address "/00000510/ff000200] " name "\n"
#define STOPPED(host, name)                                                                        \
    "Stopped execution of TB chain before 0x7f0000" #host " [00000010] " name "\n"
#define REWOUND(address) "cpu_io_recompile: rewound execution of TB to " #address "\n"
#define LISTING "----------------\nIN: f\n"
#define AT(address) "0x" #address ":  b510       push     {r4, lr}\n"
#define THREE LISTING AT(10) AT(12) AT(16) "\n" BLOCK(100, 10, "f")
#define UNTOLD "does not tell"

#define CHECK_LOG(log, rows) CHECK_ROWS(&options, NOTHING, log, rows)
#define CHECK_LOG_REFUSED(log, status, line, words)                                                \
    CHECK_REFUSED(compare_strings(NULL, log, NOTHING), status, line, words)

static const cgd_options options = {.no_renames = true};

static void a_single_step_is_an_instruction(void)
{
    CHECK_LOG(STEP("f") STEP("f") "R00=00000000\nTrace on\n" STEP("") STEP("f") STEP("g.part.0"),
              "f added 0 3; ??? [???] added 0 1; g added 0 1");
    CHECK_LOG("Trace 1: 00007f00 [00800400/00000000000000e4/00000510/ff020201] f\r\n",
              "f added 0 1");
    CHECK_LOG(STEP("f") STEP("g") STOPPED(00, "g") STEP("f") STEP("f") REWOUND(e4), "f added 0 2");
}

static void a_block_is_as_long_as_its_listing(void)
{
    CHECK_LOG(THREE BLOCK(100, 10, "f") STOPPED(100, "f") BLOCK(100, 10, "f"), "f added 0 6");
    CHECK_LOG("IN: f\nPriv: 3; Virt: 0\n0x10:  48 c7 44 24 30 00 10 00  movq $0x1000, "
              "0x30(%rsp)\n0x18:  00\n"
              "0x19:  c3  retq\n0x1 is no address\n\nOUT: [size=8]\n0x7f100:  90  nop\nTrace 0: "
              "0x7f0000100 [00/0010/0x1] f\n",
              "f added 0 2");
}

static void short_addresses_tell_blocks_apart(void)
{
    CHECK_LOG(LISTING AT(10) AT(12) "Trace 10: 0x100 [0/10/0/0] f\nTrace 1: 0x100 [0/10/0/0] f\n"
                                    "Stopped execution of TB chain before 0x100 [10] f\n",
              "f added 0 2");
}

static void blocks_may_be_translated_again(void)
{
    CHECK_LOG(THREE LISTING AT(10) BLOCK(200, 10, "f") BLOCK(100, 10, "f"), "f added 0 7");
    CHECK_LOG(THREE LISTING AT(10) BLOCK(100, 10, "f") BLOCK(100, 10, "f"), "f added 0 5");
}

static void threads_may_interleave(void)
{
    CHECK_LOG(THREE LISTING AT(20) AT(22) LISTING AT(30) BLOCK(100, 10, "f") BLOCK(200, 20, "g")
                  LISTING AT(40) BLOCK(200, 20, "g") BLOCK(300, 30, "h") STOPPED(200, "g"),
              "f added 0 6; g added 0 2; h added 0 1");
}

static void a_rewound_block_counts_what_ran(void)
{
    CHECK_LOG(THREE REWOUND(16) LISTING AT(16) BLOCK(200, 16, "f"), "f added 0 3");
    CHECK_LOG(THREE REWOUND(10) LISTING AT(12) BLOCK(200, 12, "g"), "f added 0 1; g added 0 1");
    CHECK_LOG(THREE REWOUND(10) LISTING AT(10) BLOCK(200, 10, "f"), "f added 0 1");
    CHECK_LOG_REFUSED(THREE REWOUND(14), CGD_UNSUPPORTED, 8, UNTOLD);
    CHECK_LOG_REFUSED(THREE REWOUND(13), CGD_UNSUPPORTED, 8, UNTOLD);
    CHECK_LOG_REFUSED(LISTING AT(10) AT(11) AT(12) AT(200) BLOCK(100, 10, "f") REWOUND(200),
                      CGD_UNSUPPORTED, 8, UNTOLD);
}

static void blocks_are_never_called_instructions(void)
{
    CHECK_LOG_REFUSED(BLOCK(100, 10, "f"), CGD_UNSUPPORTED, 0, UNTOLD);
    CHECK_LOG_REFUSED("Trace 0: 0x7f000000 [00000000/000000e4/0x201] f\n", CGD_UNSUPPORTED, 1,
                      UNTOLD);
    CHECK_LOG_REFUSED(THREE "Linking TBs 0x7f100 index 0 -> 0x7f100\n", CGD_UNSUPPORTED, 8,
                      "nochain");
    CHECK_LOG_REFUSED("IN: f\n0x10:\nOBJD-T: 10b5\n" BLOCK(100, 10, "f"), CGD_UNSUPPORTED, 4,
                      UNTOLD);
    CHECK_LOG_REFUSED(LISTING AT(10) "Disassembler disagrees with translator\n" BLOCK(100, 10, "f"),
                      CGD_UNSUPPORTED, 5, UNTOLD);
    CHECK_REFUSED(compare_strings(NULL, THREE, BLOCK(100, 10, "f")), CGD_UNSUPPORTED, 1, UNTOLD);
    CHECK_LOG_REFUSED(STEP("f") "Trace 0: 0x7f000000 [000", CGD_CUT_SHORT, 2, "not whole");
    CHECK_LOG_REFUSED(STEP("f") "Trace 0: hello\n" STEP("f"), CGD_DAMAGED, 2, "not whole");
}

static void many_blocks_fit_or_are_refused(void)
{
    static text log;
    cgd_figures total;

    for (unsigned round = 0; round < 2; round++) {
        for (unsigned block = 1; block <= 1000; block++) {
            if (round == 0) {
                text_add(&log, "IN:\n0x%x0: 00 nop\n%s", block, block % 2 == 0 ? AT(fffff) : "");
            }
            text_add(&log, "Trace 0: 0x7f%06x40 [0/%x0/0/00000200] f\n", block, block);
        }
    }
    cgd *const d = compare(NULL, 1 << 20, &log, &log, 0);

    if (CHECK(succeeded(d))) {
        cgd_total(d, 0, &total);
        CHECK(total.cost[CGD_BASE] == 3000 && total.cost[CGD_CAND] == 3000);
    }
}

int main(void)
{
    RUN(a_single_step_is_an_instruction);
    RUN(a_block_is_as_long_as_its_listing);
    RUN(short_addresses_tell_blocks_apart);
    RUN(blocks_may_be_translated_again);
    RUN(threads_may_interleave);
    RUN(a_rewound_block_counts_what_ran);
    RUN(blocks_are_never_called_instructions);
    RUN(many_blocks_fit_or_are_refused);
    return check_done("qemu");
}
