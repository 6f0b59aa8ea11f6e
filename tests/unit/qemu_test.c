/* QEMU's execution log: what each line stands for, and the calls that they add up to. */
#include "support/cases.h"

#define STEP(name) "Trace 0: 0x7f000000 [00000000/000000e4/00000510/ff000201] " name "\n"
#define BLOCK_ON(cpu, host, address, name)                                                         \
    "Trace " #cpu ": 0x7f0000" #host " [00000000/000000" #address "/00000510/ff000200] " name "\n"
#define BLOCK(host, address, name) BLOCK_ON(0, host, address, name)
#define OLD_STEP(address) "Trace 0: 0x7f0000" #address " [00000000/000000" #address "/0x201] f\n"
#define STOPPED(host, name)                                                                        \
    "Stopped execution of TB chain before 0x7f0000" #host " [00000010] " name "\n"
#define REWOUND(address) "cpu_io_recompile: rewound execution of TB to " #address "\n"
#define LISTING "----------------\nIN: f\n"
#define AT(address) "0x" #address ":  b510       push     {r4, lr}\n"
#define THREE LISTING AT(10) AT(12) AT(16) "\n" BLOCK(100, 10, "f")
#define UNTOLD "does not tell"

#define CHECK_LOG(log, rows) CHECK_ROWS(&plain, NOTHING, log, rows)
#define CHECK_LOG_REFUSED(log, status, line, words)                                                \
    CHECK_REFUSED(compare_strings(NULL, log, NOTHING), status, line, words)

static const cgd_options plain = {.no_renames = true};

static void a_single_step_is_an_instruction(void)
{
    CHECK_LOG(STEP("f") STEP("f") "R00=00000000\nTrace on\nsee Trace 5\n" STEP("") STEP("f")
                  STEP("g.part.0"),
              "f added 0 3; ??? [???] added 0 1; g added 0 1");
    CHECK_LOG("Trace 1: 00007f00 [00800400/00000000000000e4/00000510/ff020201] f\r\n",
              "f added 0 1");
    CHECK_LOG(STEP("f") STEP("g") STOPPED(00, "g") STEP("f") STEP("f") REWOUND(e4), "f added 0 2");
    CHECK_LOG(OLD_STEP(10) OLD_STEP(12) OLD_STEP(16) OLD_STEP(10), "f added 0 4");
    CHECK_LOG_REFUSED(OLD_STEP(10) OLD_STEP(20) OLD_STEP(22), CGD_UNSUPPORTED, 0, UNTOLD);
}

static void a_block_is_as_long_as_its_listing(void)
{
    CHECK_LOG("IN: f\nDisassembler disagrees\n0x8:  00\n" STOPPED(100, "f") REWOUND(10) THREE
              "0x20:  00  nop\n",
              "f added 0 3");
    CHECK_LOG("IN: f\n0x10:  add r1, r2\n0x14:  a7 f4  j %r1\n" BLOCK(100, 10, "f"), "f added 0 2");
    CHECK_LOG(THREE BLOCK(100, 10, "f") STOPPED(100, "f") BLOCK(100, 10, "f"), "f added 0 6");
    CHECK_LOG("IN: f\nPriv: 3; Virt: 0\n0x10:  48 c7 44 24 30 00 10 00  movq $0x1000, "
              "0x30(%rsp)\n0x18:  00\n"
              "0x19:  c3  retq\n0x1 is no address\n\nOUT: [size=8]\n0x7f100:  90  nop\nTrace 0: "
              "0x7f0000100 [00/0010/0x1] f\n",
              "f added 0 2");
    CHECK_LOG(LISTING AT(10) AT(12) "Trace 10: 0x100 [0/10/0/0] f\nTrace 1: 0x100 [0/10/0/0] f\n"
                                    "Stopped execution of TB chain before 0x100 [10] f\n",
              "f added 0 2");
}

