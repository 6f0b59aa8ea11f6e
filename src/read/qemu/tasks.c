#include "read/qemu/tasks.h"

#include "base/mem.h"

#define MOST_TASKS 128U

/* Past this many tail calls in a row, one to a function that is among them goes back to it. */
#define LONGEST_CHAIN 64U

/* Where a call was made. Tasks that turn out to have been mixed up exchange these. */
typedef struct {
    cgd_open_call *caller;
    uint32_t return_to; /* 0 for a root or a tail call, or if it is not known */
    uint16_t tails;     /* how many tail calls in a row led here */
    bool is_new;        /* the call has not been counted */
    bool is_deeper;
} call_site;

struct cgd_open_call {
    call_site site;
    uint16_t function;
    bool is_in_doubt;  /* its site is not known, or may be another task's */
    cgd_spent spent[]; /* since it was last tallied */
};

void cgd_tasks_begin(cgd_tasks *tasks, cgd_tally *tally, cgd_arena *arena)
{
    memset(tasks, 0, sizeof *tasks);
    tasks->tally = tally;
    tasks->most = cgd_smaller(cgd_arena_left(arena) / 4 / sizeof(cgd_task), MOST_TASKS);
    tasks->all = cgd_arena_take(arena, tasks->most * sizeof(cgd_task));
    tasks->room = *arena;
}

/* ---- Stacks ---- */

uint32_t cgd_task_function(const cgd_task *task)
{
    return task->top->function;
}

static cgd_level level_of(const cgd_open_call *call)
{
    return call != NULL ? 2U * call->function + call->site.is_deeper : CGD_NO_CALLER;
}

/* The call that a chain of tail calls started from. */
static cgd_open_call *base_of(cgd_open_call *call)
{
    while (call->site.tails > 0) {
        call = call->site.caller;
    }
    return call;
}

static cgd_open_call *find_in_chain(cgd_open_call *call, uint32_t function)
{
    while (call != NULL && call->function != function) {
        call = call->site.tails > 0 ? call->site.caller : NULL;
    }
    return call;
}

static cgd_open_call *find_function(cgd_open_call *call, uint32_t function)
{
    while (call != NULL && call->function != function) {
        call = call->site.caller;
    }
    return call;
}

static cgd_open_call *find_return(cgd_open_call *call, uint32_t address)
{
    while (call != NULL && (call->site.return_to != address || address == 0)) {
        call = call->site.caller;
    }
    return call;
}

static void tally_call(const cgd_tasks *tasks, cgd_open_call *call)
{
    cgd_open_call *const caller = call->site.caller;

    cgd_tally_add(tasks->tally, level_of(caller), level_of(call), call->site.is_new, call->spent);
    call->site.is_new = false;
    for (size_t event = 0; event < tasks->tally->events; event++) {
        if (caller != NULL) {
            caller->spent[event].callees += call->spent[event].own + call->spent[event].callees;
        }
        call->spent[event] = (cgd_spent){0, 0};
    }
}

static void tally_stack(cgd_tasks *tasks, const cgd_task *task)
{
    for (cgd_open_call *call = task->top; call != NULL; call = call->site.caller) {
        for (size_t event = 0; call->is_in_doubt && event < tasks->tally->events; event++) {
            tasks->astray[event] += call->spent[event].own + call->spent[event].callees;
        }
        tally_call(tasks, call);
    }
}

static bool has_spare(cgd_tasks *tasks)
{
    if (tasks->spare == NULL) {
        const size_t size = sizeof(cgd_open_call) + tasks->tally->events * sizeof(cgd_spent);
        void *const taken = cgd_arena_take(&tasks->room, size);

        tasks->spare = taken != NULL ? memset(taken, 0, size) : NULL;
    }
    return tasks->spare != NULL;
}

