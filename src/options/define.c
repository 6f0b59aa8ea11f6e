#include "options/define.h"

#include "base/span.h"

bool cgd_eat_term(cgd_span *sum, cgd_span *event, uint64_t *weight)
{
    cgd_span second = cgd_eat_field(sum, '+');
    cgd_span first = cgd_eat_field(&second, '*');
    const bool weight_leads = cgd_is_digit(cgd_at(first, 0));
    cgd_span *const number = weight_leads ? &first : &second;

    second = cgd_trim(second);
    *event = weight_leads ? second : first;
    *weight = 1;
    return event->length > 0 && !cgd_contains(*event, "*") &&
           (number->length == 0 ||
            (cgd_eat_number(number, weight) == CGD_NUMBER && number->length == 0));
}

void cgd_check_defines(const cgd_list *defines, cgd_fault *fault)
{
    if (defines->count > CGD_MOST_DEFINES) {
        cgd_fail(fault, CGD_TOO_BIG, "more than 250 derived events; define fewer");
    }
    for (size_t at = 0; at < defines->count; at++) {
        const cgd_span define = cgd_trim(cgd_span_of(defines->items[at]));
        cgd_span sum = define;
        cgd_span event = cgd_eat_field(&sum, '=');
        uint64_t weight = 0;
        bool valid = event.length > 0 && !cgd_ends(define, "+") && !cgd_ends(define, "*");

        do {
            valid = cgd_eat_term(&sum, &event, &weight) && valid;
        } while (sum.length > 0);
        if (!valid) {
            cgd_fail_with(fault, CGD_BAD_OPTION, "bad --define '%'; write it as Cost=Ir+10*Bcm",
                          &define);
        }
    }
}
