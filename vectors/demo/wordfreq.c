/* The program behind the demo's profiles. Build it with -DNEW for the candidate, which folds case
 * on every lookup and has renamed one function. */
#include <ctype.h>
#include <stdio.h>
#include <string.h>

enum { SLOTS = 512, WORD = 16 };

static struct {
    char word[WORD];
    int count;
} table[SLOTS];

static unsigned hash_word(const char *word)
{
    unsigned hash = 0;

    for (; *word != '\0'; word++) {
#ifdef NEW
        hash = hash * 31 + (unsigned)tolower(*word);
#else
        hash = hash * 31 + (unsigned)*word;
#endif
    }
    return hash;
}

static void count_word(const char *word)
{
    unsigned slot = hash_word(word) % SLOTS;

    while (table[slot].count > 0 && strcmp(table[slot].word, word) != 0) {
        slot = (slot + 1) % SLOTS;
    }
#ifdef NEW
    if (table[slot].count++ == 0) {
        memcpy(table[slot].word, word, WORD);
    }
#else
    memcpy(table[slot].word, word, WORD);
    table[slot].count++;
#endif
}

#ifdef NEW
#define text_make_word text_next_word
#endif

static void text_make_word(char *word, unsigned number)
{
    memset(word, 0, WORD);
    for (number = number * number % 251 + 9000; number > 0; number /= 5) {
        *word++ = (char)('a' + number % 5);
    }
}

static void count_all(void)
{
    for (unsigned number = 0; number < 20000; number++) {
        char word[WORD];

        text_make_word(word, number);
        count_word(word);
    }
}

int main(void)
{
    count_all();
    return puts("done") < 0;
}
