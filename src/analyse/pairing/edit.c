#include "analyse/pairing/edit.h"

#include "base/arith.h"
#include "base/hash.h"
#include "base/span.h"

/* Names that unrelated types have in common. */
#define COMMON_LEAVES                                                                              \
    "new|drop_in_place|drop|fmt|clone|default|from|into|next|init|run|get|set|len|eq|cmp|hash|"    \
    "call|poll|read|write|parse|build|main|open|close|insert|push|pop|size|begin|end|operator|"    \
    "deref|__init__|__construct|"

#define LONG_LEAF 10U
#define SHORTEST_WORD 3U

/* A path is segments with separators between them, as in a::b, a.b or a\b. */
static bool is_separator(char byte)
{
    return byte == ':' || byte == '.' || byte == '\\' || byte == '/';
}

static bool is_in_segment(char byte)
{
    return cgd_is_alnum(byte) || byte == '_' || byte == '$' || (uint8_t)byte >= 0x80;
}

static bool is_in_path(char byte)
{
    return is_in_segment(byte) || is_separator(byte);
}

static size_t common_prefix(cgd_span left, cgd_span right)
{
    size_t at = 0;

    while (at < left.length && at < right.length && left.text[at] == right.text[at]) {
        at++;
    }
    return at;
}

static size_t count_segments(cgd_span path)
{
    size_t count = 0;

    for (size_t at = 0; at < path.length; at++) {
        count += is_in_segment(path.text[at]) && !is_in_segment(cgd_at(path, at + 1));
    }
    return count;
}

/* How the byte changes the depth of brackets. */
static int bracket_step(char byte)
{
    return (byte == '<' || byte == '(' || byte == '{' || byte == '[') -
           (byte == '>' || byte == ')' || byte == '}' || byte == ']');
}

cgd_span cgd_find_leaf(cgd_span name)
{
    cgd_span leaf = cgd_before(name, 0);
    int depth = 0;

    for (size_t at = 0; at < name.length; at++) {
        const cgd_span rest = cgd_after(name, at);

        if (depth > 0 && rest.text[0] >= '^' && rest.text[0] <= 'z') { /* most of a long name */
            continue;
        }
        if (depth == 0 && rest.text[0] == '(' && at > 0 && rest.text[-1] != ':' &&
            rest.text[-1] != ' ') {
            break;
        }
        if (depth == 0 && is_in_segment(rest.text[0])) {
            leaf = leaf.text + leaf.length == rest.text ? leaf : cgd_before(rest, 0);
            leaf.length++;
        }
        depth += bracket_step(rest.text[0]);
        depth += depth < 0;
    }
    return leaf;
}

