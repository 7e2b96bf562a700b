/* The tuned neighbourhood: switches on a critical path, since no other can shorten a schedule. A
   pick names one of them; sequential order sweeps. */
#include "problems/jobshop/sweep.h"

typedef Network Context;
typedef Switch Move;

static void list_critical_arcs(const Network *network) {
    const Node *nodes = network->nodes;
    const Ticks length = network->header->length;
    uint32_t listed = 0;
    for (uint32_t i = 0; i < network->count; i++) {
        const Node *node = &nodes[network->order[i]];
        network->list[listed] = network->order[i];
        listed += (through_arc(nodes, node, FORWARD) == length) & (node->before[BACKWARD] != 0);
    }
    network->header->critical = listed;
    network->header->listed = true;
}

INLINE double propose(Context *network, Pick pick, double threshold G_GNUC_UNUSED, Move *move) {
    const Header *header = network->header;
    network_time(network);
    if (!header->listed)
        list_critical_arcs(network);
    if (header->critical == 0)
        return NO_MOVE;
    return network_try(network, network->list[pick_below(&pick, header->critical)], move);
}

/* The sweep keeps its own place, since the moves change with the schedule. */
INLINE size_t scan(Context *network, uint64_t first G_GNUC_UNUSED, Bars bars, size_t count,
                   uint64_t *uphill, Move *move, double *delta) {
    if (!network->header->sweeping)
        sweep_restart(network);
    network->header->timed = false;
    for (size_t i = 0; i < count && sweep_next(network, move); i++) {
        *delta = move->length == DEADLOCK ? NO_MOVE : network_delta(network, move->length);
        if (*delta <= bar_at(bars, i))
            return i;
        *uphill += *delta > 0;
    }
    return count;
}

INLINE void apply(Context *network, const Move *move) {
    if (!move->in_sweep)
        network_switch(network, move);
    else if (network->header->way == FORWARD)
        sweep_switch(network, move, FORWARD);
    else
        sweep_switch(network, move, BACKWARD);
}

INLINE void keep_best(Context *network) {
    network_keep(network);
}

#define LOOP_KERNEL kernel
#define LOOP_OPEN network_open
#define LOOP_COST network_cost
#define LOOP_SCAN scan
#include "engine/loop.h"

const Kernel *const jobshop_critical_kernel = &kernel;
