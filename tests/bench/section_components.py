"""The time of a move under each component, through `solve`, `run` and the dashboard."""

import bisect
import functools
import json
import statistics
from typing import NamedTuple

import dashboard
import harness

BUDGET = "0.05s"
TRIES = 2  # the fastest counts
HEATS = [0.3, 1, 2, 4, 1e4]  # constant temperatures, as multiples of the default T0

# The keys of each problem, and its small and large size.
PROBLEMS = {
    "tsp": ({"generate": "uniform"}, 100, 5000),
    "qap": ({"generate": "uniform"}, 20, 100),
    "jobshop": ({"generate": "uniform"}, 15, 30),
    "bisection": ({"generate": "random"}, 250, 5000),
    "maxcut": ({"generate": "random"}, 250, 5000),
    "qubo": ({"generate": "random"}, 100, 2500),
    "function": ({"function": "rastrigin"}, 5, 100),
}

AXES = {
    "accept": "barker threshold greedy formula tsallis flat bounded relative deluge record late "
    "step-counting demon bachelor",
    "cooling": "constant linear lundy-mees logarithmic tsallis band connolly aarts huang lam "
    "self-tuning-lam feedback formula",
    "order": "random sequential shuffled best-of first-of",
    "chains": "independent tempering population",
}

# The formulas are near the defaults, and a small population leaves time for moves.
PARAMETERS = {
    ("accept", "formula"): {"accept.p": "exp(-d / T) * (1 - progress / 2)"},
    ("cooling", "formula"): {"cooling.t": "T0 * 0.05 ^ progress"},
    ("chains", "independent"): {"chains.count": 8},
    ("chains", "tempering"): {"chains.count": 8},
    ("chains", "population"): {"chains.count": 8},
}

COMPONENTS = {
    f"{axis} = {name}": {axis: name, **PARAMETERS.get((axis, name), {})}
    for axis, names in AXES.items()
    for name in names.split()
}
DRAWING_ORDERS = [f"order = {name}" for name in ("shuffled", "best-of", "first-of")]


class Speed(NamedTuple):
    """Of one run."""

    accepted: float
    seconds: float  # for each move


def speed_of(records):
    """That of the fastest run."""
    speeds = [Speed(r["accepted"] / r["moves"], r["seconds"] / r["moves"]) for r in records]
    return min(speeds, key=lambda speed: speed.seconds)


def problem_keys(case):
    """For a case, which is a problem and a size."""
    kind, size = case
    return {"type": kind, "size": size, **PROBLEMS[kind][0]}


def solved(case, keys):
    """The records of some seeds."""
    fixed = {**problem_keys(case), "budget": BUDGET, **keys}
    return [harness.solve(None, {**fixed, "first-seed": seed + 1}) for seed in range(TRIES)]


@functools.cache
def solve_speed(case, label):
    """Of one of COMPONENTS, or of the defaults for None."""
    return speed_of(solved(case, COMPONENTS.get(label, {})))


@functools.cache
def metropolis_curve(case):
    """Its speeds from cold to hot."""
    t0 = solved(case, {})[0]["t0"]
    level = {"cooling": "constant", "reheat": "none"}
    return sorted(speed_of(solved(case, {**level, "t0": t0 * heat})) for heat in HEATS)


def metropolis_seconds(case, accepted):
    """For a move of the defaults, or of Metropolis where it accepts as many, if that is more."""
    curve = metropolis_curve(case)
    above = min(max(bisect.bisect(curve, (accepted,)), 1), len(curve) - 1)
    low, high = curve[above - 1], curve[above]
    part = min(max((accepted - low.accepted) / max(high.accepted - low.accepted, 1e-9), 0), 1)
    return max(solve_speed(case, None).seconds, low.seconds + part * (high.seconds - low.seconds))


def multiple(case, label):
    """Orders that draw their moves are set against random order, and that against the defaults."""
    speed = solve_speed(case, label)
    if label in DRAWING_ORDERS:
        return speed.seconds / solve_speed(case, "order = random").seconds
    return speed.seconds / metropolis_seconds(case, speed.accepted)


def row(label, text):
    """text(case) for the small and the large case of each problem."""
    cells = ([text((kind, size)) for size in sizes] for kind, (_, *sizes) in PROBLEMS.items())
    return [label, *(" / ".join(pair) for pair in cells)]


def solve_rows():
    """The defaults' times, and then the multiples."""
    yield row("size", lambda case: str(case[1]))
    yield row("defaults, in ns", lambda case: f"{solve_speed(case, None).seconds * 1e9:.3g}")
    for label in COMPONENTS:
        yield row(label, lambda case, label=label: f"{multiple(case, label):.1f}")


def write_config(folder, case):
    """With a variant for each component, named by its number."""
    sections = {"experiment": {"seeds": TRIES, "budget": BUDGET}, "problem": problem_keys(case)}
    sections.update({f"variant v{i}": keys for i, keys in enumerate(COMPONENTS.values())})
    path = folder / "components.ini"
    with open(path, "w", encoding="utf-8") as file:
        for title, keys in sections.items():
            file.writelines([f"[{title}]\n", *(f"{key} = {value}\n" for key, value in keys.items())])
    return path


def through_run(config):
    """Does the runs."""
    harness.execute(harness.ANNEAL, "run", config, "--quiet")


def through_dashboard(config):
    """Watches the runs to their end."""
    with dashboard.viewing(config) as viewer:
        viewer.wait_for(b"done")


@functools.cache
def over_solve(case, interface):
    """Each component's time for a move, as a multiple of that through `solve`."""
    with harness.scratch() as folder:
        config = write_config(folder, case)
        interface(config)
        export = harness.execute(harness.ANNEAL, "export", config, "runs", "--format", "json")
    records = json.loads(export.out)
    return [
        speed_of(r for r in records if r["variant"] == f"v{i}").seconds
        / solve_speed(case, label).seconds
        for i, label in enumerate(COMPONENTS)
    ]


def interface_rows():
    """The median and the worst of the components."""
    for name, interface in {"`run`": through_run, "dashboard": through_dashboard}.items():
        for word, pick in {"median": statistics.median, "worst": max}.items():
            yield row(
                f"{name}, {word}",
                lambda case, how=interface, pick=pick: f"{pick(over_solve(case, how)):.2f}",
            )


def run():
    """Prints the tables."""
    header = ["", *PROBLEMS]
    harness.table("Time of a move against Metropolis, small / large", header, solve_rows())
    harness.table("Time of a move against `solve`, small / large", header, interface_rows())
