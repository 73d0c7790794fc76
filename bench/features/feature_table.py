"""Prints a table of features, each timed at two sizes as a multiple of the work under it."""

from typing import NamedTuple

GROWTH = 10  # the large input has this many times the small one's work


class Cost(NamedTuple):
    seconds: float
    baseline_seconds: float


def print_header(title: str, last_column: str = "") -> None:
    print(f"\n{title}: the least CPU time of a few runs, and its ratio to the work under it."
          f"\nThe large input is {GROWTH} times the small one; `growth` is the ratio of their "
          "times.")
    print(f"  {'feature':40}{'work under it':24}{'small':>20}{'large':>20}{'growth':>8}"
          f"{last_column:>14}".rstrip(), flush=True)


def format_cost(cost: Cost) -> str:
    time = f"{cost.seconds * 1e3:.1f} ms" if cost.seconds >= 1e-3 else \
        f"{cost.seconds * 1e6:.1f} us"
    return f"{time:>11}{cost.seconds / cost.baseline_seconds:8.1f}x"


def print_row(name: str, baseline_name: str, small: Cost, large: Cost, last_cell: str = "",
              aim: float = 0) -> None:
    print(f"  {name:40}{baseline_name:24}{format_cost(small)}{format_cost(large)}"
          f"{large.seconds / small.seconds:8.1f}{last_cell:>14}".rstrip()
          + (f"  aim {aim:g}x" if aim else ""), flush=True)


def print_skipped(name: str, dependency: str) -> None:
    print(f"  {name:40}skipped: needs {dependency}", flush=True)