/* There must be a spare call. */
static void push(cgd_tasks *tasks, cgd_task *task, uint16_t number, uint32_t return_to)
{
    cgd_log_function *const function = cgd_tally_function(tasks->tally, number);
    cgd_open_call *const call = tasks->spare;
    const bool is_deeper = function->live++ > 0 && find_function(task->top, number) != NULL;

    tasks->spare = call->site.caller;
    call->site = (call_site){task->top, return_to, 0, true, is_deeper};
    call->is_in_doubt = false;
    call->function = number;
    task->top = call;
}

static void pop_to(cgd_tasks *tasks, cgd_task *task, const cgd_open_call *kept)
{
    while (task->top != kept) {
        cgd_open_call *const call = task->top;

        tally_call(tasks, call);
        cgd_tally_function(tasks->tally, call->function)->live--;
        task->top = call->site.caller;
        call->site.caller = tasks->spare;
        tasks->spare = call;
    }
}

/* ---- Moves within a task ---- */

static bool is_entry(const cgd_block *block)
{
    return (block->flags & CGD_BLOCK_ENTRY) != 0;
}

static bool is_in_handler(const cgd_block *block)
{
    return (block->flags & CGD_BLOCK_IN_HANDLER) != 0;
}

static cgd_log_function *function_of(const cgd_tasks *tasks, const cgd_block *block)
{
    return cgd_tally_function(tasks->tally, block->function);
}

static bool is_indirect(const cgd_task *task)
{
    return task->target == 0 && (task->exit == CGD_EXIT_JUMPS || task->exit == CGD_EXIT_CALLS);
}

/* Going into another function without a call is a tail call, unless that goes back into the middle
 * of one that it came from, as from the part that GCC names ".cold". */
static void jump(cgd_tasks *tasks, cgd_task *task, const cgd_block *block)
{
    const uint16_t tails = task->top->site.tails;
    const cgd_open_call *const from = find_in_chain(task->top, block->function);

    if (from == task->top) {
        return;
    }
    if (from == NULL || is_entry(block)) {
        push(tasks, task, block->function, 0);
        task->top->site.tails = (uint16_t)(tails < UINT16_MAX ? tails + 1 : tails);
    }
    if (from != NULL && (!is_entry(block) || tails >= LONGEST_CHAIN)) {
        pop_to(tasks, task, from);
    }
}

/* Follows the last block's exit to a block that the task expects. A call into the middle of the
 * same function is only a long jump, unless that is "???", which stands for many. */
static void move(cgd_tasks *tasks, cgd_task *task, const cgd_block *block)
{
    const uint32_t address = (uint32_t)block->key;
    const bool stays = block->function == task->top->function;

    if (stays && address == task->end) {
        if (task->exit >= CGD_EXIT_JUMPS && tasks->tally->events > CGD_TAKEN) {
            task->top->spent[CGD_TAKEN].own--;
        }
    } else if (task->exit == CGD_EXIT_CALLS &&
               (!stays || is_entry(block) || !function_of(tasks, block)->has_name)) {
        push(tasks, task, block->function, task->end);
    } else if (task->exit == CGD_EXIT_RETURNS) {
        pop_to(tasks, task, base_of(task->top)->site.caller);
    }
    if (block->function != task->top->function) {
        jump(tasks, task, block);
    }
}

/* Whether the task's last block leads straight to this one. Few calls and returns fall through, so
 * that is not expected of a parked task. */
static bool expects(const cgd_task *task, const cgd_block *block)
{
    const uint32_t address = (uint32_t)block->key;
    const bool stays = block->function == task->top->function;
    const bool falls = address == task->end &&
                       (task->cpu != CGD_PARKED || (stays && task->exit == CGD_EXIT_JUMPS));

    if (task->is_in_handler != is_in_handler(block)) {
        return false;
    }
    switch ((cgd_exit)task->exit) {
    case CGD_EXIT_UNKNOWN:
        return stays;
    case CGD_EXIT_FALLS:
        return address == task->end;
    case CGD_EXIT_JUMPS:
    case CGD_EXIT_CALLS:
        return task->target != 0 ? address == task->target || falls
                                 : stays && (falls || task->exit == CGD_EXIT_JUMPS);
    case CGD_EXIT_RETURNS:
        return (address != 0 && address == base_of(task->top)->site.return_to) || (stays && falls);
    default:
        return false;
    }
}

