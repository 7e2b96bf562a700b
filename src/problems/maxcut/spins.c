#include "problems/maxcut/spins.h"

#include "problems/maxcut/reduction.h"

size_t flips_lay_out(Flips *flips) {
    const size_t count = flips->form.adjacency.vertices;
    size_t size = 0;
    /* The last block is judged whole. */
    flips->steps = layout_add(&size, count + FORM_BLOCK);
    flips->fields = layout_add(&size, (count + FORM_BLOCK) * sizeof(double));
    flips->kept = layout_add(&size, count);
    flips->anchor = layout_add(&size, count);
    flips->journal = layout_add(&size, journal_size(count));
    return size;
}

void spins_load(const Spins *spins, const Form *form, const double *solution) {
    const uint32_t count = form->adjacency.vertices;
    for (uint32_t i = 0; i < form_variables(form); i++)
        if (form->numbers[i] < count)
            spins->steps[form->numbers[i]] = (int8_t)(1 - 2 * solution[i]);
    for (uint32_t variable = 0; variable < count; variable++)
        spins->fields[variable] = form_field(form, spins->steps, variable);
    memcpy(spins->kept, spins->steps, count);
    memcpy(spins->anchor, spins->steps, count);
    journal_open(spins->journal, count);
}

void spins_export(const Form *form, const int8_t *steps, double *solution) {
    for (uint32_t i = 0; i < form_variables(form); i++)
        if (form->numbers[i] < form->adjacency.vertices)
            solution[i] = steps[form->numbers[i]] < 0;
    followers_follow(form->followers, solution);
}

double spins_cost(const Spins *spins, const Form *form) {
    /* Each coupling is in the fields of both its ends. */
    double cost = form->constant;
    for (uint32_t variable = 0; variable < form->adjacency.vertices; variable++)
        cost +=
            (spins->steps[variable] < 0) * (spins->fields[variable] + form->linear[variable]) / 2;
    return cost;
}
