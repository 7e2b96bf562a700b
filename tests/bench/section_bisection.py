"""Graph bisection: the race against METIS, and cuts after 1 s."""

import re
import shutil

import harness
import race

GRAPHS = ["G1000.005", "U1000.10", "add20.graph", "data.graph", "3elt.graph", "4elt.graph"]
OTHERS = ["cti.graph", "uk.graph", "U500.05", "G500.005"]
KEYS = {"type": "bisection"}


def metis(path):
    """A runner that fills the time with tries. Its tightest balance still allows 0.1%."""

    def cut(tries, seed):
        # gpmetis writes its partition beside the graph.
        with harness.scratch() as folder:
            options = ["-ptype=rb", "-ufactor=1", f"-ncuts={tries}", f"-seed={seed}"]
            usage = harness.execute("gpmetis", *options, shutil.copy(path, folder), 2)
        return float(re.search(r"Edgecut: (\d+)", usage.out)[1]), usage.cpu

    each = (cut(51, 1)[1] - cut(1, 1)[1]) / 50
    return lambda seconds, seed: cut(max(1, round(seconds / each)), seed)


def run():
    """Prints the tables."""
    names = [f"bisection/{name}" for name in GRAPHS + OTHERS]
    race.quality("Bisection: gap to the best known, or the cut", [(name, 1) for name in names], KEYS)
    if not shutil.which("gpmetis"):
        raise harness.Missing("there is no gpmetis; install the package metis")
    title = "Bisection: time to the same quality"
    race.report(title, names, lambda path: {"gpmetis": metis(path)}, KEYS)
