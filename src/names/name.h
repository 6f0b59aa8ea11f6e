/* Turns a name as written into the name that is matched and shown, and its hash: the user's rules,
 * then demangling, then noise removal. A name of any length can be fed in pieces. */
#ifndef CGD_NAMES_NAME_H
#define CGD_NAMES_NAME_H

#include "base/hash.h"
#include "base/span.h"
#include "config.h"
#include "names/rules.h"

/* A piece that is not the last must be longer than this, and this much of it is left unread. */
#define CGD_NAME_LOOKAHEAD 96U

typedef struct {
    cgd_symbol symbol;
    cgd_span text;      /* cut to the buffer's size; may point into the last piece */
    size_t full_length; /* before that cut */
} cgd_name;

/* A name being put together: all of it is hashed, and as much as fits is kept. */
typedef struct {
    char *buffer;
    size_t capacity;
    size_t length; /* of what is kept; the hasher has the whole length */
    cgd_hasher hasher;
} cgd_spelling;

#define CGD_NAMER_HAS_HOST (CGD_WITH_NAMES || CGD_WITH_CAUSES)

/* What the namer asks of its owner, and only for the rare names that need it. */
typedef struct {
    void *(*take)(void *context, size_t size); /* lasting memory, or NULL */
    /* The name of a function's id. NULL text if it has none, and empty if it is no longer whole. */
    cgd_span (*recall)(void *context, uint64_t id);
    void *context;
} cgd_namer_host;

typedef struct {
    bool normalizes;
    cgd_name_kind row_kind; /* what rows are by, or by first */
    bool is_begun;          /* some of a name has been fed, but not its last piece */
    bool left_mangled;      /* some name was too long to be demangled */
    bool has_escapes;       /* see cgd_noise_search */
    bool saw_mangled;       /* a name that is left so, as C++'s are; the owner clears it */
    bool saw_place;         /* a file or an object that rows are by, other than "???"; likewise */
    uint8_t traits;
    cgd_name name; /* once the last piece is in */
    cgd_spelling spelling;
    cgd_rules *rules; /* NULL for none */
    cgd_fault *fault;
    cgd_namer_host host; /* the owner sets this */
    void *v0_scratch;    /* NULL until it is needed */
} cgd_namer;

/* `buffer` holds names of up to `capacity` bytes. Any rules take their memory from the arena. */
void cgd_namer_init(cgd_namer *namer, const cgd_options *options, char *buffer, size_t capacity,
                    cgd_arena *arena, cgd_fault *fault);

/* Gives how much of the piece's end must be fed again, with what follows. If the piece is the
 * whole name, `unmarked` may say how many of its first bytes are known to hold no
 * mark (see marks.h). Otherwise it is 0. */
size_t cgd_name_feed(cgd_namer *namer, cgd_name_kind kind, const cgd_piece *piece, size_t unmarked);

/* A short cut for most whole names, which leaves the namer alone. False if the name must be fed. */
bool cgd_name_quickly(const cgd_namer *namer, cgd_name_kind kind, cgd_span text, size_t unmarked,
                      cgd_name *name);

#endif
