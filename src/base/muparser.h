/* muParser, loaded when the first formula needs it. With the C++ and OpenMP libraries behind it, it
   takes longer to load than a small run takes, and most runs have no formula. */
#ifndef ANNEAL_BASE_MUPARSER_H
#define ANNEAL_BASE_MUPARSER_H

#include <muParserDLL.h>

/* Without the prefix mup. */
#define MUPARSER_FUNCTIONS(X)                                                                      \
    X(Create)                                                                                      \
    X(DefineConst)                                                                                 \
    X(DefineFun1)                                                                                  \
    X(DefineVar)                                                                                   \
    X(Error)                                                                                       \
    X(Eval)                                                                                        \
    X(GetErrorMsg)                                                                                 \
    X(GetExprVar)                                                                                  \
    X(GetExprVarNum)                                                                               \
    X(Release)                                                                                     \
    X(SetExpr)

typedef struct {
#define MUPARSER_FIELD(name) __typeof__(mup##name) *(name);
    MUPARSER_FUNCTIONS(MUPARSER_FIELD)
} MuParser;

/* On a fault, returns NULL and sets *why to "cause; remedy", for the caller to free. */
const MuParser *muparser_load(char **why);

#endif
