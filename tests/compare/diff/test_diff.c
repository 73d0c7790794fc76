/* bw_diff's results for small traces, correct and incorrect, in various notations. */
#include "compare/diff/diff_fixture.h"
#include "render/plot.h"
#include "scenes.h"
#include "testing.h"

#include <string.h>

#define EXILE(objects, rest)                                                                       \
    "{\"world\":\"exile\",\"behaviour\":false,\"objects\":[" objects "]," rest "}"
#define BOULDER_AT(y) "{\"type\":\"boulder\",\"x\":45120,\"y\":" #y "}"
#define TICKS(n) "\"steps\":[{\"tick\":" #n "}]"
#define FALL EXILE(BOULDER_AT(20736), TICKS(3))
#define VIPER(ship, rest)                                                                          \
    "{\"world\":\"elite\",\"behaviour\":false,\"ships\":[{\"type\":\"viper\",\"position\":[0,0,"   \
    "3000]" ship "}]," rest "}"
#define RAN_ON(data, edition)                                                                      \
    "\"scene\":{\"ran_on\":{\"world\":\"exile\",\"data\":\"" data "\",\"edition\":\"" edition "\"" \
    "}}"

#define PARTIAL {.partial = true}

TEST(reports_missing_ticks_rows_and_cells_as_differences) {
    static const diff_example examples[] = {
        {"tick,y\n1,5\n", "tick,y\n1,5\n2,6\n", BW_DIFFERENT, "a has ended"},
        {"tick,y\n1,5\n3,7\n", "tick,y\n1,5\n2,6\n3,7\n", BW_DIFFERENT, "a has no such tick"},
        {"tick,frame\n1,1\n3,3\n", FALL, BW_DIFFERENT, "tick 2"},
        {"tick,slot,y\n0,1,5\n", "tick,slot,y\n0,1,5\n0,2,5\n", BW_DIFFERENT, "tick 0, slot 2"},
        {"tick,y,vy\n1,5,\n2,6,2\n", "tick,y,vy\n1,5,1\n2,6,2\n", BW_DIFFERENT, "a:2 has no value"},
        {"tick,y,vy\n1,5,\n", "tick,y,vy\n1,5,1\n", BW_DIFFERENT, "a:2 has no value"},
        {"{\"tick\":1,\"y\":5}\n{\"tick\":2,\"y\":6,\"vy\":2}", "tick,y,vy\n1,5,1\n2,6,2\n",
         BW_DIFFERENT, "tick 1"},
        {"tick,y\n1,0\n", EXILE("", TICKS(1)), BW_DIFFERENT, "b has no value"},
        {"tick,slot,y\n1,,5\n", EXILE("", TICKS(1)), BW_DIFFERENT, "b has no value"},
        {"tick,slot,y,frame\n1,1,20736,\n1,,,9\n", FALL, BW_DIFFERENT, "field frame", PARTIAL},
        {"tick,slot,y,frame\n1,1,20736,\n1,,,1\n", FALL, BW_SAME, "in: y, frame", PARTIAL},
        {"tick,y\n1,20736\n", EXILE(BOULDER_AT(20736) "," BOULDER_AT(19000), TICKS(1)),
         BW_CANNOT_COMPARE, "add a \"slot\" column"},
        {"tick,slot,y\n1,1,5\n2,1,6\n1,2,5\n", "tick,slot,y\n1,1,5\n1,2,5\n2,1,6\n",
         BW_CANNOT_COMPARE, "sort the rows"},
        {"tick,slot,y\n1,1,20736\n",
         EXILE(BOULDER_AT(20736), "\"steps\":[{\"tick\":1},{\"remove\":1},{\"tick\":2}]"), BW_SAME,
         "0, 2-3"},
    };
    CHECK_EXAMPLES(examples);
}

TEST(runs_scene_without_steps_to_end_of_trace) {
#define START EXILE(BOULDER_AT(20736), "\"frame\":0")
    static const diff_example examples[] = {
        {"tick,y\n0,20736\n1,20736\n2,20737\n", START, BW_SAME, "No difference"},
        {"tick,y\n0,20736\n1,20736\n2,20738\n", START, BW_DIFFERENT, "tick 2, slot 1, field y"},
    };
    CHECK_EXAMPLES(examples);
}

