/* Stored runs are reused for as long as ENGINE_REVISION stays the same, so no result may change
   without it. These fingerprints say nothing of whether results are right; the other tests do. When
   one changes on purpose, raise the revision and record both here. The test functions are left out,
   as their bits depend on the C library. */
#include "engine/toy.h"

enum { RECORDED_REVISION = 2 };

static const struct {
    const char *type, *generator;
    int size;
    const char *fingerprint;
} recorded[] = {
    {"tsp", "clustered", 150, "82234bda04bac8cda750115975bc9d62"},
    {"jobshop", "uniform", 7, "acc35c8ac8aa5ee454eacb6b47733f39"},
    {"bisection", "geometric", 400, "b11c96cc75070f01fb74a068eab830c4"},
    {"qap", "grid", 20, "920acad4fc9ea2dc049316e505675fbf"},
    {"maxcut", "torus", 144, "a383f9b85321431e30ca6199982aa2b4"},
    {"maxcut", "random\ngenerate.degree = 4", 800, "1dda6ea36c792ac7157a7996df1d5128"},
    {"qubo", "random", 90, "e54e79ea09eb5fc3b2176c491e4ad5f3"},
};

static const char *const variants[] = {
    "preset=auto",
    "preset=textbook; length=N",
    "preset=johnson; length=300",
    "preset=greedy; reheat=restart",
    "reheat=cycle; accept=barker; order=shuffled",
    "reheat=recenter; accept=threshold; length=T0/T; length.scale=fit",
    "cooling=aarts; accept=tsallis; order=best-of",
    "cooling=self-tuning-lam; neighbourhood=plain",
    "cooling=lundy-mees; accept=demon; t0=walk",
    "accept=formula; accept.p=1-d/T; cooling=lam",
    "chains=tempering; chains.count=4",
    "chains=population; chains.count=4",
};

static Digest fingerprint_of(const char *problem, const char *variant) {
    g_auto(Diag) diag = {0};
    g_autofree char *keys = g_strconcat("budget=30k; ", variant, NULL);
    g_autoptr(Experiment) experiment = experiment_of(problem, keys, &diag);
    assert_non_null(experiment);
    const Cell cell = {0, 0};
    const Model *model = experiment_model(experiment, cell, &diag);
    const Settings settings = experiment_settings(experiment, cell);
    g_autoptr(Run) run = run_new(model, &settings, 1);
    run_advance(run, UINT64_MAX);
    assert_null(run_failure(run));
    return digest_join(fingerprint(run, model), experiment_cell_name(experiment, cell));
}

static void results_change_only_with_the_revision(void **state G_GNUC_UNUSED) {
    assert_int_equal(ENGINE_REVISION, RECORDED_REVISION);
    int changed = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(recorded); i++) {
        g_autofree char *problem =
            g_strdup_printf("type = %s\ngenerate = %s\nsize = %d", recorded[i].type,
                            recorded[i].generator, recorded[i].size);
        Digest all = {0};
        for (size_t j = 0; j < G_N_ELEMENTS(variants); j++)
            all = digest_join(all, fingerprint_of(problem, variants[j]));
        if (!g_str_equal(digest_text(all).text, recorded[i].fingerprint)) {
            print_error("%s of size %d now gives %s\n", recorded[i].type, recorded[i].size,
                        digest_text(all).text);
            changed++;
        }
    }
    assert_int_equal(changed, 0);
}

int test_golden(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(results_change_only_with_the_revision)};
    return cmocka_run_group_tests_name("golden", tests, NULL, NULL);
}