static void blocks_may_be_translated_again(void)
{
    CHECK_LOG(THREE LISTING AT(10) BLOCK(200, 10, "f") BLOCK(100, 10, "f"), "f added 0 7");
    CHECK_LOG(THREE LISTING AT(10) BLOCK(100, 10, "f") BLOCK(100, 10, "f"), "f added 0 5");
    /* Too long for the host, and so listed again with less. */
    CHECK_LOG(LISTING AT(10) AT(12) LISTING AT(10) BLOCK(100, 10, "f") BLOCK(100, 10, "f"),
              "f added 0 2");
}

static void threads_and_processes_may_interleave(void)
{
    CHECK_LOG(THREE LISTING AT(20) AT(22) LISTING AT(30) BLOCK(100, 10, "f")
                  BLOCK_ON(1, 200, 20, "g") LISTING AT(40) BLOCK_ON(1, 200, 20, "g")
                      BLOCK_ON(2, 300, 30, "h") STOPPED(200, "g"),
              "f added 0 6; g added 0 2; h added 0 1");
    /* After a fork, two blocks have one place, and one block has two. */
    CHECK_LOG(THREE LISTING AT(20) BLOCK(100, 20, "g") BLOCK(100, 10, "f") BLOCK(200, 10, "f"),
              "f added 0 9; g added 0 1");
}

static void a_rewound_block_counts_what_ran(void)
{
    static text log;

    CHECK_LOG(THREE REWOUND(16) LISTING AT(16) BLOCK(200, 16, "f"), "f added 0 3");
    CHECK_LOG(THREE REWOUND(10) LISTING AT(12) BLOCK(200, 12, "g"), "f added 0 1; g added 0 1");
    CHECK_LOG(THREE REWOUND(10) LISTING AT(10) BLOCK(200, 10, "f"), "f added 0 1");
    CHECK_LOG(THREE LISTING AT(20) AT(22) BLOCK_ON(1, 200, 20, "g") REWOUND(12),
              "g added 0 2; f added 0 1");
    CHECK_LOG(THREE REWOUND(10) LISTING AT(20) BLOCK_ON(1, 200, 20, "g") REWOUND(20)
                  BLOCK_ON(1, 200, 20, "g") LISTING AT(12) BLOCK(300, 12, "f"),
              "f added 0 2; g added 0 1");
    CHECK_LOG_REFUSED(THREE STOPPED(100, "f") STOPPED(100, "f"), CGD_UNSUPPORTED, 9, UNTOLD);
    CHECK_LOG_REFUSED(THREE OLD_STEP(20), CGD_UNSUPPORTED, 8, UNTOLD);
    CHECK_LOG_REFUSED(THREE REWOUND(14), CGD_UNSUPPORTED, 8, UNTOLD);
    CHECK_LOG_REFUSED(THREE REWOUND(12) REWOUND(12), CGD_UNSUPPORTED, 9, UNTOLD);
    CHECK_LOG_REFUSED(THREE REWOUND(10) BLOCK(100, 40, "f"), CGD_UNSUPPORTED, 9, UNTOLD);
    CHECK_LOG_REFUSED(THREE STOPPED(200, "f"), CGD_UNSUPPORTED, 8, UNTOLD);
    text_set(&log, LISTING);
    for (unsigned at = 0; at < 300; at++) {
        text_add(&log, "0x%x:  48 89 e2  movq %%rsp, %%rdx\n", 0x10 + 3 * at);
    }
    text_add(&log, BLOCK(100, 10, "f") REWOUND(26b));
    CHECK_LOG(log.bytes, "f added 0 201");
}

