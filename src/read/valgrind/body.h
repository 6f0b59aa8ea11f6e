/* What one line of a profile's body leaves for the next, and the steps that both ways of reading it
 * share: profile.c and skim.c. */
#ifndef CGD_READ_VALGRIND_BODY_H
#define CGD_READ_VALGRIND_BODY_H

#include "store/records/shortcuts.h"

typedef struct {
    size_t positions;      /* columns before the costs */
    size_t line_position;  /* which of them is the line, from 1; 0 for none */
    uint64_t call_count;   /* on the latest "calls=" line */
    uint32_t line;         /* the latest, which the next may be relative to */
    bool seeks_first_line; /* of the function */
    bool follows_lines;    /* some of the function's may be wanted */
    bool gives_lines;      /* those of the latest file are */
    bool is_inlined;       /* that file came after "fi=" */
    bool after_calls;      /* the next costs are a call's */
    bool has_calls;
} cgd_body;

typedef struct {
    cgd_name_kind kind;
    cgd_role role;
    char letter; /* the last: "fl=" starts a function's file, "fi=" inlined code, and "fe=" ends it
                  */
} cgd_name_key;

/* Of a line that starts with these four bytes: the length of its key, or 0 if no name follows. A
 * first 'c' makes it the callee's, and a 'j' that of a jump's target. */
static inline size_t cgd_read_name_key(const char *head, cgd_name_key *key)
{
    key->role = head[0] == 'c' ? CGD_CALLEE : head[0] == 'j' ? CGD_MENTION : CGD_OWN;

    const char *const rest = head + (key->role != CGD_OWN);
    const char letter = key->letter = rest[1];

    key->kind = letter == 'n' ? CGD_FUNCTION : letter == 'b' ? CGD_OBJECT : CGD_FILE;
    return rest[0] == (letter == 'b' ? 'o' : 'f') && rest[2] == '=' &&
                   (key->kind != CGD_FILE || letter == 'l' || letter == 'i' || letter == 'e')
               ? (size_t)(rest + 3 - head)
               : 0;
}

static inline bool cgd_follows_lines(const cgd_body *body)
{
    return body->seeks_first_line || body->follows_lines;
}

/* Takes a line's position, by its first byte and its number. "12" is a line, "+2" and "-2" are
 * relative to the one before, and "*" is the same again. */
static inline void cgd_move_to_line(cgd_body *body, cgd_records *records, char first,
                                    uint64_t number)
{
    const uint64_t line =
        (cgd_is_digit(first) ? 0 : body->line) + (first == '-' ? 0 - number : number);

    body->line = line <= UINT32_MAX ? (uint32_t)line : 0;
    cgd_records_move(records, body->line, body->seeks_first_line && !body->is_inlined);
    body->seeks_first_line = body->seeks_first_line && body->is_inlined;
}

#endif
