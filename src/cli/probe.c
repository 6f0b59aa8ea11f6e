#include "cli/probe.h"

#include "base/arith.h"
#include "cli/feed.h"

/* A capture that has lasted this long is no lead-in to a profile. */
#define LONGEST_LEAD_IN (1UL << 20)

typedef struct {
    cgd *d;
    size_t lead_in;
} prober;

static bool push_probe(void *context, cgd_span chunk)
{
    prober *const probe = context;
    const bool is_sound = cgd_push(probe->d, chunk.text, chunk.length) == CGD_OK;
    const cgd_content content = cgd_input_content(probe->d);

    probe->lead_in += content == CGD_A_CAPTURE ? chunk.length : 0;
    return is_sound && content != CGD_A_PROFILE && probe->lead_in < LONGEST_LEAD_IN;
}

cgd_holding cgd_probe(cgd_cli *cli, const char *path)
{
    const uint64_t bytes_before = cli->bytes_read;
    prober probe = {
        cgd_init(cli->block.next, cgd_smaller(cli->memory, cgd_arena_left(&cli->block)), NULL), 0};

    if (probe.d == NULL || cgd_begin(probe.d, CGD_BOTH) != CGD_OK ||
        !cgd_read_file(cli, path, push_probe, &probe)) {
        return CGD_HOLDS_UNKNOWN;
    }
    cli->bytes_read = bytes_before;
    /* To end a file that was read in part would be to fail it. */
    if (probe.lead_in < LONGEST_LEAD_IN && cgd_input_content(probe.d) != CGD_A_PROFILE &&
        cgd_end(probe.d) == CGD_NOT_PROFILE) {
        return CGD_HOLDS_TEXT;
    }
    const cgd_content content = cgd_input_content(probe.d);

    return content == CGD_A_PROFILE   ? CGD_HOLDS_PROFILE
           : content == CGD_A_CAPTURE ? CGD_HOLDS_CAPTURE
                                      : CGD_HOLDS_UNKNOWN;
}
