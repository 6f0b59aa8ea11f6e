/* The members "causes" and "causes_hidden". */
#include "base/put.h"
#include "report/frames.h"
#include "report/json.h"

typedef enum { SHARE_DELTA, SHARE_BASE_SLACK, SHARE_CAND_SLACK, SHARE_HIDDEN } share_field;

static void put_shares(cgd *d, const cgd_sink *sink, const cgd_cause *cause, size_t shown,
                       share_field field)
{
    for (size_t event = 0; event < cgd_result(d)->event_count; event++) {
        cgd_share share;

        if (field == SHARE_HIDDEN) {
            (void)cgd_hidden_causes(d, shown, event, &share.delta);
        } else {
            cgd_cause_share(d, cause, event, &share);
        }
        cgd_put_json_figure(sink, d, event,
                            field == SHARE_BASE_SLACK   ? share.slack[CGD_BASE]
                            : field == SHARE_CAND_SLACK ? share.slack[CGD_CAND]
                                                        : share.delta);
    }
}

static void put_cause_members(cgd *d, const cgd_sink *sink, const cgd_cause *cause)
{
    bool has_slack = false;

    cgd_put_json_names(sink, &cause->row);
    cgd_put(sink, ", \"delta\": ");
    put_shares(d, sink, cause, 0, SHARE_DELTA);
    for (size_t event = 0; event < cgd_result(d)->event_count; event++) {
        cgd_share share;

        cgd_cause_share(d, cause, event, &share);
        has_slack = has_slack || share.slack[CGD_BASE] != 0 || share.slack[CGD_CAND] != 0;
    }
    if (has_slack) {
        cgd_put(sink, ", \"slack\": {\"base\": ");
        put_shares(d, sink, cause, 0, SHARE_BASE_SLACK);
        cgd_put(sink, ", \"cand\": ");
        put_shares(d, sink, cause, 0, SHARE_CAND_SLACK);
        cgd_put(sink, "}");
    }
    for (size_t side = CGD_BASE; side <= CGD_CAND; side++) {
        cgd_put(sink, side == CGD_BASE ? ", \"calls\": {\"base\": " : ", \"cand\": ");
        if (cause->calls[side] > INT64_MAX) {
            cgd_put(sink, "null");
        } else {
            cgd_put_integer(sink, (int64_t)cause->calls[side]);
        }
    }
    cgd_put(sink, "}");
}

static void put_cause(cgd *d, const cgd_sink *sink, const cgd_cause *cause)
{
    cgd_cause other;

    put_cause_members(d, sink, cause);
    if (CGD_WITH_NAMES) {
        cgd_put_json_short(sink, &cause->row);
    }
    cgd_put(sink, ", \"through\": [");
    for (size_t at = 0; cgd_through_at(d, cause, at, &other); at++) {
        cgd_put(sink, at == 0 ? "{" : ", {");
        put_cause_members(d, sink, &other);
        cgd_put(sink, "}");
    }
    cgd_put(sink, "], \"path\": [");
    for (size_t at = cgd_path_length(d, cause); at-- > 0;) {
        (void)cgd_path_at(d, cause, at, &other.row);
        cgd_put_json_string(sink, other.row.name);
        cgd_put(sink, at > 0 ? ", " : "");
    }
    cgd_put(sink, "]}");
}

void cgd_put_json_causes(cgd *d, const cgd_style *style, const cgd_sink *sink)
{
    size_t shown = 0;
    int64_t delta = 0;
    cgd_cause cause;

    cgd_put(sink, ",\n  \"causes\": [");
    for (; (style->top == 0 || shown < style->top) && cgd_cause_at(d, shown, &cause); shown++) {
        cgd_put(sink, shown == 0 ? "\n    {" : ",\n    {");
        put_cause(d, sink, &cause);
    }
    cgd_put(sink, shown > 0 ? "\n  " : "");
    cgd_put(sink, "],\n  \"causes_hidden\": {\"count\": ");
    cgd_put_integer(sink, (int64_t)cgd_hidden_causes(d, shown, 0, &delta));
    cgd_put(sink, ", \"delta\": ");
    put_shares(d, sink, NULL, shown, SHARE_HIDDEN);
    cgd_put(sink, "}");
}
