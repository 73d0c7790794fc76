#!/bin/bash
# Tests `vectors`, `diff` and the exit status of `verify`.
# shellcheck source=tests/cli/harness.sh
source "$(dirname "$0")/harness.sh"

# Vectors are the same for the same seed.
expect_output 0 "case," env BEEBWORLD_GAME=no-such-file "$program" vectors exile-drag --format csv
expect_output 0 "" cmp <(beebworld vectors exile-tick --cases 20) <(beebworld vectors exile-tick --cases 20)
expect_output 1 "differ" cmp <(beebworld vectors exile-tick --cases 1) <(beebworld vectors exile-tick --cases 1 --seed 2)
for routine in $(beebworld vectors | cut -d ' ' -f 1); do
    expect_output 0 "case," beebworld vectors "$routine" --cases 5 --format csv
    expect_output 0 "}" beebworld vectors "$routine" --cases 5
done
while read -r routine format cases sum; do
    expect_output 0 "$sum" cksum <(beebworld vectors "$routine" --format "$format" --cases "$cases" --seed 5)
done <"$tests_directory/released/1.0/vectors.txt"
expect_output 0 "in_velocity        -128..127" beebworld vectors exile-drag --help
expect_output 2 'did you mean "exile-drag"' beebworld vectors exile-drg --help
expect_output 0 "129" wc -l <(beebworld vectors exile-drag --exhaustive --ordinary)
expect_output 2 "too many" beebworld vectors exile-bounce --exhaustive
expect_output 2 "no --cases" beebworld vectors exile-drag --exhaustive --cases 5
expect_output 2 "--type: applies to" beebworld vectors exile-drag --type wasp
expect_output 2 'did you mean "wasp"' beebworld vectors exile-creatures --type wasq
expect_output 0 ",timer," beebworld vectors exile-creatures --type wasp --cases 1 --format csv --fields timer

# A port's answers are checked against the vectors, or against the routine.
beebworld vectors exile-drag --exhaustive --format csv >drag.csv
awk -F, -v OFS=, 'NR > 1 { $3 = int($2 * 7 / 8) + ($2 >= 64) } 1' drag.csv >answers.csv
expect_output 1 "When in_velocity is 64 or more: 64 of 64" beebworld diff answers.csv drag.csv
expect_output 1 "case 192: velocity 64" beebworld diff exile-drag - <answers.csv
expect_output 2 'did you mean "exile-drag"' beebworld diff answers.csv exile-drg
expect_output 2 "--each-tick: applies to traces" beebworld diff answers.csv drag.csv --each-tick
beebworld vectors elite-flight --cases 3 >flight.jsonl
expect_output 0 "No difference in 3 of 3" beebworld diff flight.jsonl - \
    < <(sed 's/^[^{]*{[^{]*//; s/,"expect":.*//' flight.jsonl | beebworld batch)

# A diff finds the first wrong field, however the trace was saved.
echo "$boulder_scene" >utf8.json
iconv -f UTF-8 -t UTF-16 utf8.json >utf16.json
beebworld run splash --trace csv >engine.csv
beebworld run splash --trace jsonl >engine.jsonl
expect_output 0 "No difference in 802 rows" beebworld diff engine.csv engine.jsonl
awk -F, -v OFS=, 'NR == 1 || $1 > 0 { print $1, $2, $7 + ($1 == 70 && $2 == 2) }' engine.csv |
    sed '1s/.*/tick,slot,vy/' >port.csv
expect_output 1 "tick 70, slot 2, field vy" beebworld diff port.csv engine.csv
expect_output 1 "buoyancy: Its bottom is" beebworld diff port.csv splash
{ printf '\xef\xbb\xbfMy port\r\n\r\n' && sed 's/,/;/g; 1s/.*/\U&/; s/$/\r\n;;\r/' port.csv; } >sheet.csv
expect_output 1 "tick 70, slot 2, field VY" beebworld diff sheet.csv engine.jsonl
printf 'tick,type,y,vy\n1,69,"20,736",1\n2,69,&5101,2.0\n' >short.csv
expect_output 1 "short.csv has ended" beebworld diff short.csv boulder-shaft
expect_output 0 "No difference in 2 rows" beebworld diff short.csv boulder-shaft --partial
printf 'tick,slot,vy\n1,1,197\n' >unsigned.csv
expect_output 0 "No difference" beebworld diff unsigned.csv downdraft --partial
printf 'tick,speed\n1,2\n' >unrelated.csv
expect_output 2 "was not compared" beebworld diff unrelated.csv splash --partial
expect_output 0 "No difference" beebworld diff engine.csv - --strict <<<"$(beebworld run splash --trace jsonl)"
expect_output 0 "No difference" beebworld diff - <(beebworld run utf8.json --trace csv) <utf16.json
expect_output 2 "only one side" beebworld diff - - <engine.csv
expect_output 1 "in one trace only" beebworld diff short.csv boulder-shaft --png paths.png
expect_output 0 "" has_prefix paths.png $'\x89PNG'
expect_output 0 "" cmp paths.png <(beebworld diff short.csv boulder-shaft --png - 2>/dev/null)
expect_output 2 "would replace an input" beebworld diff short.csv boulder-shaft --png short.csv
printf 'tick,vy\n2,2\n1,1\n' >unsorted.csv
expect_output 2 "unsorted.csv:3: tick 1 comes after tick 2" beebworld diff unsorted.csv boulder-shaft

# A port's column is compared, mapped or left out by name. Otherwise the status is 2.
print_scene_with_steps '{"tick": 2}' >two-ticks.json
printf '%s\n' tick,slot,type,pos_x,pos_y,vel_x,vel_y 1,1,boulder,0,0,99,99 2,1,boulder,0,0,99,99 \
    >renamed.csv
for mapping in pos_x=x pos_y=y vel_x=vx vel_y=vy; do
    expect_output 2 "$mapping" beebworld diff renamed.csv two-ticks.json
done
expect_output 1 "field y" beebworld diff renamed.csv two-ticks.json --column pos_y=y \
    --ignore pos_x --ignore vel_x --ignore vel_y
printf '%s\n' tick,slot,pos_y,fps 1,1,20736,50 2,1,20737,50 >correct.csv
expect_output 2 "fps" beebworld diff correct.csv two-ticks.json --column pos_y=y
expect_output 0 "No difference" beebworld diff correct.csv two-ticks.json --column pos_y=y --ignore fps

# Status 1 means a difference, so every failure has status 2.
expect_output 2 "missing.ssd" beebworld diff splash splash --game missing.ssd
expect_output 2 "missing.ssd" env BEEBWORLD_GAME=missing.ssd "$program" diff splash splash
expect_output 2 "missing/a.png" beebworld diff splash splash --png missing/a.png
expect_output 2 "No space left" run_in_shell "diff splash splash >/dev/full"
expect_output 2 "missing.ssd" beebworld verify exile --game missing.ssd
expect_output 2 "--game FILE" beebworld verify exile

report_results
