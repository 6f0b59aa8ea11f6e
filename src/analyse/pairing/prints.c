/* A print is a hash of some of a function's traits. For each rule, the candidates are sorted by
 * print and then by cost. Two that have a run of that order to themselves, one from each side, are
 * a pair. */
#include "analyse/pairing/candidates.h"
#include "base/hash.h"
#include "base/mem.h"
#include "base/sort.h"

/* A pair can tell which its callees are, and which of a family's numbers are free, so the rules are
 * tried again while they find something; but no more often than this. */
#define PRINT_ROUNDS 6U

/* With nothing but an own name to go by, lower costs are equal by chance. */
#define HIGH_COST 1000U

typedef enum { ANY_COST, CLOSE_COST, EQUAL_COST, EQUAL_HIGH_COST } cost_rule;

typedef struct {
    uint8_t traits; /* a bit for each that goes into the print; a candidate must have them all */
    uint8_t cost;   /* a cost_rule */
    uint8_t kinds;  /* of the candidates that take part */
} print_rule;

#define OF(trait) (1U << CGD_##trait)
#define OF_FAMILY (OF(INSTANCE) | OF(INSTANCE_HIGH))

/* The surest first. */
static const print_rule print_rules[] = {
    /* A new signature or number, and nothing else. */
    {OF_FAMILY, EQUAL_COST, CGD_LONE | CGD_HALVES},
    /* A new name, module or template argument, and nothing else. */
    {OF(SHORT_NAME) | OF(NUMBERS), EQUAL_COST, CGD_LONE},
    {OF(CALLS_IN), EQUAL_COST, CGD_LONE},
    {OF(OWN_NAME), EQUAL_HIGH_COST, CGD_LONE},
    /* A new signature or number, and a new cost. */
    {OF_FAMILY, CLOSE_COST, CGD_LONE | CGD_MEMBER},
    {OF_FAMILY | OF(WHO_CALLS), ANY_COST, CGD_LONE | CGD_MEMBER},
    /* Another CPU. */
    {OF_FAMILY, ANY_COST, CGD_LONE_VARIANT | CGD_PLAIN_ROUTINE},
    /* The same place in the program, and a new cost. */
    {OF(SHORT_NAME) | OF(CALLS_IN), ANY_COST, CGD_LONE},
    {OF(OWN_NAME) | OF(CALLS_IN), CLOSE_COST, CGD_LONE},
    {OF(CALLS_IN) | OF(CALLS_OUT), ANY_COST, CGD_LONE},
};

/* A function's candidate on one side, or NULL. */
static cgd_candidate *candidate_of(const cgd_candidates *list, uint32_t item, size_t side)
{
    if (list->places[item] == CGD_NONE) {
        return NULL;
    }
    cgd_candidate *const first = &list->all[list->places[item]];

    return (first->kind & CGD_HALVES) != 0 ? first + side : first->side == side ? first : NULL;
}

/* Who a function is, as a caller or a callee. One that has yet to be paired goes by its cost, so
 * that a whole chain of new names is found at once. */
static uint32_t identity_of(const cgd_candidates *list, uint32_t item, size_t side)
{
    const cgd_candidate *const own = candidate_of(list, item, side);

    if (own != NULL && own->is_paired) {
        item = side == CGD_BASE ? list->all[own->partner].item : item;
    } else if (own != NULL && own->kind == CGD_LONE) {
        return (uint32_t)cgd_hash_pair(own->cost, 0) | 1U;
    }
    return (uint32_t)(cgd_item_at(list->view, item)->key >> 32) | 1U;
}

/* Sums, so that neither the calls' order nor their division into kinds plays a part. Meanwhile,
 * a candidate's print counts its callees. */
static void add_call(const cgd_candidates *list, const cgd_call *call, size_t side)
{
    const uint32_t callee = cgd_callee_of(call);
    const uint32_t count = (call->target & CGD_UNCOUNTED) != 0 ? 0 : (uint32_t)call->count;
    cgd_candidate *const from = candidate_of(list, call->caller, side);
    cgd_candidate *const to = candidate_of(list, callee, side);

    if (callee == call->caller || call->count == 0 || (call->target & CGD_OWN_COST) != 0) {
        return;
    }
    if (to != NULL) {
        const uint32_t caller = identity_of(list, call->caller, side);

        to->traits[CGD_WHO_CALLS] += caller;
        to->traits[CGD_CALLS_IN] += caller * count;
    }
    if (from != NULL && count > 0) {
        from->traits[CGD_CALLS_OUT] += identity_of(list, callee, side) * count;
        from->print++;
    }
}

