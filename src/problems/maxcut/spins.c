#include "problems/maxcut/spins.h"

size_t flips_lay_out(Flips *flips) {
    const size_t count = flips->form.adjacency.vertices, bytes = (count + FORM_BLOCK) * sizeof(double);
    size_t size = 0;
    flips->steps = layout_add(&size, bytes);
    flips->fields = layout_add(&size, bytes);
    flips->kept = layout_add(&size, bytes);
    flips->anchor = layout_add(&size, count);
    flips->journal = layout_add(&size, journal_size(bytes));
    return size;
}

void spins_load(const Spins *spins, const Form *form, const double *solution) {
    const uint32_t count = form->adjacency.vertices;
    double *values = spins->steps; /* until the fields are known */
    for (uint32_t i = 0; i < count; i++)
        values[form->numbers[i]] = solution[i];
    for (uint32_t variable = 0; variable < count; variable++)
        spins->fields[variable] = form_field(form, values, variable);
    for (uint32_t variable = 0; variable < count; variable++) {
        spins->kept[variable] = spins->steps[variable] = 1 - 2 * values[variable];
        spins->anchor[variable] = (int8_t)spins->steps[variable];
    }
    journal_open(spins->journal, count * sizeof(double));
}

double spins_cost(const Spins *spins, const Form *form) {
    /* Each coupling is in the fields of both its ends. */
    double cost = 0;
    for (uint32_t variable = 0; variable < form->adjacency.vertices; variable++)
        cost +=
            (spins->steps[variable] < 0) * (spins->fields[variable] + form->linear[variable]) / 2;
    return cost;
}
