/* A print is a hash of some of what is known of a function: its name, its callers, its callees.
 * Each rule says what goes into it. The candidates are sorted by print and then by cost, and two
 * that have a run of that order to themselves, one from each side, are a pair. */
#include "analyse/pairing/matcher.h"
#include "base/hash.h"
#include "base/mem.h"
#include "store/graph/web.h"

/* A pair can tell which its callees are, and which of a family's numbers are free, so the rules are
 * tried again while they find something; but no more often than this. */
#define PRINT_ROUNDS 6U

/* What a print is made of, and what a candidate needs to have one. */
enum {
    OF_LEVELS = 3, /* how many of its name's hashes */
    OF_LEAF = 1,
    OF_SCOPE = 2,
    OF_NAME = 3,
    OF_CALLERS = 4, /* which they are, if that is known */
    OF_COUNTS = 8,  /* and how often each calls */
    OF_CALLEES = 16,
    IF_CALLED = 32, /* its callers and their counts must be known */
    IF_COSTLY = 64,
    IF_VARIANT = 128,
    OF_NUMBERS = 256, /* those that its name's hashes leave out */
    OF_CALLS = OF_CALLERS | OF_COUNTS,
    OF_KNOWN_CALLS = OF_CALLS | IF_CALLED
};

/* With nothing but a part of the name to go by, lower costs are equal by chance. */
#define COSTLY 1000U

/* One callee, such as malloc, says little of its caller. */
#define TELLING_CALLEES 2U

typedef enum { ANY_COST, CLOSE_COST, EQUAL_COST } cost_rule;

typedef struct {
    uint16_t parts;
    uint8_t cost;  /* a cost_rule */
    uint8_t kinds; /* of the candidates that take part */
} print_rule;

/* The surest first. */
static const print_rule print_rules[] = {
    {OF_NAME | OF_KNOWN_CALLS, EQUAL_COST, CGD_LONE | CGD_HALVES},
    {OF_NAME, EQUAL_COST, CGD_LONE | CGD_HALVES},
    {OF_SCOPE | OF_KNOWN_CALLS, EQUAL_COST, CGD_LONE},
    {OF_LEAF | OF_KNOWN_CALLS, EQUAL_COST, CGD_LONE},
    {OF_KNOWN_CALLS, EQUAL_COST, CGD_LONE},
    {OF_LEAF | OF_NUMBERS | OF_KNOWN_CALLS, EQUAL_COST, CGD_LONE},
    {OF_NUMBERS | OF_KNOWN_CALLS | OF_CALLEES, EQUAL_COST, CGD_LONE},
    {OF_SCOPE | IF_COSTLY, EQUAL_COST, CGD_LONE},
    {OF_SCOPE | OF_NUMBERS, EQUAL_COST, CGD_LONE},
    {OF_LEAF | IF_COSTLY, EQUAL_COST, CGD_LONE},
    {OF_NAME | OF_KNOWN_CALLS, ANY_COST, CGD_LONE | CGD_MEMBER},
    {OF_NAME, CLOSE_COST, CGD_LONE | CGD_MEMBER},
    {OF_NAME | OF_CALLERS, ANY_COST, CGD_LONE | CGD_MEMBER},
    {OF_NAME | IF_VARIANT, ANY_COST, CGD_LONE},
    {OF_NAME | IF_VARIANT, ANY_COST, CGD_LONE | CGD_ROUTINE},
    {OF_SCOPE | OF_KNOWN_CALLS, ANY_COST, CGD_LONE},
    {OF_LEAF | OF_KNOWN_CALLS, CLOSE_COST, CGD_LONE},
    {OF_KNOWN_CALLS | OF_CALLEES, ANY_COST, CGD_LONE},
};

static uint32_t *identities(const cgd_graph *graph, size_t side)
{
    return cgd_graph_list(graph, CGD_SPARE_LIST + side);
}

static uint32_t node_of_candidate(const cgd_matcher *m, uint32_t place)
{
    return cgd_graph_find(m->graph, cgd_candidate_bucket(m, place)->key);
}

/* Says who each function is, as a caller or a callee. One that has yet to be paired goes by its
 * cost, so that a whole chain of new names is found at once. */
static void identify_nodes(const cgd_matcher *m)
{
    for (uint32_t place = 0; place < m->count; place++) {
        const cgd_candidate *const own = &m->candidates[place];
        const uint32_t node = node_of_candidate(m, place);
        const uint32_t named = own->is_paired && own->side == CGD_BASE ? own->partner : place;

        if (node != CGD_NO_NODE && (own->is_paired || own->kind == CGD_LONE)) {
            identities(m->graph, own->side)[node] =
                (uint32_t)(own->is_paired ? cgd_candidate_bucket(m, named)->key >> 32 : own->cost);
        }
    }
}

/* Adds a function's links on its side to its print. Gives how many of them have counts. */
static uint32_t print_links(const cgd_matcher *m, uint32_t place, cgd_direction direction,
                            uint32_t parts)
{
    cgd_candidate *const own = &m->candidates[place];
    const uint32_t node = node_of_candidate(m, place);
    uint32_t counted = 0;
    cgd_link link;

    if (node == CGD_NO_NODE) {
        return 0;
    }
    for (cgd_links_of(m->graph, node, direction, &link); cgd_next_link(&link);) {
        const uint64_t count = cgd_link_count(&link, own->side);
        const uint32_t other = direction == CGD_CALLERS ? link.caller : link.callee;

        if (count != 0 && other != node) {
            own->print += cgd_hash_pair((uint64_t)identities(m->graph, own->side)[other] * 2 +
                                            (uint64_t)direction,
                                        (parts & OF_COUNTS) != 0 ? count : 0);
            counted += count != CGD_COUNT_UNKNOWN;
        }
    }
    return counted;
}

