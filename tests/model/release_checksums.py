#!/usr/bin/env python3
"""Prints tests/release/checksums.jsonl, given the path of the `warsim` command of release 1.0.0.

release_checksums.py path/to/1.0.0/warsim
"""

import json
import random
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import model

ENVELOPE_HEAD, ENVELOPE_TAIL = 24, 4
DECKS = ["standard", "standard + 2 jokers", "13x3", "8x4", "2x9", "7x1", "3x20", "13x8", "32x8"]
HANDS = ["A A A A / rest", "2 2 K / rest", "5 / 1 2 3 4 5 5 6 7"]

Case = dict[str, str | int]


def case(dealing: str, cards: str, rules: str, games: int, seed: int = 7, first: int = 0) -> Case:
    batch: Case = {"dealing": dealing, "cards": cards, "rules": rules}
    return batch | {"seed": seed, "first_game": first, "games": games}


def mixed_rules(rng: random.Random) -> str:
    pickups = [*model.PICKUPS, "shuffled"]
    settings = [
        f"down={rng.choice([0, 1, 2, 3, 5, 20, 'rank'])}",
        f"pickup={rng.choice(pickups)}",
        f"short={rng.choice(model.SHORTS)}",
        f"limit={rng.choice([7, 50, 400, 3000, 3000, 20000])}",
    ]
    extras = [f"pickup2={rng.choice(pickups)}", "won=shuffled-pile", "upset=lowest"]
    return ",".join(settings + [extra for extra in extras if rng.random() < 0.25])


def cases() -> Iterator[Case]:
    named = ["pickup=sorted", "down=rank", "limit=50", "won=shuffled-pile,short=last-card"]
    for rules in [*model.PRESETS, *named]:
        yield case("shuffled", "standard", rules, 5000)
    yield case("shuffled", "13x3", "bataille", 5000)
    yield case("shuffled", "100x1", "krig", 100)
    yield case("shuffled", "standard", "classic", 1000, 2**64 - 1, 2**64 - 1000)
    yield case("census", "3x4", "bataille", 34650, 0)
    yield case("census", "7x1", "pickup=seat,upset=lowest", 5040, 0)
    yield case("census", "4x4", "down=1,pickup=sorted,short=reuse", 20000, 0, 30_000_000)
    rng = random.Random(1)
    for cards in (DECKS + HANDS) * 4:
        dealing = "fixed hands" if cards in HANDS else "shuffled"
        seed, first = rng.getrandbits(64), rng.getrandbits(40)
        yield case(dealing, cards, mixed_rules(rng), 700, seed, first)


def fnv1a(data: bytes) -> str:
    state = 0xCBF29CE484222325
    for byte in data:
        state = (state ^ byte) * 0x100000001B3 % 2**64
    return f"{state:016x}"


def checksum(command: str, batch: Case) -> str:
    """Of the stored body, which in 1.0.0 is sections 1 to 9."""
    words = ["census"] if batch["dealing"] == "census" else ["report", f"--seed={batch['seed']}"]
    words.append(f"--{'hands' if batch['dealing'] == 'fixed hands' else 'deck'}={batch['cards']}")
    words += [f"--{key.replace('_', '-')}={batch[key]}" for key in ["rules", "first_game", "games"]]
    with tempfile.TemporaryDirectory() as folder:
        saved = Path(folder, "run")
        subprocess.run([command, *words, f"--save={saved}"], check=True, stdout=subprocess.DEVNULL)
        return fnv1a(saved.read_bytes()[ENVELOPE_HEAD:-ENVELOPE_TAIL])


if __name__ == "__main__":
    match sys.argv[1:]:
        case [command]:
            if subprocess.check_output([command, "--version"], text=True).split()[-1] != "1.0.0":
                sys.exit(f"{command} is not release 1.0.0")
            for each in cases():
                print(json.dumps(each | {"checksum": checksum(command, each)}))
        case _:
            sys.exit(__doc__)