/* Two tasks can wait at one address, as in a kernel's sleep, and then the wrong one may have been
 * taken for the one that woke. That shows when a return lands where only the other's would. False
 * if `twin` is not that other. */
static bool exchange(cgd_tasks *tasks, const cgd_task *task, const cgd_task *twin, uint32_t address)
{
    for (cgd_open_call *theirs = twin->top; theirs != NULL; theirs = theirs->site.caller) {
        cgd_open_call *const mine = base_of(theirs)->site.return_to == address
                                        ? find_in_chain(task->top, theirs->function)
                                        : NULL;

        if (mine != NULL && (theirs->is_in_doubt || !mine->is_in_doubt)) {
            if (!mine->is_in_doubt) {
                tally_stack(tasks, twin);
            }
            const call_site site = theirs->site;

            theirs->site = mine->site;
            mine->site = site;
            return true;
        }
    }
    return false;
}

/* Follows the task to a block that it did not expect, if it can have got there: through a pointer,
 * by longjmp or an exception, or on from a fault in the middle of a block. */
static bool reach(cgd_tasks *tasks, cgd_task *task, const cgd_block *block, bool is_running)
{
    const uint32_t address = (uint32_t)block->key;
    const bool is_unknown = task->exit == CGD_EXIT_UNKNOWN;
    const bool may_unwind = task->exit == CGD_EXIT_RETURNS || is_unknown ||
                            (task->exit == CGD_EXIT_JUMPS && task->target == 0);

    if (task->is_in_handler != is_in_handler(block) ||
        function_of(tasks, block)->vector == address) {
        return false;
    }
    if (may_unwind && !is_entry(block)) {
        bool is_settled = address == 0 || base_of(task->top)->site.return_to == address;

        for (cgd_task *twin = tasks->all; twin < tasks->all + tasks->count && !is_settled; twin++) {
            is_settled =
                twin != task && twin->cpu == CGD_PARKED && exchange(tasks, task, twin, address);
        }
        const cgd_open_call *const returning = find_return(task->top, address);
        const cgd_open_call *const kept = returning != NULL ? returning->site.caller
                                          : function_of(tasks, block)->has_name
                                              ? find_function(task->top, block->function)
                                              : NULL;

        if (kept != NULL) {
            pop_to(tasks, task, kept);
            jump(tasks, task, block);
            return true;
        }
    }
    if (is_unknown && is_running && is_entry(block)) {
        push(tasks, task, block->function, 0);
        return true;
    }
    if (is_indirect(task) && (is_running || is_entry(block))) {
        move(tasks, task, block);
        return true;
    }
    return !is_entry(block) && block->function == task->top->function;
}

/* ---- Moves between tasks ---- */

cgd_task *cgd_tasks_on(const cgd_tasks *tasks, uint32_t cpu)
{
    for (size_t at = 0; at < tasks->count; at++) {
        if (tasks->all[at].cpu == cpu) {
            return &tasks->all[at];
        }
    }
    return NULL;
}

static cgd_task *to_front(const cgd_tasks *tasks, const cgd_task *task)
{
    const cgd_task moved = *task;

    memmove(tasks->all + 1, tasks->all, (size_t)(task - tasks->all) * sizeof *task);
    tasks->all[0] = moved;
    return tasks->all;
}

static void end_task(cgd_tasks *tasks, cgd_task *task)
{
    if (tasks->lacks_room && task->exit >= CGD_EXIT_JUMPS && tasks->tally->events > CGD_TAKEN) {
        task->top->spent[CGD_TAKEN].own--;
        tasks->open_branches++;
    }
    /* One that ends as a trap's handler does had no caller, wherever it started. */
    if (task->exit != CGD_EXIT_RESUMES) {
        tally_stack(tasks, task);
    }
    pop_to(tasks, task, NULL);
    tasks->count--;
    memmove(task, task + 1, (size_t)(tasks->all + tasks->count - task) * sizeof *task);
}

