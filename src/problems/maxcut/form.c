#include "problems/maxcut/form.h"

#include "problems/maxcut/reduction.h"

/* A smaller problem is solved at once anyway. Reducing a larger one takes too much memory. */
enum { LEAST_CORE = 500, MOST_REDUCED_EDGES = 2000000 };
/* A core halves weights, and its sums must still be exact. */
#define MOST_REDUCED_TOTAL 0x1p46

/* Orders `variables` by their keys, which are below `count`, and keeps the order of ties. */
static void sort_by(uint32_t *variables, const uint32_t *keys, uint32_t count) {
    g_autofree uint32_t *next = g_new0(uint32_t, count + 1);
    g_autofree uint32_t *unsorted = g_new(uint32_t, count);
    for (uint32_t i = 0; i < count; i++) {
        unsorted[i] = variables[i];
        next[keys[i] + 1]++;
    }
    for (uint32_t key = 0; key < count; key++)
        next[key + 1] += next[key];
    for (uint32_t i = 0; i < count; i++)
        variables[next[keys[unsorted[i]]]++] = unsorted[i];
}

/* Gives each variable in turn the first colour that none of its neighbours has. */
static void colour(const Adjacency *adjacency, const uint32_t *order, uint32_t *colours) {
    const uint32_t count = adjacency->vertices;
    g_autofree uint32_t *barred_for = g_new0(uint32_t, count + 1);
    for (uint32_t variable = 0; variable < count; variable++)
        colours[variable] = count;
    for (uint32_t turn = 1; turn <= count; turn++) {
        const uint32_t variable = order[turn - 1];
        for (uint32_t link = adjacency->first[variable]; link < adjacency->first[variable + 1];
             link++)
            barred_for[colours[adjacency->to[link]]] = turn;
        uint32_t first_free = 0;
        while (barred_for[first_free] == turn)
            first_free++;
        colours[variable] = first_free;
    }
}

/* By colour, and within a colour by degree, which lets the processor predict each flip's loop. */
static void number_by_colour(const Graph *graph, const bool *follows, uint32_t *numbers) {
    g_auto(Adjacency) adjacency = adjacency_unweighted(graph);
    const uint32_t count = graph->vertices;
    g_autofree uint32_t *order = g_new0(uint32_t, count);
    g_autofree uint32_t *keys = g_new(uint32_t, count);
    for (uint32_t variable = 0; variable < count; variable++) {
        order[variable] = variable;
        keys[variable] = count - 1 - adjacency_degree(&adjacency, variable);
    }
    sort_by(order, keys, count);
    colour(&adjacency, order, keys);
    for (uint32_t variable = 0; variable < count; variable++)
        keys[variable] = follows[variable] ? count - 1 : keys[variable];
    sort_by(order, keys, count);
    for (uint32_t i = 0; i < count; i++)
        numbers[order[i]] = i;
}

static uint8_t *count_unlinked(const Adjacency *adjacency) {
    uint8_t *unlinked = g_new(uint8_t, adjacency->vertices);
    uint32_t end = adjacency->vertices;
    for (uint32_t variable = adjacency->vertices; variable-- > 0;) {
        for (uint32_t link = adjacency->first[variable]; link < adjacency->first[variable + 1];
             link++)
            end = adjacency->to[link] > variable ? MIN(end, adjacency->to[link]) : end;
        unlinked[variable] = (uint8_t)MIN(end - variable, FORM_BLOCK);
    }
    return unlinked;
}

static bool is_worth_reducing(const Graph *graph) {
    if (graph->count > MOST_REDUCED_EDGES || graph->total > MOST_REDUCED_TOTAL)
        return false;
    g_autofree uint32_t *degrees = g_new0(uint32_t, graph->vertices);
    for (uint32_t i = 0; i < graph->count; i++) {
        const Edge edge = graph->edges[i];
        degrees[edge.from] += edge.from != edge.to;
        degrees[edge.to] += edge.from != edge.to;
    }
    uint32_t loose = 0;
    for (uint32_t variable = 0; variable < graph->vertices; variable++)
        loose += degrees[variable] <= MOST_LEADERS;
    return loose > graph->vertices / WORTH_A_ROUND;
}

Form form_of(const Instance *instance, FormKind kind) {
    Terms terms = terms_of(instance);
    const uint32_t count = terms.graph->vertices;
    const uint32_t least_left =
        kind == FORM_REDUCED && is_worth_reducing(terms.graph) ? LEAST_CORE : count;
    g_auto(Reduction) reduction = reduction_of(&terms, least_left);
    Form form = {.instance = instance,
                 .numbers = g_new0(uint32_t, count),
                 .linear = g_new(double, count),
                 .constant = terms.constant,
                 .coupling = terms.coupling,
                 .followers = g_array_ref(reduction.followers)};
    if (kind == FORM_AS_GIVEN)
        for (uint32_t variable = 0; variable < count; variable++)
            form.numbers[variable] = variable;
    else
        number_by_colour(terms.graph, reduction.follows, form.numbers);
    for (uint32_t variable = 0; variable < count; variable++)
        form.linear[form.numbers[variable]] = terms.linear[variable];
    g_free(terms.linear);
    form.adjacency = adjacency_of(terms.graph, form.numbers);
    form.adjacency.vertices -= form.followers->len;
    form.unlinked = count_unlinked(&form.adjacency);
    return form;
}

void form_clear(Form *form) {
    adjacency_clear(&form->adjacency);
    g_free(form->numbers);
    g_free(form->linear);
    g_free(form->unlinked);
    g_array_unref(form->followers);
}

double form_field(const Form *form, const int8_t *steps, uint32_t variable) {
    const Adjacency *adjacency = &form->adjacency;
    double sum = 0;
    for (uint32_t link = adjacency->first[variable]; link < adjacency->first[variable + 1]; link++)
        sum += adjacency_weight(adjacency, link) * (1 - steps[adjacency->to[link]]);
    return form->linear[variable] + form->coupling * sum / 2;
}
