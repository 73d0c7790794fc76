#!/bin/bash
# Tests saved games, and which data each subcommand runs on.
# shellcheck source=tests/cli/harness.sh
source "$(dirname "$0")/harness.sh"

# A commander is written, found and launched, and a run says what it runs on.
mkdir saves
expect_output 0 "" beebworld run - --save-game saves/E.MINE <<<'{"world": "elite", "flight": {"cash": 77}, "start": {}}'
expect_output 0 "Elite's commanders" beebworld info saves
expect_output 0 '"cash": 77' beebworld run saves:mine --edition cassette --save -
expect_output 0 '"version": "cassette"' beebworld run saves/E.MINE --edition cassette --save -
expect_output 0 "note: this is a commander" env BEEBWORLD_GAME=saves "$program" run E.MINE --edition cassette
expect_output 0 '"edition": "standard"' beebworld run splash --edition standard --save -
expect_output 0 '"edition":"standard"' beebworld vectors exile-player --edition standard --cases 1
beebworld run jetpack --edition standard --trace jsonl >standard.jsonl 2>/dev/null
expect_output 0 "No difference" beebworld diff standard.jsonl jetpack --edition standard
expect_output 1 "different editions" beebworld diff standard.jsonl jetpack
expect_output 1 "is not a scene of that game" beebworld run splash --edition disc
expect_output 1 "only a whole game" beebworld run splash --save-game never
expect_output 1 "" test -e never

# A commander's version is identified from its contents, or else it must be given.
expect_output 0 "" beebworld run hyperspace --edition master --trace none --save-game CMDR
expect_output 1 "--edition NAME" beebworld run CMDR
expect_output 0 "" beebworld run hyperspace --trace none --save-game CMDR
expect_output 0 '"version": "cassette"' beebworld run CMDR --save -
expect_output 0 '"sound": true' beebworld run CMDR --edition master --save -
expect_output 0 "No difference" beebworld diff CMDR CMDR --edition cassette

# expect_missing_game GAME WORLD SCENE ROUTINE: asserts that GAME, which lacks WORLD, is an error
# with --game, and that with BEEBWORLD_GAME each subcommand reports using the built-in data.
expect_missing_game() {
    local game=$1 world=$2 scene=$3 routine=$4 arguments failure_status expected_note
    echo '{"world": "'"$world"'", "behaviour": false}' >empty.jsonl
    local command_lines=("run $scene --ticks 1" "batch empty.jsonl" "prepare $scene"
        "vectors $routine --cases 1" "types $world" "diff $scene $scene")
    [ "$world" = elite ] || command_lines+=("map --png map.png --region 0,0,1,1")
    for arguments in "${command_lines[@]}"; do
        failure_status=1
        [[ $arguments != diff* ]] || failure_status=2
        expect_output "$failure_status" "hold no" run_in_shell "$arguments --game '$game'"
        expected_note="hold no"
        [[ $arguments != batch* ]] || expected_note="ran on the built-in data"
        BEEBWORLD_GAME=$game expect_output 0 "$expected_note" \
            run_in_shell "$arguments 2>&1 >/dev/null"
    done
    expect_output 1 '"code":"game_required"' beebworld batch empty.jsonl --game "$game"
}

if ! exile=$(find_game enhanced) || ! elite=$(find_game cassette); then
    echo "skipped the rest: BEEBWORLD_GAME must name enhanced Exile and cassette Elite"
    report_results
    exit
fi
expect_missing_game "$exile" elite docking elite-flight
expect_missing_game "$elite" exile splash exile-creatures
expect_output 1 "hold no master Elite" beebworld run docking --edition master --game "$elite"

# A saved game needs Exile, is written back unchanged, and has a running clock.
run_exile() { beebworld run "$@" --game "$exile" --trace none; }
expect_output 0 "" run_exile new-game --ticks 300 --save-game first.sav
expect_output 1 "--game FILE" beebworld run first.sav
expect_output 1 "--game FILE" env BEEBWORLD_GAME="$elite" "$program" run first.sav
expect_output 0 "" run_exile first.sav --ticks 0 --save-game copy.sav
expect_output 0 "" cmp first.sav copy.sav
expect_output 0 "" run_exile first.sav --ticks 2500 --save-game later.sav
print_clock() { run_exile "$1" --ticks 0 --save - 2>/dev/null | grep -o '"save_extras": "........'; }
expect_output 1 "" test "$(print_clock first.sav)" = "$(print_clock later.sav)"
expect_output 0 "No difference" beebworld diff first.sav copy.sav --game "$exile"
expect_output 1 "" beebworld diff first.sav later.sav --game "$exile"
expect_output 0 "" run_exile first.sav --ticks 0 --save-game saves.ssd:NEW
expect_output 0 "No difference" beebworld diff saves.ssd:NEW first.sav --game "$exile"

# The screen of a saved game is drawn before its first tick. A blank PNG would be under 1,000 bytes.
expect_output 0 "" run_exile first.sav --ticks 0 --screen --png screen.png
expect_output 0 "" test "$(stat -c %s screen.png)" -gt 2000

report_results