void cgd_tasks_end(cgd_tasks *tasks, bool lacks_room)
{
    tasks->lacks_room = tasks->lacks_room || lacks_room;
    while (tasks->count > 0) {
        end_task(tasks, &tasks->all[tasks->count - 1]);
    }
    cgd_tally_record(tasks->tally);
    tasks->tally->keeps_calls = !tasks->lacks_room;
}

static cgd_task *start_task(cgd_tasks *tasks, uint32_t cpu, const cgd_block *block, bool is_trap)
{
    cgd_log_function *const function = function_of(tasks, block);
    const uint64_t bit = (uint64_t)1 << cpu % 64;

    if (tasks->count == tasks->most) {
        end_task(tasks, &tasks->all[tasks->count - 1]);
    }
    cgd_task *const task = &tasks->all[tasks->count++];

    *task = (cgd_task){.is_in_handler = is_in_handler(block)};
    push(tasks, task, block->function, 0);
    if ((tasks->cpus & bit) == 0) {
        tasks->cpus |= bit;
        tasks->thread_start = (uint32_t)block->key;
    }
    /* One that is first seen in the middle of a function has callers, unless it is a new thread. */
    task->top->is_in_doubt =
        function->has_name && !is_entry(block) && (uint32_t)block->key != tasks->thread_start;
    if (is_trap) {
        function->vector = (uint32_t)block->key;
    }
    return task;
}

/* Tallies two tasks that wait at one address, so that only what follows is in doubt, and marks the
 * calls at which their stacks part. */
static void confuse(cgd_tasks *tasks, const cgd_task *task, const cgd_task *twin)
{
    tally_stack(tasks, task);
    tally_stack(tasks, twin);
    for (cgd_open_call *mine = task->top, *theirs = twin->top; mine != NULL && theirs != NULL;) {
        const cgd_open_call *const my_base = base_of(mine);
        const cgd_open_call *const their_base = base_of(theirs);
        const bool parts = my_base->site.return_to != their_base->site.return_to;

        if (parts || my_base->function != their_base->function) {
            mine->is_in_doubt = theirs->is_in_doubt = true;
        }
        mine = parts ? NULL : my_base->site.caller;
        theirs = their_base->site.caller;
    }
}

/* Moves the latest parked task that expects the block there. Any other is on its way there too, if
 * it was leaving its function. */
static cgd_task *resume(cgd_tasks *tasks, const cgd_block *block)
{
    cgd_task *found = NULL;

    for (cgd_task *task = tasks->all; task < tasks->all + tasks->count; task++) {
        if (task->cpu != CGD_PARKED || !expects(task, block)) {
            continue;
        }
        if (found == NULL ||
            ((task->exit >= CGD_EXIT_CALLS || task->top->function != block->function) &&
             has_spare(tasks))) {
            move(tasks, task, block);
            task->exit = CGD_EXIT_FALLS;
            task->end = (uint32_t)block->key;
        }
        if (found != NULL) {
            confuse(tasks, found, task);
        }
        found = found != NULL ? found : task;
    }
    return found;
}

/* Whether the task cannot go on, as when a handler has returned, or is not worth parking. On a
 * Cortex-M, any jump through a register can do that; one that has been seen to is taken to do so
 * always. */
static bool is_over(const cgd_tasks *tasks, const cgd_task *task, const cgd_block *block)
{
    cgd_log_function *const function = cgd_tally_function(tasks->tally, task->top->function);

    if (task->is_in_handler && !is_in_handler(block)) {
        function->way_out = task->end;
    }
    return task->exit == CGD_EXIT_RESUMES || (tasks->is_lost && !is_entry(block)) ||
           (task->is_in_handler &&
            (!is_in_handler(block) || (is_indirect(task) && function->way_out == task->end))) ||
           (task->exit == CGD_EXIT_RETURNS && base_of(task->top)->site.caller == NULL);
}

