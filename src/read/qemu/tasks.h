/* Rebuilds calls from the order in which blocks run.
 *
 * A task is anything with a stack of its own: a thread, an RTOS's task, a process after a fork, or
 * one run of an interrupt's handler. Its last block says where it can go next. A block that the
 * running task cannot reach belongs to a parked task that can, or else starts a new task. So what
 * an interrupt costs is never charged to the code that it interrupted. */
#ifndef CGD_READ_QEMU_TASKS_H
#define CGD_READ_QEMU_TASKS_H

#include "read/qemu/blocks.h"
#include "read/qemu/tally.h"

#define CGD_PARKED UINT32_MAX

typedef struct cgd_open_call cgd_open_call;

typedef struct {
    cgd_open_call *top;
    uint64_t key;    /* of its last block */
    uint32_t end;    /* the address after that */
    uint32_t target; /* or 0 */
    uint32_t cpu;    /* or CGD_PARKED */
    uint8_t exit;
    bool is_in_handler;
    bool is_cut;     /* its last block stopped short */
    bool is_rewound; /* and its next block will tell where */
} cgd_task;

typedef struct {
    cgd_tally *tally;
    cgd_task *all; /* the latest to run comes first */
    size_t count;
    size_t most;
    cgd_arena room; /* for calls, with the next */
    cgd_open_call *spare;
    uint64_t cpus;         /* a bit for each that has run */
    uint32_t thread_start; /* where the latest of them began; a later thread may reuse a number */
    int64_t astray[CGD_LOG_EVENTS]; /* the cost whose callers may be others */
    uint64_t open_branches; /* which may or may not have been taken, as their tasks were ended */
    bool is_lost;           /* some calls may be missing, or be interrupts */
    bool lacks_room;        /* calls have been given up */
} cgd_tasks;

/* Takes the rest of the arena. */
void cgd_tasks_begin(cgd_tasks *tasks, cgd_tally *tally, cgd_arena *arena);

/* The task that the CPU ran last, or NULL. It lasts until the next run. */
cgd_task *cgd_tasks_on(const cgd_tasks *tasks, uint32_t cpu);

/* The function that a task is in. */
uint32_t cgd_task_function(const cgd_task *task);

/* Follows a CPU to a block that has been named, and charges its costs. */
void cgd_tasks_run(cgd_tasks *tasks, uint32_t cpu, const cgd_block *block, const int64_t *costs);

/* The task's last block stopped before this address, and so did not have these costs. */
void cgd_tasks_cut(const cgd_tasks *tasks, cgd_task *task, const cgd_block *block, uint32_t address,
                   const int64_t *costs);

/* Ends every task, and records all costs. With `lacks_room`, calls are given up from here on. */
void cgd_tasks_end(cgd_tasks *tasks, bool lacks_room);

#endif
