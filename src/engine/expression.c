#include "engine/expression.h"

static const char *const names[VARIABLE_COUNT] = {"N",        "neighbours", "T",    "T0",  "step",
                                                  "progress", "d",          "cost", "best"};

Enclosure *expression_enclose(Expression text) {
    return enclosure_new(text, names, VARIABLE_COUNT);
}

Formula *expression_compile(Expression text, Scope scope, double *variables, char **why) {
    static const size_t in_scope[] = {
        [SCOPE_INSTANCE] = VARIABLE_T, [SCOPE_STEP] = VARIABLE_D, [SCOPE_MOVE] = VARIABLE_COUNT};
    return formula_new(text, names, variables, in_scope[scope], why);
}

char *expression_fault(Expression text, Scope scope) {
    double variables[VARIABLE_COUNT] = {0};
    char *why = NULL;
    formula_free(expression_compile(text, scope, variables, &why));
    return why;
}
