/* Turns a name as written into the name that is matched and shown, and its hash: the user's rules,
 * then demangling, then noise removal. A name of any length can be fed in pieces. */
#ifndef CGD_NAMES_NAME_H
#define CGD_NAMES_NAME_H

#include "base/hash.h"
#include "cgdelta.h"
#include "regex/regex.h"

/* A piece that is not the last must be longer than this, and this much of it is left unread. */
#define CGD_NAME_LOOKAHEAD 96U

/* The name buffer is this share of the block, within these bounds. */
#define CGD_BLOCK_PER_NAME_BYTE 64U
#define CGD_SHORTEST_NAME_BUFFER 256U
#define CGD_LONGEST_NAME 32768U

typedef enum { CGD_FUNCTION, CGD_FILE, CGD_OBJECT, CGD_NAME_KINDS } cgd_name_kind;

/* A name's hash, with its traits in the low bits. */
typedef uint64_t cgd_symbol;

enum {
    CGD_UNNAMED = 1, /* an address, or "???" */
    CGD_DEEPER = 2,  /* had a recursion mark */
    CGD_WANTED = 4,  /* matches --callers */
    CGD_TRAITS = 7
};

typedef struct {
    char *buffer;
    size_t capacity;
    size_t longest; /* of the names that had to be shortened */
    cgd_hasher hasher;
    cgd_name_kind kind;
    bool begun;
    uint8_t traits;
    size_t unmarked; /* bytes at the front that are known to hold no mark */
    cgd_span text;   /* once the last piece is in; may point into that piece */
    cgd_symbol symbol;
    cgd_rule **rules[2]; /* for functions, and for paths */
    char *rewritten[2];
    cgd_regex *callers;
} cgd_namer;

void cgd_name_begin(cgd *d, cgd_name_kind kind);

/* Gives what is left of the piece, to be fed again with what follows. After the last piece,
 * `symbol` and `text` hold the result. */
cgd_span cgd_name_feed(cgd *d, cgd_span piece, bool last);

/* A short cut for beginning a function's name and feeding it whole. It must not be empty. */
void cgd_name_function(cgd *d, cgd_span name, size_t unmarked);

static inline bool cgd_name_is_shortened(const cgd_namer *namer)
{
    return namer->hasher.length > namer->capacity;
}

/* For the stages of cgd_name_feed: adds to the result. */
void cgd_name_emit(cgd_namer *namer, cgd_span text);

#endif
