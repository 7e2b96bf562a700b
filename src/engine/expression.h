/* Formulas over the engine's variables. */
#ifndef ANNEAL_ENGINE_EXPRESSION_H
#define ANNEAL_ENGINE_EXPRESSION_H

#include "base/enclosure.h"
#include "base/formula.h"
#include "engine/settings.h"

typedef enum {
    VARIABLE_N,
    VARIABLE_NEIGHBOURS,
    VARIABLE_T,
    VARIABLE_T0,
    VARIABLE_STEP,
    VARIABLE_PROGRESS,
    VARIABLE_D,
    VARIABLE_COST,
    VARIABLE_BEST,
    VARIABLE_COUNT
} Variable;

/* As formula_new, over `variables`, which is indexed by Variable. */
Formula *expression_compile(Expression text, Scope scope, double *variables, char **why);
/* As enclosure_new, with ranges indexed by Variable. */
Enclosure *expression_enclose(Expression text);

#endif
