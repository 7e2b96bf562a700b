#include "cli/command.h"

#include "base/heap.h"
#include "cli/last_resort.h"
#include "report/export.h"
#include "report/fields.h"
#include "report/output.h"
#include "stats/tally.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/stat.h>

#define SLICE_SECONDS 0.02

static const Cell only = {0, 0};

static volatile sig_atomic_t interrupted;

static void note_interrupt(int signal) {
    interrupted = signal;
}

/* A second Ctrl-C ends the program, in case the user's own code is stuck. */
static void catch_interrupts(void) {
    const struct sigaction once = {.sa_handler = note_interrupt,
                                   .sa_flags = (int)(SA_RESETHAND | SA_RESTART)};
    sigaction(SIGINT, &once, NULL);
    sigaction(SIGTERM, &once, NULL);
}

/* A plain file is replaced as a whole, behind any link; a device or a pipe is written to. */
static bool save(const char *path, const char *text, size_t size, Diag *diag) {
    struct stat old = {.st_mode = S_IFREG | DEFFILEMODE};
    if ((stat(path, &old) == 0 && !S_ISREG(old.st_mode)) || g_str_has_prefix(path, "/dev/std")) {
        FILE *out = output_open(path, diag);
        if (out)
            fwrite(text, 1, size, out);
        return out && output_close(out, path, diag);
    }
    g_autofree char *target = realpath(path, NULL);
    g_autoptr(GError) error = NULL;
    return g_file_set_contents_full(target ? target : path, text, (gssize)size,
                                    G_FILE_SET_CONTENTS_CONSISTENT,
                                    (int)(old.st_mode & ACCESSPERMS), &error) ||
           output_refuse(path, error->message, diag);
}

static bool write_solution(const Instance *instance, const Record *record, const char *path,
                           Diag *diag) {
    g_autofree char *text = NULL;
    size_t size = 0;
    FILE *memory = open_memstream(&text, &size);
    if (!memory)
        return output_refuse(path, g_strerror(errno), diag);
    export_solution(memory, instance, record);
    return output_close(memory, path, diag) && save(path, text, size, diag);
}

static void remark(const Instance *instance, const RunStatus *status) {
    static const char *const endings[] = {[ENDED_NOT_YET] = "interrupted",
                                          [ENDED_BUDGET] = "budget spent",
                                          [ENDED_FROZEN] = "frozen",
                                          [ENDED_TARGET] = "target reached"};
    fprintf(stderr, "%s, %s: %s moves in %s, %s", instance->name, instance->summary,
            text_count((double)status->moves).text, text_duration(status->seconds).text,
            endings[status->ended]);
    const double gap = tally_gap(instance, status->best);
    if (isfinite(gap))
        fprintf(stderr, "; gap %.3g%%", gap + 0.0); /* the sum turns -0 into 0 */
    fputc('\n', stderr);
    if (status->t0_guessed)
        fputs("No sampled move changed the cost, so T0 is 1; set t0 to choose another.\n", stderr);
}

static ExitStatus report(const Invocation *invocation, const Experiment *experiment,
                         const Record *record) {
    const Instance *instance = experiment->instances[0];
    g_auto(Diag) diag = {0};
    if (invocation->output)
        write_solution(instance, record, invocation->output, &diag);
    if (!invocation->quiet)
        remark(instance, &record->summary.status);
    if (invocation->format == FORMAT_TEXT)
        puts(text_exact(record->summary.status.best).text);
    else
        fields_write_run(stdout, invocation->format, experiment->variants[0].name, instance,
                         record);
    return invocation_finish(&diag, EXIT_FAILED);
}

ExitStatus command_solve(const Invocation *invocation) {
    heap_use_huge_page();
    g_auto(Diag) diag = {0};
    g_autoptr(Experiment) experiment = invocation_cell(invocation, invocation->operands[0], &diag);
    if (!experiment)
        return invocation_finish(&diag, EXIT_BAD_INPUT);
    if (!invocation_can_write(invocation, &diag))
        return invocation_finish(&diag, EXIT_FAILED);
    invocation_remark(invocation, &diag);
    last_resort_for_plugin(&experiment->variants[0]);
    const Model *model = experiment_model(experiment, only, &diag);
    if (!model)
        return invocation_finish(&diag, EXIT_BAD_INPUT);

    catch_interrupts();
    const Settings settings = experiment_settings(experiment, only);
    g_autoptr(Run) run = run_new(model, &settings, experiment->first_seed);
    const bool refused = run_failure(run) && !experiment->problem->runs_user_code;
    while (!interrupted && run_advance_for(run, SLICE_SECONDS))
        last_resort_for_plugin(&experiment->variants[0]);
    if (run_failure(run)) {
        diag_fail(&diag, NOWHERE, "%s", run_failure(run));
        return invocation_finish(&diag, refused ? EXIT_BAD_INPUT : EXIT_FAILED);
    }
    g_autofree char *recipe = experiment_cell_recipe(experiment, only);
    g_autoptr(Record) record = record_new(run, model, experiment_cell_name(experiment, only),
                                          experiment->first_seed, recipe);
    return report(invocation, experiment, record);
}