static void blocks_are_never_called_instructions(void)
{
    CHECK_LOG_REFUSED(BLOCK(100, 10, "f"), CGD_UNSUPPORTED, 1, UNTOLD);
    CHECK_LOG_REFUSED(THREE "Linking TBs 0x7f100 index 0 -> 0x7f100\n", CGD_UNSUPPORTED, 8,
                      "nochain");
    CHECK_LOG_REFUSED("IN: f\n0x10:\nOBJD-T: 10b5\n" BLOCK(100, 10, "f"), CGD_UNSUPPORTED, 4,
                      UNTOLD);
    CHECK_LOG_REFUSED(LISTING AT(10) "Disassembler disagrees with translator\n" BLOCK(100, 10, "f"),
                      CGD_UNSUPPORTED, 5, UNTOLD);
    CHECK_REFUSED(compare_strings(NULL, THREE, BLOCK(100, 10, "f")), CGD_UNSUPPORTED, 1, UNTOLD);
    CHECK_LOG_REFUSED(LISTING AT(10), CGD_NOT_PROFILE, 0, "no runs");
    CHECK_LOG_REFUSED(STEP("f") "Trace 0: 0x7f000000 [000", CGD_CUT_SHORT, 2, "not whole");
    CHECK_LOG_REFUSED(STEP("f") "Trace 0: hello\n" STEP("f"), CGD_DAMAGED, 2, "not whole");
    CHECK_LOG_REFUSED(STEP("f") "Trace 0: 0x1 [0/1/0/1\n", CGD_DAMAGED, 2, "not whole");
    CHECK_LOG_REFUSED(STEP("f") "Trace 0: 0x1 [0]\n", CGD_DAMAGED, 2, "not whole");
    CHECK_LOG_REFUSED(STEP("f") "Trace 70000: 0x1 [0/1/0/1]\n", CGD_DAMAGED, 2, "not whole");
    CHECK_LOG_REFUSED(STEP("f") "Trace 0; 0x7f000000 [00000000/000000e4/00000510/ff000201] f\n",
                      CGD_DAMAGED, 2, "not whole");
    CHECK_LOG_REFUSED(STEP("f") "Trace 0: 0x7f000000 (00000000/000000e4/00000510/ff000201] f\n",
                      CGD_DAMAGED, 2, "not whole");
    CHECK_LOG_REFUSED(STEP("f") "Trace 0: 0x7f000000 [00000000/000000e4/00000510/ff000201) f\n",
                      CGD_DAMAGED, 2, "not whole");
    CHECK_LOG_REFUSED("IN: 5 packets\nIN: a b\n", CGD_NOT_PROFILE, 0, "not a callgrind");
    CHECK_LOG_REFUSED(STEP("f") "hello" STEP("f"), CGD_DAMAGED, 2, "not whole");
    CHECK_LOG_REFUSED(STEP("f") NOTHING, CGD_DAMAGED, 2, "a profile follows");
}

/* ---- Calls ---- */

static text log_text;
static cgd_options options;

/* A script has a line for each run: "ADDRESS NAME INSTRUCTION;INSTRUCTION...". The name "-" is
 * none, and '!' before it marks a Cortex-M's handler. Each instruction has this `encoding`, or is
 * not listed if that is NULL. */
static void write_log(const char *encoding, const char *script)
{
    text_set(&log_text, "");
    for (unsigned host = 0x100; *script != '\0'; script++, host += 0x40) {
        char *name = NULL;
        const unsigned address = (unsigned)strtoul(script, &name, 16);
        const int is_handler = *++name == '!';
        const int length = (int)strcspn(name += is_handler, " \n");

        text_add(&log_text, encoding != NULL ? "IN:\n" : "");
        script = name + length;
        for (unsigned at = address; *script != '\n'; at += 4) {
            const int count = (int)strcspn(++script, ";\n");

            text_add(&log_text, "0x%08x:  %s  %.*s\n", at, encoding, count, script);
            script += count;
        }
        text_add(&log_text, "Trace 0: 0x7f%08x [%08x/%08x/00000000/0000020%d] %.*s\n", host,
                 is_handler, address, encoding == NULL, *name == '-' ? 0 : length, name);
    }
}

static cgd *compare_log(const char *show, bool is_inclusive)
{
    options.all = options.causes = true;
    options.show = show;
    options.inclusive = is_inclusive;
    return compare(&options, 1 << 20, &log_text, &log_text, 0);
}

