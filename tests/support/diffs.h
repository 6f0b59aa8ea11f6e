/* Small profiles from any bytes, and the promise that edits make. */
#ifndef TESTS_SUPPORT_DIFFS_H
#define TESTS_SUPPORT_DIFFS_H

#include "support/drive.h"

static const char *const files[] = {"/p/a.c", "/p/a.h", "/p/vendor/d/a.c", "/usr/include/b.h"};

/* Four bytes are a line: its function, file and sides; its number; its callee; and its cost. */
static inline void spell_profiles(const uint8_t *data, size_t size, text *profiles)
{
    for (int side = CGD_BASE; side <= CGD_CAND; side++) {
        text_set(&profiles[side],
                 "events: Ir Dr\nfl=/p/a.c\nfn=main\n1 1\ncfn=f0\ncalls=1 1\n1 1\n");
    }
    for (; size >= 4; data += 4, size -= 4) {
        const unsigned long long cost = (unsigned long long)(data[3] & 15U) << (data[3] >> 4) * 3;

        for (int side = CGD_BASE; side <= CGD_CAND; side++) {
            if ((data[0] >> 6 & 1 << side) != 0) {
                continue;
            }
            text_add(&profiles[side], "fl=%s\nfn=f%d\n", files[data[0] >> 3 & 3], data[0] & 7);
            if ((data[0] & 32) != 0) {
                text_add(&profiles[side], "cfn=f%d\ncalls=%d 1\n", data[2] & 7, 1 + (data[2] >> 3));
            }
            text_add(&profiles[side], "%d %llu %d\n", data[1] & 63, cost, data[1] >> 6);
        }
    }
}

static inline const cgd_diff *read_diff(const char *bytes, size_t size, size_t step, uint64_t *line)
{
    static uint64_t block[CGD_MIN_DIFF_BLOCK / sizeof(uint64_t)];
    cgd_diff *const diff = cgd_diff_init(block, sizeof block);

    for (size_t at = 0; at < size; at += step) {
        (void)cgd_diff_push(diff, bytes + at, step < size - at ? step : size - at);
    }
    const cgd_status status = cgd_diff_end(diff);

    *line = cgd_diff_failure(diff)->line;
    return status == CGD_OK ? diff : NULL;
}

/* The edits and the unexplained causes make up the whole change. */
static inline bool edits_balance(cgd *d)
{
    cgd_figures figures;
    cgd_cause cause;
    cgd_edit edit;
    int64_t delta = 0;
    int64_t sum = 0;

    for (size_t at = 0; cgd_edit_at(d, at, &edit); at++) {
        CHECK(edit.first >= 1 && edit.first <= edit.last && cgd_edit_cause_at(d, &edit, 0, &cause));
        sum += cgd_edit_delta(d, &edit, 0);
    }
    for (size_t at = 0; cgd_unexplained_at(d, at, &cause, &delta); at++) {
        sum += delta;
    }
    cgd_total(d, 0, &figures);
    return sum == figures.delta || !cgd_result(d)->exact;
}

#endif
