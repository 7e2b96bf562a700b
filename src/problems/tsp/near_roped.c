#define ROPED 1
#include "problems/tsp/near_kernel.h"

enum { TRIED_TOLL = 150, TAKEN_TOLL = 4 };

const Roped near_roped = {&near_kernel, TRIED_TOLL, TAKEN_TOLL, index_ring};
const Roped deep_roped = {&deep_kernel, TRIED_TOLL, TAKEN_TOLL, index_ring};
