/* A program with a planted edit, whose cost lands in the C library. */
#include <stdio.h>
#include <string.h>

#ifndef EDITED
#define EDITED 0
#endif

static size_t count_vowels(const char *word)
{
    size_t count = 0;

    for (const char *at = word; *at != '\0'; at++) {
        char label[32];

        if (EDITED || at == word) {
            count += snprintf(label, sizeof label, "%s:%d", word, (int)(at - word)) < 0;
        }
        count += strchr("aeiou", *at) != NULL;
    }
    return count;
}

int main(void)
{
    size_t vowels = 0;

    for (int number = 0; number < 2000; number++) {
        char word[32];

        (void)snprintf(word, sizeof word, "entry%d", number);
        vowels += count_vowels(word);
    }
    return vowels != 2000;
}
