/* The command line on a port made of memory, which can do what a real system seldom does: stop at
 * any step, lose a worker, or have little room. */
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "check.h"
#include "port.h"

enum { MOST_FILES = 160, FIRST_FILE = 3, NEVER = 9999, LARGE = 4 << 20 };

typedef struct {
    char path[48]; /* empty if the slot is free */
    char bytes[2000];
    size_t size;
    bool is_folder;
} node;

static node files[MOST_FILES];
static char written[FIRST_FILE][1 << 16];
static uint64_t block[(48 << 20) / sizeof(uint64_t)];

/* What the system does. Each test starts with all of it zero. */
static struct {
    size_t columns;
    const char *term;
    const char *no_color;
    uint64_t stated_size; /* of every node */
    size_t changes;       /* to files, so far */
    size_t failing_from;  /* from 1: these changes fail */
    size_t failing_to;
    size_t fatal_job; /* from 1 */
    size_t answers;
    size_t reserved;
    size_t read_at;
} machine;

static node *find(const char *path)
{
    for (node *one = files; one < files + MOST_FILES; one++) {
        if (strcmp(one->path, path) == 0) {
            return one;
        }
    }
    return NULL;
}

static node *put(const char *path, const char *text)
{
    node *const one = find(path) != NULL ? find(path) : find("");

    (void)snprintf(one->path, sizeof one->path, "%s", path);
    one->size = (size_t)snprintf(one->bytes, sizeof one->bytes, "%s", text != NULL ? text : "");
    one->is_folder = text == NULL;
    return one;
}

static void put_profile(const char *folder, int number, int cost)
{
    char path[32];
    char text[64];

    (void)put(folder, NULL);
    (void)snprintf(path, sizeof path, "%s/%d", folder, number);
    (void)snprintf(text, sizeof text, "events: Ir\nfn=f\n1 %d\ntotals: %d\n", cost, cost);
    (void)put(path, text);
}

static bool may_change(void)
{
    machine.changes++;
    return machine.changes < machine.failing_from || machine.changes > machine.failing_to;
}

const char *cgd_port_name(void)
{
    return "memory";
}

cgd_port_result cgd_port_open(const char *path, cgd_port_mode mode, cgd_port_file *file)
{
    if (mode != CGD_PORT_READ && !may_change()) {
        return CGD_PORT_DENIED;
    }
    const node *const one = mode == CGD_PORT_READ ? find(path) : put(path, "");

    machine.read_at = 0;
    *file = one != NULL ? FIRST_FILE + (cgd_port_file)(one - files) : 0;
    return one != NULL ? CGD_PORT_OK : CGD_PORT_MISSING;
}

cgd_port_result cgd_port_read(cgd_port_file file, void *bytes, size_t size, size_t *count)
{
    const node *const one = &files[file - FIRST_FILE];

    *count = one->size - machine.read_at < size ? one->size - machine.read_at : size;
    memcpy(bytes, one->bytes + machine.read_at, *count);
    machine.read_at += *count;
    return CGD_PORT_OK;
}

cgd_port_result cgd_port_write(cgd_port_file file, const void *bytes, size_t size)
{
    if (file < FIRST_FILE) {
        const size_t length = strlen(written[file]);

        (void)snprintf(written[file] + length, sizeof written[0] - length, "%.*s", (int)size,
                       (const char *)bytes);
        return CGD_PORT_OK;
    }
    node *const one = &files[file - FIRST_FILE];

    if (!may_change() || size > sizeof one->bytes - one->size) {
        return CGD_PORT_DISK_FULL;
    }
    memcpy(one->bytes + one->size, bytes, size);
    one->size += size;
    return CGD_PORT_OK;
}

cgd_port_result cgd_port_close(cgd_port_file file)
{
    return CHECK(file >= FIRST_FILE) ? CGD_PORT_OK : CGD_PORT_FAILED;
}

size_t cgd_port_columns(cgd_port_file file)
{
    (void)file;
    return machine.columns;
}

const char *cgd_port_variable(const char *name)
{
    return strcmp(name, "TERM") == 0       ? machine.term
           : strcmp(name, "NO_COLOR") == 0 ? machine.no_color
                                           : NULL;
}

cgd_port_result cgd_port_inspect(const char *path, cgd_port_info *info)
{
    const node *const one = path != NULL ? find(path) : NULL;

    if (one == NULL) {
        return CGD_PORT_MISSING;
    }
    *info = (cgd_port_info){one->is_folder ? CGD_PORT_FOLDER : CGD_PORT_FILE, false, 0,
                            (uint64_t)(one - files), machine.stated_size};
    return CGD_PORT_OK;
}

cgd_port_result cgd_port_list(const char *folder, void (*visit)(void *context, const char *name),
                              void *context)
{
    const size_t length = strlen(folder);

    for (const node *one = files; one < files + MOST_FILES; one++) {
        if (strncmp(one->path, folder, length) == 0 && one->path[length] == '/') {
            visit(context, one->path + length + 1);
        }
    }
    return CGD_PORT_OK;
}