TEST(lists_omitted_columns_rows_and_cells) {
    static const diff_example examples[] = {
        {"tick,y,vy\n1,5,\n2,6,2\n", "tick,y,vy\n1,5,1\n2,6,2\n", BW_SAME, "1 cell blank", PARTIAL},
        {"tick,y,vy\n1,5,\n", "tick,y,vy\n1,5,\n", BW_CANNOT_COMPARE, "vy at tick 1"},
        {"{\"tick\":1,\"vy\":1,\"pos\":{\"x\":1},\"list\":[]}", FALL, BW_CANNOT_COMPARE,
         "only in a: pos.x, list", PARTIAL},
        {"tick,y,vyy\n1,5,7\n", "tick,y,vy\n1,5,1\n", BW_CANNOT_COMPARE,
         "\"vyy\" is not a known field; did you mean \"vy\""},
        {"tick,y,enrgy\n1,5,7\n", "tick,y\n1,5\n", BW_CANNOT_COMPARE, "did you mean \"energy\""},
        {"tick,y,\n1,5,7\n", "tick,y,\n1,5,8\n", BW_DIFFERENT, "field unnamed_3"},
        {"tick,slot,y\n1,1,20736\n1,5,9\n", FALL, BW_SAME, "1 row only in a: tick 1, slot 5",
         PARTIAL},
        {"tick,y\n2,20737\n", FALL, BW_SAME, "3 ticks of 3 rows only in b: 0-1, 3", PARTIAL},
        {"tick,y\n2,20737\n", FALL, BW_SAME, "untraced: ax, ay, sprite", PARTIAL},
        {"tick,y,vy\n1,5,1\n",
         "tick,y,vy\n1,5,2\n",
         BW_SAME,
         "left out by name: vy",
         {.fields = "-vy"}},
        {"tick,y\n1,20736\n2,20737\n3,20739\n",
         FALL,
         BW_DIFFERENT,
         "With --strict",
         {.strict = true}},
        {"tick,vy\n1,5\n",
         "tick,vy\n1,5\n",
         BW_CANNOT_COMPARE,
         "in neither side: x",
         {.fields = "x"}},
        {"tick,vy\n1,5\n", "tick,vy\n1,5\n", BW_SAME, "No difference", {.strict = true}},
        {"tick,vy\n1,5\n", "tick,slot,vy\n1,3,5\n", BW_CANNOT_COMPARE, "only in b: slot"},
        {"tik,vy\n1,1\n", FALL, BW_CANNOT_COMPARE, "should \"tik\" be"},
        {"{\"ticks\":1,\"vy\":1}", FALL, BW_CANNOT_COMPARE, "should \"ticks\" be"},
        {"tick,vyy\n1,1\n", FALL, BW_CANNOT_COMPARE, "did you mean \"vy\""},
    };
    CHECK_EXAMPLES(examples);
}

TEST(matches_fields_by_short_and_qualified_names) {
    static const diff_example examples[] = {
        {"tick,timer\n1,99\n", FALL, BW_DIFFERENT, "field timer", PARTIAL},
        {"tick,nose_0\n1,999\n", VIPER("", TICKS(1)), BW_DIFFERENT, "field nose_0"},
        {"tick,player_energy\n1,3\n", VIPER("", TICKS(1)), BW_DIFFERENT, "field player_energy"},
        {"{\"tick\":1,\"player\":{\"energy\":255,\"view\":\"front\"},\"type\":\"COPS\"}",
         VIPER("", TICKS(1)), BW_SAME, "in: type, player.view, player.energy"},
        {"tick,World.Random[3]\n1,0\n", FALL, BW_DIFFERENT, "the generator", PARTIAL},
        {"tick,vy,objects.vy\n1,1,2\n", FALL, BW_CANNOT_COMPARE, "are one field"},
        {"{\"tick\":1,\"random\":[1],\"random_0\":2}", FALL, BW_CANNOT_COMPARE, "two values"},
    };
    CHECK_EXAMPLES(examples);
}

