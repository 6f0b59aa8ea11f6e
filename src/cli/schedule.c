/* The workers share the memory that one comparison would have had. A benchmark that runs short in
 * its share is run again among half as many workers, and at last alone, so no result depends on
 * their number. Of its share, a worker compares in six eighths and answers in one; the last eighth
 * is for the parent's copy of an answer. */
#include "cli/schedule.h"

#include "base/arith.h"
#include "base/put.h"
#include "cli/benchmark.h"
#include "cli/console.h"

/* Less input than this is read in the time that it takes to start a worker. */
#define BYTES_PER_WORKER_SHIFT 20U

/* Under 8 MiB, a block takes a slower path. */
#define LEAST_SHARE ((size_t)11 << 20)

#define PROGRESS_STEP 50U

typedef struct {
    cgd_exit status;
    bool ran_short;
    bool has_used_history;
    cgd_complaints complaints;
    char packed[];
} answer;

typedef struct {
    const cgd_listing *listing;
    const cgd_plan *plan;
    cgd_report *report;
    size_t next; /* the first benchmark that the report lacks */
    size_t workers;
    size_t eighth;
    answer *answer;
} schedule;

static const cgd_sink *begin_next(const schedule *run)
{
    return cgd_report_next(run->report, run->listing->benchmarks[run->next].name);
}

static void end_next(schedule *run)
{
    cgd_cli *const cli = run->listing->tree.cli;
    /* Such a report shows progress itself, and wiping a progress line would take part of it. */
    const bool streams_to_terminal =
        cli->output_count > 0 && cli->targets[0].style.columns > 0 &&
        cgd_audience_of(cli->targets[0].style.format) != CGD_FOR_PEOPLE;

    if (++run->next % PROGRESS_STEP == 0 && !streams_to_terminal) {
        cgd_show_progress(cli, run->listing->count - run->next, "benchmarks to go");
    }
}

static size_t work(void *context, size_t job)
{
    const schedule *const run = context;
    cgd_cli *const cli = run->listing->tree.cli;
    answer *const result = run->answer;
    cgd_text packed;

    cli->is_worker = true;
    cli->ran_short = false;
    cli->memory = 6 * run->eighth;
    cli->buffered_size = 0; /* those bytes are the parent's to write */
    cgd_run_benchmark(cli, &run->listing->benchmarks[run->next + job], run->plan,
                      cgd_text_begin(&packed, result->packed, run->eighth - sizeof *result),
                      &result->complaints);
    result->status = cli->status;
    result->ran_short = cli->ran_short || packed.is_cut || result->complaints.text.is_cut;
    result->has_used_history = cli->has_used_history;
    return sizeof *result + packed.length;
}

static void tell_of_death(cgd_cli *cli, const schedule *run)
{
    cgd_run dead = {run->listing->benchmarks[run->next].name, CGD_UNREADABLE, NULL,
                    "its worker process died; was it killed for want of memory?", false};

    (void)cgd_refuse(cli, "%t: %s", dead.name, dead.error);
    cgd_pack(run->plan, &dead, begin_next(run));
}

static bool take_answer(void *context, size_t size)
{
    schedule *const run = context;
    cgd_cli *const cli = run->listing->tree.cli;
    const answer *const result = run->answer;
    cgd_output errors = {0};

    if (size == 0) {
        tell_of_death(cli, run);
    } else if (result->ran_short) {
        run->workers /= 2;
        return false;
    } else {
        cgd_print(cgd_console_attach(cli, &errors, CGD_PORT_STDERR),
                  result->complaints.text.length > 0 ? "%s\n" : "", result->complaints.bytes);
        cgd_console_flush(cli);
        cgd_raise_status(cli, result->status);
        cli->has_used_history |= result->has_used_history;
        cgd_put_span(begin_next(run), (cgd_span){result->packed, size - sizeof *result});
    }
    end_next(run);
    return true;
}

static size_t count_workers(const cgd_listing *listing)
{
    const cgd_cli *const cli = listing->tree.cli;
    const uint64_t for_input = listing->bytes >> BYTES_PER_WORKER_SHIFT;
    const size_t most =
        cgd_smaller(cgd_block_size(cli) / LEAST_SHARE,
                    for_input < listing->count ? (size_t)for_input : listing->count);

    return most < 2 || listing->has_a_pipe || cli->extras->share_out == NULL
               ? 1
               : cgd_smaller(most, cli->extras->cores());
}

/* False if that brought the suite no further, as when no process can be started. */
static bool share_out(cgd_cli *cli, schedule *run)
{
    const schedule before = *run;

    run->eighth = cgd_block_size(cli) / run->workers / 8 & ~(size_t)(CGD_ALIGNMENT - 1U);
    run->answer = (answer *)(void *)(cli->block.next + 6 * run->eighth);
    const cgd_port_jobs jobs = {
        run->listing->count - run->next, run->workers, run->answer, work, take_answer, run};

    cli->extras->share_out(&jobs);
    return run->next > before.next || run->workers < before.workers;
}

void cgd_run_benchmarks(const cgd_listing *listing, const cgd_plan *plan, cgd_report *report)
{
    cgd_cli *const cli = listing->tree.cli;
    schedule run = {listing, plan, report, 0, count_workers(listing), 0, NULL};
    cgd_complaints complaints;

    while (run.next < listing->count && run.workers > 1 && share_out(cli, &run)) {
    }
    while (run.next < listing->count) {
        cgd_run_benchmark(cli, &listing->benchmarks[run.next], plan, begin_next(&run), &complaints);
        end_next(&run);
    }
}
