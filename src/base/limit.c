#include "base/limit.h"

#include "base/glob.h"
#include "base/span.h"
#include "config.h"

static cgd_span eat_through_last(cgd_span *text, char separator)
{
    const size_t end = cgd_past_last(*text, separator);
    const cgd_span front = cgd_before(*text, end - (end > 0));

    *text = cgd_after(*text, end);
    return front;
}

/* Whether the name is one of perf's modifiers, such as "u" or "ppp", and not a derived event. */
static bool is_modifier(const cgd_options *options, cgd_span name)
{
    for (size_t at = 0; at < options->defines.count; at++) {
        cgd_span sum = cgd_span_of(options->defines.items[at]);

        if (cgd_equal(cgd_trim(cgd_eat_field(&sum, '=')), name)) {
            return false;
        }
    }
    while (name.length > 0 && cgd_past_last(cgd_span_of("ukhpPGH"), name.text[0]) > 0) {
        name = cgd_after(name, 1);
    }
    return name.length == 0;
}

static bool is_listed(const char *list, cgd_span name)
{
    for (cgd_span rest = cgd_span_of(list != NULL ? list : ""); rest.length > 0;) {
        if (cgd_equal(cgd_trim(cgd_eat_field(&rest, ',')), name)) {
            return true;
        }
    }
    return false;
}

/* Perf's events hold colons, as a GLOB may. The event takes in one more part if it is a modifier,
 * as in "*:cycles:u", or as many as make a name in --show or --sort, as in "sched:sched_switch". */
static void widen_event(const cgd_options *options, cgd_limit *limit)
{
    const char *const end = limit->event.text + limit->event.length;
    bool awaits_name = is_modifier(options, limit->event);

    for (cgd_span rest = limit->glob; rest.length > 0; awaits_name = false) {
        const cgd_span glob = eat_through_last(&rest, ':');
        const cgd_span event = {rest.text, (size_t)(end - rest.text)};

        if ((awaits_name && !cgd_contains(rest, "*")) || is_listed(options->show, event) ||
            is_listed(options->sort, event)) {
            limit->glob = glob;
            limit->event = event;
        }
        rest = glob;
    }
}

static bool parse_limit(const char *written, cgd_limit *limit)
{
    cgd_span text = cgd_span_of(written);
    bool has_amount = false;

    limit->glob = eat_through_last(&text, ':');
    limit->event = cgd_trim(eat_through_last(&text, '='));
    limit->text = text = cgd_trim(text);
    limit->is_noise = cgd_is(text, "noise");
    limit->has_share = false;
    limit->amount = 0;
    while (!limit->is_noise) {
        cgd_span part = cgd_eat_field(&text, ',');
        const bool is_share = cgd_ends(part, "%");
        bool *const given = is_share ? &limit->has_share : &has_amount;

        /* "0,5%" is a decimal comma far more likely than a count and a percentage. */
        const bool is_decimal = has_amount && limit->amount < 100;

        (void)cgd_eat(&part, "+");
        if (*given || is_decimal ||
            !(is_share ? cgd_eat_percent(&part, &limit->share) && cgd_eat(&part, "%")
                       : cgd_eat_number(&part, &limit->amount) == CGD_NUMBER) ||
            part.length > 0) {
            return false;
        }
        *given = true;
        if (text.length == 0) {
            return !cgd_ends(limit->text, ",");
        }
    }
    return true;
}

static const char *next_text(const cgd_options *options, cgd_limit *limit)
{
    size_t at = limit->next++;

    for (limit->scope = CGD_SCOPE_TOTAL; limit->scope < CGD_SCOPE_MISSING; limit->scope++) {
        if (at < options->limits[limit->scope].count) {
            return options->limits[limit->scope].items[at];
        }
        at -= options->limits[limit->scope].count;
    }
    return NULL;
}

void cgd_check_limits(const cgd_options *options, cgd_fault *fault)
{
    cgd_limit limit = {0};

    for (const char *text = NULL; (text = next_text(options, &limit)) != NULL;) {
        const cgd_span subject = cgd_span_of(text);
        const bool is_limit = parse_limit(text, &limit);

        if (limit.scope == CGD_SCOPE_BUDGET && (!is_limit || limit.has_share || limit.is_noise)) {
            cgd_fail_with(fault, CGD_BAD_OPTION,
                          "bad budget '%'; write [GLOB:][EVENT=] and then a count, in digits alone",
                          &subject);
        } else if (!is_limit) {
            cgd_fail_with(fault, CGD_BAD_OPTION,
                          "bad limit '%'; write [GLOB:][EVENT=] and then a percentage, a count, "
                          "both with a comma between, or noise",
                          &subject);
        }
    }
}

bool cgd_next_written_limit(const cgd_options *options, cgd_limit *limit)
{
    const char *const text = next_text(options, limit);

    if (text == NULL || !parse_limit(text, limit)) {
        return false;
    }
    if (CGD_WITH_CAPTURES && limit->event.length > 0) {
        widen_event(options, limit);
    }
    return true;
}

cgd_span cgd_name_for_people(const char *name)
{
    cgd_span whole = cgd_span_of(name);

    whole.length -= whole.length > 4 && cgd_ends(whole, ".out") ? 4 : 0;
    const size_t slash = cgd_past_last(whole, '/');
    const cgd_span folder = cgd_before(whole, slash - (slash > 0));
    cgd_span file = cgd_after(whole, slash);

    return slash > 1 && cgd_eat(&file, "callgrind.") &&
                   cgd_equal(file, cgd_after(folder, cgd_past_last(folder, '/')))
               ? folder
               : whole;
}

bool cgd_glob_names(cgd_span glob, const char *scenario)
{
    return cgd_glob_matches(glob, cgd_span_of(scenario)) ||
           cgd_glob_matches(glob, cgd_name_for_people(scenario));
}

static bool names_scenario(const cgd_options *options, const cgd_limit *limit)
{
    return limit->glob.length > 0 && options->scenario != NULL &&
           cgd_glob_names(limit->glob, options->scenario);
}

static bool is_replaced(const cgd_options *options, cgd_scope scope)
{
    for (cgd_limit other = {0}; cgd_next_written_limit(options, &other);) {
        if (other.scope == scope && names_scenario(options, &other)) {
            return true;
        }
    }
    return false;
}

bool cgd_next_limit(const cgd_options *options, cgd_limit *limit)
{
    while (cgd_next_written_limit(options, limit)) {
        if (limit->glob.length > 0 ? names_scenario(options, limit)
                                   : !is_replaced(options, limit->scope)) {
            return true;
        }
    }
    return false;
}
