/* Writes a made-up profile whose costs fall as 1/rank^1.3. The same options give the same bytes.
 *
 *   -f FORMAT  cachegrind (default), callgrind (compressed, with calls) or instr (with addresses)
 *   -n COUNT   functions
 *   -l COUNT   cost lines in each function
 *   -e         nine events, as with a cache simulation; for cachegrind only
 *   -p BYTES   length of the prefix that all names share
 *   -s         sorted by cost, cheapest first, which makes a full table evict the most
 *   -c         the candidate: costs move by up to 0.1%, and `regressed` gains 2% of the total
 *   -m         one function in ten moves to another module */
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_FUNCTIONS = 1000000, LONGEST_PREFIX = 1000, FUNCTIONS_IN_A_FILE = 16 };

#define TOP_COST 1e9
#define REGRESSION 78000000U /* the sum of 1/rank^1.3 is about 3.9 */

typedef struct {
    bool is_callgrind, has_addresses, is_sorted, is_candidate, has_moves, has_caches;
    unsigned functions, lines, prefix;
} shape;

/* A hash rather than a sequence, so that a function looks the same on both sides. */
static unsigned random_for(unsigned rank, unsigned purpose)
{
    uint64_t bits = (((uint64_t)rank << 32 | purpose) + 1) * 0x9e3779b97f4a7c15U;

    bits = (bits ^ bits >> 31) * 0xd6e8feb86659fd93U;
    return (unsigned)((bits ^ bits >> 29) >> 33);
}

static bool is_regressed(const shape *s, unsigned rank)
{
    return rank == s->functions / 2 + 1;
}

static unsigned long cost_of(const shape *s, unsigned rank)
{
    const unsigned long cost = (unsigned long)(TOP_COST / pow(rank, 1.3)) + s->lines;

    if (!s->is_candidate) {
        return cost;
    }
    return cost + random_for(rank, 0) % (cost / 500 + 1) - cost / 1000 +
           (is_regressed(s, rank) ? REGRESSION : 0);
}

static void print_name(const shape *s, unsigned rank)
{
    static const char *const words[] = {"parse", "layout", "emit", "resolve", "visit", "fold"};
    static const char scope[] = "compiler::passes::Pipeline<Module, Analysis>::";

    for (unsigned left = s->prefix; left > 0;) {
        left -= (unsigned)printf("%.*s", (int)left, scope);
    }
    printf("%s::%sunit%u::%s_%x\n", s->prefix > 0 ? "" : "app",
           s->has_moves && rank % 10 == 0 ? "moved::" : "", rank / FUNCTIONS_IN_A_FILE,
           is_regressed(s, rank) ? "regressed" : words[random_for(rank, 1) % 6], rank);
}

/* As in callgrind's own files, an id is named where it first appears, which may be in a call. */
static void print_function(const shape *s, const char *key, unsigned rank)
{
    static bool is_named[MOST_FUNCTIONS + 1];

    if (!s->is_callgrind) {
        printf("%s=", key);
        print_name(s, rank);
    } else if (is_named[rank]) {
        printf("%s=(%u)\n", key, rank * 2);
    } else {
        printf("%s=(%u) ", key, rank * 2);
        print_name(s, rank);
        is_named[rank] = true;
    }
}

static void print_file(const shape *s, unsigned file)
{
    static bool is_named[MOST_FUNCTIONS / FUNCTIONS_IN_A_FILE + 1];

    if (!s->is_callgrind) {
        printf("fl=src/unit%u.cpp\n", file);
    } else if (is_named[file]) {
        printf("fl=(%u)\n", file + 1);
    } else {
        printf("fl=(%u) src/unit%u.cpp\n", file + 1, file);
        is_named[file] = true;
    }
}

/* Ends a line of costs. Each event's total is a multiple of the first's, so it needs no sum. */
static void print_other_events(const shape *s, unsigned long long cost)
{
    if (s->has_caches) {
        printf(" 0 0 %llu 0 0 %llu 0 0", cost, cost);
    }
    putchar('\n');
}

