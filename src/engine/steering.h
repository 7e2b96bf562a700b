/* Cooling laws that watch every move. Each foresees the temperatures of a window, and is then told
   what happened in it. */
#ifndef ANNEAL_ENGINE_STEERING_H
#define ANNEAL_ENGINE_STEERING_H

#include "engine/state.h"

void connolly_foresee(Run *run, Window *window);
void connolly_observe(Run *run, const Verdicts *verdicts);

void lam_begin(Run *run, Schedule *schedule);
void self_tuning_begin(Run *run, Schedule *schedule);
double lam_next(Run *run, Schedule *schedule);
void lam_foresee(Run *run, Window *window);
void lam_observe(Run *run, const Verdicts *verdicts);

void feedback_foresee(Run *run, Window *window);
void feedback_observe(Run *run, const Verdicts *verdicts);

#endif
