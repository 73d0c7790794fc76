#!/bin/bash
# Sourced by each test_*.sh, whose argument is the path of the command. Changes to a temporary
# directory, and moves BEEBWORLD_GAME to $game_paths.
set -u
program=$(realpath "$1")
tests_directory=$(realpath "$(dirname "$0")/..")
game_paths=${BEEBWORLD_GAME:-}
unset BEEBWORLD_GAME
work_directory=$(mktemp -d)
trap 'rm -rf "$work_directory"' EXIT
cd "$work_directory" || exit 1
pass_count=0 failure_count=0
export tests_directory

beebworld() { "$program" "$@"; }

# run_in_shell ARGUMENTS: runs the command with ARGUMENTS, which may include redirections.
run_in_shell() { bash -c "\"\$0\" $1" "$program"; }

# expect_output STATUS TEXT COMMAND...: asserts that COMMAND exits with STATUS and prints TEXT.
expect_output() {
    local expected_status=$1 expected_text=$2 actual_text actual_status
    shift 2
    actual_text=$("$@" 2>&1)
    actual_status=$?
    if [ "$actual_status" = "$expected_status" ] && [[ $actual_text == *"$expected_text"* ]]; then
        pass_count=$((pass_count + 1))
    else
        failure_count=$((failure_count + 1))
        printf 'FAILED: %s\n  expected status %s and "%s"; got status %s and:\n%s\n' \
            "$*" "$expected_status" "$expected_text" "$actual_status" "${actual_text:0:600}"
    fi
}

# has_prefix FILE TEXT: whether FILE begins with TEXT.
has_prefix() { [ "$(head -c "${#2}" "$1")" = "$2" ]; }

boulder_scene='{"World": "EXILE", "behaviour": false, "objects": [{"type": "Boulder", "x": "&B040", "y": 20736.0}]}'

# print_scene_with_steps STEPS: prints $boulder_scene with STEPS, which are separated by commas.
print_scene_with_steps() { echo "${boulder_scene%\}}, \"steps\": [$1]}"; }

# find_game TEXT: prints the first file of $game_paths whose `info` contains TEXT.
find_game() {
    local path paths
    IFS=: read -ra paths <<<"$game_paths"
    for path in "${paths[@]}"; do
        if beebworld info "$path" 2>/dev/null | grep -q "$1"; then
            echo "$path"
            return
        fi
    done
    return 1
}

report_results() {
    echo "$pass_count passed, $failure_count failed"
    [ "$failure_count" = 0 ]
}