/* "name figure" for each row, largest first, with any slack. */
static const char *list_figures(const char *show, bool is_inclusive)
{
    static text list;
    cgd *const d = compare_log(show, is_inclusive);
    cgd_row row;

    if (!succeeded(d)) {
        return cgd_failure(d)->message;
    }
    text_set(&list, "");
    for (const char *first = "?_abcdefghijklmnopqrstuvwxyz"; *first != '\0'; first++) {
        for (size_t at = 0; cgd_row_at(d, at, &row); at++) {
            cgd_figures figures;

            cgd_row_figures(d, &row, 0, &figures);
            if (row.name.text[0] == *first && figures.cost[0] + figures.slack[0] != 0) {
                text_add(&list, "%s%.*s %lld%s", list.length > 0 ? ", " : "", (int)row.name.length,
                         row.name.text, (long long)figures.cost[0],
                         figures.slack[0] != 0 ? "+" : "");
            }
        }
    }
    return list.bytes;
}

/* How often each function was called, and what it cost with its callees. */
#define CHECK_CALLS(encoding, script, counts, costs)                                               \
    (write_log(encoding, script), CHECK_TEXT(list_figures("Calls", false), counts),                \
     CHECK_TEXT(list_figures("Ir", true), costs))

#define THUMB "f000 f000"
#define A64 "d503201f"
#define RISC_V "00000013"
#define X86 "90 90 90 90"

static void each_cpu_calls_and_returns(void)
{
    CHECK_CALLS(THUMB,
                "8 a bic r0, r1;bleq #0x20\n10 a ble #0x40\n14 a blx r3\n20 b bxeq lr\n"
                "24 b bl #0x20\n20 b pop.w {r4, pc}\n28 b ldr pc, [sp], #4\n18 a b #0x30\n"
                "30 c bx lr\n",
                "b 2, c 1", "a 10, b 4, c 1");
    CHECK_CALLS(A64, "10 a movz x0, #0;blr x1\n30 b tbz w0, #0x1f, #0x40\n40 c ret\n18 a nop\n",
                "b 1, c 1", "a 5, b 2, c 1");
    CHECK_CALLS(RISC_V,
                "50 a auipc ra,0 # 0x50;jalr ra,ra,-32\n30 b jal t0,16 # 0x40\n40 c jr t0\n"
                "34 b jalr zero,t1,4\n70 d bnez a0,8 # 0x78\n74 d ret\n58 a nop\n",
                "b 1, c 1, d 1", "a 8, b 5, c 1, d 2");
    CHECK_CALLS(X86,
                "10 a callq *%rax\n30 b rep movsb (%rsi), (%rdi)\n30 b rep movsb (%rsi), (%rdi)\n"
                "34 b notrack jmpq *%rdx\n40 c repz retq\n14 a nop\n",
                "b 1, c 1", "a 6, b 4, c 1");
}

static void names_alone_give_calls(void)
{
    CHECK_CALLS(NULL, "10 a\n20 b\n30 c\n32 c\n14 a\n50 !h\n16 a\n20 b\n", "b 2, c 1",
                "a 7, b 4, c 2, h 1");
    CHECK_CALLS("7c0802a6", "10 a mflr r0;bl 0x20\n20 b blr\n18 a stw r0, 4(r1)\n", "b 1",
                "a 4, b 1");
    /* Either h calls i, or i is the next interrupt. */
    write_log(NULL, "10 a\n50 !h\n60 !i\n12 a\n");
    CHECK(has_note(compare_log("Ir", true), "loses track"));
}

