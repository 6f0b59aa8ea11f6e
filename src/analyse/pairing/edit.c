/* The one edit, if there is one, that turns a name into another, and the points that it earns.
 *
 *     a version of three numbers                        zlib_1_2_13_inflate    4
 *     a scope, that keeps two segments after it         a::Pool::acquire       4, or 3 for `new`
 *     a scope, that keeps only the function's own name  Circle::area           2, or 0
 *     a template argument                               sort<Item>             1, or 0
 *     any of those three, by only adding or removing    net::tcp::send         2 more
 *     the function's own name                           png_read               0
 *
 * An equal cost adds 3, or 2 if it is low, and a close one 1. */
#include "analyse/pairing/candidates.h"
#include "base/arith.h"
#include "base/hash.h"
#include "base/span.h"

/* Below these, equal costs happen by chance: with names that are alike, and with any names. */
#define TELLING_COST 100U
#define DISTINCTIVE_COST 500U

/* Names that unrelated folders have in common. */
#define COMMON_FILES "lib.rs|mod.rs|error.|util|common.|types.|config.|index.|__init__.|"

/* Whole words of the base's name, and those that the candidate's has in their place. For
 * `app::old::Pool::get` and `app::io::Pool::get`, they are `old` and `io`. One may be empty. */
typedef struct {
    cgd_span words[2];    /* where they first differ; the edit may recur */
    size_t kept_segments; /* of the same path, after them: 2 above */
    bool has_context;     /* that path has more than the edit */
} name_edit;

/* What is known of a link. */
typedef struct {
    const cgd_candidate *was;
    cgd_item_name names[2];
    name_edit edit;
    uint32_t cost_points;
    bool is_equal;
    bool is_distinctive; /* the equal cost is high, and no third candidate has it */
    bool is_diff;
} link_facts;

/* ---- Finding the edit ---- */

static bool is_in_word(char byte)
{
    return cgd_is_alnum(byte) || byte == '$' || (uint8_t)byte >= 0x80;
}

/* A path is segments with separators between them, as in a::b, a.b or a\b. */
static bool is_separator(char byte)
{
    return byte == ':' || byte == '.' || byte == '\\' || byte == '/';
}

static bool is_in_path(char byte)
{
    return is_in_word(byte) || is_separator(byte) || byte == '_';
}

/* A segment is words, as in png_read or RowCursor. */
static bool splits_word(cgd_span name, size_t at)
{
    const char before = cgd_at(name, at - 1);
    const char after = cgd_at(name, at);

    return is_in_word(before) && is_in_word(after) &&
           !(before >= 'a' && after >= 'A' && after <= 'Z');
}

/* From `at` on, which leaves the name with what follows the path. */
static cgd_span eat_path(cgd_span *name, size_t at)
{
    cgd_span path = {name->text + at, 0};

    while (is_in_path(cgd_at(*name, at + path.length))) {
        path.length++;
    }
    *name = cgd_after(*name, at + path.length);
    return path;
}

/* Eats both names up to the end of the path in which they next differ. */
static bool eat_difference(cgd_span *was, cgd_span *now, name_edit *edit)
{
    size_t start = 0;
    size_t kept = 0;

    while (start < was->length && start < now->length && was->text[start] == now->text[start]) {
        start++;
    }
    while (splits_word(*was, start) || splits_word(*now, start)) {
        start--;
    }
    edit->has_context = is_in_path(cgd_at(*was, start - 1));
    const cgd_span from = eat_path(was, start);
    const cgd_span to = eat_path(now, start);

    for (size_t same = 1; same <= from.length && same <= to.length &&
                          from.text[from.length - same] == to.text[to.length - same];
         same++) {
        if (!splits_word(from, from.length - same) && !splits_word(to, to.length - same)) {
            kept = same;
        }
    }
    edit->words[CGD_BASE] = cgd_before(from, from.length - kept);
    edit->words[CGD_CAND] = cgd_before(to, to.length - kept);
    edit->has_context |= kept > 0;
    edit->kept_segments = 0;
    for (size_t at = from.length - kept; at < from.length; at++) {
        /* The first counts if it is whole on both sides. */
        const size_t there = at + to.length - from.length;

        edit->kept_segments += !is_separator(from.text[at]) &&
                               (at == 0 || is_separator(from.text[at - 1])) &&
                               (there == 0 || is_separator(to.text[there - 1]));
    }
    return from.length + to.length > 2 * kept;
}

