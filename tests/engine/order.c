#include "engine/toy.h"

enum { SIZE = 37, PASSES = 400, MOVES = SIZE * PASSES };

/* Move i has the delta i - `downhill`, so a delta tells which move was proposed. */
static Trial numbered(const char *order, int downhill) {
    double deltas[SIZE];
    for (int i = 0; i < SIZE; i++)
        deltas[i] = i - downhill;
    g_autofree char *keys =
        g_strdup_printf("%s; accept=threshold; t0=99; cooling=constant; budget=%d", order, MOVES);
    return trial_begin(slope_new(deltas, SIZE), keys, 1);
}

static int next_move(const Trial *trial) {
    MoveReport report;
    run_advance_one(trial->run, &report);
    return (int)report.delta;
}

static void sequential_goes_round(void **state G_GNUC_UNUSED) {
    g_auto(Trial) trial = numbered("order=sequential", 0);
    for (int move = 0; move < MOVES; move++)
        assert_int_equal(next_move(&trial), move % SIZE);
}

static void shuffled_tries_each_once_in_any_order(void **state G_GNUC_UNUSED) {
    g_auto(Trial) trial = numbered("order=shuffled", 0);
    int first_before_second = 0;
    for (int pass = 0; pass < PASSES; pass++) {
        int places[SIZE] = {0};
        for (int place = 1; place <= SIZE; place++) {
            const int move = next_move(&trial);
            assert_int_equal(places[move], 0);
            places[move] = place;
        }
        first_before_second += places[0] < places[1];
    }
    assert_in_range(first_before_second, PASSES / 2 - 45, PASSES / 2 + 45);
}

static void random_is_uniform(void **state G_GNUC_UNUSED) {
    g_auto(Trial) trial = numbered("order=random", 0);
    int counts[SIZE] = {0};
    for (int move = 0; move < MOVES; move++)
        counts[next_move(&trial)]++;
    double chi_squared = 0;
    for (int i = 0; i < SIZE; i++)
        chi_squared += pow(counts[i] - PASSES, 2) / PASSES;
    assert_in_range(lround(chi_squared), 12, 77); /* 36 degrees of freedom */
}

static void check_groups(const char *order, bool hasty) {
    g_auto(Trial) trial = numbered(order, 3);
    run_advance(trial.run, UINT64_MAX);
    double cost = SLOPE_START;
    int groups = 0;
    for (int move = 0, seen = 0, least = SIZE; move < MOVES; move++) {
        least = MIN(least, move % SIZE - 3);
        if (++seen == 5 || (hasty && least < 0)) {
            cost += least;
            groups++;
            seen = 0;
            least = SIZE;
        }
    }
    assert_int_equal(run_status(trial.run).accepted, groups);
    assert_near(run_status(trial.run).cost, cost, 0);
}

static void groups_put_their_best_forward(void **state G_GNUC_UNUSED) {
    check_groups("order=best-of; order.draw=sequential", false);
    check_groups("order=first-of; order.draw=sequential", true);
}

static void a_candidate_is_reported_as_not_judged(void **state G_GNUC_UNUSED) {
    g_auto(Trial) trial = numbered("order=best-of; order.draw=sequential", 0);
    for (int move = 0; move < 10; move++) {
        MoveReport report;
        run_advance_one(trial.run, &report);
        const bool last = move % 5 == 4;
        assert_near(report.delta, last ? move - 4 : move, 0);
        assert_true(report.chosen == last && report.candidate != last && report.accepted == last);
        assert_true(last ? report.probability == 1 : isnan(report.probability));
    }
}

int test_order(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sequential_goes_round),
        cmocka_unit_test(shuffled_tries_each_once_in_any_order),
        cmocka_unit_test(random_is_uniform),
        cmocka_unit_test(a_candidate_is_reported_as_not_judged),
        cmocka_unit_test(groups_put_their_best_forward),
    };
    return cmocka_run_group_tests_name("order", tests, NULL, NULL);
}
