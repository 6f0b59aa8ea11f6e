/* The fields of a cgd_short_form, from its lowest bit:
 *
 *     3 bits       scopes shown beyond the first
 *     5 bits       how often it was lengthened, which bounds the work of choosing it
 *     4 * 14 bits  marks, newest first
 *
 * A mark is a place where the name differs from a like one: twice its offset plus two, or 0 for
 * none. The argument there is shown, with those that enclose it, but without their scopes. A mark
 * that is also CGD_MARK_EXACT shows the scope that it falls in. */
#ifndef CGD_NAMES_SHORT_FORM_H
#define CGD_NAMES_SHORT_FORM_H

#define CGD_FORM_SCOPES 0x07U
#define CGD_FORM_STEP 0x08U
#define CGD_FORM_STEPS 0xF8U
#define CGD_FORM_MARKS_SHIFT 8U

#define CGD_MARK_BITS 14U
#define CGD_MARK_MASK 0x3FFFU
#define CGD_MARK_EXACT 1U

#endif
