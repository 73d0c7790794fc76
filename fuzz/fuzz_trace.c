/* A port's trace, through bw_diff. */
#include "fuzz.h"

#include <string.h>

enum { TICKS = 2 };

static const char source[] =
    "{\"world\":\"exile\",\"behaviour\":false,\"objects\":[{\"slot\":1,\"type\":\"boulder\","
    "\"x\":45120,\"y\":20736,\"vx\":-3}],\"steps\":[{\"tick\":2}]}";

static bool trace_tick(void *trace) {
    bw_trace_tick(trace);
    return true;
}

static text_buffer write_trace(bw_trace_style style) {
    bw_world *world = bw_world_read("scene", source, strlen(source), nullptr, nullptr);
    bw_trace *trace = bw_trace_new(world, style, nullptr, nullptr);
    REQUIRE(bw_world_run(world, TICKS, &(bw_watcher){trace_tick, .context = trace}, nullptr));
    bw_trace_end(trace);
    text_buffer lines = {};
    bwi_text_append(&lines, bw_trace_take(trace));
    bw_trace_free(trace);
    bw_world_free(world);
    return lines;
}

void fuzz_make_seeds(void) {
    static const char spreadsheet[] = "\xef\xbb\xbfsep=;\r\nTick;Slot;Type;X;VX\r\n;;;;\r\n"
                                      "1;1;\"Boulder\";45.117;\xe2\x88\x92"
                                      "3,0\r\n";
    static const char utf16[] = "\xff\xfet\0i\0c\0k\0\t\0v\0x\0\n\0"
                                "1\0\t\0"
                                "7\0\n";
    fuzz_add_seed(spreadsheet, strlen(spreadsheet));
    fuzz_add_seed(utf16, sizeof utf16);
    fuzz_add_text_seed(write_trace(BW_TRACE_CSV));
    fuzz_add_text_seed(write_trace(BW_TRACE_JSONL));
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static const char bare_trace[] = "tick,slot,type,x,vx\n1,1,boulder,45117,-3\n";
    text_buffer trace = write_trace(BW_TRACE_CSV);
    /* The last has no scene, so the one in the input is replayed. */
    const char *references[] = {source, trace.chars, bare_trace};
    const char *reference = references[size % 3];
    const bw_diff_options options = {.partial = size / 3 % 2,
                                     .each_tick = size % 12 < 6 && reference == source,
                                     .tolerance = size / 12 % 2 ? "2" : nullptr};
    fuzz_diff(bytes, size, (bw_side){"reference", reference, strlen(reference)}, &options);
    bwi_text_free(&trace);
    return 0;
}
