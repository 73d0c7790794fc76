"""The export as a command."""
import argparse
import os
import shlex
import sys
from pathlib import Path

from .. import Error, _core
from ._export import DEFAULT_SEARCH_TICKS, Export, export_run, get_save_disc_path

HINTS = {"timing": "Give the route's goals with --goal or --plan to search again from there, or "
                   "--allow-divergence to play the remaining keys anyway."}


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        "python3 -m beebworld.export", allow_abbrev=False,
        description="Converts a run of keys to a capture that `beebjit -replay` plays to the same "
                    "state, and checks that it does.")
    parser.add_argument("scene", help='a scene that starts "as-booted" or at a saved game or '
                                      "commander, and whose steps are keys alone")
    parser.add_argument("--game", type=Path, required=True, metavar="DISC",
                        help="your own bootable disc, as .ssd or .dsd")
    parser.add_argument("--beebjit", type=Path, required=True, metavar="PROGRAM",
                        help="a beebjit that you have built, in the directory that has its ROMs")
    parser.add_argument("--out", type=Path, required=True, metavar="FILE",
                        help="write the capture; a saved game goes on the disc NAME.save.ssd")
    parser.add_argument("--save-run", type=Path, metavar="FILE",
                        help="write the run as the machine plays it, with its timing")
    parser.add_argument("--edition", metavar="NAME", help="as in `beebworld run`")
    divergence = parser.add_argument_group(
        "if the machine's timing changes the run").add_mutually_exclusive_group()
    divergence.add_argument("--goal", action="append", default=[],
                            help="search again from there, for each of these that is still unmet")
    divergence.add_argument("--plan", type=Path, metavar="FILE", help="or for the goals in FILE")
    divergence.add_argument("--allow-divergence", action="store_true",
                            help="or play the remaining keys")
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="of each search")
    parser.add_argument("--max-ticks", type=int, default=DEFAULT_SEARCH_TICKS, metavar="N",
                        help="of each search (default: %(default)s)")
    parser.add_argument("--machine", type=shlex.split, default=[], metavar="OPTIONS",
                        help="more of beebjit's options, such as --machine='-1770'")
    args = parser.parse_args()
    used_paths = [Path(args.scene), args.game, args.beebjit, *filter(None, [args.plan])]
    outputs: list[Path] = [path for path in (args.out, args.save_run) if path]
    for output in outputs:
        if not output.parent.is_dir() or output.is_dir():
            parser.error(f"{output}: expected a file in an existing directory")
        if output.resolve() in (path.resolve() for path in used_paths):
            parser.error(f"{output}: this path is given twice, and would be overwritten")
        used_paths += [output, get_save_disc_path(output)]
    return args


def print_progress(tick: int, tick_count: int) -> None:
    if tick % 100 == 0:
        print(f"tick {tick} of {tick_count}\x1b[K", end="\r", file=sys.stderr)


def print_summary(result: Export, args: argparse.Namespace) -> None:
    print(f"{args.out}: {result.world.ticks} passes and {result.pause_count} pauses, "
          f"which end at cycle {result.end_cycle}")
    if result.changed_ticks:
        print("The machine's timing changed the run at tick "
              f"{', '.join(map(str, result.changed_ticks))}, so it ends in another state.")
    else:
        print("beebjit replayed it to the same state.")
    program = args.beebjit.resolve()
    print(f"    cd {shlex.quote(str(program.parent))} && "
          + shlex.join([f"./{program.name}", *result.beebjit_options]))


def main() -> int:
    """Returns 0 on success, 1 if the machine plays the run differently, and 2 otherwise."""
    args = parse_arguments()
    try:
        if args.save_run:
            _core.check_output(os.fsencode(args.save_run), _core.OUTPUT_SCENE)
        result = export_run(args.scene, args.game, args.beebjit, args.out, edition=args.edition,
                            goals=args.goal, plan=args.plan, seed=args.seed,
                            max_ticks=args.max_ticks,
                            allow_divergence=args.allow_divergence, options=args.machine,
                            report_progress=print_progress if sys.stderr.isatty() else None)
        if args.save_run:
            result.world.save_run(args.save_run)
    except (Error, OSError) as error:
        code = getattr(error, "code", "")
        print(f"export: {error}", *([HINTS[code]] if code in HINTS else []), sep="\n",
              file=sys.stderr)
        return 1 if code in ("timing", "mismatch", "not_found") else 2
    except KeyboardInterrupt:
        return 130
    print_summary(result, args)
    return 0


if __name__ == "__main__":
    sys.exit(main())
