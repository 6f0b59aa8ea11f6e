/* The edits and places of a finished comparison. */
#include "edits.h"

bool cgd_edit_at(cgd *d, size_t index, cgd_edit *edit)
{
    (void)d;
    (void)index;
    (void)edit;
    return false;
}
int64_t cgd_edit_delta(const cgd *d, const cgd_edit *edit, size_t event)
{
    (void)d;
    (void)edit;
    (void)event;
    return 0;
}
bool cgd_edit_cause_at(cgd *d, const cgd_edit *edit, size_t index, cgd_cause *cause)
{
    (void)d;
    (void)edit;
    (void)index;
    (void)cause;
    return false;
}
bool cgd_edit_callee(cgd *d, const cgd_edit *edit, cgd_cause *callee)
{
    (void)d;
    (void)edit;
    (void)callee;
    return false;
}
int64_t cgd_edits_rest(const cgd *d, size_t event)
{
    cgd_figures total;
    cgd_gated_total(d, event, &total);
    return total.delta;
}
bool cgd_unexplained_at(cgd *d, size_t index, cgd_cause *cause, int64_t *delta)
{
    cgd_share share;
    if (!cgd_result(d)->has_causes || !cgd_cause_at(d, index, cause)) {
        return false;
    }
    cgd_cause_share(d, cause, cgd_result(d)->lead_event, &share);
    *delta = share.delta;
    return true;
}
bool cgd_suspect_at(cgd *d, size_t index, cgd_edit *edit)
{
    (void)d;
    (void)index;
    (void)edit;
    return false;
}
void cgd_place_of(const cgd *d, const cgd_row *row, cgd_place *place)
{
    (void)d;
    (void)row;
    *place = (cgd_place){{NULL, 0}, 0};
}
bool cgd_own_caller(cgd *d, const cgd_cause *cause, cgd_row *caller)
{
    (void)d;
    (void)cause;
    (void)caller;
    return false;
}
