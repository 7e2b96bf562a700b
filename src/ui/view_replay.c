#include "ui/view.h"

#include "ui/canvas.h"
#include "ui/parts.h"

#include <inttypes.h>
#include <math.h>

enum { LANE_WIDTH = 26, LANE_HEIGHT = 15, MOST_LANES = 12, PANEL_WIDTH = 34 };
#define READABLE_SPEED 5.0 /* moves a second */

int view_replay_room(Rect screen) {
    const Rect area = layout_screen(screen, 1).body;
    const int room = area.width / LANE_WIDTH * MAX(area.height / LANE_HEIGHT, 1);
    return CLAMP(room, 1, MOST_LANES);
}

/* Two lines. A delta is in the sign of the costs that the user sees. */
static void draw_move(Grid *grid, Rect area, const Lane *lane, bool maximise) {
    const MoveReport *move = &lane->move;
    Rect line = cut_top(&area, 1);
    if (isnan(move->delta)) {
        grid_text(grid, line, DIM, "no move this time");
        return;
    }
    const double delta = maximise ? -move->delta : move->delta;
    const char *outcome = move->candidate ? "candidate" : move->accepted ? "accepted" : "rejected";
    const Style style = move->candidate ? DIM : (move->accepted ? GREEN : RED) | BOLD;
    grid_text(grid, cut_right(&line, grid_text_width(outcome)), style, outcome);
    grid_write(grid, &line, BOLD, "%s %s%s", move->chosen ? "best" : "delta", delta > 0 ? "+" : "",
               text_cost(delta).text);
    if (line.width > 8)
        grid_text(grid, line, DIM, move->delta > 0 ? " worse" : move->delta == 0 ? "" : " better");
    if (!isnan(move->probability))
        grid_write(grid, &area, PLAIN, "%s %.4g  ", area.width >= 32 ? "probability" : "p",
                   move->probability);
    if (!isnan(move->limit))
        grid_write(grid, &area, PLAIN, "may worsen by %s", text_cost(move->limit).text);
    if (!isnan(move->draw))
        grid_write(grid, &area, PLAIN, "draw %.4f", move->draw);
}

static void draw_latest(const State *state, Grid *grid, Rect area, const Lane *lane) {
    const Replay *replay = &state->replay;
    if (lane->moved && (replay->paused || replay->speed <= READABLE_SPEED))
        draw_move(grid, area, lane, state_instance(state)->maximise);
    else if (lane->run.status.ended != ENDED_NOT_YET)
        grid_text(grid, area, DIM, "ended; its best is shown");
}

static void draw_trace(Grid *grid, Rect area, const Lane *lane, const Scales *scales,
                       Quantity quantity, int margin) {
    Chart chart = trace_chart(grid, area, scales, TRACE_MOVES, quantity, margin);
    trace_draw(&chart, &lane->run, TRACE_MOVES, quantity, style_series(lane->variant), U'●');
}

static void draw_alone(const State *state, Grid *grid, Rect area, const Lane *lane,
                       const Scales *scales) {
    const Style style = style_series(lane->variant);
    Rect panel = cut_right(&area, MAX(PANEL_WIDTH, area.width / 3));
    cut_right(&area, 2);
    canvas_draw(grid, area, state_instance(state), &lane->run, style, true);
    part_meters(grid, &panel, &lane->run, scales, style);
    draw_latest(state, grid, cut_bottom(&panel, 2), lane);
    panel = rect_inset(panel, 0, panel.height >= 14);
    part_best(grid, panel, &lane->run);
    if (panel.height >= 8)
        draw_trace(grid, cut_top(&panel, panel.height / 2), lane, scales, TRACE_COST,
                   trace_margin(scales));
    draw_trace(grid, panel, lane, scales, TRACE_TEMPERATURE, trace_margin(scales));
}

