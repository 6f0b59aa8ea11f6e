/* Quick ways must give what the plain ones do. */
#include "base/mem.h"
#include "base/sort.h"
#include "check.h"
#include "names/name.h"

#define MOST_ITEMS 2000U

static bool is_lower(const void *context, uint32_t left, uint32_t right)
{
    (void)context;
    return left < right;
}

static void check_ranking(uint32_t count, uint32_t first_asked, uint64_t *seed)
{
    static uint32_t items[MOST_ITEMS];
    cgd_rank_list list = {{items, count, is_lower, NULL}, 0};

    for (uint32_t at = 0; at < count; at++) {
        const uint32_t other = random_below(seed, at + 1);

        items[at] = items[other];
        items[other] = at;
    }
    CHECK(cgd_ranked(&list, first_asked) == first_asked);
    for (uint32_t rank = 0; rank < count; rank++) {
        CHECK(cgd_ranked(&list, rank) == rank);
    }
}

static void lists_rank_alike_from_any_start(void)
{
    uint64_t seed = 1;

    for (uint32_t first_asked = 0; first_asked < 40; first_asked++) {
        check_ranking(40, first_asked, &seed);
        check_ranking(MOST_ITEMS, first_asked, &seed);
    }
}

static cgd_span recall_any(void *context, uint64_t id)
{
    (void)context;
    (void)id;
    return cgd_span_of("recalled");
}

static void check_name(cgd_namer *namer, const char *text)
{
    const cgd_piece piece = {cgd_span_of(text), true};

    (void)cgd_name_feed(namer, CGD_FUNCTION, &piece, 0);
    const cgd_name plain = namer->name;

    (void)cgd_name_feed(namer, CGD_FUNCTION, &piece, strcspn(text, ".'@[$"));
    CHECK(namer->name.symbol == plain.symbol && namer->name.full_length == plain.full_length);
}

static void a_known_mark_changes_no_name(void)
{
    static const char *const stems[] = {
        "f", "parse(int)", "(12)", "0x1234", "???", "_ZN1a1bE", "ns::inner::h0123456789abcdef", ""};
    static const char *const endings[] = {"",
                                          "'2",
                                          "'23",
                                          "'x",
                                          "'2'main",
                                          ".cold",
                                          " [clone .cold]",
                                          " [clone .isra.0]'2",
                                          " [clone .a] [clone .b]",
                                          " [clone .a]x",
                                          " [clone .a",
                                          "[clone .a]",
                                          " [u8]"};
    char buffer[128];
    char text[128];

    for (size_t normalizes = 0; normalizes < 2; normalizes++) {
        cgd_fault fault = {0};
        cgd_namer namer = {.normalizes = normalizes,
                           .row_kind = CGD_FUNCTION,
                           .spelling = {.buffer = buffer, .capacity = sizeof buffer},
                           .fault = &fault,
                           .host = {.recall = recall_any}};

        for (size_t at = 0; at < CGD_COUNT(stems) * CGD_COUNT(endings); at++) {
            (void)snprintf(text, sizeof text, "%s%s", stems[at / CGD_COUNT(endings)],
                           endings[at % CGD_COUNT(endings)]);
            check_name(&namer, text);
        }
    }
}

int main(void)
{
    RUN(lists_rank_alike_from_any_start);
    RUN(a_known_mark_changes_no_name);
    return check_done("shortcuts");
}
