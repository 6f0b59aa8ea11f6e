/* The hooks of -finstrument-functions. src/read/recorder has the form of what is printed. */
#include "cgd_recorder.h"

#include <stdbool.h>
#include <stddef.h>

/* How many pairs of a caller and a callee are kept, and how many calls may be open at once in all
 * tasks and handlers together. On a 32-bit CPU they take 32 and 12 bytes each. */
#ifndef CGD_RECORDER_CALLS
#define CGD_RECORDER_CALLS 128U
#endif
#ifndef CGD_RECORDER_DEPTH
#define CGD_RECORDER_DEPTH 32U
#endif

#ifndef CGD_RECORDER_MASK
#define CGD_RECORDER_MASK 0xFFFFFFFFU
#endif

/* For any other CPU, define these three: LOCK masks interrupts and gives their former state, UNLOCK
 * restores that, and INTERRUPT is the number of the handler that runs, below 512, or else 0. */
#if !defined(CGD_RECORDER_LOCK) && defined(__ARM_ARCH_PROFILE) && __ARM_ARCH_PROFILE == 'M'
#define CGD_RECORDER_LOCK() mask_interrupts()
#define CGD_RECORDER_UNLOCK(state) __asm__ volatile("msr primask, %0" : : "r"(state) : "memory")
#define CGD_RECORDER_INTERRUPT() active_exception()

static CGD_NOT_RECORDED uint32_t mask_interrupts(void)
{
    uint32_t state;

    __asm__ volatile("mrs %0, primask\n\tcpsid i" : "=r"(state) : : "memory");
    return state;
}

static CGD_NOT_RECORDED uint32_t active_exception(void)
{
    uint32_t number;

    __asm__ volatile("mrs %0, ipsr" : "=r"(number));
    return number;
}
#elif !defined(CGD_RECORDER_LOCK)
#error "define CGD_RECORDER_LOCK, CGD_RECORDER_UNLOCK and CGD_RECORDER_INTERRUPT for this CPU"
#endif

#define HANDLERS 512U
#define TRIALS 16U

/* Which of a call's two functions are further out on the stack as well. */
enum { CALLEE_RECURS = 1, CALLER_RECURS = 2 };

/* In the order of printing. CALLER is 0 for a root, and COUNT is 0 in a free slot. */
enum { CALLER, CALLEE, RECURSION, COUNT, WORDS };

typedef struct {
    unsigned long words[WORDS];
    uint64_t own;
    uint64_t whole; /* with its callees */
} call_sum;

typedef struct {
    call_sum *sum;
    uintptr_t owner;  /* a task's address, or a handler's number */
    uint32_t skipped; /* calls above it that found no room */
} open_call;

static struct {
    bool is_on;
    bool was_full;
    uint32_t since; /* the clock, at the end of the latest hook */
    uint32_t overhead;
    uintptr_t task;
    void (*put)(uint8_t byte);
    uint32_t checksum; /* the sum of the numbers that were printed */
    uint64_t unplaced; /* the cost of calls that found no room */
    open_call *end;    /* of the stack */
    call_sum sums[CGD_RECORDER_CALLS];
    open_call stack[CGD_RECORDER_DEPTH]; /* of all owners, in the order of entry */
} recorder;

CGD_NOT_RECORDED void __cyg_profile_func_enter(void *function, void *site);
CGD_NOT_RECORDED void __cyg_profile_func_exit(void *function, void *site);

/* The latest open call of this owner and, unless that is 0, to this function. */
static CGD_NOT_RECORDED open_call *find_open(uintptr_t owner, uintptr_t function)
{
    for (open_call *call = recorder.end; call != recorder.stack;) {
        call--;
        if (call->owner == owner && (function == 0 || call->sum->words[CALLEE] == function)) {
            return call;
        }
    }
    return NULL;
}