static void jumps_between_functions(void)
{
    static text script;

    /* A cold part, a stub, a long jump by bl, and longjmp. */
    CHECK_CALLS(THUMB, "10 a bl #0x20\n20 b b #0x40\n40 c b #0x28\n28 b bx lr\n14 a nop\n",
                "b 1, c 1", "a 5, b 3, c 1");
    CHECK_CALLS(X86, "10 a pushq %rax;callq 0x80\n80 - jmpq *8(%rip)\n20 b retq\n18 a nop\n", "b 1",
                "a 5, b 1");
    CHECK_CALLS(THUMB, "10 a bl #0x20\n20 b bl #0x38\n38 b bx lr\n14 a nop\n", "b 1", "a 4, b 2");
    CHECK_CALLS(THUMB, "10 a bl #0x20\n20 b bl #0x30\n30 c bx lr\n18 a nop\n", "b 1, c 1",
                "a 4, b 2, c 1");
    CHECK_CALLS(THUMB,
                "10 a bl #0x20\n20 b b #0x30\n30 b.part.0 bl #0x30\n30 b.part.0 bx lr\n34 b.part.0 "
                "bx lr\n14 a nop\n",
                "b 2", "a 6, b 4");
    /* Code without names calls itself, and calls back. */
    CHECK_CALLS(THUMB,
                "10 a bl #0x80\n80 - bl #0x90\n90 - nop;nop;nop;nop;blx r0\n20 b bx lr\n"
                "a4 - bx lr\n84 - bx lr\n14 a nop\n",
                "??? 2, b 1", "??? 9, a 11, b 1");
    /* Tail calls without end need no more room. */
    text_set(&script, "10 a bl #0x20\n");
    for (int round = 0; round < 3000; round++) {
        text_add(&script, "20 b b #0x30\n30 c b #0x20\n");
    }
    CHECK_CALLS(THUMB, script.bytes, "b 3000, c 3000", "a 6001, b 6000, c 5999");
}

static void an_interrupt_is_no_call(void)
{
    /* Nested, and then chained after a return through a register. */
    CHECK_CALLS(THUMB,
                "10 a bl #0x20\n50 !h bl #0x20\n60 !i bx r3\n20 !b bx lr\n54 !h bx lr\n"
                "20 b bx lr\n14 a nop\n60 !i bx r3\n18 a nop\n60 !i bx r3\n70 !j bx lr\n1c a nop\n",
                "b 2", "a 5, b 2, h 3, i 3, j 1");
    /* The second comes just where a call through a pointer would. */
    CHECK_CALLS(RISC_V,
                "10 a addi a0,a0,1\n50 h mret\n14 a jalr ra,a5,0\n50 h mret\n20 b ret\n18 a nop\n",
                "b 1", "a 4, b 1, h 2");
    CHECK_CALLS(A64, "10 a add x0, x0, #1\n50 h eret\n14 a nop\n", "", "a 2, h 1");
    CHECK_CALLS(A64, "10 a add r0, r0, #1\n50 h subs pc, lr, #4\n14 a nop\n", "", "a 2, h 1");
    CHECK_CALLS(X86, "10 a incl %eax;incl %eax\n50 h iretq\n14 a nop\n", "", "a 3, h 1");
}

#define TWO_SLEEP                                                                                  \
    "10 a bl #0x30\n30 s svc #0\n50 !h bx lr\n20 b bl #0x30\n30 s svc #0\n50 !h bx lr\n"

static void tasks_that_wait_together_are_told_apart(void)
{
    CHECK_CALLS(THUMB,
                TWO_SLEEP "34 s nop;nop;bx lr\n14 a svc #0\n50 !h bx lr\n34 s bx lr\n24 b nop\n",
                "s 2", "a 6, b 4, h 3, s 6");
    /* Here the log ends first. */
    write_log(THUMB, TWO_SLEEP "34 s nop\n");
    CHECK(strstr(list_figures("Ir", true), "a 1+, b 2+") != NULL);
    CHECK_TEXT(list_figures("Ir", false), "a 1, b 1, h 2, s 3");
    /* No interrupt shows this switch. */
    CHECK_CALLS(RISC_V,
                "10 a jal ra,32 # 0x30\n30 s ret\n20 b jal ra,16 # 0x30\n30 s ret\n14 a nop\n",
                "s 2", "a 3, b 2, s 2");
}

static void a_lost_stack_gives_bounds(void)
{
    write_log(THUMB, "10 a bl #0x20\n20 b svc #0\n24 b bx lr\n14 a nop\n24 b bx lr\n");
    CHECK_TEXT(list_figures("Calls", false), "b 1");
    CHECK_TEXT(list_figures("Ir", true), "a 3+, b 2+");
    CHECK(has_note(compare_log("Ir", false), "loses track"));
}

