/* Records what each call costs on a board, for cgdelta to compare with --symbols.
 *
 * Compile the code to be measured with -finstrument-functions, link cgd_recorder.c, and supply
 * cgd_recorder_clock. Then:
 *
 *     cgd_recorder_start();
 *     workload();
 *     cgd_recorder_print("Cycles", uart_send);
 *
 * Only functions that are entered after the start are counted. An interrupt's handler is a root of
 * its own if it is instrumented, and else part of whatever it interrupted. For one core only; do
 * not instrument a handler that cannot be masked. */
#ifndef CGD_RECORDER_H
#define CGD_RECORDER_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define CGD_NOT_RECORDED __attribute__((no_instrument_function))

/* Yours: any counter that goes up, such as DWT->CYCCNT. It may wrap, though not twice between one
 * call or return and the next. If it has fewer than 32 bits, define CGD_RECORDER_MASK. */
CGD_NOT_RECORDED uint32_t cgd_recorder_clock(void);

/* Empties the table, measures the recorder's own cost so as to leave it out, and starts. */
CGD_NOT_RECORDED void cgd_recorder_start(void);

/* Under an RTOS, call this at each switch with the address of the task that is to run. */
CGD_NOT_RECORDED void cgd_recorder_switch(const void *task);

/* Stops, and prints the table. `event` is what the counter counts, in one word. */
CGD_NOT_RECORDED void cgd_recorder_print(const char *event, void (*put)(uint8_t byte));

#ifdef __cplusplus
}
#endif

#endif
