/* The program for the tests of git cgdelta. */
#include <string.h>

enum { COUNT = 2000 };

static int values[COUNT];

static int find(int wanted)
{
    int low = 0;

    for (int high = COUNT; low < high;) {
        const int middle = (low + high) / 2;

        if (values[middle] < wanted) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static int sum_before(int end)
{
    int sum = 0;

    for (int at = 0; at < end; at++) {
        sum += values[at];
    }
    return sum;
}

int main(int argc, char **argv)
{
    const int searches = argc > 1 && strcmp(argv[1], "search") == 0;
    int wrong = 0;

    for (int at = 0; at < COUNT; at++) {
        values[at] = at;
    }
    for (int at = 0; at < 10 * COUNT; at += searches ? 1 : 10) {
        const int n = at / 10;

        wrong += searches ? find(n) != n : sum_before(n) != n * (n - 1) / 2;
    }
    return wrong != 0;
}