bool cgd_is_common_leaf(cgd_span leaf)
{
    return leaf.length == 0 || (cgd_eat_one_of(&leaf, COMMON_LEAVES) != 0 && leaf.length == 0);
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

static uint64_t sign(cgd_span from, cgd_span to)
{
    return cgd_hash_pair(cgd_hash(from), cgd_hash(to));
}

/* Three numbers can only be a version. Two, or one after a "v", may be: "tls_1_2" is not. */
static bool find_version(cgd_span was, cgd_span now, cgd_edit *edit)
{
    size_t start = common_prefix(was, now);

    while (start > 0 && (cgd_is_digit(was.text[start - 1]) ||
                         (start > 1 && cgd_is_digit(was.text[start - 2]) &&
                          cgd_starts_one_of(cgd_after(was, start - 1), "_|.|") != 0))) {
        start--;
    }
    const cgd_span from = cgd_after(was, start);
    const cgd_span to = cgd_after(now, start);
    cgd_span old_rest = from;
    cgd_span new_rest = to;
    const size_t numbers = cgd_smaller(eat_version(&old_rest), eat_version(&new_rest));

    if (numbers < (cgd_ends(cgd_before(was, start), "_v") ? 1U : 2U) ||
        !cgd_equal(old_rest, new_rest)) {
        return false;
    }
    edit->kind = CGD_EDIT_VERSION;
    edit->signature = sign(cgd_before(from, from.length - old_rest.length),
                           cgd_before(to, to.length - new_rest.length));
    edit->likeness = numbers >= 3 ? CGD_PROOF : 1;
    return true;
}

/* Where two names next differ, in whole segments of one path. */
typedef struct {
    cgd_span context; /* the segment before */
    cgd_span from;
    cgd_span to;
    cgd_span kept; /* the rest of the path */
} difference;

static cgd_span eat_path(cgd_span *name, size_t start)
{
    cgd_span path = {name->text + start, 0};

    while (is_in_path(cgd_at(*name, start + path.length))) {
        path.length++;
    }
    *name = cgd_after(*name, start + path.length);
    return path;
}

static bool starts_segment(cgd_span path, size_t at)
{
    return is_in_segment(path.text[at]) && (at == 0 || is_separator(path.text[at - 1]));
}

static cgd_span without_separators(cgd_span path)
{
    while (path.length > 0 && is_separator(path.text[path.length - 1])) {
        path.length--;
    }
    return path;
}

static bool eat_difference(cgd_span *was, cgd_span *now, difference *found)
{
    size_t start = common_prefix(*was, *now);
    size_t kept = 0;

    while (start > 0 && is_in_segment(was->text[start - 1])) {
        start--;
    }
    const cgd_span before = without_separators(cgd_before(*was, start));
    size_t context = before.length;

    while (context > 0 && is_in_segment(before.text[context - 1])) {
        context--;
    }
    found->context = cgd_after(before, context);
    const cgd_span from = eat_path(was, start);
    const cgd_span to = eat_path(now, start);

    for (size_t same = 1; same <= from.length && same <= to.length &&
                          from.text[from.length - same] == to.text[to.length - same];
         same++) {
        if (starts_segment(from, from.length - same) && starts_segment(to, to.length - same)) {
            kept = same;
        }
    }
    found->from = without_separators(cgd_before(from, from.length - kept));
    found->to = without_separators(cgd_before(to, to.length - kept));
    found->kept = cgd_after(from, from.length - kept);
    return from.length > 0 && to.length > 0 && !cgd_equal(found->from, found->to);
}

/* C has no scopes, and a first word such as "png_" does their job. */
static bool share_scope(cgd_span was, const difference *found)
{
    const size_t same = common_prefix(found->from, found->to);

    return count_segments(found->from) == 1 && count_segments(found->to) == 1 &&
           ((found->from.text > was.text && found->from.text[-1] != ' ') ||
            cgd_past_last(cgd_before(found->from, same), '_') > 3);
}

static uint32_t scope_likeness(cgd_span leaf, const difference *found)
{
    const bool leaf_in_path =
        leaf.text >= found->kept.text && leaf.text < found->kept.text + found->kept.length;
    const bool is_common = cgd_is_common_leaf(leaf);

    if (count_segments(found->kept) + !leaf_in_path >= 2) { /* a type or a module moved whole */
        return CGD_PROOF - is_common;
    }
    if (is_common || leaf.text < found->from.text) { /* the latter is another instantiation */
        return !is_common;
    }
    if (count_segments(found->from) > 1 && count_segments(found->to) > 1) {
        return 0; /* another type in another module */
    }
    return 1U + (leaf.length >= LONG_LEAF) + (found->context.length > 0);
}

/* Whether all of the shorter is at the two ends of the longer. */
static bool are_akin(cgd_span from, cgd_span to)
{
    const size_t least = cgd_smaller(from.length, to.length);
    size_t shared = common_prefix(from, to);

    while (shared < least && from.text[--from.length] == to.text[--to.length]) {
        shared++;
    }
    return shared == least && least >= SHORTEST_WORD;
}

/* Such a first word may change too. The names then earn nothing, but equal costs are pooled. */
static bool find_prefix_edit(cgd_span from, cgd_span to, cgd_edit *edit)
{
    const size_t old_word = cgd_find(from, "_");
    const size_t new_word = cgd_find(to, "_");

    edit->kind = CGD_EDIT_SCOPE;
    edit->signature = sign(cgd_before(from, old_word), cgd_before(to, new_word));
    return old_word < from.length && cgd_equal(cgd_after(from, old_word), cgd_after(to, new_word));
}

static bool find_path_edit(cgd_span was, cgd_span now, cgd_edit *edit)
{
    const cgd_span name = was;
    difference first;
    difference next;

    if (!eat_difference(&was, &now, &first)) {
        return false;
    }
    while (!cgd_equal(was, now)) {
        if (!eat_difference(&was, &now, &next) || !cgd_equal(next.from, first.from) ||
            !cgd_equal(next.to, first.to)) {
            return false;
        }
    }
    const cgd_span leaf = cgd_find_leaf(name);

    edit->signature = sign(first.from, first.to) + cgd_hash(first.context);
    if (leaf.text >= first.from.text && leaf.text < first.from.text + first.from.length) {
        edit->kind = CGD_EDIT_LEAF;
        return share_scope(name, &first) || find_prefix_edit(first.from, first.to, edit);
    }
    const cgd_span before = cgd_before(name, (size_t)(first.from.text - name.text));

    edit->is_akin = are_akin(first.from, first.to);
    edit->is_bracketed = cgd_past_last(before, '<') > cgd_past_last(before, '>');
    edit->likeness = scope_likeness(leaf, &first);
    edit->kind = first.from.length == 0 || first.to.length == 0 ? CGD_EDIT_NESTING : CGD_EDIT_SCOPE;
    if (edit->kind == CGD_EDIT_NESTING && edit->likeness > 0) {
        edit->likeness += 2;
    }
    return true;
}

static bool eat_address(cgd_span name, uint64_t *address)
{
    return cgd_eat_number(&name, address) == CGD_NUMBER && name.length == 0;
}

bool cgd_find_edit(const cgd_row *was, const cgd_row *now, cgd_edit *edit)
{
    uint64_t from = 0;
    uint64_t to = 0;

    if (was->object.text == NULL && now->object.text == NULL) {
        return find_version(was->name, now->name, edit) ||
               find_path_edit(was->name, now->name, edit);
    }
    if (!cgd_equal(was->object, now->object) || !eat_address(was->name, &from) ||
        !eat_address(now->name, &to)) {
        return false;
    }
    edit->kind = CGD_EDIT_ADDRESS;
    edit->signature = cgd_hash_pair(cgd_hash(was->object), to - from);
    return true;
}
