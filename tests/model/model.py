#!/usr/bin/env python3
"""The rules of docs/rules.md as a slow, plain program: the oracle for every rule without chance.

model.py play 'krig,down=1' '14 12 / 2 13 11'   one game, as JSON
model.py cases 500 7                            500 random cases from seed 7, as JSON lines
model.py check tests/data/model-cases.jsonl     fails unless the model agrees with each case
"""

import json
import random
import sys
from collections import deque
from itertools import pairwise, zip_longest
from pathlib import Path

KRIG = {
    "down": "3",
    "pickup": "winner",
    "won": "under",
    "short": "lose",
    "upset": "none",
    "war": "tied",
    "limit": "1000000",
    "at-limit": "unfinished",
}
PRESETS = {
    "krig": "",
    "classic": "down=1,pickup=shuffled",
    "bataille": "down=0,pickup=natural",
    "codingame": "pickup=seat,short=draw",
    "pyanitsa": "down=0,pickup=seat,upset=lowest",
}
MAX_SEATS = 8
PICKUPS = [
    "winner",
    "loser",
    "seat",
    "winner-pairs",
    "loser-pairs",
    "seat-pairs",
    "natural",
    "sorted",
    "ascending",
]
SHORTS = ["lose", "draw", "last-card", "shorten", "reuse"]
CHOICES = {
    **{f"pickup{seat}": PICKUPS for seat in ["", *range(1, MAX_SEATS + 1)]},
    "won": ["under", "aside"],
    "short": SHORTS,
    "upset": ["none", "lowest"],
    "war": ["tied", "all", "none"],
    "at-limit": ["unfinished", "count"],
    "down": ["rank"],
}
WAR_DEPTHS = 16


def parse_rules(text: str, choices: dict[str, list[str]] = CHOICES) -> dict[str, str]:
    rules = dict(KRIG)
    for part in text.split(","):
        for setting in filter(None, PRESETS.get(part, part).split(",")):
            key, value = setting.split("=")
            rules[key] = value
    for key, value in rules.items():
        if not (value in choices.get(key, []) or (key in ("down", "limit") and value.isdigit())):
            sys.exit(f"{key}={value}: unknown, or a rule with chance, which the model lacks")
    return rules


def pick_up(order: str, stacks: list[list[int]], taker: int) -> list[int]:
    if order in ("sorted", "ascending"):
        return sorted((card for stack in stacks for card in stack), reverse=order == "sorted")
    first = {"loser": taker + 1, "seat": 0}.get(order.removesuffix("-pairs"), taker)
    piles = stacks[first:] + stacks[:first]
    if order == "natural":
        piles = [stack[::-1] for stack in piles]
    if order == "natural" or order.endswith("-pairs"):
        return [card for layer in zip_longest(*piles) for card in layer if card is not None]
    return [card for stack in piles for card in stack]


def cards_to_lay(short: str, need: int, held: dict[int, int]) -> dict[int, int]:
    """Who stays in a war, by seat, and how many cards each lays."""
    if short == "lose":
        enough = {seat: need for seat, count in held.items() if count >= need}
        most = [seat for seat, count in held.items() if count == max(held.values())]
        return enough or ({most[0]: 0} if len(most) == 1 else {})
    if not any(held.values()):
        return {}
    staying = {seat: min(count, need) for seat, count in held.items() if count or short == "reuse"}
    return dict.fromkeys(staying, min(staying.values())) if short == "shorten" else staying


class Course:
    """How a game goes, from the cards that each seat holds at the start and after each turn."""

    def __init__(self, held: list[int]) -> None:
        self.fewest, self.most = held, held
        self.leader: int | None = None
        self.lead_changes, self.last_lead_change = 0, 0
        self.follow(held, 0)

    def follow(self, held: list[int], turn: int) -> None:
        self.fewest = [min(pair) for pair in zip(self.fewest, held, strict=True)]
        self.most = [max(pair) for pair in zip(self.most, held, strict=True)]
        if held.count(max(held)) == 1:
            leader = held.index(max(held))
            if self.leader not in (None, leader):
                self.lead_changes, self.last_lead_change = self.lead_changes + 1, turn
            self.leader = leader

    def counters(self) -> dict[str, object]:
        return {
            "lead_changes": self.lead_changes,
            "last_lead_change": self.last_lead_change,
            "fewest_held": self.fewest,
            "most_held": self.most,
        }


