#!/bin/bash
# Tests search's --plan, --after-steps, --checkpoint, progress bar and response to SIGINT.
# shellcheck source=tests/cli/harness.sh
source "$(dirname "$0")/harness.sh"

search() { beebworld search "$@" --shorten 0; }
extends_steps() {
    python3 -c 'import json, sys
first, second = (json.load(open(path))["steps"] for path in sys.argv[1:])
print(first[:-1] == second[:len(first) - 1] and len(second) > len(first))' "$@"
}

# A plan gives the same route as its goals, and an error in it has a location.
printf '# Two tiles.\r\ntile=166,73  # east\r\n\r\ntile=160,70\r\n' >plan.txt
expect_output 0 "Met 2 of 2 goals" search jetpack --plan plan.txt --out planned.json
expect_output 0 "Met 2 of 2 goals" search jetpack --goal tile=166,73 --goal tile=160,70 --out goals.json
expect_output 0 "" cmp planned.json goals.json
printf 'won\n  tile=1\n' >invalid.txt
expect_output 2 "invalid.txt:2:3" search jetpack --plan invalid.txt
expect_output 2 "put every goal in the plan" search jetpack --plan plan.txt --goal won

# --after-steps keeps the scene's steps, and adds to them.
expect_output 0 "Met 1 of 1" search planned.json --after-steps --goal tile=171,70 --out longer.json
expect_output 0 "True" extends_steps planned.json longer.json
expect_output 0 "with a route of 0 ticks" search longer.json --after-steps --goal tile=171,70
expect_output 0 "starting before the scene's steps" search planned.json --goal tile=171,70

# A resumed search ends as an uninterrupted one does. No passage leads to this goal.
unreachable=(jetpack --goal "tile=10,250")
expect_output 1 "No passage" search "${unreachable[@]}" --max-ticks 30000 --out whole.json
expect_output 1 "limit of ticks" search "${unreachable[@]}" --max-ticks 12000 --checkpoint saved
expect_output 1 "resuming from saved" \
    search "${unreachable[@]}" --max-ticks 30000 --checkpoint saved --out resumed.json
expect_output 0 "" cmp whole.json resumed.json
cp saved saved.copy
expect_output 1 "another start" search "${unreachable[@]}" --seed 1 --checkpoint saved
expect_output 0 "" cmp saved saved.copy
expect_output 1 "planned.json is unchanged" search "${unreachable[@]}" --max-ticks 0 --out planned.json
expect_output 0 "" cmp planned.json goals.json

# Runs a search that cannot finish on a terminal, sends SIGINT once it has drawn its progress bar,
# and prints its output and the signal that ended it.
interrupt_search() {
    python3 - "$program" search "$@" <<'END'
import contextlib, os, pty, signal, subprocess, sys
signal.signal(signal.SIGINT, signal.SIG_DFL)
controller, terminal = pty.openpty()
process = subprocess.Popen(sys.argv[1:], stderr=terminal)
os.close(terminal)
output = b""
with contextlib.suppress(OSError):  # reading fails once the process has closed the terminal
    while chunk := os.read(controller, 4096):
        if b"0 of 1 goals" not in output and b"0 of 1 goals" in output + chunk:
            process.send_signal(signal.SIGINT)
        output += chunk
print(output.decode(), "ended by", signal.Signals(-process.wait()).name)
END
}

interrupt_search "${unreachable[@]}" --max-ticks 1000000000 --jobs 1 --checkpoint interrupted \
    --out partial.json >interrupted.txt
expect_output 0 "ended by SIGINT" cat interrupted.txt
expect_output 0 "the search has not finished" cat interrupted.txt
expect_output 0 "" beebworld run partial.json --trace none
expect_output 1 "resuming from interrupted" beebworld search "${unreachable[@]}" --max-ticks 0 \
    --checkpoint interrupted

# The search inherits an ignored SIGHUP, as under nohup, and receives one repeatedly until it ends.
search_despite_hangups() {
    python3 - "$program" search "$@" <<'END'
import signal, subprocess, sys, time
signal.signal(signal.SIGHUP, signal.SIG_IGN)
process = subprocess.Popen(sys.argv[1:])
while process.poll() is None:
    process.send_signal(signal.SIGHUP)
    time.sleep(0.002)
END
}

expect_output 0 "limit of ticks" \
    search_despite_hangups "${unreachable[@]}" --max-ticks 30000 --out hangups.json
expect_output 0 "" cmp whole.json hangups.json

report_results
