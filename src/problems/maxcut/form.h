/* An instance's Terms as the kernel sees them, with the variables numbered in the order in which a
   sweep visits them. Followers come last, and are no part of the adjacency. */
#ifndef ANNEAL_PROBLEMS_MAXCUT_FORM_H
#define ANNEAL_PROBLEMS_MAXCUT_FORM_H

#include "problems/graph/adjacency.h"

enum { FORM_BLOCK = 64 };

typedef enum {
    FORM_AS_GIVEN,
    FORM_COLOURED, /* unlinked variables are next to each other */
    FORM_REDUCED,  /* the same, and some may follow the others */
} FormKind;

typedef struct {
    const Instance *instance;
    uint32_t *numbers; /* of the instance's variables here */
    Adjacency adjacency;
    double *linear, constant, coupling;
    /* How many variables from each one on, FORM_BLOCK at most, have no edge between them. A flip
       among those changes no other's delta. */
    uint8_t *unlinked;
    GArray *followers;
} Form;

Form form_of(const Instance *instance, FormKind kind);
void form_clear(Form *form);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Form, form_clear)

/* The instance's, followers included. */
static inline uint32_t form_variables(const Form *form) {
    return form->adjacency.vertices + form->followers->len;
}

/* What the cost would gain if this variable went from 0 to 1. `steps` are as in Spins, and 0 for a
   variable at one half. */
double form_field(const Form *form, const int8_t *steps, uint32_t variable);

#endif