TEST(compares_full_state_of_two_scenes) {
    static const diff_example examples[] = {
        {VIPER("", TICKS(2)),
         VIPER(",\"nose\":[24576,0,0]", "\"random\":[1,2,3,4],\"player\":{\"energy\":3}," TICKS(2)),
         BW_DIFFERENT, "nose_2, random_0, random_1, random_2, random_3, player_energy"},
        {FALL, FALL, BW_SAME, "forces_off", {.strict = true}},
        {FALL, EXILE(BOULDER_AT(20736), "\"steps\":[{\"tick\":3},{\"remove\":1}]"), BW_DIFFERENT,
         "when the steps are done"},
        {FALL,
         EXILE(BOULDER_AT(20736),
               "\"vacant\":[{\"slot\":7,\"type\":\"piano\",\"x\":1,\"y\":0}]," TICKS(3)),
         BW_DIFFERENT, "objects[7]"},
        {FALL,
         EXILE(BOULDER_AT(20736), "\"tiles\":[{\"x\":1,\"y\":1,\"rows\":[\"1e\"]}]," TICKS(3)),
         BW_DIFFERENT, "\"tiles\""},
        {FALL, VIPER("", TICKS(3)), BW_CANNOT_COMPARE, "the worlds differ"},
        {"{\"world\":\"exile\",\"behaviour\":false,\"steps\":[{\"tick\":1}],\n\"frame\":0}",
         EXILE("", TICKS(1)), BW_SAME, "No difference"},
    };
    CHECK_EXAMPLES(examples);
}

TEST(rejects_ambiguous_numbers) {
    static const diff_example examples[] = {
        {"tick,vy\n1,251\n", "tick,vy\n1,-5\n", BW_SAME, "No difference"},
        {"tick,x\n1,65531\n", "tick,x\n1,-5\n", BW_CANNOT_COMPARE, "name the world"},
        {"tick,roll\n1,133\n", "tick,roll\n1,-5\n", BW_SAME, "No difference"},
        {"tick,roll\n1,251\n", "tick,roll\n1,-5\n", BW_CANNOT_COMPARE, "the same bits"},
        {"tick,roll\n0,128\n", VIPER("", TICKS(0)), BW_DIFFERENT, "field roll"},
        {"tick,vy\n1,-3\n2,128\n", "tick,vy\n1,-3\n2,-128\n", BW_CANNOT_COMPARE, "overflow"},
        {"tick,energy\n1,-1\n", FALL, BW_CANNOT_COMPARE, "the same bits", PARTIAL},
        {"tick,x\n1,B040\n", FALL, BW_CANNOT_COMPARE, "if that is hex", PARTIAL},
        {"tick;y\n1;21.000\n", "tick,y\n1,21000\n", BW_CANNOT_COMPARE,
         "a:2: y: \"21.000\" could be 21 or 21000"},
        {"tick,y\n1,5100\n", FALL, BW_CANNOT_COMPARE, "if that is hex", PARTIAL},
        {"tick,vy\n1,(5)\n", "tick,vy\n1,-5\n", BW_CANNOT_COMPARE, "write a minus"},
        {"tick,vy\n1,10\n", "tick,vy\n1,16\n", BW_DIFFERENT, "field vy"},
        {"tick,y\n1,2.07E+04\n", FALL, BW_CANNOT_COMPARE, "may have rounded", PARTIAL},
        {"tick,y\n1,2.0736E+04\n", FALL, BW_SAME, "No", PARTIAL},
        {"tick,y\n1,2.0737E+04\n", FALL, BW_DIFFERENT, "field y", PARTIAL},
        {"tick;y\n1;21.000\n", "tick,y\n1,21\n", BW_CANNOT_COMPARE, "the mark \".\""},
        {"tick;y\n1;21.000\n", "tick,y\n1,21000\n", BW_SAME, "No", {.decimal_mark = ','}},
        {"tick;y\n1;21.000\n2;21.001\n", "tick,y\n1,21000\n2,21001\n", BW_SAME, "No"},
        {"tick,y\n1,21.000\n2,1000.000\n", "tick,y\n1,21\n2,1000\n", BW_SAME, "No"},
        {"tick,y\n1,20.736\n2,1.5\n", "tick,y\n1,20736\n2,1\n", BW_CANNOT_COMPARE, "could be"},
        {"tick,vy\n1,2.000\n", "tick,vy\n1,2\n", BW_SAME, "No"},
        {"{\"tick\":1,\"y\":20.736}", FALL, BW_DIFFERENT, "has 20.736", PARTIAL},
        {"tick;y;vy\n1;20 736,0;\xe2\x88\x92"
         "3\n",
         "tick,y,vy\n1,&5100,-3.0\n", BW_SAME, "No"},
        {"tick,vy\n1,1.0000000000000001\n", FALL, BW_DIFFERENT, "field vy", PARTIAL},
        {"tick,vy\n1,yes\n", FALL, BW_DIFFERENT, "field vy", PARTIAL},
        {"tick,vy\n1,NaN\n", "tick,vy\n1,NaN\n", BW_CANNOT_COMPARE, "not a value"},
        {"tick,hash\n1,18446744073709551615\n", "tick,hash\n1,18446744073709551614\n", BW_DIFFERENT,
         "hash"},
        {"tick,type,vy\n1,69,1\n", "tick,type,vy\n1,Boulder,1\n", BW_SAME, "No"},
        {"tick,type,z\n1,1,1\n", "tick,type,z\n1,viper,1\n", BW_CANNOT_COMPARE, "types' numbers"},
    };
    CHECK_EXAMPLES(examples);
}