static void check_events(const char *expected)
{
    static text totals;
    cgd *const d = compare_log("Loads,Stores,Taken,Divs", false);

    text_set(&totals, succeeded(d) ? "" : "none");
    for (size_t event = 0; event < 4 && succeeded(d); event++) {
        cgd_figures total;

        cgd_total(d, event, &total);
        text_add(&totals, " %lld", (long long)total.cost[CGD_CAND]);
    }
    CHECK_TEXT(totals.bytes, expected);
}

static void listings_give_more_events(void)
{
    write_log(THUMB,
              "10 a push {r3, r4, lr};ldrd r0, r1, [sp, #4];strex r0, r1, [r2];vldr s0, [r0];"
              "udiv r0, r0, r1;beq #0x10\n28 a tbb [pc, r0]\n40 a bne #0x10\n10 a nop\n");
    check_events(" 4 4 2 1");
    text_add(&log_text, LISTING AT(14) AT(16) BLOCK(100, 14, "a") REWOUND(16));
    check_events(" 4 6 2 1");
    write_log(RISC_V,
              "10 a lui a0,4096;lw a1,0(a0);fsd fa0,8(sp);amoadd.w a0,a1,(a2);remu a0,a0,a1;"
              "sub a0,a0,a1;j -24 # 0x10\n");
    check_events(" 2 2 1 1");
    write_log(
        A64,
        "10 a ldp x0, x1, [sp];ldr x0, #0x40;bx r0\n30 a mov pc, r1\n40 a ldm sp!, {r0, pc} ^\n");
    check_events(" 5 0 3 0");
    write_log(RISC_V, "10 a j 8 # 0x18\n18 a sfence.vma a0,a1\n");
    check_events(" 0 0 1 0");
    write_log(X86, "10 a incl %eax\n");
    check_events("none");
}

/* ---- Symbols ---- */

static const char *read_symbols(const char *list, size_t size)
{
    static char block[1 << 16];
    cgd_symbols *const symbols = cgd_symbols_init(block + 1, size);
    size_t used = 0;

    for (; *list != '\0'; list++) {
        (void)cgd_symbols_push(symbols, list, 1);
    }
    options.symbols[CGD_BASE] = options.symbols[CGD_CAND] = symbols;
    if (cgd_symbols_end(symbols, &used) != CGD_OK) {
        return cgd_symbols_failure(symbols)->message;
    }
    memset(block + 1 + used, 0xFF, size - used);
    return "";
}

#define CHECK_NAMES(list, script, rows)                                                            \
    (CHECK_TEXT(read_symbols(list, 60000), ""), write_log(THUMB, script),                          \
     CHECK_TEXT(list_figures("Ir", false), rows))

static void symbols_name_addresses(void)
{
    /* Aliases, bare addresses, what is no function, and any order. */
    CHECK_NAMES("0020 T __b\n0020 W b\r\n0020 D aa\n0020 T _b\n0010 t a\n0010 t aaa\n0010 t z\n"
                "     U u\n0012 A x\n0012 t $t\n0012 t .L1\n0030 D d\n0040 T\n",
                "4 - b #0x10\n10 - nop\n14 z bl #0x20\n20 __b b #0x30\n30 r nop\n",
                "??? 1, a 2, b 1, r 1");
    /* Labels, told by a size or by QEMU's name; Thumb's low bit; and a function's end. */
    CHECK_NAMES("0011 0008 T a\n0010 T _start\n0014 t l\n0021 T b\n0024 t m\n0030 t n\n",
                "10 - nop\n14 - b #0x20\n20 b nop\n24 b b #0x30\n30 - b #0x20030\n20030 - nop\n",
                "??? 1, a 2, b 2, n 1");
    CHECK_NAMES("0008 T a\n0020 ffffffffff T b\tb.c:0\n0030 T c\tc.c:99999999999\n0040 T "
                "d\t12\n0050 T e:1x\n",
                "10 a bl #0x18\n18 a bl #0x24\n24 - nop\n2c b blx r0\n34 c bl #0x60\n44 d b "
                "#0x50\n50 - nop\n",
                "a 2, b 2, c 1, d 1, e:1x 1");
    write_log(X86, "1f z nop\n20 b nop\n");
    CHECK_TEXT(list_figures("Ir", false), "a 1, b 1");
    /* Loaded elsewhere, and demangled. */
    CHECK_NAMES("0010 T a\n0020 T b(int, char)\t/my src/b.cc:7\n0030 T c  c.c:9\n0040 T d\tc.c:?\n",
                "5010 a bl #0x5020\n5020 _Z1bic b #0x5030\n5030 c b #0x5040\n5040 d nop\n",
                "a 1, b(int, char) 1, c 1, d 1");
    options.by = CGD_BY_FILE;
    CHECK_TEXT(list_figures("Ir", false), "??? 2, c.c 1");
    options.by = CGD_BY_FUNCTION;
    read_symbols("0010 T a\n001c T b\n", 60000);
    write_log(THUMB, "10 a bl #0x20\n20 b nop\n");
    CHECK(strstr(list_figures("Ir", false), "not this build's") != NULL);
    options.symbols[CGD_BASE] = options.symbols[CGD_CAND] = NULL;
}

