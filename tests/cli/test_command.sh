#!/bin/bash
# Tests help, options, traces, pictures, `sandbox` and `batch`.
# shellcheck source=tests/cli/harness.sh
source "$(dirname "$0")/harness.sh"

# Help.
expect_output 0 "beebworld 2." beebworld --version
for command in $(beebworld --help | sed -n '/^Commands/,/^$/s/^  \([a-z]*\) .*/\1/p'); do
    expect_output 0 "Examples:" beebworld "$command" --help
done
expect_output 2 'did you mean "run"' beebworld rnu splash
expect_output 2 "--type does not apply with --play" beebworld verify elite --play --type x
expect_output 2 "--seed does not apply with --record" beebworld verify exile --record . --seed 2
expect_output 2 "did you mean --ticks" beebworld run splash --tick 3
expect_output 2 "--png needs a value" beebworld run splash --png --explain
expect_output 2 "give both" beebworld run splash --machine-code
expect_output 1 "--game FILE" beebworld run splash --explain --machine-code
expect_output 2 "--explain takes no value" beebworld run splash --explain=yes
expect_output 2 "--ticks is given twice" beebworld run splash --ticks 1 --ticks=2
expect_output 2 "unknown option -ticks" beebworld run splash -ticks 1
expect_output 0 "tick" env POSIXLY_CORRECT=1 "$program" run splash --ticks=1
expect_output 1 "--ticks: No such file" beebworld run -- --ticks
expect_output 2 "from 0 to 1000000000" beebworld run splash --ticks -1
expect_output 1 'the built-in scene "splash"' beebworld run splsh

# Every built-in scene runs, and a run split in two ends in the same state.
for scene in $(beebworld --help | sed -n '/^Built-in/,/^$/s/^  //p'); do
    case $scene in new-game | as-booted) continue ;; esac
    expect_output 0 "tick" beebworld run "$scene" --explain --ticks 3 --png scene.png
    beebworld run "$scene" --trace none --save end.json 2>/dev/null
    beebworld run end.json --ticks 50 --trace none --save unsplit.json 2>/dev/null
    beebworld run end.json --ticks 20 --save - 2>/dev/null |
        beebworld run - --ticks 30 --trace none --save split.json 2>/dev/null
    expect_output 0 "" cmp unsplit.json split.json
done
expect_output 1 "--game" beebworld run new-game

# Traces and pictures.
expect_output 0 "45120 &B040  20739 &5103     0     3" beebworld run boulder-shaft --ticks 3
expect_output 0 "Gravity adds a carry of 1" beebworld run boulder-shaft --ticks 1 --explain
expect_output 0 "3,1,boulder,45120,20739,0,3," beebworld run boulder-shaft --ticks 3 --trace csv
expect_output 0 '{"tick":3,"slot":1,"type":"boulder","x":45120,"y":20739' \
    beebworld run boulder-shaft --ticks 3 --trace jsonl
expect_output 0 "no-heap-room" beebworld run heap-full --memory
expect_output 0 "" beebworld run grenade --ticks 12 --trace none --png a.png --gif a.gif
expect_output 0 "" has_prefix a.png $'\x89PNG'
expect_output 0 "" has_prefix a.gif GIF89a
expect_output 0 "" beebworld run shuffle --ticks 3 --trace none --gif b.gif
expect_output 0 "" beebworld run jetpack --ticks 3 --trace none --screen --png c.png
expect_output 1 "--screen needs the whole game" beebworld run splash --screen --png d.png
get_png_size() { od -An -j16 -N8 -tu4 --endian=big "$1" | xargs; }
draw_run() { beebworld run "$@" --trace none --png picture.png && get_png_size picture.png; }
expect_output 0 "384 350" draw_run splash --region 0xd6,0xc0,6,5 --zoom 64
expect_output 0 "576 690" draw_run splash --region 0xd6,0xc0,6,5 --zoom 96 --plot vy
cp picture.png baseline.png
for option in "--overlays water" "--overlays -trails" "--range 30:60"; do
    # shellcheck disable=SC2086 # an option and its value
    expect_output 0 "576 690" draw_run splash --region 0xd6,0xc0,6,5 --zoom 96 --plot vy $option
    expect_output 1 "differ" cmp picture.png baseline.png
done
expect_output 0 "" draw_run splash --follow 2 --plot 'objects[2].vy'
cp picture.png by-slot.png
expect_output 0 "" draw_run splash --follow empty-flask --plot 'objects[2].vy'
expect_output 0 "" cmp picture.png by-slot.png
expect_output 0 "" draw_run docking --plot z,nose_0,player_energy --overlays all
expect_output 1 "it has 1 boulder, 2 empty-flask" draw_run splash --follow piano
expect_output 1 "slot 9 was empty throughout" draw_run splash --follow 9
expect_output 1 'did you mean "energy"' draw_run splash --plot enrgy
expect_output 1 "cannot be plotted" draw_run splash --plot type
expect_output 1 "has no wind" draw_run docking --overlays wind
expect_output 1 "ends before it begins" draw_run splash --range 9:3
expect_output 1 "--plot is for pictures" beebworld run splash --plot vy
expect_output 0 "" beebworld map --png map.png --region "&80,&50,8,8" --grid
expect_output 2 "X,Y,WIDTH,HEIGHT" beebworld map --png map.png --region 1,2,3
expect_output 0 "COPS" beebworld types
expect_output 0 "objects[0-15].vx" beebworld types exile --fields
expect_output 0 "flight.fuel" beebworld types elite --fields
expect_output 2 'did you mean "master"' beebworld types elite --version mastr

