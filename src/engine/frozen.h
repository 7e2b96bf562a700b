/* The frozen tests. A move that leaves the cost as it was is not activity, or a plateau would never
   freeze. */
#ifndef ANNEAL_ENGINE_FROZEN_H
#define ANNEAL_ENGINE_FROZEN_H

#include "engine/state.h"

bool frozen_has_test(const Settings *settings);
bool frozen_tests_temperature(const Settings *settings);
/* The T below which the run is frozen; NAN if no test looks at T. */
double frozen_temperature(const Run *run);

/* Starts the counts afresh. */
void frozen_clear(Run *run);
/* The earliest move count at which a test that counts moves can fire. */
uint64_t frozen_deadline(const Run *run);
/* Call after each taken move while Run.change_times is in use. */
void frozen_note_moves(Run *run, const Verdicts *verdicts, uint64_t changes_before);
/* Counts the step that has just ended, once the schedule has moved on. */
bool frozen_after_step(Run *run);

#endif