static bool find_edit(cgd_span was, cgd_span now, name_edit *edit)
{
    name_edit next;

    if (!eat_difference(&was, &now, edit)) {
        return false;
    }
    while (!cgd_equal(was, now)) {
        if (!eat_difference(&was, &now, &next) ||
            !cgd_equal(next.words[CGD_BASE], edit->words[CGD_BASE]) ||
            !cgd_equal(next.words[CGD_CAND], edit->words[CGD_CAND])) {
            return false;
        }
    }
    return true;
}

static bool ends_folder(cgd_span path)
{
    return path.length == 0 || path.text[path.length - 1] == '/' ||
           path.text[path.length - 1] == '\\';
}

static cgd_span path_of(const cgd_item_name *names)
{
    return names->file.text != NULL ? names->file : names->name;
}

bool cgd_find_roots(const cgd_view *view, const uint32_t items[2], cgd_span roots[2])
{
    cgd_item_name names[2];
    bool has_found = false;

    cgd_item_names(view, items[CGD_BASE], &names[CGD_BASE]);
    cgd_item_names(view, items[CGD_CAND], &names[CGD_CAND]);
    cgd_span was = path_of(&names[CGD_BASE]);
    cgd_span now = path_of(&names[CGD_CAND]);

    while (was.length > 0 && now.length > 0 && was.text[--was.length] == now.text[--now.length]) {
        if (ends_folder(was) && ends_folder(now)) {
            roots[CGD_BASE] = was.length > 0 ? was : cgd_span_of("./");
            roots[CGD_CAND] = now.length > 0 ? now : cgd_span_of("./");
            has_found = true;
        }
    }
    return has_found && cgd_equal(names[CGD_BASE].function, names[CGD_CAND].function);
}

/* Eats "1_2_13" or "1.2", and gives how many numbers it has. */
static size_t eat_version(cgd_span *text)
{
    size_t numbers = 0;
    uint64_t number = 0;

    while (cgd_eat_number(text, &number) != CGD_NO_NUMBER) {
        numbers++;
        if (!cgd_is_digit(cgd_at(*text, 1)) || cgd_eat_one_of(text, "_|.|") == 0) {
            break;
        }
    }
    return numbers;
}

/* Whether the two are alike but for numbers, of which each has `least` in a row. */
static bool differ_in_version(cgd_span was, cgd_span now, size_t least)
{
    while (was.length > 0 && now.length > 0) {
        const cgd_span from = was;
        const cgd_span to = now;
        const size_t numbers = eat_version(&was);

        if (numbers < least || eat_version(&now) < least) {
            if (from.text[0] != to.text[0]) {
                return false;
            }
            was = cgd_after(from, 1);
            now = cgd_after(to, 1);
        }
    }
    return was.length == now.length;
}

/* ---- Weighing it ---- */

/* An address says nothing of what is there, so the costs must agree. Its edit is its shift. */
static bool weigh_addresses(const link_facts *facts, cgd_name_link *link)
{
    const cgd_span object = facts->names[CGD_BASE].object;
    uint64_t addresses[2];

    for (size_t side = CGD_BASE; side <= CGD_CAND; side++) {
        cgd_span name = facts->names[side].name;

        if (cgd_eat_number(&name, &addresses[side]) != CGD_NUMBER || name.length > 0) {
            return false;
        }
    }
    link->edit = cgd_hash_pair(cgd_hash(object), addresses[CGD_CAND] - addresses[CGD_BASE]);
    link->points = facts->is_distinctive ? CGD_PROOF : facts->is_equal ? CGD_PROOF / 2 : 0;
    return facts->cost_points > 0 && cgd_equal(object, facts->names[CGD_CAND].object);
}

static uint32_t points_for_files(const link_facts *facts)
{
    const cgd_span path = path_of(&facts->names[CGD_BASE]);
    const cgd_span file =
        cgd_after(path, cgd_larger(cgd_past_last(path, '/'), cgd_past_last(path, '\\')));

    if (facts->is_diff && facts->cost_points == 0) {
        return 0;
    }
    if (differ_in_version(facts->edit.words[CGD_BASE], facts->edit.words[CGD_CAND], 1)) {
        return facts->cost_points + CGD_PROOF + 1;
    }
    const bool is_common =
        facts->names[CGD_BASE].function.length == 0 && cgd_starts_one_of(file, COMMON_FILES) != 0;

    return facts->cost_points + (is_common ? 1 : CGD_PROOF);
}

