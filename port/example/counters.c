/* A firmware that counts its own work, and compares the counts with a baseline in flash.
 * It needs -DCGD_MINIMAL=1, a serial line to print on, and nothing else. */
#include "cgdelta.h"
#include "uart/uart.h"

enum { READS, WRITES, EVENTS };
enum { SAMPLE, SORT, SMOOTH, TASKS };
enum { SAMPLES = 32, WINDOW = 4 };

static const char *const event_names[EVENTS] = {"reads", "writes"};
static const char *const task_names[TASKS] = {"sample", "sort", "smooth"};

/* What the last release counted. Its window was 2, and it sorted by selection. */
static const int64_t baseline[TASKS][EVENTS] = {{0, 32}, {992, 62}, {62, 31}};

static int64_t counters[TASKS][EVENTS];
static uint8_t samples[SAMPLES];

/* ---- The firmware's work ---- */

static uint8_t load(size_t task, size_t at)
{
    counters[task][READS]++;
    return samples[at];
}

static void store(size_t task, size_t at, unsigned value)
{
    counters[task][WRITES]++;
    samples[at] = (uint8_t)value;
}

static void work(void)
{
    for (unsigned at = 0; at < SAMPLES; at++) {
        store(SAMPLE, at, at * 73U);
    }
    for (size_t at = 1; at < SAMPLES; at++) {
        const uint8_t value = load(SORT, at);
        size_t place = at;

        for (; place > 0 && load(SORT, place - 1) > value; place--) {
            store(SORT, place, samples[place - 1]);
        }
        store(SORT, place, value);
    }
    for (size_t at = 0; at + WINDOW <= SAMPLES; at++) {
        unsigned sum = 0;

        for (size_t next = 0; next < WINDOW; next++) {
            sum += load(SMOOTH, at + next);
        }
        store(SMOOTH, at, sum / WINDOW);
    }
}

/* ---- Printing ---- */

static void print(const char *text)
{
    while (*text != '\0') {
        uart_send((uint8_t)*text++);
    }
}

static void print_name(cgd_span name)
{
    for (size_t at = 0; at < name.length; at++) {
        uart_send((uint8_t)name.text[at]);
    }
}

/* These counts fit in 32 bits, whose division needs no run-time library. */
static void print_change(int64_t delta)
{
    const uint32_t size = (uint32_t)(delta < 0 ? -delta : delta);
    uint32_t unit = 1;

    while (size / unit >= 10) {
        unit *= 10;
    }
    print(delta < 0 ? " -" : " +");
    for (; unit > 0; unit /= 10) {
        uart_send((uint8_t)('0' + size / unit % 10));
    }
}

/* ---- The comparison ---- */

static void print_rows(cgd *d)
{
    cgd_row row;

    for (size_t index = 0; cgd_row_at(d, index, &row); index++) {
        print_name(row.name);
        for (size_t event = 0; event < cgd_result(d)->event_count; event++) {
            cgd_figures figures;

            cgd_row_figures(d, &row, event, &figures);
            print_change(figures.delta);
            print(" ");
            print_name(cgd_event_name(d, event));
        }
        print("\n");
    }
}

int main(void)
{
    static uint64_t block[CGD_MIN_BLOCK / sizeof(uint64_t)];
    static const cgd_options options = {.show = "reads,writes"};
    cgd *const d = cgd_init(block, sizeof block, &options);

    uart_start();
    work();

    /* The first failure is kept, so it is enough to check once, at the end. */
    for (cgd_side side = CGD_BASE; side <= CGD_CAND; side++) {
        (void)cgd_begin_records(d, side, event_names, EVENTS);
        for (size_t task = 0; task < TASKS; task++) {
            (void)cgd_add_cost(d, task_names[task],
                               side == CGD_BASE ? baseline[task] : counters[task]);
        }
        (void)cgd_end(d);
    }
    if (cgd_finish(d) == CGD_OK) {
        print_rows(d);
    } else {
        print(cgd_failure(d)->message);
    }
    print("done\n");
    return 0;
}
