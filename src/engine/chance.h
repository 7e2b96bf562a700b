/* The user's own probability function. */
#ifndef ANNEAL_ENGINE_CHANCE_H
#define ANNEAL_ENGINE_CHANCE_H

#include "engine/state.h"

double chance_of_formula(Run *run, double delta, double temperature);

ChanceMemo *chance_memo_new(const Run *run);
void chance_memo_free(ChanceMemo *memo);
/* Readies the memo for the step that begins. */
void chance_begin_step(Run *run);

/* A formula may rise with d, so its thresholds are only bounds, and its judge has the last word. */
void chance_thresholds(Run *run, Window *window);
bool chance_judge(void *rule, size_t turn, double delta);

#endif