static void add_calls(const cgd_candidates *list, size_t side)
{
    const cgd_calls *const calls = &list->view->calls[side];
    const uint32_t *const places = list->places;
    const size_t size = list->view->call_size;
    const uint8_t *const end = calls->list + calls->count * size;

    for (const uint8_t *at = calls->list; at < end; at += size) {
        const cgd_call *const call = (const cgd_call *)(const void *)at;

        if ((places[call->caller] & places[cgd_callee_of(call)]) != CGD_NONE) {
            add_call(list, call, side);
        }
    }
}

static void describe_calls(const cgd_candidates *list)
{
    cgd_candidate *const end = list->all + list->count;

    for (cgd_candidate *own = list->all; own < end; own++) {
        own->traits[CGD_WHO_CALLS] = 1;
        own->traits[CGD_CALLS_IN] = own->traits[CGD_CALLS_OUT] = 0;
        own->print = 0;
    }
    for (size_t side = CGD_BASE; side <= CGD_CAND && list->has_calls; side++) {
        add_calls(list, side);
    }
    for (cgd_candidate *own = list->all; own < end; own++) {
        if (own->print < 2) { /* one callee, such as malloc, says little of its caller */
            own->traits[CGD_CALLS_OUT] = 0;
        }
    }
}

/* False if the rule does not apply to the candidate. */
static bool take_print(const cgd_candidates *list, cgd_candidate *own, const print_rule *rule)
{
    const uint32_t kinds = own->kind | (own->mark == CGD_VARIANT ? CGD_LONE_VARIANT : 0U);
    cgd_item_name names;

    if (own->is_paired || (kinds & rule->kinds) == 0 ||
        (rule->cost == EQUAL_HIGH_COST && own->cost < HIGH_COST)) {
        return false;
    }
    own->print = 0;
    for (size_t trait = 0; trait < CGD_TRAITS_COUNT; trait++) {
        if ((rule->traits >> trait & 1U) != 0) {
            if (own->traits[trait] == 0) {
                return false;
            }
            own->print = cgd_hash_pair(own->print, own->traits[trait]);
        }
    }
    /* An address is paired only with one in the same object. */
    cgd_item_names(list->view, own->item, &names);
    own->print += names.object.text != NULL ? cgd_hash(names.object) : 0;
    return true;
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
static bool is_loose(const cgd_candidate *own)
{
    return (own->kind & CGD_HALVES) == 0 || own[own->side == CGD_BASE ? 1 : -1].is_paired;
}

/* Numbers that are on both sides stand, unless an equal cost or a loose end says otherwise. */
static bool may_pair(const cgd_candidate *one, const cgd_candidate *other, const print_rule *rule)
{
    if (((one->kind | other->kind) & CGD_STEM) != 0 && one->mark != CGD_SUFFIXED &&
        other->mark != CGD_SUFFIXED) {
        return false;
    }
    return one->side != other->side && (rule->cost == EQUAL_COST || one->item == other->item ||
                                        is_loose(one) || is_loose(other));
}

static void apply_print_rule(cgd_candidates *list, const print_rule *rule)
{
    cgd_candidate *const all = list->all;
    uint32_t *const order = list->order;
    cgd_heap sorted = {order, 0, print_precedes, all};

    for (uint32_t place = 0; place < list->count; place++) {
        order[sorted.count] = place;
        sorted.count += take_print(list, &all[place], rule);
    }
    cgd_sort(&sorted);
    for (size_t first = 0, end = 1; first < sorted.count; first = end++) {
        while (end < sorted.count && share_run(&all[order[end - 1]], &all[order[end]], rule)) {
            end++;
        }
        if (end - first == 2 && may_pair(&all[order[first]], &all[order[first + 1]], rule)) {
            all[order[first]].partner = order[first + 1];
            all[order[first + 1]].partner = order[first];
            list->has_news |= all[order[first]].item != all[order[first + 1]].item;
        }
    }
    /* Only now, so that no run's fate hangs on which came first. */
    for (uint32_t place = 0; place < list->count; place++) {
        all[place].is_paired = all[place].partner != CGD_NONE;
    }
}

void cgd_pair_by_prints(cgd_candidates *list)
{
    for (uint32_t round = 0; round < PRINT_ROUNDS && list->has_news; round++) {
        describe_calls(list);
        list->has_news = false;
        for (size_t at = 0; at < CGD_COUNT(print_rules); at++) {
            apply_print_rule(list, &print_rules[at]);
        }
    }
}
