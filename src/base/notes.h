/* The set of things that a report must mention. */
#ifndef CGD_BASE_NOTES_H
#define CGD_BASE_NOTES_H

#include "cgdelta.h"

/* A bit for each cgd_note_kind. A note that is about neither side counts as the base's. */
typedef struct {
    uint64_t kinds[2];
} cgd_notes;

static inline void cgd_add_sided_note(cgd_notes *notes, cgd_note_kind kind, cgd_side side)
{
    notes->kinds[side] |= (uint64_t)1 << kind;
}

static inline void cgd_add_note(cgd_notes *notes, cgd_note_kind kind)
{
    cgd_add_sided_note(notes, kind, CGD_BASE);
}

static inline bool cgd_has_note(const cgd_notes *notes, cgd_note_kind kind)
{
    return (notes->kinds[CGD_BASE] >> kind & 1U) != 0;
}

/* What made a side. */
typedef struct {
    char creator[32]; /* NUL-terminated; only letters, digits and " .-" */
    uint32_t caches;  /* a checksum of the simulated caches; 0 for none */
} cgd_origin;

#endif
