"""Max-Cut and QUBO: the race against the plain annealer and D-Wave's, and gaps after 1 s."""

import functools
import json
import statistics

import harness
import race

RACES = [f"maxcut/{name}.txt" for name in ["G22", "G32", "G55", "G81"]]
QUBO = "qubo/bqp1000_1.qubo"
EXPERIMENT_SEEDS = 32
EXPERIMENTS = 8  # with seeds of their own; the ratio from just one can be off by a factor of two
EXPERIMENT_PLAIN_SECONDS = 0.1
EXPERIMENT_BUDGETS = [1e5 * 2**power for power in range(10)]


def maxcut_peers(path):
    """Both sweep in order, with temperatures that suit these graphs."""
    return {
        "plain.c": race.program("PLAIN", "maxcut", path),
        "D-Wave's sampler": race.program("DWAVE_SA", "maxcut", path),
    }


def qubo_peers(path):
    """plain.c reads no QUBO."""
    return {"D-Wave's sampler": race.program("DWAVE_SA", "qubo", path)}


def experiment(path, moves, first_seed):
    """The mean cut and the CPU time of `anneal run` with many seeds."""
    with harness.scratch() as folder:
        config = folder / "seeds.ini"
        config.write_text(
            f"[experiment]\nseeds = {EXPERIMENT_SEEDS}\nbudget = {moves:.0f}\n"
            f"first-seed = {first_seed}\n"
            f"[problem]\ntype = maxcut\ninstance = {path}\n",
            encoding="utf-8",
        )
        usage = harness.execute(
            harness.ANNEAL, "run", config, "--quiet", "--jobs", 1, "--format", "json"
        )
    return json.loads(usage.out)["variants"][0]["mean"], usage.cpu


def plain_experiment(plain, path, first_seed):
    """The same of as many runs of plain.c."""
    runs = [
        harness.execute(plain, "maxcut", path, EXPERIMENT_PLAIN_SECONDS, first_seed + seed)
        for seed in range(EXPERIMENT_SEEDS)
    ]
    return statistics.fmean(float(run.out.split()[0]) for run in runs), sum(run.cpu for run in runs)


def mean_experiment(make, *arguments):
    """The mean cut and CPU time of make(*arguments, first_seed)."""
    first_seeds = [1 + EXPERIMENT_SEEDS * index for index in range(EXPERIMENTS)]
    results = harness.each_seed(functools.partial(make, *arguments), first_seeds)
    return tuple(map(statistics.fmean, zip(*results)))


def experiment_row(relative, plain):
    """Raises the move budget until the experiment's mean is as good as plain.c's."""
    path = harness.instance(relative)
    goal, theirs = mean_experiment(plain_experiment, plain, path)
    results = (mean_experiment(experiment, path, moves) for moves in EXPERIMENT_BUDGETS)
    ours = race.time_to(results, goal, -1)
    verdict = [harness.duration(ours), f"{theirs / ours:.1f}"] if ours else ["never", "-"]
    gap = harness.gap(goal, harness.best_known(relative))
    return [path.name, gap, harness.duration(theirs), *verdict]


def run():
    """Prints the tables."""
    race.report("Max-Cut: time to the same quality", RACES, maxcut_peers, {"type": "maxcut"}, True)
    race.report("QUBO: time to the same quality", [QUBO], qubo_peers, {"objective": "max"}, True)
    race.quality("Max-Cut: gap to the best known", [(name, 1) for name in RACES], {"type": "maxcut"})
    plain = harness.peer("PLAIN")
    if plain:
        harness.table(
            f"Max-Cut: {EXPERIMENT_SEEDS} seeds on a move budget, to plain.c's mean",
            ["instance", "its result", "its time", "anneal's time", "ratio"],
            (experiment_row(name, plain) for name in RACES),
        )
