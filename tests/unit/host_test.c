/* The workers and the count of cores, on the POSIX port's own calls. */
#define HOST_ROOT "."
#define CGD_MEMORY 1
#define main posix_main
/* NOLINTBEGIN(bugprone-suspicious-include): the port is in no library */
#include "posix/posix.c"
#undef main
#define host_cpus eight_cpus
static size_t eight_cpus(void)
{
    return 8;
}
#include "host/cores.c"
#include "host/workers.c"
/* NOLINTEND(bugprone-suspicious-include) */

#include "check.h"

int host_main(int argc, char *const *argv, size_t cap)
{
    (void)argv, (void)cap;
    return argc;
}

enum { NEVER = 9999 };

typedef struct {
    size_t fatal_from; /* the workers of these jobs die */
    size_t fatal_to;
    size_t last; /* that is taken */
    size_t taken;
    size_t deaths;
    unsigned char result[200000];
} trial;

/* Every fiftieth result is larger than a pipe. */
static size_t size_of(size_t job)
{
    return job % 50 == 1 ? sizeof(((trial *)NULL)->result) : 1 + job;
}

static size_t do_job(void *context, size_t job)
{
    trial *const run = context;

    if (job >= run->fatal_from && job <= run->fatal_to) {
        (void)raise(SIGKILL);
    }
    memset(run->result, (int)job, size_of(job));
    return size_of(job);
}

static bool take_job(void *context, size_t size)
{
    trial *const run = context;
    const size_t job = run->taken++;

    if (job >= run->fatal_from && job <= run->fatal_to) {
        run->deaths += CHECK(size == 0) != 0;
    } else if (CHECK(size == size_of(job))) {
        CHECK(run->result[0] == job && run->result[size - 1] == job);
    }
    return job != run->last;
}

static const trial *share(size_t count, size_t fatal_from, size_t fatal_to, size_t last)
{
    static trial run;
    const cgd_port_jobs jobs = {count, 3, run.result, do_job, take_job, &run};

    run = (trial){fatal_from, fatal_to, last, 0, 0, {0}};
    (void)fflush(stdout);
    host_share_out(&jobs);
    CHECK(waitpid(-1, NULL, WNOHANG) < 0 && errno == ECHILD);
    return &run;
}

static void results_come_whole_and_in_order(void)
{
    CHECK(share(120, NEVER, NEVER, NEVER)->taken == 120);
    CHECK(share(1, NEVER, NEVER, NEVER)->taken == 1);
    CHECK(share(1000, NEVER, NEVER, NEVER)->taken == MOST_JOBS);
}

static void a_death_loses_one_job(void)
{
    const trial *run = share(60, 7, 8, NEVER);

    CHECK(run->taken == 60 && run->deaths == 2);
    run = share(60, 59, 59, NEVER);
    CHECK(run->taken == 60 && run->deaths == 1);
    run = share(60, 10, NEVER, NEVER);
    CHECK(run->taken == 13 && run->deaths == 3);
}

static void the_taker_can_stop(void)
{
    CHECK(share(200, NEVER, NEVER, 0)->taken == 1);
}

static void put_file(const char *path, const char *text)
{
    char folder[256];

    for (const char *slash = path; *slash != '\0'; slash++) {
        if (*slash == '/') {
            (void)snprintf(folder, sizeof folder, "%.*s", (int)(slash - path), path);
            (void)mkdir(folder, 0777);
        }
    }
    FILE *const file = fopen(path, "w");

    CHECK(file != NULL && fputs(text, file) >= 0 && fclose(file) == 0);
}

static void remove_with_folders(const char *path)
{
    char rest[256];

    (void)snprintf(rest, sizeof rest, "%s", path);
    while (remove(rest) == 0 && cgd_contains(cgd_span_of(rest), "/")) {
        rest[cgd_past_last(cgd_span_of(rest), '/') - 1] = '\0';
    }
}

static void quotas_lower_the_cores(void)
{
    static const struct {
        const char *path;
        const char *text;
        size_t cores;
    } steps[] = {
        {"proc/self/cgroup", "0::/ci/job\n", 8},
        {"sys/fs/cgroup/ci/job/cpu.max", "max 100000\n", 8},
        {"sys/fs/cgroup/ci/job/cpu.max", "1600000 100000\n", 8},
        {"sys/fs/cgroup/ci/job/cpu.max", "450000 100000\n", 5},
        {"sys/fs/cgroup/ci/cpu.max", "200000 50000\n", 4},
        {"sys/fs/cgroup/cpu.max", "300000 100000\n", 3},
        {"proc/self/cgroup", "0::/\n", 3},
        {"proc/self/cgroup", "5:cpuset:/\n4:cpu,cpuacct:/docker/1f3a\n", 8},
        {"sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n", 8},
        {"sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1\n", 8},
        {"sys/fs/cgroup/cpu/cpu.cfs_quota_us", "50000\n", 1},
        {"proc/self/cgroup", "1:cpu:/\n", 1},
        {"proc/self/cgroup", "1:cpuacct:/\n", 8},
    };
    char folder[] = "/tmp/cgdelta-host-XXXXXX";

    if (!CHECK(mkdtemp(folder) != NULL && chdir(folder) == 0)) {
        return;
    }
    CHECK(host_cores() == 8);
    for (size_t at = 0; at < CGD_COUNT(steps); at++) {
        put_file(steps[at].path, steps[at].text);
        CHECK(host_cores() == steps[at].cores);
    }
    for (size_t at = 0; at < CGD_COUNT(steps); at++) {
        remove_with_folders(steps[at].path);
    }
    CHECK(rmdir(folder) == 0);
}

int main(void)
{
    RUN(results_come_whole_and_in_order);
    RUN(a_death_loses_one_job);
    RUN(the_taker_can_stop);
    RUN(quotas_lower_the_cores);
    return check_done("host");
}
