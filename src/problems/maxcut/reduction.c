#include "problems/maxcut/reduction.h"

#include "problems/graph/adjacency.h"

enum { CASES = 1 << MOST_LEADERS };

typedef struct {
    Follower follower;
    /* Entry k multiplies the product of the leaders that are the bits of k. */
    double coefficients[CASES];
} Removal;

static Removal removal_of(const Terms *terms, const Adjacency *adjacency, uint32_t variable) {
    Removal removal = {
        {.variable = variable, .count = (uint8_t)adjacency_degree(adjacency, variable)}, {0}};
    Follower *follower = &removal.follower;
    double fields[CASES] = {terms->linear[variable]};
    for (uint32_t leader = 0; leader < follower->count; leader++) {
        const uint32_t link = adjacency->first[variable] + leader;
        follower->leaders[leader] = adjacency->to[link];
        for (uint32_t k = 0; k < 1U << leader; k++)
            fields[k | 1U << leader] =
                fields[k] + terms->coupling * adjacency_weight(adjacency, link);
    }
    const uint32_t cases = 1U << follower->count;
    for (uint32_t k = 0; k < cases; k++) {
        follower->best |= (uint8_t)((fields[k] < 0) << k);
        removal.coefficients[k] = MIN(fields[k], 0);
    }
    /* From the values of a polynomial to its coefficients. */
    for (uint32_t bit = 1; bit < cases; bit *= 2)
        for (uint32_t k = 0; k < cases; k++)
            if (k & bit)
                removal.coefficients[k] -= removal.coefficients[k ^ bit];
    return removal;
}

static void add_terms(Terms *terms, Graph *added, const Removal *removal) {
    const Follower *follower = &removal->follower;
    terms->linear[follower->variable] = 0;
    terms->constant += removal->coefficients[0];
    for (uint32_t i = 0; i < follower->count; i++) {
        terms->linear[follower->leaders[i]] += removal->coefficients[1U << i];
        for (uint32_t j = 0; j < i; j++)
            graph_add(added, follower->leaders[i], follower->leaders[j],
                      removal->coefficients[1U << i | 1U << j] / terms->coupling);
    }
}

/* Removes at most `most` variables that are not neighbours. Their couplings go to `added`. */
static void remove_some(Reduction *reduction, Terms *terms, const Adjacency *adjacency,
                        uint32_t most, Graph *added) {
    g_autofree bool *leads = g_new0(bool, adjacency->vertices);
    for (uint32_t variable = 0; variable < adjacency->vertices && most > 0; variable++) {
        if (reduction->follows[variable] || leads[variable] ||
            adjacency_degree(adjacency, variable) > MOST_LEADERS)
            continue;
        const Removal removal = removal_of(terms, adjacency, variable);
        /* A product of three has no place among the terms. A cut never gives one. */
        if (removal.coefficients[CASES - 1] != 0)
            continue;
        add_terms(terms, added, &removal);
        for (uint32_t i = 0; i < removal.follower.count; i++)
            leads[removal.follower.leaders[i]] = true;
        reduction->follows[variable] = true;
        g_array_append_val(reduction->followers, removal.follower);
        most--;
    }
}

/* The sum of two graphs, without the followers and the edges that cancel. */
static Graph *sum_of(const Adjacency parts[2], const bool *follows) {
    Graph *sum = graph_new(parts->vertices, adjacency_links(parts) / 2);
    g_autofree double *row = g_new0(double, parts->vertices);
    for (uint32_t from = 0; from < parts->vertices; from++) {
        for (const Adjacency *part = parts; part < parts + 2; part++)
            for (uint32_t link = part->first[from]; link < part->first[from + 1]; link++)
                row[part->to[link]] += adjacency_weight(part, link);
        for (const Adjacency *part = parts; part < parts + 2; part++)
            for (uint32_t link = part->first[from]; link < part->first[from + 1]; link++) {
                const uint32_t to = part->to[link];
                if (from < to && row[to] != 0 && !follows[from] && !follows[to])
                    graph_add(sum, from, to, row[to]);
                row[to] = 0;
            }
    }
    return sum;
}

/* Returns how many variables it removed. */
static uint32_t make_round(Reduction *reduction, Terms *terms, uint32_t most) {
    const uint32_t before = reduction->followers->len;
    g_auto(Adjacency) adjacency = adjacency_of(terms->graph, NULL);
    g_autoptr(Graph) added = graph_new(adjacency.vertices, adjacency.vertices / 2);
    remove_some(reduction, terms, &adjacency, most, added);
    if (reduction->followers->len > before) {
        g_auto(Adjacency) more = adjacency_of(added, NULL);
        g_clear_pointer(&reduction->core, graph_free);
        terms->graph = reduction->core =
            sum_of((const Adjacency[]){adjacency, more}, reduction->follows);
    }
    return reduction->followers->len - before;
}

Reduction reduction_of(Terms *terms, uint32_t least) {
    uint32_t left = terms->graph->vertices;
    Reduction reduction = {.followers = g_array_new(FALSE, FALSE, sizeof(Follower)),
                           .follows = g_new0(bool, left)};
    for (uint32_t removed = left; left > least && removed > left / WORTH_A_ROUND; left -= removed)
        removed = make_round(&reduction, terms, left - least);
    return reduction;
}

void reduction_clear(Reduction *reduction) {
    g_array_unref(reduction->followers);
    g_free(reduction->follows);
    g_clear_pointer(&reduction->core, graph_free);
}

void followers_follow(const GArray *followers, double *solution) {
    for (guint i = followers->len; i-- > 0;) {
        const Follower *follower = &g_array_index(followers, Follower, i);
        uint32_t k = 0;
        for (uint32_t leader = 0; leader < follower->count; leader++)
            k |= (uint32_t)solution[follower->leaders[leader]] << leader;
        solution[follower->variable] = follower->best >> k & 1;
    }
}
