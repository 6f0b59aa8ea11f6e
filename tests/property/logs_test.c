/* Random programs, run by a model of a Cortex-M under a preemptive kernel that keeps whole stacks.
 * What is read from their logs must be what the model counted, in a block of any size. */
#include "support/drive.h"

#define FUNCTIONS 14U /* the first are the tasks, and the last two are handlers */
#define TASKS 3U
#define SLEEP (FUNCTIONS - 3)
#define BLOCKS 4U /* of a function, 0x40 bytes apart */
#define DEEPEST 64U

typedef enum { FALL, LOOP, CALL, CALL_POINTER, TAIL_CALL, RETURN, RESTART } ending;

typedef struct {
    ending ending;
    unsigned callee;
    bool is_listed[2]; /* by mode */
} block;

typedef struct {
    unsigned function;
    unsigned block;
    bool is_tail;
} frame;

typedef struct {
    frame frames[DEEPEST];
    unsigned depth;
    bool has_restarted; /* by its latest block */
} stack;

static block program[FUNCTIONS][BLOCKS];
static int64_t own[FUNCTIONS], taken[FUNCTIONS], whole[FUNCTIONS], calls[FUNCTIONS];
static uint64_t seed;
static text log_text;

static unsigned below(unsigned limit)
{
    return (unsigned)random_below(&seed, limit);
}

static unsigned address_of(unsigned function, unsigned index)
{
    return 0x1000 * (function + 1) + 0x40 * index;
}

/* Calls go to later functions, and a handler's to any but a task. */
static void make_program(void)
{
    for (unsigned function = 0; function < FUNCTIONS; function++) {
        const unsigned first = function < TASKS || function >= FUNCTIONS - 2 ? TASKS : function + 1;
        const unsigned choice = FUNCTIONS - 2 - first;

        for (unsigned at = 0; at < BLOCKS; at++) {
            const ending last = function < TASKS              ? RESTART
                                : choice > 0 && below(3) == 0 ? TAIL_CALL
                                                              : RETURN;
            const ending other = choice > 0 ? (ending)below(4) : FALL;

            program[function][at] =
                (block){at + 1 < BLOCKS ? other : last, first + below(choice + (choice == 0)), {0}};
        }
        own[function] = taken[function] = whole[function] = calls[function] = 0;
    }
}

/* A block has 16 instructions of four bytes. */
static void log_run(unsigned function, unsigned index, bool in_handler)
{
    static const char *const endings[] = {"nop",     "bne #0x%x", "bl #0x%x", "blx r3",
                                          "b #0x%x", "bx lr",     "b #0x%x"};
    block *const code = &program[function][index];
    const unsigned address = address_of(function, index);

    for (unsigned at = 0; at < 16 && !code->is_listed[in_handler]; at++) {
        text_add(&log_text, "%s0x%x:  f000 f000  ", at == 0 ? "IN:\n" : "", address + 4 * at);
        text_add(&log_text, at < 15 ? "ldr r0, [r1]" : endings[code->ending],
                 code->ending == LOOP      ? address
                 : code->ending == RESTART ? address_of(function, 0)
                                           : address_of(code->callee, 0));
        text_add(&log_text, "\n");
    }
    code->is_listed[in_handler] = true;
    text_add(&log_text, "Trace 0: 0x%08x [%08x/%08x/0/200] f%u\n", 2 * address + in_handler,
             in_handler, address, function);
}

/* A call counts once its callee has started. */
static void step(stack *on, bool in_handler)
{
    frame *const top = &on->frames[on->depth - 1];
    const block *const code = &program[top->function][top->block];

    log_run(top->function, top->block, in_handler);
    own[top->function] += 16;
    for (unsigned at = 0; at < on->depth; at++) {
        whole[on->frames[at].function] += 16;
    }
    const bool falls = code->ending == FALL || (code->ending == LOOP && below(2) == 0);

    taken[top->function] += !falls;
    on->has_restarted = code->ending == RESTART;
    if (code->ending == RETURN) {
        while (on->frames[--on->depth].is_tail) {
        }
    } else if (code->ending != LOOP || falls) {
        top->block = (top->block + 1) % BLOCKS;
    }
    if (code->ending >= CALL && code->ending <= TAIL_CALL) {
        on->frames[on->depth++] = (frame){code->callee, 0, code->ending == TAIL_CALL};
        calls[code->callee]++;
    }
}

/* Tasks share all their code. They switch where they sleep, and with `is_sliced` at any tick. The
 * run ends with all of them at their roots. */
static void run_program(bool is_sliced)
{
    stack tasks[TASKS];
    stack handler;
    unsigned running = 0;

    text_set(&log_text, "");
    for (unsigned at = 0; at < TASKS; at++) {
        tasks[at] = (stack){{{at, 0, false}}, 1, false};
    }
    for (unsigned round = 0; round < 400 + TASKS; round++) {
        stack *const task = &tasks[running];
        const bool is_ending = round >= 400;

        do {
            step(task, false);
        } while (is_ending && !task->has_restarted);
        const frame *const top = &task->frames[task->depth - 1];
        const bool sleeps = is_ending || (top->function == SLEEP && top->block == 1);

        if (sleeps || below(12) == 0) {
            handler = (stack){{{FUNCTIONS - 1 - below(2), 0, false}}, 1, false};
            while (handler.depth > 0) {
                step(&handler, true);
            }
            running = (running + (sleeps || is_sliced)) % TASKS;
        }
    }
}

static bool holds(const cgd_figures *figures, int64_t truth)
{
    return figures->cost[CGD_CAND] <= truth &&
           truth <= figures->cost[CGD_CAND] + figures->slack[CGD_CAND];
}

/* Gives whether the figures were exact. */
static bool check_rows(const cgd_options *options, size_t memory, const int64_t *truth)
{
    cgd *const d = compare(options, memory, &log_text, &log_text, 0);
    int64_t sum = 0;
    cgd_figures figures;
    cgd_row row;

    if (!CHECK(succeeded(d))) {
        return false;
    }
    for (unsigned function = 0; function < FUNCTIONS; function++) {
        char name[8];

        (void)snprintf(name, sizeof name, "f%u", function);
        CHECK(find_row(d, name, &row, &figures) ? holds(&figures, truth[function])
                                                : truth[function] == 0 || !cgd_result(d)->whole);
        sum += truth[function];
    }
    cgd_total(d, 0, &figures);
    CHECK(options->inclusive || holds(&figures, sum));
    return cgd_result(d)->exact;
}

static void logs_give_what_ran(void)
{
    const cgd_options by_own = {.all = true, .causes = true};
    const cgd_options by_whole = {.all = true, .inclusive = true};
    const cgd_options by_calls = {.all = true, .show = "Calls"};
    const cgd_options by_taken = {.all = true, .show = "Taken"};
    unsigned exact = 0;

    for (unsigned trial = 1; trial <= 40; trial++) {
        seed = trial;
        make_program();
        run_program(false);
        CHECK(check_rows(&by_own, 1 << 20, own));
        (void)check_rows(&by_calls, 1 << 20, calls);
        exact += check_rows(&by_whole, 1 << 20, whole);
        (void)check_rows(&by_taken, 1 << 20, taken);
        (void)check_rows(&by_taken, CGD_MIN_BLOCK + 400 * (trial - 1), taken);
        make_program();
        run_program(true);
        CHECK(check_rows(&by_own, 1 << 20, own));
        (void)check_rows(&by_own, CGD_MIN_BLOCK + 400 * (trial - 1), own);
    }
    CHECK(exact >= 10);
}

int main(void)
{
    RUN(logs_give_what_ran);
    return check_done("logs");
}