TEST(handles_stray_quotes_and_escapes_control_characters) {
    static const diff_example examples[] = {
        {"tick,y\n1,20736\n# 5\" disc\n2,99\n# 3\" disc\n3,20739\n", FALL, BW_DIFFERENT,
         "a:4 has 99", PARTIAL},
        {"tick,y,note\n1,20736,5\" disc\n2,99,\n3,20739,3\" disc\n",
         FALL,
         BW_DIFFERENT,
         "a:3 has 99",
         {.partial = true, .fields = "-note"}},
        {"tick,y,note\n1,20736,\"a\" b\n2,99,\n3,20739,c\"\n", FALL, BW_CANNOT_COMPARE,
         "a:2: a quote", PARTIAL},
        {"tick,y,\"my\nnote\"\n1,20736,\"a\r\nb\"\n2,20737,c\n",
         FALL,
         BW_SAME,
         "2 rows",
         {.partial = true, .fields = "-my note"}},
        {"tick,y\n1,20736\ntick,y\n2,20737\n", FALL, BW_SAME, "2 rows", PARTIAL},
        {"tick,y,x\n1,5,5\ntick,x,y\n2,6,7\n", "tick,y,x\n1,5,5\n2,6,7\n", BW_CANNOT_COMPARE,
         "a:3"},
        {"tick,y,\x1b[2J\n1,\x1b]0;\xc2\x9b,1\n",
         FALL,
         BW_DIFFERENT,
         "has \\u001b]0;\\u009b\n",
         {.fields = "none,y"}},
        {"tick,y,\x1b[2J\n1,5,1\n", FALL, BW_CANNOT_COMPARE, "side: \\u001b[2J"},
        {"tick,y\n1,\x9b\xe2\x80\xae\xe2\x82\xac\n", FALL, BW_DIFFERENT,
         "\\u009b\\u202e\xe2\x82\xac\n"},
        {"{\"tick\":1,\"y\":\"a\\nNo difference\"}", FALL, BW_DIFFERENT, "has a No difference"},
        {"{\"tick\":1,\"y\":1," RAN_ON("\\u001b", "x") "}", FALL, BW_DIFFERENT, "data \\u001b"},
    };
    CHECK_EXAMPLES(examples);
}

TEST(reports_different_data_before_differences) {
    static const char other_map[] = "{\"tick\":1,\"y\":9," RAN_ON("0123", "enhanced") "}";
    assert_int_equal(diff_texts(other_map, FALL, (bw_diff_options){0}), BW_DIFFERENT);
    assert_ptr_equal(strstr(get_diff_output(), "The two sides ran on different data"),
                     get_diff_output());
    assert_null(strstr(get_diff_output(), "stage"));
    text_buffer disc =
        record_trace(VIPER("", "\"version\":\"disc\"," TICKS(1)), BW_TRACE_CSV, nullptr);
    assert_int_equal(diff_texts(disc.chars, VIPER("", TICKS(1)), (bw_diff_options){.strict = true}),
                     BW_DIFFERENT);
    assert_contains(get_diff_output(), "a ran on data built-in, edition disc");
    bwi_text_free(&disc);
}

TEST(applies_tolerance_and_reports_deviation) {
    static const char approximate_trace[] = "tick,y,vy\n1,20736.5,1\n2,20737,2\n3,20742,4\n";
    static const diff_example examples[] = {
        {approximate_trace, FALL, BW_SAME, "Within the tolerance", {.tolerance = "3"}},
        {approximate_trace, FALL, BW_SAME, "1.17         3  tick 3", {.tolerance = "3"}},
        {approximate_trace, FALL, BW_DIFFERENT, "tick 3, slot 1, field y", {.tolerance = "2"}},
        {approximate_trace, FALL, BW_DIFFERENT, "tick 3, slot 1, field vy", {.tolerance = "y=3"}},
        {"tick,type\n1,70\n",
         FALL,
         BW_DIFFERENT,
         "field type",
         {.partial = true, .tolerance = "3"}},
        {approximate_trace, FALL, BW_CANNOT_COMPARE, "a number from 0", {.tolerance = "-1"}},
    };
    CHECK_EXAMPLES(examples);
}

