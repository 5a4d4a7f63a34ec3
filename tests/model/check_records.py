#!/usr/bin/env python3
"""Replays every deal in docs/records.md with the model, which shares no code with the library."""

import sys
from pathlib import Path

from model import parse_deal, play

PAGE = Path(__file__).parents[2] / "docs" / "records.md"


def number(cell: str) -> int:
    return int(cell.replace(",", ""))


def agrees(row: str, is_endless: bool) -> bool:
    rules, _deck, first, second, deal = (cell.strip(" `") for cell in row.strip("|").split("|"))
    result = play(rules, *parse_deal(deal))
    if is_endless:
        return (result.get("lead_in"), result.get("period")) == (number(first), number(second))
    return result["outcome"] in ("win", "draw") and result["turns"] == number(second)


def main() -> None:
    endless, finished = PAGE.read_text(encoding="utf-8").split("## The longest games that end")
    for text in (endless, finished):
        rows = [line for line in text.splitlines() if line.startswith("|") and " / " in line]
        if not rows:
            sys.exit(f"{PAGE} lacks a table of deals")
        if wrong := [row for row in rows if not agrees(row, text is endless)]:
            sys.exit("The model disagrees with:\n" + "\n".join(wrong))
        print(f"The model agrees with all {len(rows)} deals of a table.")


if __name__ == "__main__":
    main()
