#!/bin/bash
# Tests that no output loses data.
# shellcheck source=tests/cli/harness.sh
source "$(dirname "$0")/harness.sh"

run_to_full_device() { beebworld "$@" >/dev/full; }
run_to_closed_pipe() {
    beebworld "$@" | head -c 1 >/dev/null
    return "${PIPESTATUS[0]}"
}
run_with_file_size_limit() (ulimit -f 1 && beebworld "$@")

# A failed run changes no file.
mkdir existing
echo '{"world": "exile"}' >existing/old.json
print_scene_with_steps '{"set": {"objects[1].enrgy": 1}}' >set.json
expect_output 1 "enrgy" beebworld run set.json --save existing/old.json --png existing/new.png
expect_output 1 "missing/a.png: No such file" beebworld run splash --save existing/old.json --png missing/a.png
expect_output 1 "File too large" run_with_file_size_limit run splash --trace none --save existing/old.json --png existing/a.png
expect_output 0 '{"world": "exile"}' cat existing/old.json
expect_output 0 "" test "$(ls existing)" = old.json
expect_output 1 "No space left" run_to_full_device run splash
expect_output 1 "No space left" beebworld run splash --trace none --png /dev/full
expect_output 1 "Broken pipe" run_to_closed_pipe run bench-gale --ticks 1000000000 --trace csv
expect_output 1 "Broken pipe" run_to_closed_pipe vectors exile-tick --cases 1000000000

# No output overwrites an input or another output, under any alias.
mkdir aliases && cd aliases || exit 1
print_scene_with_steps '{"tick": 2}' | tee in.json >copy.json
ln -s in.json link.json && ln in.json hard.json && ln -s . here
for name in in.json ./in.json here/in.json link.json hard.json; do
    expect_output 2 "--png $name would replace an input" beebworld run in.json --png "$name"
done
expect_output 2 "would replace an input" beebworld run in.json --save in.json
expect_output 2 "would replace an input, standard input" run_in_shell "run - --gif in.json <in.json"
expect_output 2 "standard output goes into an input" run_in_shell "batch in.json >>in.json"
expect_output 0 "" cmp in.json copy.json
expect_output 2 "--png and --save both name x" beebworld run splash --save x --png ./x
expect_output 2 "both name" beebworld run splash --gif here/x --png x
expect_output 2 "both name" beebworld run splash --save - --png /dev/stdout
expect_output 0 "" beebworld run splash --ticks 1 --trace none --save /dev/null --png /dev/null
for option in --explain --memory "--trace table" "--trace csv"; do
    expect_output 2 "whose file goes to standard output" run_in_shell "run heap-full --png - $option"
    expect_output 2 "whose file goes to standard output" run_in_shell "run heap-full --save /dev/stdout $option"
done
expect_output 1 "here: Is a directory" beebworld run splash --png here --ticks 1000000000
expect_output 137 "" timeout -s KILL 0.3 "$program" run splash --trace none --ticks 1000000000 --save x
expect_output 0 "" test "$(echo *)" = "copy.json hard.json here in.json link.json"

mkdir saves && echo '{"world": "elite", "start": "Lave"}' | beebworld run - --trace none --save-game saves/ME
expect_output 2 "would replace an input, saves/ME" beebworld map --game saves/ME --png saves/ME

# A saved scene may be advanced in place, and a file opened for appending is appended to.
beebworld run in.json --trace none --save state.json
expect_output 0 "" beebworld run state.json --ticks 1 --trace none --save state.json
expect_output 0 '"frame": 3' cat state.json
for redirection in "/dev/stdout >>log" "/dev/stderr --trace none 2>>log" "/dev/fd/7 --trace none 7>>log"; do
    echo first >log
    run_in_shell "run in.json --ticks 3 --save $redirection"
    expect_output 0 "" cmp log <(echo first && cat state.json)
done
cd .. || exit 1


# --save-game DISC:NAME creates the disc, and keeps its other entries.
save_commander() {
    beebworld run - --trace none --save-game "$2" \
        <<<'{"world": "elite", "flight": {"cash": '"$1"'}, "start": {}}'
}
print_commander() { beebworld run "$1" --edition cassette --save -; }
expect_output 0 "" save_commander 11 disc.ssd:FIRST
expect_output 0 "" save_commander 22 disc.ssd:SECOND
expect_output 0 "" beebworld run disc.ssd:SECOND --edition cassette --save-game disc.ssd:THIRD
expect_output 0 '"cash": 11' print_commander disc.ssd:FIRST
expect_output 0 '"cash": 22' print_commander disc.ssd:THIRD
expect_output 0 "" test "$(echo disc*)" = disc.ssd

# No output replaces a file of another kind, whatever its name.
cp disc.ssd disc.bin
gzip <disc.ssd >archive.bin
echo "shopping list" >text.bin
save_commander 33 commander.bin
for file in disc.ssd disc.bin archive.bin text.bin commander.bin; do
    cp "$file" expected
    for option in --save --png --gif; do
        expect_output 1 "$file" beebworld run docking --ticks 1 "$option" "$file"
    done
    [ "$file" = commander.bin ] || expect_output 1 "$file" save_commander 44 "$file"
    expect_output 1 "choose another name" beebworld map --png "$file"
    expect_output 2 "$file" beebworld diff splash splash --png "$file"
    expect_output 0 "" cmp "$file" expected
done
expect_output 0 "" save_commander 55 commander.bin
expect_output 0 '"cash": 55' print_commander commander.bin

# Saving in place keeps the note and the mode, and a link stays a link even if it dangles.
beebworld run splash --ticks 0 --save - | sed '/"note"/d; 1a"note": "my note",' >private.json
chmod 600 private.json
expect_output 0 "" beebworld run private.json --ticks 1 --save private.json
expect_output 0 '"note": "my note"' cat private.json
expect_output 0 600 stat -c %a private.json
ln -s target.json dangling.json
expect_output 0 "" beebworld run splash --ticks 1 --save dangling.json
expect_output 0 "" test -L dangling.json -a -s target.json

report_results
