/* A copy of a world keeps its tiles, types and fixtures when the original is painted or freed. */
#include "beebworld/kit.h"
#include "testing.h"

#include <string.h>

static void run_paint_step(bw_world *world, const char *step) {
    char *result = bw_world_step(world, step, nullptr, nullptr);
    assert_non_null(result);
    bw_free(result);
}

static void assert_same_world(bw_world *actual, bw_world *expected) {
    char *sources[2];
    for (int i = 0; i < 2; i++) {
        bw_world_tick(i ? expected : actual, (bw_input){}, 20, nullptr);
        sources[i] = bw_world_write(i ? expected : actual, false);
    }
    assert_string_equal(sources[0], sources[1]);
    bw_exile_data uncached = *bw_world_exile_data(expected);
    uncached.landscape = nullptr;
    for (int i = 0; i <= UINT16_MAX; i++)
        assert_int_equal(bw_exile_tile(bw_world_exile_data(actual), (uint8_t)i, (uint8_t)(i >> 8)),
                         bw_exile_tile(&uncached, (uint8_t)i, (uint8_t)(i >> 8)));
    bw_free(sources[0]);
    bw_free(sources[1]);
}

TEST(painted_copy_equals_a_world_that_was_never_shared) {
    static const char *const scenes[] = {
        "{\"world\":\"exile\",\"map\":\"starter\",\"start\":\"level\"}",
        "{\"world\":\"exile\",\"types\":[{\"type\":\"boulder\",\"name\":\"rock\",\"width\":6,"
        "\"height\":9}],"
        "\"tiles\":[{\"x\":255,\"y\":80,\"rows\":[\"2a2a\"]},{\"x\":0,\"y\":80,\"rows\":[\"03\"]}],"
        "\"objects\":[{\"slot\":0,\"type\":\"player\",\"x\":45120,\"y\":20736},"
        "{\"type\":\"rock\",\"x\":45120,\"y\":20900}]}"};
    static const char step[] = "{\"paint\":{\"x\":255,\"y\":80,\"rows\":[\"1e1e\"]}}";
    for (size_t i = 0; i < sizeof scenes / sizeof *scenes; i++) {
        bw_world *worlds[3];
        bw_error error = {};
        for (int n = 0; n < 3; n++)
            if (!(worlds[n] =
                      bw_world_parse("scene", scenes[i], strlen(scenes[i]), nullptr, &error)))
                fail_msg("%s", error.message);
        bw_world *painted_copy = bw_world_copy(worlds[0]), *copy = bw_world_copy(worlds[0]);
        bw_world_free(worlds[0]);
        run_paint_step(painted_copy, step);
        run_paint_step(worlds[1], step);
        assert_same_world(copy, worlds[2]);
        bw_world_free(copy);
        assert_same_world(painted_copy, worlds[1]);
        bw_world_free(painted_copy);
        bw_world_free(worlds[1]);
        bw_world_free(worlds[2]);
    }
}
