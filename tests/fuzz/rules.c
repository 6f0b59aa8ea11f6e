/* Any bytes as a rule or a pattern, then a newline, then the text that it is run on. */
#include "fuzz/promises.h"
#include "names/regex/regex.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static text input;
    const size_t room = size % 2 ? 600 : 20000;
    void *const block = malloc(room);
    char *const tight = malloc(size % 50 + 1);
    char ample[4096];
    cgd_arena arena = cgd_arena_over(block, room);
    cgd_regex_fault fault;

    text_write(text_set(&input, ""), (const char *)data, size);
    const size_t split = strcspn(input.bytes, "\n");
    const char *const subject = input.bytes + split + (split < size);
    const size_t length = size - split - (split < size);

    input.bytes[split] = '\0';
    cgd_regex *const rule = cgd_regex_compile(&arena, input.bytes, true, &fault);

    if (rule == NULL) {
        REQUIRE(fault.position >= 1 && fault.position <= split + 1 &&
                strchr(fault.reason, ';') != NULL);
    } else { /* the size of the buffer never changes the result */
        const size_t whole = cgd_rule_apply(rule, subject, length, ample, sizeof ample);
        const size_t short_of_room = cgd_rule_apply(rule, subject, length, tight, size % 50);

        REQUIRE(whole > size % 50 ? short_of_room > size % 50
                                  : short_of_room == whole && memcmp(ample, tight, whole) == 0);
    }
    cgd_regex *const regex = cgd_regex_compile(&arena, input.bytes, false, &fault);

    REQUIRE(regex == NULL ||
            cgd_regex_search(regex, subject, length) == cgd_regex_search(regex, subject, length));
    free(tight);
    free(block);
    return 0;
}
