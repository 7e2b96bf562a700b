/* Acceptance rules that draw no random number, and compare with what the chain did before. */
#ifndef ANNEAL_ENGINE_BOUNDS_H
#define ANNEAL_ENGINE_BOUNDS_H

#include "engine/state.h"

void zero_thresholds(Run *run, Window *window);

Lift deluge_lift(void *rule, double delta);
Lift record_lift(void *rule, double delta);

void late_begin(Run *run);
void late_thresholds(Run *run, Window *window);
Lift late_lift(void *rule, double delta);
void late_observe(Run *run, const Verdicts *verdicts);

void counting_begin(Run *run);
void counting_thresholds(Run *run, Window *window);
Lift counting_lift(void *rule, double delta);
void counting_observe(Run *run, const Verdicts *verdicts);

void demon_begin(Run *run);
void demon_thresholds(Run *run, Window *window);
Lift demon_lift(void *rule, double delta);

void bachelor_thresholds(Run *run, Window *window);
void bachelor_observe(Run *run, const Verdicts *verdicts);

#endif
