"""The recorder as a command."""
import argparse
import os
import shlex
import sys
from pathlib import Path

from .. import Error, _core
from . import Recording, play, replay

DEFAULT_PASSES = 5000


def parse_positive_integer(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise argparse.ArgumentTypeError(f"{text} is not an integer above 0")
    return int(text)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        "python3 -m beebworld.recorder", allow_abbrev=False,
        description="Boots Exile or Elite in beebjit, plays each pass in beebworld too, compares "
                    "every field, and writes the run as a scene.")
    parser.add_argument("disc", type=Path, help="your own bootable disc, as .ssd or .dsd")
    parser.add_argument("--beebjit", type=Path, required=True, metavar="PROGRAM",
                        help="a beebjit that you have built, in the directory that has its ROMs")
    input_group = parser.add_mutually_exclusive_group()
    input_group.add_argument("--capture", type=Path, metavar="FILE",
                             help="replay what `beebjit -capture FILE` wrote")
    input_group.add_argument("--seed", type=int, default=1, metavar="N",
                             help="or press seeded keys, which is the default")
    parser.add_argument("--passes", type=parse_positive_integer, metavar="N",
                        help=f"how many to compare (all of a capture, or {DEFAULT_PASSES})")
    parser.add_argument("--out", type=Path, metavar="FILE",
                        help="write the scene; later parts of the run go in NAME-2.json and so on")
    parser.add_argument("--save-capture", type=Path, metavar="FILE",
                        help="write the seeded keys, numbered likewise, for `beebjit -replay`")
    parser.add_argument("--machine", type=shlex.split, default=[], metavar="OPTIONS",
                        help="more of beebjit's options, such as --machine='-1770 -swram 5'")
    parser.add_argument("--edition", metavar="NAME",
                        help="Exile's edition: enhanced (the default) or standard")
    parser.add_argument("--saved-game", metavar="DISC:NAME",
                        help="put this disc in drive 1, and start from this saved game of Exile")
    args = parser.parse_args()
    if args.capture and args.save_capture:
        parser.error("--save-capture is for seeded keys, not --capture")
    used_paths = [args.disc, args.beebjit, args.capture]
    for output in (path for path in (args.out, args.save_capture) if path):
        if not output.parent.is_dir() or output.is_dir():
            parser.error(f"{output}: expected a file in an existing directory")
        if any(path and path.resolve() == output.resolve() for path in used_paths):
            parser.error(f"{output}: this path is given twice, and would be overwritten")
        used_paths.append(output)
    return args


def get_numbered_path(path: Path, number: int) -> Path:
    return path if number == 1 else path.with_stem(f"{path.stem}-{number}")


def write_results(recording: Recording, args: argparse.Namespace) -> None:
    for number, part in enumerate((part for part in recording.parts if part.world.ticks), 1):
        name = str(get_numbered_path(args.out, number)) if args.out else f"part {number}"
        if args.out:
            part.world.save_run(name)
        print(f"{name}: {part.world.ticks} passes, from {part.origin} to {part.ending}")
    for number, capture in enumerate(recording.captures if args.save_capture else [], 1):
        _core.write_output(os.fsencode(get_numbered_path(args.save_capture, number)),
                           _core.OUTPUT_KEY_CAPTURE, capture)
    for difference in recording.differences:
        print(difference)
    passed, failed = recording.tally.pop("passes", 0), len(recording.differences)
    for name, count in sorted(recording.tally.items()):
        print(f"  {name:36} {count}")
    print(f"{recording.version}: {passed + failed} passes on a whole machine, {failed} failed")
    print(f"{passed} passed, {failed} failed")


def main() -> int:
    """Returns 0 if every pass matched, 1 for a difference, and 2 for any other failure."""
    args = parse_arguments()
    try:
        for path, kind in ((args.out, _core.OUTPUT_SCENE),
                           (args.save_capture, _core.OUTPUT_KEY_CAPTURE)):
            if path:
                _core.check_output(os.fsencode(path), kind)
        if args.capture:
            recording = replay(args.disc, args.beebjit, args.capture, passes=args.passes,
                               options=args.machine, edition=args.edition,
                               saved_game=args.saved_game)
        else:
            recording = play(args.disc, args.beebjit, args.passes or DEFAULT_PASSES,
                             seed=args.seed, options=args.machine, edition=args.edition,
                             saved_game=args.saved_game)
        if not recording.tally["passes"] and not recording.differences:
            raise Error("no pass was compared", code="invalid_state")
        write_results(recording, args)
    except (Error, OSError) as error:
        print(f"recorder: {error}", file=sys.stderr)
        return 2
    return 1 if recording.differences else 0


if __name__ == "__main__":
    sys.exit(main())