class Game:
    """One game. seed_vectors.py adds chance by overriding the methods that move cards."""

    can_cycle = True

    def __init__(self, rules: dict[str, str], deal: list[list[int]]) -> None:
        self.rules = rules
        self.hands = [deque(hand) for hand in deal]
        self.aside = [0] * len(deal)
        self.lowest, self.highest = min(map(min, deal)), max(map(max, deal))
        self.turns, self.cards = 0, 0
        self.wars: list[int] = []

    def with_cards(self) -> list[int]:
        return [seat for seat in range(len(self.hands)) if self.playable(seat)]

    def held(self) -> list[int]:
        return [self.playable(seat) + aside for seat, aside in enumerate(self.aside)]

    def playable(self, seat: int) -> int:
        return len(self.hands[seat])

    def draw(self, seat: int) -> int:
        return self.hands[seat].popleft()

    def surrender(self, seat: int) -> list[int]:
        """Takes all the cards of a player who drops out of a war."""
        cards = list(self.hands[seat])
        self.hands[seat].clear()
        return cards

    def gather(self, order: str, stacks: list[list[int]], taker: int) -> list[int]:
        return pick_up(order, stacks, taker)

    def give(self, seat: int, cards: list[int]) -> None:
        if self.rules["won"] == "aside":
            self.aside[seat] += len(cards)
        else:
            self.hands[seat].extend(cards)

    def leaders(self, up: dict[int, int]) -> list[int]:
        upset = self.rules["upset"] == "lowest" and {self.lowest, self.highest} <= set(up.values())
        best = self.lowest if upset else max(up.values())
        return [seat for seat, rank in up.items() if rank == best]

    def play_turn(self) -> bool:
        """Plays one turn. False means a war that nobody can finish, which ends the game."""
        rules = self.rules
        stacks: list[list[int]] = [[] for _ in self.hands]
        to_lay, depth = dict.fromkeys(self.with_cards(), 1), 0
        self.turns += 1
        while len(to_lay) > 1:
            for seat, count in to_lay.items():
                stacks[seat].extend(self.draw(seat) for _ in range(count))
            self.cards += max(to_lay.values())
            leaders = self.leaders({seat: stacks[seat][-1] for seat in to_lay})
            if len(leaders) == 1:
                to_lay = {leaders[0]: 0}
                break
            if depth == len(self.wars):
                self.wars.append(0)
            self.wars[depth] += 1
            depth += 1
            if rules["war"] == "none":
                for seat, stack in enumerate(stacks):
                    self.give(seat, stack)
                return True
            rank = stacks[leaders[0]][-1]
            need = max(rank, 1) if rules["down"] == "rank" else int(rules["down"]) + 1
            fighters, to_lay = leaders if rules["war"] == "tied" else list(to_lay), {}
            while not to_lay:
                held = {seat: self.playable(seat) for seat in fighters}
                if not held:
                    return False
                if min(held.values()) < need and (
                    rules["short"] == "draw" or rules["won"] == "aside"
                ):
                    return False
                to_lay = cards_to_lay(rules["short"], need, held)
                for seat in held.keys() - to_lay.keys():
                    stacks[seat].extend(self.surrender(seat))
                fighters = self.with_cards()
        (taker,) = to_lay
        order = rules.get(f"pickup{taker + 1}", rules["pickup"])
        self.give(taker, self.gather(order, stacks, taker))
        return True

    def result(self, outcome: str, **more: int) -> dict[str, object]:
        counters = {"turns": self.turns, "cards": self.cards, "wars": self.wars[:WAR_DEPTHS]}
        return {"outcome": outcome, **more, **counters, "deepest_war": len(self.wars)}

    def count(self) -> dict[str, object]:
        """The player with the most cards wins."""
        counts = self.held()
        if counts.count(max(counts)) > 1:
            return self.result("draw")
        return self.result("win", winner=counts.index(max(counts)) + 1)

    def play(self) -> dict[str, object]:
        course = Course(self.held())
        return self.play_out(course) | {"course": course.counters()}

    def play_out(self, course: Course) -> dict[str, object]:
        one_pass, counts = self.rules["won"] == "aside", self.rules["at-limit"] == "count"
        seen: dict[tuple[tuple[int, ...], ...], int] = {}
        while len(self.with_cards()) >= (len(self.hands) if one_pass else 2):
            position = tuple(map(tuple, self.hands))
            if position in seen and not counts:
                return self.result(
                    "cycle", lead_in=seen[position], period=self.turns - seen[position]
                )
            if self.turns == int(self.rules["limit"]):
                return self.count() if counts else self.result("unfinished")
            if self.can_cycle:
                seen[position] = self.turns
            if not self.play_turn():
                return self.count() if one_pass else self.result("draw")
            course.follow(self.held(), self.turns)
        return self.count()


