"""Time to the same quality: how long anneal takes to reach a peer's mean cost after 1 s.

A runner is a function of (seconds, seed) that returns (cost, CPU seconds used).
"""

import functools
from pathlib import Path

import harness

PEER_SECONDS = 1.0
OUR_BUDGETS = [2.0**power for power in range(-11, 2)]


def anneal(path, keys=None):
    """A runner for `anneal solve`. Its time is the whole process's, so set-up counts."""

    @functools.cache
    def runner(seconds, seed):
        budget = {"budget": f"{seconds:.6f}s", "first-seed": seed}
        record = harness.solve(path, {**(keys or {}), **budget})
        return record["best"], record["usage"].cpu

    return runner


def program(variable, *arguments):
    """A runner for `PROGRAM ARGUMENTS SECONDS SEED`, whose last line starts with the cost.

    None if the variable names no program.
    """
    path = harness.peer(variable)

    def runner(seconds, seed):
        usage = harness.execute(path, *arguments, seconds, seed)
        return float(usage.out.splitlines()[-1].split()[0]), usage.cpu

    return runner if path else None


def peer_mark(runner, sign):
    """The peer's mean cost after 1 s, and its time, which is less if less gets it as far."""
    cost, used = harness.mean_of(runner, PEER_SECONDS)
    seconds = PEER_SECONDS / 2
    while seconds >= OUR_BUDGETS[0]:
        sooner_cost, sooner_used = harness.mean_of(runner, seconds)
        if sign * sooner_cost > sign * cost:
            break
        used, seconds = min(used, sooner_used), seconds / 2
    return cost, used


def time_to(results, goal, sign):
    """When the cost reaches the goal, between the (cost, time) of growing budgets; or None."""
    last = None
    for cost, used in results:
        if sign * cost <= sign * goal:
            if last is None:
                return used
            last_cost, last_used = last
            return last_used * (used / last_used) ** ((last_cost - goal) / (last_cost - cost))
        last = cost, used
    return None


def rows(relative, peers, keys, sign):
    """One row for each peer that is here."""
    path = harness.instance(relative)
    best, ours = harness.best_known(relative), anneal(path, keys)
    for name, runner in peers(path).items():
        if runner:
            cost, theirs = peer_mark(runner, sign)
            time = time_to((harness.mean_of(ours, each) for each in OUR_BUDGETS), cost, sign)
            verdict = [harness.duration(time), f"{theirs / time:.1f}"] if time else ["never", "-"]
            label = Path(relative).name
            yield [label, name, harness.gap(cost, best), harness.duration(theirs), *verdict]


def report(title, instances, peers, keys=None, maximise=False):
    """Prints the race on each instance. peers(path) gives a dictionary of names and runners."""
    header = ["instance", "peer", "its result", "its time", "anneal's time", "ratio"]
    sign = -1 if maximise else 1
    every = (row for relative in instances for row in rows(relative, peers, keys, sign))
    harness.table(title, header, every)


def quality(title, cases, keys=None):
    """Prints the mean gap and the speed for each case of (instance, seconds)."""

    def row(relative, seconds):
        seeds = harness.SEEDS if seconds <= PEER_SECONDS else harness.SEEDS[:1]
        path, budget = harness.instance(relative), {**(keys or {}), "budget": f"{seconds}s"}
        runs = harness.each_seed(lambda n: harness.solve(path, {**budget, "first-seed": n}), seeds)
        cost = sum(run["best"] for run in runs) / len(runs)
        speed = sum(run["moves"] for run in runs) / sum(run["seconds"] for run in runs)
        gap = harness.gap(cost, harness.best_known(relative))
        return [path.name, harness.duration(seconds), len(runs), gap, f"{speed / 1e6:.3g} M"]

    header = ["instance", "budget", "seeds", "mean gap", "moves/s"]
    harness.table(title, header, (row(*case) for case in cases))
