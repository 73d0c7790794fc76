#!/bin/bash
# `inspect`, the layers of `map`, and the names of pockets and equipment in traces.
# shellcheck source=tests/cli/harness.sh
. "$(dirname "$0")/harness.sh"

# write_scene FILE STEPS: writes the built-in start, with STEPS.
write_scene() { echo '{"world": "exile", "start": "surface", "steps": ['"$2"']}' >"$1"; }
write_scene start.json '{"tick": 1}'
write_scene key.json '{"set": {"kit.collected[0]": 255}}, {"tick": 1}'
write_scene flask.json '{"set": {"kit.pockets[0]": 76}}, {"tick": 1}'
write_scene hatch.json '{"set": {"level.sites[11]": 131}}, {"tick": 1}'

expect_output 0 'at tile (171, 78)' beebworld inspect start.json
expect_output 0 'Pockets        empty-flask, inactive-grenade' beebworld inspect flask.json
expect_output 0 'red-key                nowhere yet' beebworld inspect start.json
expect_output 0 '{"type":"red-key","x":null,"y":null}' beebworld inspect start.json --json
expect_output 0 '{"type":"cyan-key","x":42,"y":' beebworld inspect start.json --json
expect_output 0 '"collected":["cyan-key","booster",' beebworld inspect key.json --json
expect_output 0 'Its key is the cyan-key' beebworld inspect start.json --fixtures
expect_output 0 'Gained         cyan-key' beebworld inspect start.json key.json
expect_output 0 '"gained":[],"lost":["cyan-key"]' beebworld inspect key.json start.json --json
expect_output 0 'Doors opened   metal-hatch at (215, ' beebworld inspect start.json hatch.json
expect_output 0 'are the same in both' beebworld inspect start.json start.json
expect_output 0 'Player         none' beebworld inspect boulder-shaft --ticks 0
expect_output 0 'docked at Lave' beebworld inspect docking
expect_output 0 '"cash":100.0,"fuel":7.0' beebworld inspect docking --json --ticks 0
expect_output 2 'expected two of one game' beebworld inspect start.json docking --ticks 0
expect_output 1 'absent.sav' beebworld inspect start.json absent.sav

# draw_map FILE ARGUMENT...: draws the grotto, which has a switch, a hatch and an item.
draw_map() { beebworld map --png "$1" --region 208,106,12,12 --zoom 32 "${@:2}"; }
draw_map terrain.png
draw_map none.png start.json --layers none
expect_output 0 '' cmp terrain.png none.png
for layer in doors switches wiring items; do
    draw_map "$layer.png" start.json --layers "none,$layer"
    expect_output 1 'differ' cmp terrain.png "$layer.png"
done
draw_map opened.png hatch.json --layers none,doors
expect_output 1 'differ' cmp doors.png opened.png
expect_output 2 '--layers: unknown overlay "dors"' draw_map bad.png --layers dors
expect_output 1 "map draws only Exile's world" draw_map bad.png docking --ticks 0

beebworld run flask.json --trace csv --fields pockets,collected >names.csv
beebworld run flask.json --trace jsonl --fields pockets >names.jsonl
expect_output 0 'pockets_4,scene,collected_names,pocket_names' head -1 names.csv
expect_output 0 'pod-whistle,empty-flask inactive-grenade' tail -1 names.csv
expect_output 0 '"pocket_names":"empty-flask inactive-grenade' tail -1 names.jsonl
expect_output 0 '' beebworld diff names.csv names.jsonl --fields -collected
expect_output 0 '' beebworld diff flask.json names.csv
expect_output 1 'has 76 (empty-flask)' beebworld diff start.json flask.json
expect_output 1 'collected_0 (cyan-key: ' beebworld diff start.json key.json

if [ -n "${BEEBWORLD_SAVES:-}" ] && exile_path=$(find_game Exile); then
    expect_output 0 'saved games agree' \
        python3 -B "$tests_directory/cli/check_saves.py" "$program" "$exile_path" "$BEEBWORLD_SAVES"
else
    echo "Skipped: inspecting saved games, which needs BEEBWORLD_SAVES and Exile in BEEBWORLD_GAME"
fi

beebworld level new --out starter.tmj 2>/dev/null
expect_output 2 "X,Y,WIDTH,HEIGHT" beebworld level export --out a.tmj --region "144 9,56,24,24"
expect_output 1 "lists the built-in scenes" beebworld level export absent --out a.tmj
expect_output 1 "--edition disc is Elite's" beebworld level export adventure --out a.tmj --edition disc
expect_output 0 "wrote a.tmj" beebworld level export --out a.tmj --region "144 , 56 , 24 , 24"
expect_output 0 "" draw_map spaced.png --layers " doors , wiring "
expect_output 2 "verify takes no --level" beebworld verify exile --level starter.tmj
expect_output 2 "vectors takes no --level" beebworld vectors exile-player --level starter.tmj
expect_output 1 "" grep -e --level <(beebworld verify --help && beebworld vectors --help)
expect_output 0 "&25B6 (enhanced edition)" beebworld vectors exile-random --help
expect_output 0 "&2587 (standard edition)" beebworld vectors exile-random --help

report_results