def play(rules_text: str, *deal: list[int]) -> dict[str, object]:
    return Game(parse_rules(rules_text), list(deal)).play()


def parse_deal(text: str) -> list[list[int]]:
    return [[int(card) for card in hand.split()] for hand in text.split("/")]


def check(path: str) -> None:
    for number, line in enumerate(Path(path).read_text().splitlines(), 1):
        case = json.loads(line)
        result = play(case["rules"], *parse_deal(case["deal"]))
        if result != case["expect"]:
            sys.exit(f"{path}:{number}: the model gives {json.dumps(result)}")


def random_case(rng: random.Random) -> dict[str, object]:
    """Small decks with few ranks dominate: they reach deep wars, short hands and cycles."""
    small = [(2, 4), (2, 8), (3, 4), (3, 10), (4, 4), (5, 1), (7, 1), (6, 6), (8, 4), (13, 4)]
    ranks, copies = rng.choice(
        small if rng.random() < 0.9 else [(1, 40), (13, 8), (9, 24), (100, 1)]
    )
    lowest = rng.choice([0, 1, 2])
    deck = [lowest + rank for rank in range(ranks) for _ in range(copies)]
    rng.shuffle(deck)
    seats = min(rng.choice([2, 2, 2, 3, 3, 4, 5, MAX_SEATS]), len(deck))
    cuts = [len(deck) * seat // seats for seat in range(1, seats)]
    if rng.random() < 0.3:
        cuts = sorted(rng.sample(range(1, len(deck)), seats - 1))
    deal = [deck[start:end] for start, end in pairwise([0, *cuts, len(deck)])]
    settings = [
        "krig",
        f"down={rng.choice([0, 1, 2, 3, 3, 5, 'rank'])}",
        f"pickup={rng.choice(PICKUPS)}",
        f"short={rng.choice(SHORTS)}",
    ]
    settings += [
        f"pickup{seat + 1}={rng.choice(PICKUPS)}" for seat in range(seats) if rng.random() < 0.15
    ]
    odds = {"upset=lowest": 0.2, "war=all": 0.25, "war=none": 0.1, "won=aside": 0.1}
    settings += [setting for setting, chance in odds.items() if rng.random() < chance]
    rules, limit = ",".join(settings), 20000
    if rng.random() < 0.3:  # at or just short of the turn that decides the game
        limit = max(1, int(str(play(f"{rules},limit={limit}", *deal)["turns"])) - rng.randrange(2))
    if rng.random() < 0.15:
        rules, limit = f"{rules},at-limit=count", min(limit, rng.randrange(1, 600))
    rules += f",limit={limit}"
    text = " / ".join(" ".join(map(str, hand)) for hand in deal)
    return {"rules": rules, "deal": text, "expect": play(rules, *deal)}


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["play", rules_text, text]:
            print(json.dumps(play(rules_text, *parse_deal(text))))
        case ["check", path]:
            check(path)
        case ["cases", count, seed]:
            rng = random.Random(int(seed))
            for _ in range(int(count)):
                print(json.dumps(random_case(rng)))
        case _:
            sys.exit(__doc__)