cgd_port_result cgd_port_make_folder(const char *path)
{
    return put(path, NULL) != NULL ? CGD_PORT_OK : CGD_PORT_FAILED;
}

cgd_port_result cgd_port_remove(const char *path)
{
    if (!may_change()) {
        return CGD_PORT_FAILED;
    }
    find(path)->path[0] = '\0';
    return CGD_PORT_OK;
}

cgd_port_result cgd_port_rename(const char *from, const char *to)
{
    if (!may_change()) {
        return CGD_PORT_FAILED;
    }
    if (find(to) != NULL) {
        find(to)->path[0] = '\0';
    }
    (void)snprintf(find(from)->path, sizeof files[0].path, "%s", to);
    return CGD_PORT_OK;
}

static void *reserve(size_t *size)
{
    machine.reserved = *size;
    *size = *size < sizeof block ? *size : sizeof block;
    return block;
}

static void *reserve_nothing(size_t *size) /* NOLINT(readability-non-const-parameter) */
{
    (void)size;
    return NULL;
}

static size_t four_cores(void)
{
    return 4;
}

/* Does one job, in a child. */
static void share_one_out(const cgd_port_jobs *jobs)
{
    int ends[2] = {0, 0};

    CHECK(fflush(stdout) == 0 && pipe(ends) == 0);
    if (fork() == 0) {
        exit(write(ends[1], jobs->result, jobs->work(jobs->context, 0)) < 0);
    }
    CHECK(wait(NULL) > 0 && close(ends[1]) == 0);
    const ssize_t size = read(ends[0], jobs->result, 1 << 16);

    CHECK(size > 0 && close(ends[0]) == 0);
    (void)jobs->take(jobs->context, ++machine.answers == machine.fatal_job ? 0 : (size_t)size);
}

static void share_none_out(const cgd_port_jobs *jobs)
{
    CHECK(jobs->workers > 1);
}

/* With no extras, this is a port as plain as can be. Each space ends an argument. */
static int run_in(size_t size, const cgd_port_extras *extras, const char *line)
{
    static uint64_t buffer[512];
    const cgd_port_memory memory = {block, size, buffer, sizeof buffer};
    char words[256];
    char *arguments[16] = {"cgdelta"};
    int count = 1;

    (void)snprintf(words, sizeof words, "%s", line);
    for (char *word = strtok(words, " "); word != NULL; word = strtok(NULL, " ")) {
        arguments[count++] = word;
    }
    written[CGD_PORT_STDOUT][0] = written[CGD_PORT_STDERR][0] = '\0';
    return extras != NULL ? cgd_main_with(count, arguments, &memory, extras)
                          : cgd_main(count, arguments, &memory);
}

static int run(const char *line)
{
    return run_in(1 << 20, NULL, line);
}

static bool wrote(cgd_port_file file, const char *text)
{
    return strstr(written[file], text) != NULL;
}

static void start(int benchmarks)
{
    memset(files, 0, sizeof files);
    memset(&machine, 0, sizeof machine);
    for (int number = 1; number <= benchmarks; number++) {
        put_profile("b", number, 100);
        put_profile("c", number, 100 + number);
    }
}

static bool has_totals(const char *totals)
{
    return run("saved --format history") == 0 && strcmp(written[CGD_PORT_STDOUT], totals) == 0;
}

/* From some step on, nothing more reaches the disk, as when the run is killed; or that step alone
 * fails. Gives whether the run got so far. */
static bool stop_a_snapshot(size_t step, bool is_killed)
{
    static const char old_totals[] = "1,100,Ir\n2,100,Ir\n3,100,Ir\n";
    static const char new_totals[] = "1,101,Ir\n2,102,Ir\n4,7,Ir\n";

    start(3);
    put_profile("c", 4, 7);
    CHECK(run("--snapshot saved b") == 0);
    machine.failing_from = machine.changes + step;
    machine.failing_to = is_killed ? NEVER : machine.failing_from;
    const int status = run("--snapshot saved c --exclude 3");
    const bool has_stopped = machine.changes >= machine.failing_from;
    const bool is_as_it_was = wrote(CGD_PORT_STDERR, "left as it was");

    CHECK(status == (has_stopped ? 2 : 0));
    CHECK(has_totals(is_as_it_was ? old_totals : new_totals));
    machine.failing_to = 0;
    CHECK(run("--snapshot saved b") == 0 && has_totals(old_totals));
    for (const node *one = files; one < files + MOST_FILES; one++) {
        CHECK(strchr(one->path, '~') == NULL && strcmp(one->path, "saved/4") != 0);
    }
    return has_stopped;
}

static void a_snapshot_is_the_old_or_the_new(void)
{
    size_t step = 1;

    while (stop_a_snapshot(step, true) && stop_a_snapshot(step, false)) {
        step++;
    }
    CHECK(step > 12);
}