/* The innermost call of a handler, or else of the task. */
static CGD_NOT_RECORDED open_call *find_running(void)
{
    for (open_call *call = recorder.end; call != recorder.stack;) {
        call--;
        if (call->owner == recorder.task || (call->owner > 0 && call->owner < HANDLERS)) {
            return call;
        }
    }
    return NULL;
}

/* Finds or adds it; NULL if the table is full. */
static CGD_NOT_RECORDED call_sum *find_sum(uintptr_t caller, uintptr_t callee, uint32_t recursion)
{
    const uint32_t hash = (uint32_t)(caller * 3 + callee) * 0x9E3779B1U;

    for (uint32_t tries = 0; tries < CGD_RECORDER_CALLS; tries++) {
        call_sum *const sum = &recorder.sums[((hash >> 16) + tries) % CGD_RECORDER_CALLS];

        if (sum->words[COUNT] == 0) {
            sum->words[CALLER] = caller;
            sum->words[CALLEE] = callee;
            sum->words[RECURSION] = recursion;
        }
        if (sum->words[CALLEE] == callee && sum->words[CALLER] == caller &&
            sum->words[RECURSION] == recursion) {
            return sum;
        }
    }
    return NULL;
}

static CGD_NOT_RECORDED bool enter(uintptr_t owner, uintptr_t function)
{
    open_call *const call = recorder.end;
    const open_call *const caller = find_open(owner, 0);
    uintptr_t from = 0;
    uint32_t recursion = find_open(owner, function) != NULL ? CALLEE_RECURS : 0;

    if (caller != NULL) {
        from = (uintptr_t)caller->sum->words[CALLEE];
        recursion |= (uint32_t)(caller->sum->words[RECURSION] & CALLEE_RECURS) * CALLER_RECURS;
    }
    call_sum *const sum =
        call < recorder.stack + CGD_RECORDER_DEPTH ? find_sum(from, function, recursion) : NULL;

    if (sum != NULL) {
        sum->words[COUNT] += sum->words[COUNT] < UINT32_MAX;
        call->sum = sum;
        call->owner = owner;
        call->skipped = 0;
        recorder.end++;
    }
    return sum != NULL;
}

/* Also closes the calls that a longjmp has left above it. */
static CGD_NOT_RECORDED void leave(uintptr_t owner, uintptr_t function)
{
    open_call *kept = find_open(owner, function);

    if (kept != NULL) {
        for (const open_call *call = kept; call < recorder.end; call++) {
            if (call->owner != owner) {
                *kept++ = *call;
            }
        }
        recorder.end = kept;
    }
}

static CGD_NOT_RECORDED __attribute__((noinline)) void add(uint64_t *sum, uint32_t cost)
{
    *sum += cost;
}

static CGD_NOT_RECORDED void charge(const open_call *running, uint32_t cost)
{
    add(&running->sum->own, cost);
    for (const open_call *call = recorder.stack; call <= running; call++) {
        if (call->owner == running->owner) {
            add(&call->sum->whole, cost);
        }
    }
}

typedef enum { ENTRY, EXIT, SWITCH } hook_kind;

/* All that lies between its two readings of the clock is left out. The rest of a hook is the same
 * each time, and that is `overhead`. */
static CGD_NOT_RECORDED __attribute__((noinline)) void hook(uintptr_t subject, hook_kind kind)
{
    const uint32_t state = CGD_RECORDER_LOCK();

    if (recorder.is_on) {
        recorder.is_on = false; /* in case the clock calls instrumented code */
        const uint32_t elapsed = (cgd_recorder_clock() - recorder.since) & CGD_RECORDER_MASK;
        const uint32_t cost = elapsed > recorder.overhead ? elapsed - recorder.overhead : 0;
        const uintptr_t handler = CGD_RECORDER_INTERRUPT();
        const uintptr_t owner = handler != 0 ? handler : recorder.task;
        open_call *const running = find_running();
        const bool is_skipping = running != NULL && running->skipped > 0;

        if (running != NULL && !is_skipping) {
            charge(running, cost);
        } else if (recorder.was_full) {
            add(&recorder.unplaced, cost);
        }
        if (kind == EXIT && is_skipping) {
            running->skipped--;
        } else if (kind == EXIT) {
            leave(owner, subject);
        } else if (kind == ENTRY && (is_skipping || !enter(owner, subject))) {
            recorder.was_full = true;
            if (running != NULL) {
                running->skipped++;
            }
        }
        recorder.since = cgd_recorder_clock();
        recorder.is_on = true;
    }
    if (kind == SWITCH) {
        recorder.task = subject;
    }
    CGD_RECORDER_UNLOCK(state);
}

