#!/bin/bash
# Tests run --wav and --video.
# shellcheck source=tests/cli/harness.sh
source "$(dirname "$0")/harness.sh"

echo '{"world": "elite", "start": {}, "steps": [{"tick": 4, "keys": ["fire"]}]}' >firing.json
run_quietly() { beebworld run "$@" --trace none; }
run_without_ffmpeg() { PATH=/nonexistent run_quietly "$@"; }
count_frames() { ffprobe -v error -select_streams v -count_packets -show_entries stream=nb_read_packets "$1"; }

expect_output 0 "" run_quietly firing.json --wav sound.wav
expect_output 0 $((44 + 2 * 48 * 60 * 4)) wc -c sound.wav
expect_output 0 "only a whole game" run_quietly boulder-shaft --ticks 5 --wav sound.wav
expect_output 0 $((44 + 2 * 48 * 40 * 5)) wc -c sound.wav
expect_output 1 ".mp4 or .webm" run_quietly firing.json --video run.avi
expect_output 1 "apt install ffmpeg" run_without_ffmpeg firing.json --video run.mp4

# run_with_mock_ffmpeg COMMANDS: the mock writes a part of its output file, and then runs COMMANDS.
run_with_mock_ffmpeg() {
    mkdir -p mock
    # shellcheck disable=SC2016 # the mock expands these
    printf '%s\n' '#!/bin/bash' '[ $# -gt 2 ] || exit 1' 'output=${*: -1}' \
        'echo partial >"${output#file:}"' "$1" >mock/ffmpeg
    chmod +x mock/ffmpeg
    PATH=$PWD/mock:$PATH env --default-signal=INT "$program" run firing.json --ticks 30 --trace none \
        --video outputs/run.mp4 --wav outputs/run.wav
}
has_only_old_outputs() {
    [ "$(ls -A outputs)" = $'run.mp4\nrun.wav' ] && cmp old.mp4 outputs/run.mp4 && cmp sound.wav outputs/run.wav
}

mkdir outputs
printf '\0\0\0\x20ftypisom\0\0\2\0isomiso2avc1mp41' | tee old.mp4 >outputs/run.mp4
cp sound.wav outputs/run.wav
expect_output 1 "apt install ffmpeg" run_without_ffmpeg firing.json --video outputs/run.mp4 --wav outputs/run.wav
expect_output 0 "" has_only_old_outputs
for commands in 'exit 1' 'exit 0' 'cat >/dev/null; exit 1' 'cat >/dev/null; kill -KILL $$'; do
    expect_output 1 "ffmpeg failed" run_with_mock_ffmpeg "$commands"
    expect_output 0 "" has_only_old_outputs
done
# An interrupted ffmpeg may succeed, with a shorter video.
# shellcheck disable=SC2016 # the mock expands these
for commands in 'kill -INT $PPID; exit 255' 'kill -INT $PPID; cat >/dev/null' 'cat >/dev/null; kill -INT $PPID'; do
    expect_output 130 "" run_with_mock_ffmpeg "$commands"
    expect_output 0 "" has_only_old_outputs
done

if command -v ffmpeg >/dev/null; then
    expect_output 0 "" run_quietly firing.json --ticks 6 --screen --video run.mp4
    expect_output 0 "nb_read_packets=6" count_frames run.mp4
    expect_output 0 "" run_quietly firing.json --range 2:4 --video run.webm
    expect_output 0 "nb_read_packets=3" count_frames run.webm
    expect_output 0 $'0.000000,0.360000\n0.000000,0.360000' \
        ffprobe -v error -show_entries stream=start_time,duration -of csv=p=0 run.mp4
else
    echo "skipped: --video needs ffmpeg"
fi

report_results
