#!/usr/bin/env python3
"""Replays every deal in docs/records.md with the model, which shares no code with the library."""

import sys
from pathlib import Path

from model import parse_deal, play

PAGE = Path(__file__).parent.parent / "docs" / "records.md"


def number(cell: str) -> int:
    return int(cell.replace(",", ""))


def agrees(row: str) -> bool:
    rules, _deck, *figures, deal = (cell.strip(" `") for cell in row.strip("|").split("|"))
    result = play(rules, *parse_deal(deal))
    match figures:
        case [lead_in, period]:
            return (result.get("lead_in"), result.get("period")) == (
                number(lead_in),
                number(period),
            )
        case [_published, ours, _seconds, _games]:
            return result["outcome"] in ("win", "draw") and result["turns"] == number(ours)
        case _:
            return False


def main() -> None:
    lines = PAGE.read_text(encoding="utf-8").splitlines()
    rows = [line for line in lines if line.startswith("|") and " / " in line]
    if not rows:
        sys.exit(f"{PAGE} has no table of deals")
    if wrong := [row for row in rows if not agrees(row)]:
        sys.exit("The model disagrees with:\n" + "\n".join(wrong))
    print(f"The model agrees with all {len(rows)} deals.")


if __name__ == "__main__":
    main()
