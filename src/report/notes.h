/* The wording of the notes. */
#ifndef CGD_REPORT_NOTES_H
#define CGD_REPORT_NOTES_H

#include "cgdelta.h"

/* `put_name` writes other people's text. */
void cgd_put_note(const cgd_sink *sink, const cgd *d, size_t index,
                  void (*put_name)(const cgd_sink *sink, cgd_span text));

/* Whether the note bears on how far the verdict can be trusted, and so stands beside it. */
bool cgd_note_is_warning(cgd_note_kind kind);

#endif
