#include "ui/parts.h"

#include "ui/gauge.h"

#include <inttypes.h>
#include <math.h>

enum { NAME_PREFIX = 4, LEAST_NAME = 7, SHORT_NAME = 16, LONGEST_NAME = 48 };
enum { ROSTER_FROM_WIDTH = 110, METER_LABEL_WIDTH = 7 };

const char *part_short_name(const State *state, size_t variant, int width) {
    const Differences *differences = state->board->differences;
    return differences->name_width <= width ? state->board->experiment->variants[variant].name
                                            : differences->short_names->pdata[variant];
}

void part_name(const State *state, Grid *grid, Rect line, size_t variant) {
    const bool chosen = variant == state->chosen.variant;
    const Style style = style_series(variant);
    grid_write(grid, &line, style | BOLD, "%c %c ", chosen ? '>' : ' ', (char)part_tag(variant));
    const char *name = part_short_name(state, variant, line.width);
    grid_name(grid, line, chosen ? style | BOLD : PLAIN, name);
}

void part_title(const State *state, Grid *grid, Rect *line, size_t variant, Style style) {
    const char *name = part_short_name(state, variant, line->width / 3);
    const int width = grid_text_width(name);
    grid_name(grid, cut_left(line, MIN(width, line->width / 3)), style, name);
}

Column part_name_column(const State *state) {
    const Differences *differences = state->board->differences;
    const bool whole = differences->name_width <= state->screen.width / 5;
    const int width =
        CLAMP(whole ? differences->name_width : differences->short_width, LEAST_NAME, LONGEST_NAME);
    return (Column){.least = NAME_PREFIX + MIN(width, SHORT_NAME),
                    .most = NAME_PREFIX + width,
                    .need = G_MAXINT};
}

Rect part_roster(const State *state, Grid *grid, Rect area) {
    const size_t count = state->board->experiment->variant_count;
    if (area.width < ROSTER_FROM_WIDTH || count == 1)
        return area;
    const int width = part_name_column(state).most;
    Rect roster = cut_left(&area, MIN(width, area.width / 5) + 2);
    const Window window = layout_window(count, state->chosen.variant, roster.height);
    const Rect edge = cut_right(&roster, 1);
    grid_fill(grid, edge, U'│', DIM);
    gauge_scrollbar(grid, edge, window);
    cut_right(&roster, 1);
    for (size_t v = window.first; v < window.end; v++)
        part_name(state, grid, cut_top(&roster, 1), v);
    return area;
}

void part_fact(Grid *grid, Rect *line, Style style, const char *text) {
    if (grid_text_width(text) + 2 <= line->width)
        grid_write(grid, line, style, "  %s", text);
}

Style part_outcome_style(const Contrast *contrast) {
    switch (contrast->verdict) {
    case VERDICT_BETTER:
        return GREEN | BOLD;
    case VERDICT_WORSE:
        return RED | BOLD;
    case VERDICT_UNCLEAR:
        return PLAIN;
    default:
        return DIM;
    }
}

char *part_progress(const LiveRun *run) {
    static const char *const endings[] = {
        [ENDED_NOT_YET] = "",
        [ENDED_BUDGET] = ", budget spent",
        [ENDED_FROZEN] = ", ended frozen",
        [ENDED_TARGET] = ", ended on target",
        [ENDED_FAILED] = ", failed",
    };
    const RunStatus *status = &run->status;
    GString *text = g_string_new(NULL);
    g_string_printf(text, "seed %" PRIu64, run->seed);
    if (status->seconds > 0)
        g_string_append_printf(text, ", %s/s",
                               trace_moves((double)status->moves / status->seconds).text);
    g_string_append_printf(text, ", step %s", text_cost((double)status->steps).text);
    if (status->length > 0)
        g_string_append_printf(text, ", l = %s", text_count(status->length).text);
    if (status->reheats > 0)
        g_string_append_printf(text, ", %" PRIu64 " reheat%s", status->reheats,
                               status->reheats == 1 ? "" : "s");
    g_string_append(text, endings[status->ended]);
    return g_string_free(text, FALSE);
}

void part_absent(const State *state, Grid *grid, Rect area, size_t variant) {
    const size_t seed = state->seed == LATEST_SEED ? 0 : state->seed;
    const bool failed = results_failure(state->board->results, state_cell(state, variant), seed);
    const char *words = failed                     ? "This run failed."
                        : board_busy(state->board) ? "Starting, or waiting for its turn."
                                                   : "Not run yet; r starts it.";
    cut_top(&area, (area.height - 1) / 2);
    grid_text_centred(grid, area, DIM, words);
}

Label part_percentage(double share) {
    const double percent = 100 * share;
    if (percent > 0 && percent < 0.995)
        return percent < 0.005 ? (Label){"<.01%"} : text_label("%.2f%%", percent);
    return isfinite(percent) ? text_label("%.0f%%", percent) : (Label){""};
}

Label part_temperature(double value) {
    if (value >= 99.95 || value == 0)
        return text_count(value);
    return isnan(value) ? (Label){""}
                        : text_label(value >= 0.01    ? "%#.3g"
                                     : value >= 1e-99 ? "%.1e"
                                                      : "%.0e",
                                     value);
}

Meter part_meter(MeterId id, const LiveRun *run, const Scales *scales) {
    if (!run)
        return (Meter){id, NAN, {""}};
    const RunStatus *status = &run->status;
    switch (id) {
    case METER_COST:
        return (Meter){id, scale_share(scales->of[TRACE_COST], status->cost),
                       text_cost(status->cost)};
    case METER_TEMPERATURE:
        return (Meter){id, scale_share(scales->of[TRACE_TEMPERATURE], status->temperature),
                       part_temperature(status->temperature)};
    case METER_UPHILL:
        return (Meter){id, scale_share(scales->of[TRACE_UPHILL], 100 * status->uphill_rate),
                       part_percentage(status->uphill_rate)};
    default:
        return (Meter){id, status->progress, part_percentage(floor(100 * status->progress) / 100)};
    }
}

int part_value_width(MeterId id, const Scales *scales) {
    if (id == METER_COST)
        return scales->cost_width;
    if (id == METER_TEMPERATURE)
        return scales->of[TRACE_TEMPERATURE].low < 0.1 ? 7 : 5;
    return id == METER_UPHILL ? 5 : 4;
}

void part_gauge(Grid *grid, Rect line, Meter meter, int value_width, Style style) {
    grid_text_right(grid, cut_right(&line, value_width + 1), style, meter.value.text);
    (meter.id == METER_BUDGET ? gauge_rule : gauge_bar)(grid, line, meter.share, style);
}

void part_meters(Grid *grid, Rect *area, const LiveRun *run, const Scales *scales, Style style) {
    static const char *const labels[METER_COUNT] = {"cost", "temp", "accept", "budget"};
    const int temperature_width = part_value_width(METER_TEMPERATURE, scales);
    for (MeterId id = 0; id < METER_COUNT; id++) {
        const Meter meter = part_meter(id, run, scales);
        Rect line = cut_top(area, 1);
        grid_text(grid, cut_left(&line, METER_LABEL_WIDTH), DIM, labels[id]);
        part_gauge(grid, line, meter, MAX(scales->cost_width, temperature_width), style);
    }
}

void part_best(Grid *grid, Rect line, const LiveRun *run) {
    const Label best = text_cost(run->status.best);
    grid_text(grid, cut_right(&line, grid_text_width(best.text)), BOLD, best.text);
    grid_text_right(grid, line, DIM, "best ");
}