static void bad_symbols_are_refused(void)
{
    static text many;
    char small[64];

    CHECK(cgd_symbols_init(small, sizeof small) == NULL);
    CHECK(strstr(read_symbols("0010 T a\n\nb.o:\n", 60000), "not a list") != NULL);
    CHECK(strstr(read_symbols("add T a\n", 60000), "not a list") != NULL);
    CHECK(strstr(read_symbols("0010 Tt a\n", 60000), "not a list") != NULL);
    CHECK(strstr(read_symbols("0010 D a\n", 60000), "no function") != NULL);
    for (int at = 0; at < 40; at++) {
        text_add(&many, "%04x T f%0300d\n", at, at);
    }
    CHECK_TEXT(read_symbols(many.bytes, 60000), "");
    CHECK(strstr(read_symbols(many.bytes, CGD_MIN_BLOCK), "too many") != NULL);
    options.symbols[CGD_BASE] = options.symbols[CGD_CAND] = NULL;
}

static void long_names_are_read_in_the_least_block(void)
{
    cgd_figures total;

    text_set(&log_text, "");
    for (int line = 0; line < 3; line++) {
        text_add(&log_text, "Trace 0: 0x7f000000 [0/000000e4/0/201] f%0900d%d\n%0900d\n", 0,
                 line % 2, 0);
    }
    cgd *const d = compare(&(cgd_options){.all = true}, CGD_MIN_BLOCK, &log_text, &log_text, 7);

    if (CHECK(succeeded(d) && cgd_result(d)->row_count == 2)) {
        cgd_total(d, 0, &total);
        CHECK(total.cost[CGD_CAND] == 3 && total.slack[CGD_CAND] == 0);
    }
}

/* 200 blocks of two instructions, each of its own function, and one long block; all run twice. */
static void a_small_block_gives_bounds(void)
{
    text_set(&log_text, "");
    for (unsigned round = 0; round < 2; round++) {
        for (unsigned block = 1; block <= 201; block++) {
            text_add(&log_text, round == 0 ? "IN:\n" : "");
            for (unsigned at = 0; round == 0 && at < (block <= 200 ? 2 : 300); at++) {
                text_add(&log_text, "0x%x:  3001  adds r0, #1\n", 0x1000 * block + 2 * at);
            }
            text_add(&log_text, "Trace 0: 0x7f%06x40 [0/%08x/0/200] f%u\n", block, 0x1000 * block,
                     block);
        }
    }
    text_add(&log_text, "Trace 0: 0x7f00000140 [0/00001000/0/200] f1\n" REWOUND(1002));
    for (size_t memory = CGD_MIN_BLOCK; memory <= 1 << 18; memory *= 2) {
        cgd *const d = compare(NULL, memory, &log_text, &log_text, 0);
        cgd_figures total;

        if (CHECK(succeeded(d))) {
            cgd_total(d, 0, &total);
            CHECK(total.cost[0] <= 1401 && 1401 <= total.cost[0] + total.slack[0]);
            CHECK((total.slack[0] > 0) == (memory < 1 << 15));
        }
    }
}