static void workers_change_no_byte(void)
{
    static char alone[sizeof written[0]];
    const cgd_port_extras sharing = {NULL, four_cores, share_one_out};
    const cgd_port_extras refusing = {NULL, four_cores, share_none_out};
    const char *const line = "b c --format json --limit 2%";

    start(4);
    CHECK(run_in(sizeof block, &sharing, line) == 1 && machine.answers == 0);
    memcpy(alone, written[CGD_PORT_STDOUT], sizeof alone);
    machine.stated_size = LARGE;
    CHECK(run_in(sizeof block, NULL, line) == 1 && wrote(CGD_PORT_STDOUT, alone));
    CHECK(run_in(sizeof block, &refusing, line) == 1 && wrote(CGD_PORT_STDOUT, alone));
    CHECK(run_in(sizeof block, &sharing, line) == 1 && wrote(CGD_PORT_STDOUT, alone));
    CHECK(machine.answers == 4);

    machine.fatal_job = machine.answers + 2;
    CHECK(run_in(sizeof block, &sharing, line) == 2 && wrote(CGD_PORT_STDERR, "2: its worker"));
    CHECK(wrote(CGD_PORT_STDOUT, "\"error\": \"its worker") &&
          wrote(CGD_PORT_STDOUT, "\"Ir\": 104"));

    /* What may be for want of room is left to one process, and so is told once. */
    char events[sizeof files[0].bytes] = "events: Ir";

    for (int event = 0; event < 300; event++) {
        (void)snprintf(events + strlen(events), sizeof " e299\n", event < 299 ? " e%d" : " e%d\n",
                       event);
    }
    (void)put("c/1", events);
    CHECK(run_in(sizeof block, &sharing, line) == 3);
    CHECK(strchr(written[CGD_PORT_STDERR], '\n')[1] == '\0');
}

static void only_the_block_in_use_is_reserved(void)
{
    const cgd_port_extras mapping = {reserve, NULL, NULL};
    const cgd_port_extras failing = {reserve_nothing, NULL, NULL};

    start(1);
    (void)put("history", "1,5\n");
    CHECK(run_in(1 << 30, &mapping, "b/1 c/1 --memory 64K") == 0 && machine.reserved == 64 << 10);
    CHECK(run_in(1 << 30, &mapping, "b c") == 0 && machine.reserved > 1 << 30);
    CHECK(run_in(1 << 30, &failing, "b/1 c/1") == 3 && wrote(CGD_PORT_STDERR, "ulimit -v"));
    CHECK(run_in(1 << 30, &failing, "b/1 c/1 --history history") == 3);
    CHECK(run_in(1 << 30, &failing, "b/1 c/1 --diff history") == 3);
    CHECK(run_in(1 << 30, &failing, "b/1 c/1 --symbols history") == 3);
}

/* A block of any size gives the report, or one line that says that it is too small. */
static void little_room_is_told(void)
{
    static const char *const lines[] = {"b c --format csv", "--series b c b", "--snapshot saved b",
                                        "--series b/1 c/1 --history history",
                                        "--pairs list --symbols symbols --diff empty"};
    char history[sizeof files[0].bytes] = "";

    for (size_t at = 0; at + 4 < sizeof history; at += 4) {
        memcpy(history + at, "1,5\n", sizeof "1,5\n");
    }
    for (size_t at = 0; at < sizeof lines / sizeof lines[0]; at++) {
        int status = 0;

        for (size_t size = 8192; size < 200000; size += size / 8) {
            start(20);
            (void)put("history", history);
            (void)put("list", "x b/1 c/1\n");
            (void)put("symbols", "00001000 T f\n");
            (void)put("empty", "");
            status = run_in(size, NULL, lines[at]);
            CHECK(status == 0 || (status == 3 && wrote(CGD_PORT_STDERR, "too large")));
        }
        CHECK(status == 0);
    }
}

static void a_terminal_gets_colour_and_progress(void)
{
    start(50);
    machine.columns = 80;
    CHECK(run("") == 2 && wrote(CGD_PORT_STDERR, "usage:"));
    CHECK(run("b/1 c/1") == 0 && !wrote(CGD_PORT_STDOUT, "\x1B"));
    machine.term = "dumb";
    CHECK(run("b/1 c/1") == 0 && !wrote(CGD_PORT_STDOUT, "\x1B"));
    machine.term = "xterm";
    CHECK(run("b/1 c/1") == 0 && wrote(CGD_PORT_STDOUT, "\x1B"));
    CHECK(run("b/1 c/1 --color never") == 0 && !wrote(CGD_PORT_STDOUT, "\x1B"));
    machine.no_color = "1";
    CHECK(run("b/1 c/1") == 0 && !wrote(CGD_PORT_STDOUT, "\x1B"));
    CHECK(run("b c") == 0 && wrote(CGD_PORT_STDERR, "benchmarks to go\r\x1B[K"));
    CHECK(run("b c --format csv") == 0 && !wrote(CGD_PORT_STDERR, "to go"));
}

int main(void)
{
    RUN(a_snapshot_is_the_old_or_the_new);
    RUN(workers_change_no_byte);
    RUN(only_the_block_in_use_is_reserved);
    RUN(little_room_is_told);
    RUN(a_terminal_gets_colour_and_progress);
    return check_done("port");
}