/* Most lines of a real profile have a cost of a few digits, so the last one takes the bulk. */
static void print_costs(const shape *s, unsigned rank, unsigned long left)
{
    const unsigned long most = left / s->lines < 5000 ? left / s->lines : 5000;

    for (unsigned line = 0; line < s->lines; line++) {
        const unsigned luck = random_for(rank, line + 2);
        const unsigned long cost = line + 1 < s->lines ? 1 + luck % most : left;

        if (!s->is_callgrind) {
            printf("%u %lu", line + 1, cost);
            print_other_events(s, cost);
        } else if (line == 0) {
            printf("%s%u %lu\n", s->has_addresses ? "0x401000 " : "", 1 + luck % 900, cost);
        } else {
            printf("%s+%u %lu\n", s->has_addresses ? "+4 " : "", luck % 12, cost);
        }
        if (s->is_callgrind && line % 12 == 1) {
            /* A function calls the same few others again and again. */
            print_function(s, "cfn", 1 + random_for(rank, 1000 + line % 48) % s->functions);
            printf(s->has_addresses ? "calls=%u 0x402000 7\n* * %lu\n" : "calls=%u 7\n* %lu\n",
                   1 + luck % 50, cost);
        }
        left -= cost;
    }
}

static void print_profile(const shape *s)
{
    static unsigned ranks[MOST_FUNCTIONS];
    unsigned long long total = 0;

    for (unsigned i = 0; i < s->functions; i++) {
        const unsigned other = s->is_sorted ? i : random_for(i, UINT32_MAX) % (i + 1);

        ranks[i] = ranks[other];
        ranks[other] = s->functions - i;
    }
    if (s->is_callgrind) {
        printf("version: 1\ncreator: callgrind-3.19.0\ncmd: app\npositions: %sline\n",
               s->has_addresses ? "instr " : "");
    } else {
        puts("desc: generated\ncmd: app");
    }
    puts(s->has_caches ? "events: Ir I1mr ILmr Dr D1mr DLmr Dw D1mw DLmw" : "events: Ir");
    for (unsigned i = 0; i < s->functions; i++) {
        const unsigned long cost = cost_of(s, ranks[i]);

        print_file(s, ranks[i] / FUNCTIONS_IN_A_FILE);
        print_function(s, "fn", ranks[i]);
        print_costs(s, ranks[i], cost);
        total += cost;
    }
    printf("%s: %llu", s->is_callgrind ? "totals" : "summary", total);
    print_other_events(s, total);
}

static bool read_options(int argc, char **argv, shape *s)
{
    for (int option = 0; (option = getopt(argc, argv, "f:n:l:p:scme")) != -1;) {
        switch (option) {
        case 'f':
            s->is_callgrind = strcmp(optarg, "cachegrind") != 0;
            s->has_addresses = strcmp(optarg, "instr") == 0;
            break;
        case 'n':
            s->functions = (unsigned)strtoul(optarg, NULL, 10);
            break;
        case 'l':
            s->lines = (unsigned)strtoul(optarg, NULL, 10);
            break;
        case 'p':
            s->prefix = (unsigned)strtoul(optarg, NULL, 10);
            break;
        case 's':
            s->is_sorted = true;
            break;
        case 'c':
            s->is_candidate = true;
            break;
        case 'm':
            s->has_moves = true;
            break;
        case 'e':
            s->has_caches = true;
            break;
        default:
            return false;
        }
    }
    return optind == argc && s->functions > 0 && s->functions <= MOST_FUNCTIONS && s->lines > 0 &&
           s->lines <= 500 && !(s->has_caches && s->is_callgrind) && s->prefix <= LONGEST_PREFIX;
}

int main(int argc, char **argv)
{
    shape s = {.functions = 1000, .lines = 4};

    if (!read_options(argc, argv, &s)) {
        (void)fputs("usage: generate [-f FORMAT] [-n COUNT] [-l COUNT] [-p BYTES] [-scme]\n",
                    stderr);
        return 2;
    }
    print_profile(&s);
    return fflush(stdout) != 0;
}