static void deep_stacks_keep_their_own_costs(void)
{
    static text script;

    text_set(&script, "10 a bl #0x20\n");
    for (int depth = 0; depth < 4000; depth++) {
        text_add(&script, "20 b bl #0x20\n");
    }
    write_log(THUMB, script.bytes);
    CHECK_TEXT(list_figures("Ir", false), "a 1, b 4000");
    CHECK(strstr(list_figures("Ir", true), "+") != NULL);
}

/* ---- The recorder ---- */

#define HEADING "cgd_recorder 1 Ir 41\n"
#define CALLS "call 0 11 0 1 2 a\nhello\ncall 11 21 0 2 5 8\ncall 21 21 1 1 3 3\n"

static const char *list_recording(const char *recording, const char *show, bool is_inclusive)
{
    text_set(&log_text, recording);
    return list_figures(show, is_inclusive);
}

static void a_recording_is_read_with_symbols(void)
{
    static const char *const faults[][2] = {
        {HEADING CALLS "rest 0 0 ee\n", "damaged"},
        {HEADING CALLS "rest 0 0 eb\nrest 0 0 eb\n", "damaged"},
        {HEADING "call 0 11 0 1 2\n", "damaged"},
        {HEADING "call 0 11 0 1 2 a 7\n", "damaged"},
        {"cgd_recorder 1 Ir\n", "damaged"},
        {HEADING CALLS, "last line"},
        {HEADING "call 0 11 0 1 2 11112222333344445\n", "damaged"},
        {HEADING CALLS "rest 0 0\n", "damaged"},
        {HEADING CALLS "rest 0 0 ea\ncall 0 11 0 1 2 a\n", "damaged"},
        {HEADING HEADING, "damaged"},
        {HEADING "call 0 13 0 1 2 a\n", "not this build's"},
        {HEADING "call 0 1 0 1 2 a\n", "not this build's"}};

    CHECK(strstr(list_recording(HEADING, "Ir", false), "give --symbols") != NULL);
    read_symbols("0010 T a\n", 60000);
    CHECK(strstr(list_recording(HEADING, "Ir", false), "not this build's") != NULL);
    read_symbols("0010 T a\ta.c:1\n0020 T b\ta.c:5\n0020 T bb\ta.c:5\n0040 T cgd_recorder_start\n",
                 60000);
    CHECK_TEXT(list_recording(HEADING CALLS "rest 0 0 ea\n", "Ir", true), "a 10, b 8");
    CHECK_TEXT(list_figures("Calls", false), "b 3");
    CHECK_TEXT(list_recording(HEADING CALLS "rest 1 4 ef\n", "Ir", false), "a 2+, b 8+");
    CHECK(has_note(compare_log("Ir", false), "recorder was full"));
    for (size_t at = 0; at < sizeof faults / sizeof *faults; at++) {
        check_that(strstr(list_recording(faults[at][0], "Ir", false), faults[at][1]) != NULL,
                   faults[at][0], __FILE__, __LINE__);
    }
}

int main(void)
{
    RUN(a_single_step_is_an_instruction);
    RUN(a_block_is_as_long_as_its_listing);
    RUN(blocks_may_be_translated_again);
    RUN(threads_and_processes_may_interleave);
    RUN(a_rewound_block_counts_what_ran);
    RUN(blocks_are_never_called_instructions);
    RUN(each_cpu_calls_and_returns);
    RUN(names_alone_give_calls);
    RUN(jumps_between_functions);
    RUN(an_interrupt_is_no_call);
    RUN(tasks_that_wait_together_are_told_apart);
    RUN(a_lost_stack_gives_bounds);
    RUN(listings_give_more_events);
    RUN(symbols_name_addresses);
    RUN(bad_symbols_are_refused);
    RUN(long_names_are_read_in_the_least_block);
    RUN(a_small_block_gives_bounds);
    RUN(deep_stacks_keep_their_own_costs);
    RUN(a_recording_is_read_with_symbols);
    return check_done("qemu");
}