/* Where the function's own name is kept. `before` is what precedes the edit. */
static uint32_t points_for_scopes(const link_facts *facts, cgd_span before)
{
    const cgd_span from = facts->edit.words[CGD_BASE];
    const cgd_span to = facts->edit.words[CGD_CAND];
    const bool is_bracketed = cgd_past_last(before, '<') > cgd_past_last(before, '>');
    const bool is_argument = is_bracketed || before.length > facts->was->own_name[0];
    const uint32_t own_name = facts->was->traits[CGD_OWN_NAME] != 0;
    uint32_t points = from.length == 0 || to.length == 0 ? 2 : 0;

    if (facts->edit.kept_segments + is_argument >= 2) {
        points += CGD_PROOF - 1 + own_name;
    } else if (!cgd_contains(from, ":") ||
               !cgd_contains(to, ":")) { /* else another module's type */
        points += is_argument ? own_name : 2 * own_name;
    }
    /* In a diff, both functions may live on, so names count only beside costs that agree. */
    if (facts->is_diff && (facts->was->cost < TELLING_COST || facts->cost_points == 0 ||
                           (!facts->is_equal && points <= CGD_PROOF))) {
        points = 0;
    }
    if (facts->is_equal) {
        return points + (facts->is_distinctive && is_bracketed ? CGD_PROOF : facts->cost_points);
    }
    if (points >= CGD_PROOF) {
        return points;
    }
    /* Two types with one interface have the same method names, so costs must agree as well. */
    return points > 0 && facts->cost_points > 0 ? points + 1 : 0;
}

static bool weigh_functions(link_facts *facts, cgd_name_link *link)
{
    const cgd_span was = facts->names[CGD_BASE].name;
    const cgd_span now = facts->names[CGD_CAND].name;
    const uint16_t *const own_name = facts->was->own_name;

    if (!find_edit(was, now, &facts->edit)) {
        return false;
    }
    const size_t start = (size_t)(facts->edit.words[CGD_BASE].text - was.text);

    if (differ_in_version(was, now, 3)) {
        link->points = (uint8_t)(CGD_PROOF + facts->cost_points);
    } else if (start > own_name[1] || start + facts->edit.words[CGD_BASE].length <= own_name[0]) {
        link->points = (uint8_t)points_for_scopes(facts, cgd_before(was, start));
    } else if (!facts->edit.has_context || start < own_name[0]) {
        return false; /* nothing of it is left, or its scope changed too */
    } else if (facts->is_equal) {
        link->points =
            (uint8_t)(facts->is_distinctive && !facts->is_diff ? CGD_PROOF : facts->cost_points);
    }
    return true;
}

bool cgd_weigh_link(const cgd_candidates *list, cgd_name_link *link)
{
    const cgd_candidate *const was = &list->all[link->ends[CGD_BASE]];
    const cgd_candidate *const now = &list->all[link->ends[CGD_CAND]];
    const uint32_t items[2] = {was->item, now->item};
    link_facts facts = {.was = was, .is_diff = list->view->is_diff};

    facts.is_equal = was->cost == now->cost;
    facts.is_distinctive = facts.is_equal && was->cost >= DISTINCTIVE_COST && !was->has_twin;
    facts.cost_points =
        facts.is_equal ? 2U + (was->cost >= TELLING_COST) : cgd_are_close(was->cost, now->cost);
    cgd_item_names(list->view, was->item, &facts.names[CGD_BASE]);
    cgd_item_names(list->view, now->item, &facts.names[CGD_CAND]);
    link->points = 0;
    link->is_address =
        facts.names[CGD_BASE].object.text != NULL || facts.names[CGD_CAND].object.text != NULL;
    if (link->is_address) {
        return weigh_addresses(&facts, link);
    }
    if (list->is_of_files ? !cgd_find_roots(list->view, items, facts.edit.words)
                          : !weigh_functions(&facts, link)) {
        return false;
    }
    if (list->is_of_files) {
        link->points = (uint8_t)points_for_files(&facts);
    }
    link->edit =
        cgd_hash_pair(cgd_hash(facts.edit.words[CGD_BASE]), cgd_hash(facts.edit.words[CGD_CAND]));
    return true;
}