static void draw_beside(const State *state, Grid *grid, Rect area, const Lane *lane,
                        const Scales *scales) {
    const RunStatus *status = &lane->run.status;
    Rect line = cut_top(&area, 1);
    grid_write(grid, &line, BOLD, "cost %s ", text_cost(status->cost).text);
    const Label temperature = text_label("T %s", part_temperature(status->temperature).text);
    grid_text_right(grid, line, PLAIN, temperature.text);
    draw_latest(state, grid, cut_bottom(&area, 2), lane);
    draw_trace(grid, cut_bottom(&area, MAX(area.height / 4, 3)), lane, scales, TRACE_TEMPERATURE,
               0);
    canvas_draw(grid, area, state_instance(state), &lane->run, style_series(lane->variant), false);
}

static void draw_status(const State *state, Grid *grid, Rect line) {
    const Replay *replay = &state->replay;
    const Replayer *replayer = replay->replayer;
    uint64_t moves = 0;
    for (size_t i = 0; i < replayer->lane_count; i++)
        moves = MAX(moves, replayer->lanes[i].run.status.moves);
    const size_t seed = state->seed == LATEST_SEED ? 0 : state->seed;
    grid_write(grid, &line, BOLD, "Slow motion, seed %" PRIu64,
               state->board->experiment->first_seed + seed);
    grid_write(grid, &line, PLAIN, "   move %s   ", text_cost((double)moves).text);
    if (replay_ended(replay))
        grid_write(grid, &line, BOLD, "ended");
    else if (replay->paused)
        grid_write(grid, &line, YELLOW | BOLD, "paused");
    else if (replay->speed > 0)
        grid_write(grid, &line, DIM, "%s/s", trace_moves(round(replay->speed)).text);
    const size_t first = replayer->lanes[0].variant,
                 count = state->board->experiment->variant_count;
    if (replay->side_by_side && replayer->lane_count < count)
        part_fact(
            grid, &line, DIM,
            text_label(" variants %zu-%zu of %zu", first + 1, first + replayer->lane_count, count)
                .text);
}

static Scales scales_of(const State *state) {
    const Replayer *replayer = state->replay.replayer;
    const LiveRun *runs[MOST_LANES];
    Scale moves = {SCALE_LINEAR, 0, 1};
    for (size_t i = 0; i < replayer->lane_count; i++) {
        const Lane *lane = &replayer->lanes[i];
        runs[i] = lane->fault[0] ? NULL : &lane->run;
        scale_include(&moves, fmax(lane->expected, (double)lane->run.status.moves));
    }
    Scales scales = trace_scales(runs, replayer->lane_count, state_instance(state)->maximise, NAN);
    scales.of[TRACE_MOVES] = moves;
    return scales;
}

void view_replay(const State *state, Grid *grid, Rect area) {
    const Replayer *replayer = state->replay.replayer;
    draw_status(state, grid, rect_inset(cut_top(&area, 1), 1, 0));
    if (!replayer->ready) {
        area = rect_inset(area, 1, 1);
        grid_paragraph(grid, &area, replayer->fault ? RED : DIM,
                       replayer->fault ? replayer->fault : "Preparing the run.");
        return;
    }
    const Scales scales = scales_of(state);
    Tiling tiling = layout_tiles(area, replayer->lane_count, LANE_WIDTH, LANE_HEIGHT);
    if (tiling.across == 0)
        tiling = (Tiling){(int)replayer->lane_count, 1};
    for (size_t i = 0; i < replayer->lane_count; i++) {
        const Lane *lane = &replayer->lanes[i];
        const bool alone = replayer->lane_count == 1;
        Rect inside = grid_frame(grid, rect_tile(area, tiling.across, tiling.down, (int)i),
                                 state->board->experiment->variants[lane->variant].name,
                                 style_series(lane->variant),
                                 !alone && lane->variant == state->chosen.variant);
        if (lane->fault[0])
            grid_paragraph(grid, &inside, RED, lane->fault);
        else
            (alone ? draw_alone : draw_beside)(state, grid, inside, lane, &scales);
    }
}
