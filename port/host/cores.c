/* How many cores a job may keep busy: its CPUs, or fewer under a cgroup's quota. In a container
 * with a quota of two, more workers would only take turns. */
#include "base/arith.h"
#include "base/mem.h"
#include "base/span.h"
#include "host/host.h"

#define TEXT_SIZE 2048U

/* Tests put a tree of their own here. */
#ifndef HOST_ROOT
#define HOST_ROOT ""
#endif

/* Empty if the file cannot be read. `text` has TEXT_SIZE bytes. */
static cgd_span read_small_file(const char *path, char *text)
{
    cgd_span content = {text, 0};
    cgd_port_file file = 0;

    if (cgd_port_open(path, CGD_PORT_READ, &file) == CGD_PORT_OK) {
        for (size_t count = 1; count > 0 && content.length < TEXT_SIZE; content.length += count) {
            (void)cgd_port_read(file, text + content.length, TEXT_SIZE - content.length, &count);
        }
        (void)cgd_port_close(file);
    }
    return content;
}

/* The number that is word `index` of a group's file; 0 for "max", "-1" or no file. */
static size_t read_setting(const char *mount, cgd_span group, const char *name, size_t index)
{
    const cgd_span parts[] = {cgd_span_of(mount), group, cgd_span_of(name)};
    char text[TEXT_SIZE + sizeof HOST_ROOT + 64] = {0};
    size_t length = 0;
    uint64_t number = 0;

    for (size_t at = 0; at < CGD_COUNT(parts); at++) {
        memcpy(text + length, parts[at].text, parts[at].length);
        length += parts[at].length;
    }
    cgd_span rest = read_small_file(text, text);

    for (; index > 0; index--) {
        (void)cgd_eat_field(&rest, ' ');
    }
    return cgd_eat_number(&rest, &number) == CGD_NUMBER && number <= INT32_MAX ? (size_t)number : 0;
}

/* The least quota of a group and of those above it, rounded up. A container sees its own group as
 * the top, whatever its path. */
static size_t quota_of(cgd_span group, bool is_version_2)
{
    const char *const mount =
        is_version_2 ? HOST_ROOT "/sys/fs/cgroup" : HOST_ROOT "/sys/fs/cgroup/cpu";
    size_t least = SIZE_MAX;

    for (;;) {
        const size_t quota =
            read_setting(mount, group, is_version_2 ? "/cpu.max" : "/cpu.cfs_quota_us", 0);
        const size_t period = is_version_2 ? read_setting(mount, group, "/cpu.max", 1)
                                           : read_setting(mount, group, "/cpu.cfs_period_us", 0);

        if (quota > 0 && period > 0) {
            least = cgd_smaller(least, (quota + period - 1) / period);
        }
        if (cgd_past_last(group, '/') == 0) {
            return least;
        }
        group.length = cgd_past_last(group, '/') - 1;
    }
}

size_t host_cores(void)
{
    char text[TEXT_SIZE];
    size_t cores = host_cpus();

    /* Lines such as "0::/user.slice", or in version 1, "4:cpu,cpuacct:/docker/1f3a". */
    for (cgd_span rest = read_small_file(HOST_ROOT "/proc/self/cgroup", text); rest.length > 0;) {
        cgd_span line = cgd_eat_field(&rest, '\n');

        (void)cgd_eat_field(&line, ':');
        const cgd_span controllers = cgd_eat_field(&line, ':');

        if (controllers.length == 0 || cgd_starts(controllers, "cpu,") ||
            cgd_ends(controllers, "cpu")) {
            cores = cgd_smaller(cores, quota_of(line, controllers.length == 0));
        }
    }
    return cores;
}
