/* The hooks of -finstrument-functions. docs/firmware.md has the form of what is printed. */
#include "cgd_recorder.h"

#include <stdbool.h>
#include <stddef.h>

/* How many pairs of a caller and a callee are kept, and how many calls may be open at once in all
 * tasks and handlers together. On a 32-bit CPU they take 32 and 24 bytes each. */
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

typedef struct {
    uintptr_t caller; /* 0 for a root */
    uintptr_t callee;
    uint32_t recursion;
    uint32_t count; /* 0 in a free slot */
    uint64_t own;
    uint64_t whole; /* with its callees */
} call_sum;

typedef struct {
    uint64_t whole;
    call_sum *sum;
    uintptr_t owner;  /* a task's address, or a handler's number */
    uint32_t skipped; /* calls above it that found no room */
} open_call;

static struct {
    bool is_on;
    bool was_full;
    uint32_t depth;
    uint32_t since; /* the clock, at the end of the latest hook */
    uint32_t overhead;
    uintptr_t task;
    uint64_t unplaced;                   /* the cost of calls that found no room */
    open_call stack[CGD_RECORDER_DEPTH]; /* of all owners, in the order of entry */
    call_sum sums[CGD_RECORDER_CALLS];
} recorder;

CGD_NOT_RECORDED void __cyg_profile_func_enter(void *function, void *site);
CGD_NOT_RECORDED void __cyg_profile_func_exit(void *function, void *site);

/* The latest call before `end` of this owner and, unless that is 0, to this function. */
static CGD_NOT_RECORDED open_call *find_open(open_call *end, uintptr_t owner, uintptr_t function)
{
    while (end-- != recorder.stack) {
        if (end->owner == owner && (function == 0 || end->sum->callee == function)) {
            return end;
        }
    }
    return NULL;
}

