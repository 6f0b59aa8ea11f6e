/* Shares jobs out among processes, and takes their results in order.
 *
 * The jobs' numbers lie in one pipe, a byte each, and a worker that is free takes the next. It
 * answers through a pipe of its own: the number at once, and when it is done, the result's size and
 * the result. So the parent always knows which worker to wait for, and which job a dead one had. */
#include "base/arith.h"
#include "host/host.h"

/* A byte holds their numbers, and any pipe holds that many bytes. */
#define MOST_JOBS 256U
#define MOST_WORKERS 64U

/* In place of a job's number. */
#define NOT_YET_KNOWN MOST_JOBS
#define ENDED (MOST_JOBS + 1U)

typedef struct {
    long process;
    cgd_port_file answers;
    uint32_t job;
} worker;

static bool read_whole(cgd_port_file file, void *bytes, size_t size)
{
    for (size_t done = 0, count = 0; done < size; done += count) {
        if (cgd_port_read(file, (char *)bytes + done, size - done, &count) != CGD_PORT_OK ||
            count == 0) {
            return false;
        }
    }
    return true;
}

/* A write fails once the parent is gone, so no worker outlives it by more than one job. */
static void serve(const cgd_port_jobs *jobs, cgd_port_file numbers, cgd_port_file answers)
{
    uint8_t job = 0;

    while (read_whole(numbers, &job, 1) && cgd_port_write(answers, &job, 1) == CGD_PORT_OK) {
        const size_t size = jobs->work(jobs->context, job);

        if (cgd_port_write(answers, &size, sizeof size) != CGD_PORT_OK ||
            cgd_port_write(answers, jobs->result, size) != CGD_PORT_OK) {
            break;
        }
    }
    host_exit(0);
}

/* Gives how many could be started. */
static size_t start_workers(const cgd_port_jobs *jobs, cgd_port_file numbers, worker *workers)
{
    cgd_port_file ends[2];
    size_t count = 0;

    for (; count < cgd_smaller(jobs->workers, MOST_WORKERS) && host_pipe(ends); count++) {
        workers[count] = (worker){host_fork(), ends[0], NOT_YET_KNOWN};
        if (workers[count].process == 0) {
            for (size_t at = 0; at <= count; at++) {
                (void)cgd_port_close(workers[at].answers);
            }
            serve(jobs, numbers, ends[1]);
        }
        (void)cgd_port_close(ends[1]);
        if (workers[count].process < 0) {
            (void)cgd_port_close(ends[0]);
            break;
        }
    }
    return count;
}

/* The worker with the earliest job that is still to be taken; NULL if all have ended. */
static worker *earliest(worker *workers, size_t count)
{
    worker *found = NULL;

    for (worker *one = workers; one < workers + count; one++) {
        uint8_t job = 0;

        if (one->job == NOT_YET_KNOWN) {
            one->job = read_whole(one->answers, &job, 1) ? job : ENDED;
        }
        if (one->job != ENDED && (found == NULL || one->job < found->job)) {
            found = one;
        }
    }
    return found;
}

/* False if it stopped while workers may still be busy. */
static bool take_results(const cgd_port_jobs *jobs, worker *workers, size_t count)
{
    worker *one = NULL;

    for (uint32_t job = 0; (one = earliest(workers, count)) != NULL; job++) {
        size_t size = 0;
        bool is_whole = false;

        /* If nobody has the job, its worker died before it could say so. */
        if (one->job == job) {
            is_whole = read_whole(one->answers, &size, sizeof size) &&
                       read_whole(one->answers, jobs->result, size);
            one->job = is_whole ? NOT_YET_KNOWN : ENDED;
        }
        if (!jobs->take(jobs->context, is_whole ? size : 0)) {
            return false;
        }
    }
    return true;
}

void host_share_out(const cgd_port_jobs *jobs)
{
    worker workers[MOST_WORKERS];
    uint8_t numbers[MOST_JOBS];
    cgd_port_file ends[2];

    if (!host_pipe(ends)) {
        return;
    }
    for (size_t job = 0; job < MOST_JOBS; job++) {
        numbers[job] = (uint8_t)job;
    }
    (void)cgd_port_write(ends[1], numbers, cgd_smaller(jobs->count, MOST_JOBS));
    (void)cgd_port_close(ends[1]);
    const size_t count = start_workers(jobs, ends[0], workers);
    const bool have_ended = take_results(jobs, workers, count);

    (void)cgd_port_close(ends[0]);
    for (size_t at = 0; at < count; at++) {
        if (!have_ended) {
            host_kill(workers[at].process);
        }
        (void)cgd_port_close(workers[at].answers);
        host_wait(workers[at].process);
    }
}
