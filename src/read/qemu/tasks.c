#include "read/qemu/tasks.h"

#include "base/mem.h"

#define MOST_TASKS 256U

/* Past this many tail calls in a row, one to a function that is among them goes back to it. */
#define LONGEST_CHAIN 64U

/* Where a call was made. Tasks that turn out to have been mixed up exchange these. */
typedef struct {
    cgd_open_call *caller;
    uint32_t return_to; /* 0 for a root, or if it is not known */
    bool is_new;        /* the call has not been counted */
    bool is_deeper;
} call_site;

struct cgd_open_call {
    call_site site;
    uint16_t function;
    uint16_t tails;    /* how many tail calls in a row led here */
    cgd_spent spent[]; /* since it was last tallied */
};

static size_t call_size(const cgd_tasks *tasks)
{
    return cgd_align(sizeof(cgd_open_call) + tasks->tally->events * sizeof(cgd_spent));
}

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
    while (call->tails > 0) {
        call = call->site.caller;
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

static void tally_stack(const cgd_tasks *tasks, const cgd_task *task)
{
    for (cgd_open_call *call = task->top; call != NULL; call = call->site.caller) {
        tally_call(tasks, call);
    }
}

/* There is a spare call: cgd_tasks_run sees to that. */
static void push(cgd_tasks *tasks, cgd_task *task, uint16_t number, uint32_t return_to)
{
    cgd_log_function *const function = cgd_tally_function(tasks->tally, number);
    cgd_open_call *const call = tasks->spare;
    const bool is_deeper = function->live++ > 0 && find_function(task->top, number) != NULL;

    tasks->spare = call->site.caller;
    call->site = (call_site){task->top, return_to, true, is_deeper};
    call->function = number;
    call->tails = 0;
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

static bool is_vector(const cgd_tasks *tasks, const cgd_block *block)
{
    return cgd_tally_function(tasks->tally, block->function)->vector == (uint32_t)block->key;
}

static bool is_indirect(const cgd_task *task)
{
    return task->target == 0 && (task->exit == CGD_EXIT_JUMPS || task->exit == CGD_EXIT_CALLS);
}

/* Going into another function without a call is a tail call, unless that goes back into the middle
 * of one that it came from, as from the part that GCC names ".cold". */
static void jump(cgd_tasks *tasks, cgd_task *task, const cgd_block *block)
{
    const uint16_t tails = task->top->tails;
    cgd_open_call *from = task->top;

    if (block->function == from->function) {
        return;
    }
    while (from->tails > 0 && from->function != block->function) {
        from = from->site.caller;
    }
    const bool goes_back = from->function == block->function;

    if (!goes_back || is_entry(block)) {
        push(tasks, task, block->function, 0);
        task->top->tails = (uint16_t)(tails < UINT16_MAX ? tails + 1 : tails);
    }
    if (goes_back && (!is_entry(block) || tails >= LONGEST_CHAIN)) {
        pop_to(tasks, task, from);
    }
}

/* Follows the last block's exit to a block that the task expects. A call into the middle of the
 * same function is only a long jump. */
static void move(cgd_tasks *tasks, cgd_task *task, const cgd_block *block)
{
    const uint32_t address = (uint32_t)block->key;
    const bool stays = block->function == task->top->function;

    if (stays && address == task->end) {
        if (task->exit >= CGD_EXIT_JUMPS && tasks->tally->events > CGD_TAKEN) {
            task->top->spent[CGD_TAKEN].own--;
        }
    } else if (task->exit == CGD_EXIT_CALLS && (!stays || is_entry(block))) {
        push(tasks, task, block->function, task->end);
    } else if (task->exit == CGD_EXIT_RETURNS) {
        pop_to(tasks, task, base_of(task->top)->site.caller);
    }
    if (block->function != task->top->function) {
        jump(tasks, task, block);
    }
}

/* Whether the task's last block leads straight to this one. */
static bool expects(const cgd_task *task, const cgd_block *block)
{
    const uint32_t address = (uint32_t)block->key;
    const bool stays = block->function == task->top->function;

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
        return task->target != 0 ? address == task->target || address == task->end
                                 : stays && (address == task->end || task->exit == CGD_EXIT_JUMPS);
    case CGD_EXIT_RETURNS:
        return (address != 0 && address == base_of(task->top)->site.return_to) ||
               (stays && address == task->end);
    default:
        return false;
    }
}

/* Two tasks can wait at one address, as in a kernel's sleep, and then the wrong one may have been
 * taken for the one that woke. That shows when a return lands where only the other's would. */
static bool exchange_twins(cgd_tasks *tasks, const cgd_task *task, uint32_t address)
{
    cgd_open_call *const mine = base_of(task->top);

    for (const cgd_task *twin = tasks->all; twin < tasks->all + tasks->count; twin++) {
        cgd_open_call *const theirs =
            twin != task && twin->cpu == CGD_PARKED ? find_return(twin->top, address) : NULL;

        if (theirs != NULL && theirs->function == mine->function) {
            tally_stack(tasks, twin);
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

    if (task->is_in_handler != is_in_handler(block) || is_vector(tasks, block)) {
        return false;
    }
    if (may_unwind && !is_entry(block)) {
        const cgd_open_call *const returning =
            base_of(task->top)->site.return_to != address && exchange_twins(tasks, task, address)
                ? base_of(task->top)
                : find_return(task->top, address);
        const cgd_open_call *const kept =
            returning != NULL ? returning->site.caller : find_function(task->top, block->function);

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

/* One that ends as a trap's handler does was never lost, though its vector has no name. */
static void end_task(cgd_tasks *tasks, cgd_task *task)
{
    tasks->is_lost = tasks->is_lost || (task->is_lost && task->exit != CGD_EXIT_RESUMES);
    pop_to(tasks, task, NULL);
    tasks->count--;
    memmove(task, task + 1, (size_t)(tasks->all + tasks->count - task) * sizeof *task);
}

void cgd_tasks_end(cgd_tasks *tasks, bool lacks_room)
{
    while (tasks->count > 0) {
        end_task(tasks, &tasks->all[tasks->count - 1]);
    }
    cgd_tally_record(tasks->tally);
    if (lacks_room) {
        tasks->lacks_room = true;
        tasks->tally->keeps_calls = false;
    }
}

static cgd_task *start_task(cgd_tasks *tasks, uint32_t cpu, const cgd_block *block, bool is_trap)
{
    cgd_log_function *const function = cgd_tally_function(tasks->tally, block->function);
    const uint64_t bit = (uint64_t)1 << cpu % 64;

    if (tasks->count == tasks->most) {
        end_task(tasks, &tasks->all[tasks->count - 1]);
    }
    cgd_task *const task = &tasks->all[tasks->count++];

    *task = (cgd_task){.is_in_handler = is_in_handler(block)};
    task->is_lost = function->has_name && !is_entry(block) && (tasks->cpus & bit) != 0;
    tasks->cpus |= bit;
    if (is_trap && is_entry(block)) {
        function->vector = (uint32_t)block->key;
    }
    push(tasks, task, block->function, 0);
    return task;
}

/* Of several, the latest. They are then tallied, so that no more than what follows is in doubt. */
static cgd_task *find_expecting(const cgd_tasks *tasks, const cgd_block *block)
{
    cgd_task *found = NULL;

    for (cgd_task *task = tasks->all; task < tasks->all + tasks->count; task++) {
        if (task->cpu != CGD_PARKED || !expects(task, block)) {
            continue;
        }
        if (found != NULL) {
            tally_stack(tasks, found);
            tally_stack(tasks, task);
        }
        found = found != NULL ? found : task;
    }
    return found;
}

/* Whether the task cannot go on, as when a handler has returned. */
static bool is_over(const cgd_task *task, const cgd_block *block)
{
    return task->exit == CGD_EXIT_RESUMES || (task->is_in_handler && !is_in_handler(block)) ||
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

    if (running != NULL && is_over(running, block)) {
        end_task(tasks, running);
        running = NULL;
    }
    /* An entry is most likely a call through a pointer, even if a parked task waits there. */
    cgd_task *task = running != NULL && is_entry(block) && reach(tasks, running, block, true)
                         ? running
                         : find_expecting(tasks, block);

    if (task == NULL && running != NULL && reach(tasks, running, block, true)) {
        task = running;
    }
    if (task == running && task != NULL) {
        return task;
    }
    tasks->is_lost = tasks->is_lost || is_unsure;
    if (task != NULL) {
        move(tasks, task, block);
    }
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

/* A block needs at most one more call. If there is none, all are given up. */
static void ensure_spare(cgd_tasks *tasks)
{
    if (tasks->spare == NULL) {
        tasks->spare = cgd_arena_take(&tasks->room, call_size(tasks));
        if (tasks->spare != NULL) {
            memset(tasks->spare, 0, call_size(tasks));
        } else {
            cgd_tasks_end(tasks, true);
        }
    }
}

/* A stub counts as part of the function that went to it, whose call or jump now goes on. */
static bool passes_through(const cgd_task *task, const cgd_block *block)
{
    return (block->flags & CGD_BLOCK_STUB) != 0 &&
           (task->exit == CGD_EXIT_CALLS || task->exit == CGD_EXIT_JUMPS) &&
           (task->target == (uint32_t)block->key || (task->target == 0 && task->key == block->key));
}

void cgd_tasks_run(cgd_tasks *tasks, uint32_t cpu, const cgd_block *block, const int64_t *costs)
{
    ensure_spare(tasks);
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