/* The innermost call of a handler, or else of the task. */
static CGD_NOT_RECORDED open_call *find_running(void)
{
    for (uint32_t at = recorder.depth; at-- > 0;) {
        open_call *const call = &recorder.stack[at];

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
    uint32_t at = (hash >> 16) * CGD_RECORDER_CALLS >> 16;

    for (uint32_t tries = 0; tries < CGD_RECORDER_CALLS; tries++) {
        call_sum *const sum = &recorder.sums[at];

        if (sum->count == 0 ||
            (sum->callee == callee && sum->caller == caller && sum->recursion == recursion)) {
            sum->caller = caller;
            sum->callee = callee;
            sum->recursion = recursion;
            return sum;
        }
        at = at + 1 < CGD_RECORDER_CALLS ? at + 1 : 0;
    }
    return NULL;
}

static CGD_NOT_RECORDED bool enter(uintptr_t owner, uintptr_t function)
{
    open_call *const call = &recorder.stack[recorder.depth];
    const open_call *const caller = find_open(call, owner, 0);
    uint32_t recursion = find_open(call, owner, function) != NULL ? CALLEE_RECURS : 0;

    if (caller != NULL && (caller->sum->recursion & CALLEE_RECURS) != 0) {
        recursion |= CALLER_RECURS;
    }
    call_sum *const sum =
        recorder.depth < CGD_RECORDER_DEPTH
            ? find_sum(caller != NULL ? caller->sum->callee : 0, function, recursion)
            : NULL;

    if (sum != NULL) {
        sum->count += sum->count < UINT32_MAX;
        call->whole = 0;
        call->sum = sum;
        call->owner = owner;
        call->skipped = 0;
        recorder.depth++;
    }
    return sum != NULL;
}

static CGD_NOT_RECORDED void close_call(open_call *call)
{
    open_call *const caller = find_open(call, call->owner, 0);

    call->sum->whole += call->whole;
    if (caller != NULL) {
        caller->whole += call->whole;
    }
    for (recorder.depth--; call < &recorder.stack[recorder.depth]; call++) {
        call->whole = call[1].whole;
        call->sum = call[1].sum;
        call->owner = call[1].owner;
        call->skipped = call[1].skipped;
    }
}

/* Also closes the calls that a longjmp has left above it. */
static CGD_NOT_RECORDED void leave(uintptr_t owner, uintptr_t function)
{
    const open_call *const call = find_open(&recorder.stack[recorder.depth], owner, function);

    for (open_call *top = NULL; top != call;) {
        top = find_open(&recorder.stack[recorder.depth], owner, 0);
        close_call(top);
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
            running->sum->own += cost;
            running->whole += cost;
        } else if (recorder.was_full) {
            recorder.unplaced += cost;
        }
        if (kind == SWITCH) {
            recorder.task = subject;
        } else if (kind == EXIT && is_skipping) {
            running->skipped--;
        } else if (kind == EXIT) {
            leave(owner, subject);
        } else if (is_skipping || !enter(owner, subject)) {
            recorder.was_full = true;
            if (running != NULL) {
                running->skipped++;
            }
        }
        recorder.since = cgd_recorder_clock();
        recorder.is_on = true;
    } else if (kind == SWITCH) {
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

static CGD_NOT_RECORDED void clear(void)
{
    for (volatile call_sum *sum = recorder.sums; sum < recorder.sums + CGD_RECORDER_CALLS; sum++) {
        sum->count = 0;
        sum->own = 0;
        sum->whole = 0;
    }
    recorder.was_full = false;
    recorder.depth = 0;
    recorder.unplaced = 0;
}

void cgd_recorder_start(void)
{
    const uint32_t state = CGD_RECORDER_LOCK();

    clear();
    recorder.overhead = 0;
    recorder.is_on = true;
    for (uint32_t trial = 0; trial < TRIALS; trial++) {
        __cyg_profile_func_enter(&recorder, &recorder);
        __cyg_profile_func_exit(&recorder, &recorder);
    }
    recorder.overhead = ((uint32_t)recorder.stack[0].sum->own + TRIALS / 2) / TRIALS;
    clear();
    CGD_RECORDER_UNLOCK(state);
}

/* ---- Printing ---- */

typedef struct {
    void (*put)(uint8_t byte);
    uint32_t checksum; /* the sum of the numbers so far */
} printer;

static CGD_NOT_RECORDED void print_text(const printer *out, const char *text)
{
    while (*text != '\0') {
        out->put((uint8_t)*text++);
    }
}

static CGD_NOT_RECORDED void print_number(printer *out, uint64_t number)
{
    char text[18];
    char *first = &text[17];

    out->checksum += (uint32_t)number + (uint32_t)(number >> 32);
    *first = '\0';
    do {
        *--first = "0123456789abcdef"[number & 15U];
        number >>= 4;
    } while (number != 0);
    *--first = ' ';
    print_text(out, first);
}

void cgd_recorder_print(const char *event, void (*put)(uint8_t byte))
{
    printer out = {put, 0};

    cgd_recorder_switch((const void *)recorder.task);
    recorder.is_on = false;
    while (recorder.depth > 0) {
        close_call(&recorder.stack[recorder.depth - 1]);
    }
    print_text(&out, "\n# cgdelta begin\ncgd_recorder 1 ");
    print_text(&out, event);
    print_number(&out, (uintptr_t)cgd_recorder_start);
    for (const call_sum *sum = recorder.sums; sum < recorder.sums + CGD_RECORDER_CALLS; sum++) {
        if (sum->count > 0) {
            print_text(&out, "\ncall");
            print_number(&out, sum->caller);
            print_number(&out, sum->callee);
            print_number(&out, sum->recursion);
            print_number(&out, sum->count);
            print_number(&out, sum->own);
            print_number(&out, sum->whole);
        }
    }
    print_text(&out, "\nrest");
    print_number(&out, recorder.was_full);
    print_number(&out, recorder.unplaced);
    print_number(&out, out.checksum);
    print_text(&out, "\n# cgdelta end\n");
}
