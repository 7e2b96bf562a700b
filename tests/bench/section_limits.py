"""What users wait for before the first move: starting up, and reading large instances."""

import functools
import math
import random
import statistics

import harness


def write_cities(file, count):
    """Uniform cities."""
    draw = random.Random(1).randrange
    file.write(f"DIMENSION: {count}\nEDGE_WEIGHT_TYPE: EUC_2D\nNODE_COORD_SECTION\n")
    file.writelines(f"{city} {draw(10**7)} {draw(10**7)}\n" for city in range(1, count + 1))


def expander(edges, degree):
    """How many vertices, and the random distances at which each one has neighbours."""
    vertices = edges * 2 // degree
    return vertices, random.Random(1).sample(range(1, vertices // 2), degree // 2)


def lattice(edges):
    """The same for a square lattice that is closed as a helix."""
    return edges // 2, [1, math.isqrt(edges // 2)]


SHAPES = {
    "degree 20": functools.partial(expander, degree=20),
    "degree 4": functools.partial(expander, degree=4),
    "degree 4, lattice": lattice,
}


def write_adjacency(shape, file, edges):
    """A graph in METIS's format."""
    vertices, steps = shape(edges)
    steps += [-step for step in steps]
    file.write(f"{vertices} {edges}\n")
    for vertex in range(vertices):
        file.write(" ".join([str((vertex + step) % vertices + 1) for step in steps]) + "\n")


def write_edge_list(shape, file, edges, weights=(1,)):
    """A graph in Gset's format, whose weights take turns."""
    vertices, steps = shape(edges)
    file.write(f"{vertices} {edges}\n")
    for vertex in range(vertices):
        weight = weights[vertex % len(weights)]
        file.writelines(
            [f"{vertex + 1} {(vertex + step) % vertices + 1} {weight}\n" for step in steps]
        )


def large_row(kind, write, size, unit):
    """Reads, prepares, starts and ends, with next to no moves."""
    with harness.scratch() as folder:
        with open(folder / "large", "w", encoding="ascii") as file:
            write(file, size)
        options = harness.set_options({"type": kind, "budget": 1000})
        usage = harness.execute(harness.ANNEAL, "solve", folder / "large", *options)
    memory = [f"{usage.peak_bytes / 1e6:.0f} MB", f"{usage.peak_bytes / size:.0f}"]
    return [kind, f"{size:,} {unit}", harness.duration(usage.cpu), *memory]


def small_row(kind, relative):
    """The whole process's time beyond its budget."""
    path, budget = harness.instance(relative), 0.02
    runs = [harness.solve(path, {"type": kind, "budget": f"{budget}s"}) for _ in range(9)]
    extra = [
        statistics.median(getattr(run["usage"], clock) for run in runs) - budget
        for clock in ("cpu", "wall")
    ]
    return [kind, path.name, *map(harness.duration, extra)]


def run():
    """Prints the tables."""
    large = [("tsp", write_cities, 10**6, "cities")] + [
        (kind, functools.partial(write, shape), 10**7, f"edges, {name}")
        for kind, write in (("bisection", write_adjacency), ("maxcut", write_edge_list))
        for name, shape in SHAPES.items()
    ]
    for name, weights in {"weights of 1 and -1": (1, -1, 1), "decimals": (0.3, -1.7, 1)}.items():
        write = functools.partial(write_edge_list, lattice, weights=weights)
        large.append(("maxcut", write, 10**7, f"edges, degree 4, {name}"))
    harness.table(
        "Reading and preparing a large instance",
        ["problem", "size", "CPU time", "peak memory", "bytes each"],
        (
            large_row(kind, write, size // share, unit)
            for kind, write, size, unit in large
            for share in (10, 1)
        ),
    )
    small = [
        ("tsp", "tsp/pcb442.tsp"),
        ("qap", "qap/nug30.dat"),
        ("jobshop", "jobshop/ft10"),
        ("bisection", "bisection/G500.005"),
        ("maxcut", "maxcut/G11.txt"),
        ("qubo", "qubo/bqp100_1.qubo"),
    ]
    harness.table(
        "What `anneal solve` adds to its budget",
        ["problem", "instance", "CPU time", "wall time"],
        (small_row(*case) for case in small),
    )
