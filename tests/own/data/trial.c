/* A plugin that the tests load: the squared distance from a point. Parameters make it misbehave. */
#include <anneal.h>

#include <string.h>

/* Names that the engine uses too. */
typedef int Batch, Contest, Move, Random, Taken;

static int size;
static const char *flaw;

static bool has(const char *name) {
    return strcmp(flaw, name) == 0;
}

const char *anneal_setup(AnnealProblem *problem) {
    size = problem->size = (int)anneal_param(problem, "Point_Count", 10);
    flaw = anneal_param_text(problem, "flaw", "none");
    problem->extra = 1;
    if (!has("neighbours"))
        problem->neighbours = 2.0 * size;
    if (has("crash"))
        abort();
    return has("refusal") ? "not today" : NULL;
}

void anneal_start(AnnealValue *x, AnnealRandom *random) {
    for (int i = 0; i < size; i++)
        x[i] = anneal_random(random, 10);
}

/* The one extra value is the sum of the others. */
void anneal_prepare(AnnealValue *x) {
    for (int i = 0; i < size; i++)
        x[size] += x[i];
}

static double term(double value) {
    return (value - 3) * (value - 3);
}

double anneal_cost(const AnnealValue *x) {
    double cost = has("nan") ? NAN : 0;
    for (int i = 0; i < size; i++)
        cost += term(x[i]);
    return cost;
}

double anneal_propose(const AnnealValue *x, AnnealPick *pick, AnnealMove *move) {
    move->i = anneal_pick(pick, size);
    move->value = (AnnealValue)(anneal_pick(pick, 2) ? 1.25 : -1.25);
    const double to = x[move->i] + move->value;
    if (to < 0 || to > 9)
        return ANNEAL_NO_MOVE;
    return term(to) - term(x[move->i]) + (move->i == 7 && has("delta"));
}

void anneal_apply(AnnealValue *x, const AnnealMove *move) {
    x[move->i] += (AnnealValue)move->value;
    if (move->i != 7 || !has("extra"))
        x[size] += (AnnealValue)move->value;
}