/* The port is the engine with `force` disabled. */
static void assert_top_ranked_stage(const char *force, const char *stage) {
    text_buffer faulty_scene = {0};
    bwi_text_printf(&faulty_scene, "{\"forces_off\":[\"%s\"],%s", force,
                    strchr(get_built_in_source("splash"), '{') + 1);
    text_buffer trace = record_trace(faulty_scene.chars, BW_TRACE_CSV, nullptr);
    assert_int_equal(diff_texts(trace.chars, get_built_in_source("splash"),
                                (bw_diff_options){.each_tick = true}),
                     BW_DIFFERENT);
    const char *first_rank = strstr(get_diff_output(), "  1. ");
    assert_non_null(first_rank);
    assert_memory_equal(strstr(first_rank, "%  ") + 3, stage, strlen(stage));
    bwi_text_free(&trace);
    bwi_text_free(&faulty_scene);
}

TEST(each_tick_ranks_faulty_stage_first) {
    assert_top_ranked_stage("drag", "drag");
    assert_top_ranked_stage("buoyancy", "buoyancy");
    static const char one_error[] = "tick,y,vy\n1,20736,9\n2,20745,10\n3,20755,11\n";
    assert_int_equal(diff_texts(one_error, FALL, (bw_diff_options){.each_tick = true}),
                     BW_DIFFERENT);
    assert_contains(get_diff_output(), "1        3  33.3%  gravity");
    assert_contains(get_diff_output(), "Right in all other values: move (2)");
    static const char *const scene_names[] = {"splash", "jetpack", "shuffle", "pirate-ambush"};
    for (size_t i = 0; i < sizeof scene_names / sizeof scene_names[0]; i++) {
        const char *source = get_built_in_source(scene_names[i]);
        text_buffer trace = record_trace(source, BW_TRACE_CSV, nullptr);
        assert_int_equal(diff_texts(trace.chars, source, (bw_diff_options){.each_tick = true}),
                         BW_SAME);
        assert_null(strstr(get_diff_output(), "Not ranked"));
        if (i == 0)
            assert_contains(get_diff_output(), "push out (");
        bwi_text_free(&trace);
    }
}

/* Returns the mean x of the pixels of `colour_index` between the legend and the plot. */
static double get_mean_x(const bw_picture *picture, int colour_index) {
    double sum = 0, count = 0;
    for (int y = 64; y < picture->height - PLOT_HEIGHT; y++) {
        for (int x = 0; x < picture->width; x++) {
            sum += picture->pixels[y * picture->width + x] == colour_index ? x : 0;
            count += picture->pixels[y * picture->width + x] == colour_index;
        }
    }
    assert_true(count > 0);
    return sum / count;
}

TEST(draws_paths_at_logged_positions) {
    static const struct {
        const char *trace, *scene;
        int direction;
    } runs[] = {
        {"tick,x\n1,45120\n2,45320\n3,45520\n", FALL, 1},
        {"tick,x\n1,45120\n2,44920\n3,44720\n", FALL, -1},
        {"tick,slot,x,z\n1,0,0,3000\n2,0,400,3000\n3,0,800,3000\n", VIPER("", TICKS(3)), 1}};
    bw_picture picture = {0};
    const bw_diff_options options = {.paths = &picture};
    for (size_t i = 0; i < sizeof runs / sizeof runs[0]; i++) {
        assert_int_equal(diff_texts(runs[i].trace, runs[i].scene, options), BW_DIFFERENT);
        assert_true((get_mean_x(&picture, ORANGE) - get_mean_x(&picture, SKY)) * runs[i].direction >
                    30);
        bwi_canvas_free(&picture);
    }
    assert_int_equal(diff_texts("tick,vy\n1,1\n", FALL, options), BW_CANNOT_COMPARE);
    assert_contains(get_diff_output(), "a has no column x, y or z");
    assert_int_equal(diff_texts("tick,y\n1,1\n", "tick,y\n1,1\n", options), BW_CANNOT_COMPARE);
    assert_contains(get_diff_output(), "needs a scene");
}
