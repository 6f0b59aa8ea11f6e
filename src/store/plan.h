/* Settles which events are kept, from the options and the first input's list. */
#ifndef CGD_STORE_PLAN_H
#define CGD_STORE_PLAN_H

#include "store/events.h"

/* `events->recorded` must be set. Takes the events and their terms from the arena. */
void cgd_plan_events(cgd_events *events, const cgd_options *options, cgd_arena *arena,
                     cgd_fault *fault);

#endif
