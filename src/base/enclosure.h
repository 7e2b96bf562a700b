/* Bounds on a formula's value over ranges of its variables. muParser shows no parse tree, so this
   reads the formula a second time, by the same precedence. */
#ifndef ANNEAL_BASE_ENCLOSURE_H
#define ANNEAL_BASE_ENCLOSURE_H

#include "base/interval.h"

#include <glib.h>

typedef struct Enclosure Enclosure;

/* For a text that formula_new takes. NULL if it uses a function that has no bounds here. */
Enclosure *enclosure_new(const char *text, const char *const *names, size_t count);
/* names[i] lies in ranges[i]. The result may be unknown. */
Interval enclosure_of(const Enclosure *enclosure, const Interval *ranges);

void enclosure_free(Enclosure *enclosure);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Enclosure, enclosure_free)

#endif
