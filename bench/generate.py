#!/usr/bin/env python3
"""Writes a PDDL problem of any size for one of the domains in examples/.

The same arguments give the same problem. Example:

    bench/generate.py blocks 200 > blocks-200.pddl
    plansat solve examples/blocks/domain.pddl blocks-200.pddl
"""

import argparse
import math
import random
from collections.abc import Callable
from dataclasses import dataclass


@dataclass
class Problem:
    objects: dict[str, list[str]]  # by type
    init: list[str]
    goal: list[str]


def make_names(prefix: str, count: int) -> list[str]:
    return [f"{prefix}{number}" for number in range(1, count + 1)]


def make_towers(names: list[str], rng: random.Random) -> list[str]:
    """A state with about as many towers as each has blocks."""
    order = rng.sample(names, len(names))
    atoms = [f"(on-table {order[0]})"]
    for below, block in zip(order, order[1:]):
        if rng.random() < 1 / math.sqrt(len(names)):
            atoms += [f"(clear {below})", f"(on-table {block})"]
        else:
            atoms.append(f"(on {block} {below})")
    return [*atoms, f"(clear {order[-1]})"]


def generate_blocks(size: int, rng: random.Random) -> Problem:
    """SIZE blocks, from random towers to others."""
    names = make_names("b", size)
    init = ["(hand-empty)", *make_towers(names, rng)]
    goal = [atom for atom in make_towers(names, rng) if not atom.startswith("(clear")]
    return Problem({"block": names}, init, goal)


def generate_gripper(size: int, _rng: random.Random) -> Problem:
    """SIZE balls, two rooms and two grippers."""
    balls = make_names("ball", size)
    return Problem(
        {"room": ["room-a", "room-b"], "ball": balls, "gripper": ["left", "right"]},
        ["(robot-in room-a)", "(free left)", "(free right)", *(f"(lies-in {b} room-a)" for b in balls)],
        [f"(lies-in {ball} room-b)" for ball in balls],
    )


def generate_logistics(size: int, rng: random.Random) -> Problem:
    """SIZE parcels on a ring of places with shortcuts; places and trucks grow more slowly."""
    parcels = make_names("parcel", size)
    places = make_names("place", max(2, math.isqrt(size)))
    trucks = make_names("truck", max(1, math.isqrt(len(places))))
    roads = list(zip(places, places[1:] + places[:1]))
    roads += [(rng.choice(places), rng.choice(places)) for _ in places[::2]]
    init = sorted({f"(road {a} {b})" for road in roads for a, b in (road, road[::-1]) if a != b})
    init += [f"(truck-at {truck} {rng.choice(places)})" for truck in trucks]
    trips = [(parcel, *rng.sample(places, 2)) for parcel in parcels]
    init += [f"(at {parcel} {start})" for parcel, start, _ in trips]
    goal = [f"(at {parcel} {end})" for parcel, _, end in trips]
    return Problem({"truck": trucks, "parcel": parcels, "place": places}, init, goal)


def generate_missionaries(size: int, _rng: random.Random) -> Problem:
    """SIZE missionaries and as many cannibals."""
    objects = {"boat": ["b"], "missionary": make_names("m", size), "cannibal": make_names("c", size)}
    all_names = [name for names in objects.values() for name in names]
    return Problem(objects, [f"(g {name})" for name in all_names], [f"(d {name})" for name in all_names])


GENERATORS: dict[str, Callable[[int, random.Random], Problem]] = {
    generator.__name__.removeprefix("generate_"): generator
    for generator in (generate_blocks, generate_gripper, generate_logistics, generate_missionaries)
}


def format_problem(domain: str, size: int, seed: int = 1) -> str:
    problem = GENERATORS[domain](size, random.Random(seed))
    objects = [f"{' '.join(names)} - {kind}" for kind, names in problem.objects.items()]
    indent = "\n    "
    return (
        f"(define (problem {domain}-{size})\n  (:domain {domain})\n"
        f"  (:objects{indent}{indent.join(objects)})\n"
        f"  (:init{indent}{indent.join(problem.init)})\n"
        f"  (:goal (and{indent}{indent.join(problem.goal)})))\n"
    )


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__,
        epilog="\n".join(f"{name}: {generator.__doc__}" for name, generator in GENERATORS.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("domain", choices=GENERATORS)
    parser.add_argument("size", type=int, metavar="SIZE")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    if arguments.size < 1:
        parser.error("SIZE must be at least 1")
    print(format_problem(arguments.domain, arguments.size, arguments.seed), end="")


if __name__ == "__main__":
    main()
