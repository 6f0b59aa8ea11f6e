#include "store/define.h"

#include "base/span.h"

bool cgd_eat_term(cgd_span *sum, cgd_span *event, uint64_t *weight)
{
    cgd_span term = cgd_eat_field(sum, '+');

    *weight = 1;
    if (cgd_is_digit(cgd_at(term, 0))) {
        const bool fits = cgd_eat_number(&term, weight) == CGD_NUMBER;

        cgd_eat_blanks(&term);
        (void)cgd_eat(&term, "*");
        *event = cgd_trim(term);
        return fits && event->length > 0 && event->text[0] != '.' && !cgd_contains(term, "*");
    }
    *event = cgd_eat_field(&term, '*');
    cgd_eat_blanks(&term);
    return event->length > 0 &&
           (term.length == 0 || (cgd_eat_number(&term, weight) == CGD_NUMBER && term.length == 0));
}

bool cgd_is_definition(cgd_span text)
{
    cgd_span sum = text;
    cgd_span event = cgd_eat_field(&sum, '=');
    uint64_t weight = 0;
    bool valid = event.length > 0 && !cgd_ends(text, "+") && !cgd_ends(text, "*");

    do {
        valid = cgd_eat_term(&sum, &event, &weight) && valid;
    } while (sum.length > 0);
    return valid;
}

void cgd_check_defines(const cgd_list *defines, cgd_fault *fault)
{
    if (defines->count > CGD_MOST_DEFINES) {
        cgd_fail(fault, CGD_TOO_BIG, "more than 250 derived events; define fewer");
    }
    for (size_t at = 0; at < defines->count; at++) {
        const cgd_span define = cgd_trim(cgd_span_of(defines->items[at]));

        if (!cgd_is_definition(define)) {
            cgd_fail_with(
                fault, CGD_BAD_OPTION,
                "bad --define '%'; a sum takes only + and whole weights, as in Cost=Ir+10*Bcm",
                &define);
        }
    }
}
