#define ROPED 1
#include "problems/tsp/uniform_kernel.h"

/* Turning a bare array is vector code, so a rope is dear beside it. */
const Roped two_opt_roped = {&two_opt_kernel, .tried_toll = 1600, .taken_toll = 25};
const Roped or_opt_roped = {&or_opt_kernel, .tried_toll = 2000, .taken_toll = 75};
