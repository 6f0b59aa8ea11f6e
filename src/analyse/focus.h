/* The cost that --focus and --ignore leave to be judged.
 *
 * At any moment the program is outside the focus, or is judged, or is ignored. A call to a focused
 * function takes it from the first state to the second, and a call to an ignored one to the third.
 * So the judged cost is that of the calls which enter the second state, less those which leave it.
 * A profile tells which states a caller can be in, and not the state of each call: where there are
 * several, the call's cost is slack.
 *
 * Slack would leave a program undecided against itself. So one thing is taken on trust: if all the
 * calls that lead to a shared function are as many as before, then a cost of it that is the same on
 * both sides is also split in the same way, and is no part of the change. */
#ifndef CGD_ANALYSE_FOCUS_H
#define CGD_ANALYSE_FOCUS_H

#include "analyse/graph.h"
#include "names/rules.h"

/* The states, in the order in which calls lead through them. */
enum { CGD_OUTSIDE = 1, CGD_JUDGED = 2, CGD_IGNORED = 4 };

typedef struct {
    uint8_t match;     /* the state that a pattern gives it, by either of its names; or 0 */
    uint8_t states[2]; /* by side: those in which it may run */
    bool is_disturbed; /* it has several states, and the calls that lead to it have changed */
} cgd_standing;

typedef struct {
    cgd_figures figures;
    cgd_figures unshared; /* for their difference alone: less the slack that is no part of it */
} cgd_judged_cost;

typedef struct {
    cgd_regex **focused;
    cgd_regex **ignored;
    cgd_judged_cost *costs;   /* by event */
    cgd_standing *standings;  /* by row */
    bool is_blind;            /* calls or names are missing, so the states are only the possible */
    const char *unmatched;    /* the first pattern that matches nothing, or NULL */
    const char *one_sided[2]; /* by side: the first that matches on that side alone, or NULL */
} cgd_focus;

/* The first four fields must have been set. `functions` have their own costs, and `graph` is NULL
 * unless it has all their calls; the room then has CGD_SCRATCH_PER_ROW. Fails if
 * the patterns leave nothing to judge. */
void cgd_apply_focus(cgd_focus *focus, const cgd_rows *functions, const cgd_graph *graph,
                     cgd_arena room, cgd_fault *fault);

/* The states in which it may run on either side. */
static inline uint32_t cgd_states_of(const cgd_focus *focus, uint32_t row)
{
    return focus->standings[row].states[CGD_BASE] | focus->standings[row].states[CGD_CAND];
}

/* Whether, on some side, it runs both where it is judged and where it is not. */
static inline bool cgd_is_shared(const cgd_focus *focus, uint32_t row)
{
    const uint8_t *const states = focus->standings[row].states;

    return ((states[CGD_BASE] & CGD_JUDGED) != 0 && states[CGD_BASE] != CGD_JUDGED) ||
           ((states[CGD_CAND] & CGD_JUDGED) != 0 && states[CGD_CAND] != CGD_JUDGED);
}

/* The change in a function's own cost, on the sides where any of that may be judged. `focus` may be
 * NULL. */
int64_t cgd_judged_delta(const cgd_focus *focus, const cgd_rows *functions, uint32_t row,
                         size_t event);

#endif
