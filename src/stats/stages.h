/* The stages that fill in a comparison, in their order. Only comparison.c calls them. */
#ifndef ANNEAL_STATS_STAGES_H
#define ANNEAL_STATS_STAGES_H

#include "stats/comparison.h"

/* Fills the entries of one instance, but for their verdicts. */
void pair_seeds(Comparison *comparison, size_t instance);
/* Fills the standings, but for their verdicts, and `friedman_p`. */
void rank_over_instances(Comparison *comparison);

/* Each appends Findings: on what the verdicts can bear, and on how the variants behaved. */
void find_caveats(const Comparison *comparison, GArray *findings);
void find_diagnoses(const Comparison *comparison, GArray *findings);

static inline void add_finding(GArray *findings, FindingKind kind, size_t variant, double value,
                               size_t other) {
    const Finding finding = {kind, variant, value, other};
    g_array_append_val(findings, finding);
}

static inline size_t planned_of_variant(const Experiment *experiment) {
    return experiment->instance_count * experiment->seed_count;
}

/* A variant's planned runs in turn, instance by instance; NULL where one is missing. */
static inline const RunSummary *run_of_variant(const Experiment *experiment, const Results *results,
                                               size_t variant, size_t index) {
    const Cell cell = {variant, index / experiment->seed_count};
    return results_summary(results, cell, index % experiment->seed_count);
}

#endif