/* Finds the task of a block that the CPU's own, `running`, did not expect, and moves it there. */
static cgd_task *switch_task(cgd_tasks *tasks, cgd_task *running, uint32_t cpu,
                             const cgd_block *block)
{
    const cgd_exit exit = running != NULL ? (cgd_exit)running->exit : CGD_EXIT_RESUMES;
    /* Without listings, the last call before a switch may have been another interrupt. */
    const bool is_unsure = exit == CGD_EXIT_UNKNOWN && !is_in_handler(block) &&
                           (!running->is_in_handler || running->top->site.caller != NULL);

    if (running != NULL && is_over(tasks, running, block)) {
        end_task(tasks, running);
        running = NULL;
    }
    /* An entry is most likely reached through a pointer, even if a parked task waits there; but a
     * handler's jump may be its return. */
    const bool goes_first =
        running != NULL && is_entry(block) && !(running->is_in_handler && exit == CGD_EXIT_JUMPS);
    cgd_task *task =
        goes_first && reach(tasks, running, block, true) ? running : resume(tasks, block);

    if (task == NULL && running != NULL && reach(tasks, running, block, true)) {
        task = running;
    }
    if (task == running && task != NULL) {
        return task;
    }
    tasks->is_lost = tasks->is_lost || is_unsure;
    for (size_t at = 0; task == NULL && at < tasks->count; at++) {
        if (tasks->all[at].cpu == CGD_PARKED && reach(tasks, &tasks->all[at], block, false)) {
            task = &tasks->all[at];
        }
    }
    if (running != NULL) {
        running->cpu = CGD_PARKED;
    }
    return task != NULL
               ? task
               : start_task(tasks, cpu, block, is_in_handler(block) || exit < CGD_EXIT_RETURNS);
}

/* A stub counts as part of the function that went to it, whose call or jump now goes on. */
static bool passes_through(const cgd_task *task, const cgd_block *block)
{
    return (block->flags & CGD_BLOCK_STUB) != 0 &&
           (task->exit == CGD_EXIT_CALLS || task->exit == CGD_EXIT_JUMPS) &&
           (task->target == (uint32_t)block->key || task->target == 0);
}

void cgd_tasks_run(cgd_tasks *tasks, uint32_t cpu, const cgd_block *block, const int64_t *costs)
{
    /* A block makes at most one call. */
    if (!has_spare(tasks)) {
        cgd_tasks_end(tasks, true);
    }
    cgd_task *task = cgd_tasks_on(tasks, cpu);

    if (task != NULL && passes_through(task, block)) {
        task->target = 0;
    } else {
        if (task != NULL && expects(task, block)) {
            move(tasks, task, block);
        } else {
            task = switch_task(tasks, task, cpu, block);
            task->cpu = cpu;
        }
        task->end = (uint32_t)block->key + block->size;
        task->target = block->target;
        task->exit = block->exit;
    }
    if (task != tasks->all) {
        task = to_front(tasks, task);
    }
    task->key = block->key;
    task->is_cut = false;
    for (size_t event = 0; event < tasks->tally->events; event++) {
        task->top->spent[event].own += costs[event];
    }
}

void cgd_tasks_cut(const cgd_tasks *tasks, cgd_task *task, const cgd_block *block, uint32_t address,
                   const int64_t *costs)
{
    for (size_t event = 0; event < tasks->tally->events; event++) {
        task->top->spent[event].own -= costs[event];
    }
    task->is_cut = true;
    task->is_rewound = false;
    if ((block->flags & CGD_BLOCK_STUB) == 0) {
        task->exit = CGD_EXIT_FALLS;
        task->end = address;
    }
}
