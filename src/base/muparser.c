#include "base/muparser.h"

#include <dlfcn.h>
#include <glib.h>

/* ISO C has no cast from dlsym's result to a function pointer, but POSIX does. */
#define LOOK_UP(name) .name = __extension__(__typeof__(&mup##name)) dlsym(library, "mup" #name),

const MuParser *muparser_load(char **why) {
    static MuParser functions;
    if (functions.Create)
        return &functions;
    void *library = dlopen(MUPARSER_SONAME, RTLD_LAZY);
    if (!library) {
        *why = g_strdup_printf("cannot load muParser, which reads formulas: %s; install it",
                               dlerror());
        return NULL;
    }
    functions = (MuParser){MUPARSER_FUNCTIONS(LOOK_UP)};
    return &functions;
}