__attribute__((noinline, used)) void __cyg_profile_func_enter(void *function, void *site)
{
    __asm__ volatile("" : : "r"(site)); /* so that the trials pass it, as real calls do */
    hook((uintptr_t)function, ENTRY);
}

__attribute__((noinline, used)) void __cyg_profile_func_exit(void *function, void *site)
{
    __asm__ volatile("" : : "r"(site));
    hook((uintptr_t)function, EXIT);
}

void cgd_recorder_switch(const void *task)
{
    hook((uintptr_t)task, SWITCH);
}

/* Clears all but the task. The words are volatile, so that the compiler asks for no memset. */
static CGD_NOT_RECORDED void restart(uint32_t overhead)
{
    typedef volatile uint32_t __attribute__((may_alias)) word;
    const uintptr_t task = recorder.task;

    for (word *at = (word *)&recorder; at < (word *)(&recorder + 1); at++) {
        *at = 0;
    }
    recorder.task = task;
    recorder.overhead = overhead;
    recorder.end = recorder.stack;
    recorder.is_on = true;
}

void cgd_recorder_start(void)
{
    const uint32_t state = CGD_RECORDER_LOCK();

    restart(0);
    for (uint32_t trial = 0; trial < TRIALS; trial++) {
        __cyg_profile_func_enter(&recorder, &recorder);
        __cyg_profile_func_exit(&recorder, &recorder);
    }
    restart(((uint32_t)recorder.stack[0].sum->own + TRIALS / 2) / TRIALS);
    CGD_RECORDER_UNLOCK(state);
}

/* ---- Printing ---- */

static CGD_NOT_RECORDED void print_text(const char *text)
{
    while (*text != '\0') {
        recorder.put((uint8_t)*text++);
    }
}

static CGD_NOT_RECORDED void print_number(uint64_t number)
{
    bool has_begun = false;

    recorder.checksum += (uint32_t)number + (uint32_t)(number >> 32);
    recorder.put(' ');
    for (uint32_t left = 16; left > 0; left--, number <<= 4) {
        const uint32_t digit = (uint32_t)(number >> 60);

        has_begun = has_begun || digit != 0 || left == 1;
        if (has_begun) {
            recorder.put((uint8_t)(digit < 10 ? '0' + digit : 'a' + digit - 10));
        }
    }
}

void cgd_recorder_print(const char *event, void (*put)(uint8_t byte))
{
    hook(recorder.task, SWITCH); /* charges the time since the last one */
    recorder.is_on = false;
    recorder.put = put;
    recorder.checksum = 0;
    print_text("\n# cgdelta begin\ncgd_recorder 1 ");
    print_text(event);
    print_number((uintptr_t)cgd_recorder_start);
    for (const call_sum *sum = recorder.sums; sum < recorder.sums + CGD_RECORDER_CALLS; sum++) {
        if (sum->words[COUNT] > 0) {
            print_text("\ncall");
            for (size_t at = 0; at < WORDS; at++) {
                print_number(sum->words[at]);
            }
            print_number(sum->own);
            print_number(sum->whole);
        }
    }
    print_text("\nrest");
    print_number(recorder.was_full);
    print_number(recorder.unplaced);
    print_number(recorder.checksum);
    print_text("\n# cgdelta end\n");
}
