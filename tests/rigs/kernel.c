/* A small preemptive kernel for the Cortex-M3 of QEMU's mps2-an385, with two tasks that sleep in
 * the same place, an idle loop, and a tick that does work of its own.
 *
 *   -DPLANTED    `send` checks its packet twice
 *   -DRECORDED   for -finstrument-functions: prints port/recorder's table at the end
 */
#include <stdint.h>

#include "cgd_recorder.h"

#define APART __attribute__((noipa))
#define REGISTER(address) (*(volatile uint32_t *)(address))
#define TICKS 40U
#define TASKS 3U

typedef struct {
    uint32_t *stack_pointer;
    volatile uint32_t wake; /* the tick that it waits for */
    uint32_t stack[254];
} task;

void reset(void);
uint32_t *switch_task(uint32_t *stack_pointer);

static task tasks[TASKS];
static task *current;
static volatile uint32_t ticks, sink;

static APART uint32_t check(uint32_t value, uint32_t rounds)
{
    while (rounds-- > 0) {
        value = value >> 1 ^ (value & 1U) * 0xEDB88320U;
    }
    return value;
}

static APART void nothing(void)
{
    __asm__ volatile("");
}

static APART void smooth(uint32_t depth)
{
    if (depth > 0) {
        smooth(depth - 1);
    }
    sink = check(sink, 4);
}

static APART void send(void)
{
    sink = check(sink, 200);
#ifdef PLANTED
    sink = check(sink, 200);
#endif
    nothing();
}

static void (*volatile jobs[])(void) = {nothing, send};

static CGD_NOT_RECORDED void ask_for_switch(void)
{
    REGISTER(0xE000ED04) = 1U << 28;
    __asm__ volatile("dsb; isb" : : : "memory");
}

static APART void sleep_until(uint32_t tick)
{
    current->wake = tick;
    ask_for_switch();
}

static void sensor_task(void)
{
    for (uint32_t tick = 1;; tick++) {
        smooth(2);
        sleep_until(tick);
    }
}

static void radio_task(void)
{
    for (uint32_t tick = 4;; tick += 4) {
        jobs[1]();
        sleep_until(tick);
    }
}

static void idle_task(void)
{
    for (;;) {
        sink++;
    }
}

/* ---- The kernel ---- */

#ifdef RECORDED
uint32_t cgd_recorder_clock(void)
{
    return ~REGISTER(0x40000004); /* a timer that counts down; QEMU has no DWT */
}

static CGD_NOT_RECORDED void put(uint8_t byte)
{
    REGISTER(0x40004000) = byte;
}
#endif

static CGD_NOT_RECORDED void stop(void)
{
#ifdef RECORDED
    REGISTER(0x40004010) = 16;
    REGISTER(0x40004008) = 1;
    cgd_recorder_print("Ticks", put);
#endif
    __asm__ volatile("movs r0, #0x18; ldr r1, =0x20026; bkpt 0xAB; .ltorg"); /* SYS_EXIT */
}

static void on_tick(void)
{
    sink = check(sink, 2);
    if (++ticks == TICKS) {
        stop();
    }
    ask_for_switch();
}

CGD_NOT_RECORDED uint32_t *switch_task(uint32_t *stack_pointer)
{
    if (current != 0) {
        current->stack_pointer = stack_pointer;
    }
    for (current = tasks; current->wake > ticks;) {
        current++;
    }
#ifdef RECORDED
    cgd_recorder_switch(current);
#endif
    return current->stack_pointer;
}

static CGD_NOT_RECORDED __attribute__((naked)) void on_switch(void)
{
    __asm__("mrs r0, psp; stmdb r0!, {r4-r11}; bl switch_task; ldmia r0!, {r4-r11}; msr psp, r0;"
            "mvn r3, #2; bx r3");
}

CGD_NOT_RECORDED void reset(void)
{
    static void (*const entries[TASKS])(void) = {sensor_task, radio_task, idle_task};
    static uint32_t first_stack[16];

    for (uint32_t at = 0; at < TASKS; at++) {
        uint32_t *const frame = &tasks[at].stack[238];

        frame[14] = (uint32_t)entries[at] & ~1U;
        frame[15] = 1U << 24; /* Thumb */
        tasks[at].stack_pointer = frame;
    }
    __asm__ volatile("msr psp, %0" : : "r"(first_stack + 16));
#ifdef RECORDED
    REGISTER(0x40000008) = ~0U;
    REGISTER(0x40000000) = 1;
    cgd_recorder_start();
#endif
    REGISTER(0xE000ED20) = 0xE0E00000U; /* both handlers at the lowest priority */
    REGISTER(0xE000E014) = 15999;       /* 10,000 instructions, at 64 ns each and 25 MHz */
    REGISTER(0xE000E010) = 7;
    for (;;) {
        ask_for_switch();
    }
}

__attribute__((section(".vectors"), used)) static void (*const vectors[16])(void) = {
    (void (*)(void))0x20010000, reset, [14] = on_switch, on_tick};