/* False if the rule does not apply to the candidate. */
static bool take_print(const cgd_matcher *m, uint32_t place, const print_rule *rule)
{
    cgd_candidate *const own = &m->candidates[place];
    const uint32_t parts = rule->parts;
    const uint32_t levels = parts & OF_LEVELS;
    cgd_row row;

    if (own->is_paired || (own->kind & rule->kinds) == 0 ||
        ((parts & IF_COSTLY) != 0 && own->cost < COSTLY) ||
        ((parts & IF_VARIANT) != 0 && own->mark != CGD_VARIANT && own->kind != CGD_ROUTINE) ||
        (levels == OF_LEAF && own->names[CGD_OWN_NAME] == 0)) {
        return false;
    }
    /* An address is no name, and is paired only with one in the same object. */
    cgd_bucket_names(m->ledger, cgd_candidate_bucket(m, place), &row);
    if (row.object.text != NULL && levels > 0) {
        return false;
    }
    own->print = row.object.text != NULL     ? cgd_hash(row.object)
                 : (parts & OF_NUMBERS) != 0 ? own->names[CGD_NUMBERS]
                                             : 0;
    for (uint32_t level = 0; level < levels; level++) {
        own->print = cgd_hash_pair(own->print, own->names[level]);
    }
    if (!CGD_WITH_CAUSES || m->graph == NULL || (parts & OF_CALLERS) == 0) {
        return (parts & IF_CALLED) == 0;
    }
    return (print_links(m, place, CGD_CALLERS, parts) > 0 || (parts & IF_CALLED) == 0) &&
           ((parts & OF_CALLEES) == 0 ||
            print_links(m, place, CGD_CALLEES, parts) >= TELLING_CALLEES ||
            rule->cost == EQUAL_COST);
}

static bool print_precedes(const void *context, uint32_t left, uint32_t right)
{
    const cgd_candidate *const first = (const cgd_candidate *)context + left;
    const cgd_candidate *const second = (const cgd_candidate *)context + right;

    return first->print != second->print ? first->print < second->print
                                         : first->cost < second->cost;
}

static bool share_run(const cgd_candidate *one, const cgd_candidate *next, const print_rule *rule)
{
    return one->print == next->print &&
           (rule->cost == ANY_COST || one->cost == next->cost ||
            (rule->cost == CLOSE_COST && cgd_are_close(one->cost, next->cost)));
}

/* Whether nothing of the same name is left for it on the other side. */
static bool is_loose(const cgd_matcher *m, uint32_t place)
{
    return (m->candidates[place].kind & CGD_HALVES) == 0 ||
           m->candidates[cgd_other_half(m, place)].is_paired;
}

/* Numbers that are on both sides stand, unless an equal cost or a loose end says otherwise. */
static bool may_pair(const cgd_matcher *m, uint32_t one, uint32_t other, const print_rule *rule)
{
    const cgd_candidate *const first = &m->candidates[one];
    const cgd_candidate *const second = &m->candidates[other];

    if (((first->kind | second->kind) & CGD_STEM) != 0 && first->mark != CGD_SUFFIXED &&
        second->mark != CGD_SUFFIXED) {
        return false;
    }
    return first->side != second->side &&
           (rule->cost == EQUAL_COST || first->handle == second->handle || is_loose(m, one) ||
            is_loose(m, other));
}

/* Gives whether it found a pair. */
static bool apply_print_rule(const cgd_matcher *m, const print_rule *rule)
{
    cgd_candidate *const all = m->candidates;
    cgd_heap sorted = {m->places, 0, print_precedes, all};
    bool has_found = false;

    for (uint32_t place = 0; place < m->count; place++) {
        m->places[sorted.count] = place;
        sorted.count += take_print(m, place, rule);
    }
    cgd_sort(&sorted);
    for (size_t first = 0, end = 1; first < sorted.count; first = end++) {
        const uint32_t *const run = m->places + first;

        while (end < sorted.count &&
               share_run(&all[m->places[end - 1]], &all[m->places[end]], rule)) {
            end++;
        }
        if (end - first == 2 && may_pair(m, run[0], run[1], rule)) {
            all[run[0]].partner = run[1];
            all[run[1]].partner = run[0];
            has_found = true;
        }
    }
    /* Only now, so that no run's fate hangs on which came first. */
    for (uint32_t place = 0; place < m->count; place++) {
        all[place].is_paired = all[place].partner != CGD_NO_PARTNER;
    }
    return has_found;
}

void cgd_pair_by_prints(const cgd_matcher *m)
{
    const bool has_calls = CGD_WITH_CAUSES && m->graph != NULL;
    size_t idle = 0; /* rules tried since the last pair */

    for (uint32_t node = 0; has_calls && node < m->graph->node_count; node++) {
        identities(m->graph, CGD_BASE)[node] = identities(m->graph, CGD_CAND)[node] =
            (uint32_t)(m->graph->nodes[node].key >> 32);
    }
    for (uint32_t round = 0; round < PRINT_ROUNDS; round++) {
        for (size_t at = 0; at < CGD_COUNT(print_rules) && idle < CGD_COUNT(print_rules); at++) {
            if (has_calls && idle == 0) {
                identify_nodes(m);
            }
            idle = apply_print_rule(m, &print_rules[at]) ? 0 : idle + 1;
        }
    }
}