# Encodings, letter case and misspellings.
printf '\xef\xbb\xbf%s\r\n' "$boulder_scene" >bom.json
iconv -f UTF-8 -t UTF-16 <<<"$boulder_scene" >utf16.json
expect_output 0 "45120 &B040  20739" beebworld run bom.json --ticks 3
expect_output 0 "45120 &B040  20739" beebworld run utf16.json --ticks 3
echo "${boulder_scene/Boulder/bolder}" >typo.json
expect_output 1 'typo.json:1:53: objects[0].type: unknown' beebworld run typo.json
print_scene_with_steps '{"set": {"objects[1].vy": -9}}, {"tick": 1}' >set.json
expect_output 0 "20727 &50F7     0    -8" beebworld run set.json
print_scene_with_steps '{"set": {"objects[1].enrgy": 1}}' >set.json
expect_output 1 'did you mean "energy"' beebworld run set.json
print_scene_with_steps '{"tick": 1000000000}, {"tik": 1}' >late.json
expect_output 1 'steps[1].tik: unknown key; did you mean "tick"' beebworld run late.json

# Endings, removals and ineffective options are reported.
echo "${boulder_scene/20736.0/81}" >row0.json
expect_output 0 "y of 81 is in row 0" beebworld run row0.json --trace none
expect_output 0 "the run ended at tick 5: the player has left the map" beebworld run - --trace csv \
    <<<'{"world": "exile", "objects": [{"slot": 0, "type": "player", "x": 45120, "y": 400, "vy": -60}], "steps": [{"tick": 100}]}'
expect_output 0 "at tick 1 the viper in slot 0 was removed" beebworld run - --trace none --ticks 2 \
    <<<'{"world": "elite", "behaviour": false, "ships": [{"type": "viper", "position": [0, 0, 65000]}]}'
expect_output 2 "does not apply to exile" beebworld types exile --version master
expect_output 2 "--version does not apply with --fields" beebworld types --fields --version master
expect_output 2 "--man does not apply with --completion" beebworld help --man --completion

# $BROWSER is a list of commands. The page is found beside the program, whatever its path holds.
mkdir "my \$HOME's" && cp "$program" "my \$HOME's/beebworld" && touch "my \$HOME's/sandbox.html"
page="$(pwd -P)/my \$HOME's/sandbox.html"
open_sandbox() { BROWSER=$1 "my \$HOME's/beebworld" sandbox; }
expect_output 0 "-x $page" open_sandbox "no-such-browser:false::echo -x:false"
expect_output 0 "<file://$page> 5%" open_sandbox "echo '<file://%s>' 5%%"
expect_output 1 "no-such-browser: No such file or directory; false: it failed; open" open_sandbox no-such-browser:false

# Batches keep their order, and continue after an invalid line.
for ticks in $(seq 600); do print_scene_with_steps "{\"tick\": $((ticks * 7 % 200))}"; done >scenes.jsonl
beebworld batch <scenes.jsonl >one.jsonl
beebworld batch scenes.jsonl --jobs 3 >three.jsonl
expect_output 0 "" cmp one.jsonl three.jsonl
expect_output 0 "600" wc -l one.jsonl
printf '%s\n' "$boulder_scene" "{" "" "$boulder_scene" >mixed.jsonl
expect_output 1 $'}\n{"error":"mixed.jsonl:2:2: the text ends early' beebworld batch mixed.jsonl
expect_output 1 'on one line)","code":"unexpected_end"}' beebworld batch mixed.jsonl
expect_output 0 "3" wc -l <(beebworld batch mixed.jsonl 2>/dev/null)


# Every version of Elite flies by the same rule, with sound on unless the scene is of format 1.
for version in cassette disc; do
    expect_output 0 "" beebworld run docking --edition "$version" --trace none
    expect_output 0 "" beebworld run - --trace none \
        <<<'{"world": "elite", "version": "'"$version"'", "steps": [{"tick": 5, "keys": ["fire"]}]}'
done
master_flight='"world": "elite", "version": "master", "start": {"system": "Riedquat", "entry": "arrived"}'
expect_output 0 '"sound": true' beebworld run - --save - <<<"{$master_flight}"
expect_output 0 '"format": 1' beebworld run - --save - <<<"{\"format\": 1, $master_flight}"
expect_output 1 "" grep '"sound": true' <(beebworld run - --save - <<<"{\"format\": 1, $master_flight}")

report_results
