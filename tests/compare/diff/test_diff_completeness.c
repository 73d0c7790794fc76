/* bw_diff gives no verdict when it has compared less than the user expects. */
#include "compare/diff/diff_fixture.h"
#include "testing.h"

#include <string.h>

#define FALL_WITH(steps)                                                                           \
    "{\"world\":\"exile\",\"behaviour\":false,\"objects\":[{\"type\":\"boulder\",\"x\":45120,"     \
    "\"y\":20736}],\"steps\":[{\"tick\":2}" steps "]}"
#define FALL FALL_WITH("")
#define MAP_COLUMNS(...)                                                                           \
    .columns = (const char *[]){__VA_ARGS__},                                                      \
    .column_count = sizeof((const char *[]){__VA_ARGS__}) / sizeof(char *)
#define WRONG_NAMES                                                                                \
    "tick,slot,type,pos_x,pos_y,vel_x,vel_y\n1,1,boulder,0,0,99,99\n2,1,boulder,0,0,99,99\n"
#define DRAG "case,in_velocity,out_velocity\n0,8,7\n1,-8,-7\n"
#define FALL_CASE "{\"name\":\"exile-tick/1/0\",\"scene\":" FALL ",\"expect\":{\"frame\":2}}"

static bw_side string_to_side(const char *name, const char *contents) {
    return (bw_side){name, contents, strlen(contents)};
}

TEST(rejects_unmatched_port_columns) {
    const diff_example examples[] = {
        {WRONG_NAMES, FALL, BW_CANNOT_COMPARE,
         "side: pos_x, pos_y, vel_x, vel_y; map each with --column"},
        {WRONG_NAMES, FALL, BW_CANNOT_COMPARE, "pos_x=x, pos_y=y, vel_x=vx, vel_y=vy"},
        {WRONG_NAMES,
         FALL,
         BW_CANNOT_COMPARE,
         "unmatched fields are x, y, vx, vy",
         {.partial = true}},
        {"tick,y,xVelocity\n1,20736,0\n2,20737,0\n", FALL, BW_CANNOT_COMPARE, "xVelocity=vx"},
        {"tick,y,view_x\n1,20736,0\n2,20737,0\n", FALL, BW_CANNOT_COMPARE, "side: view_x"},
        {"tick,y,vy\n1,5,1\n", "tick,y\n1,5\n", BW_CANNOT_COMPARE, "side: vy"},
        {"tick,y,vy\n1,20736,\n2,20737,\n",
         FALL,
         BW_CANNOT_COMPARE,
         "only one side: vy",
         {.partial = true}},
        {"tick,y,vy\n1,20736,\n9,5,5\n",
         FALL,
         BW_CANNOT_COMPARE,
         "only one side: vy",
         {.partial = true}},
        {"case,velocity,carry\n0,7,0\n1,-7,1\n", DRAG, BW_CANNOT_COMPARE, "side: carry"},
        {"case,in_velocity,out_velocity,result\n0,8,7,0\n1,-8,-7,0\n", DRAG, BW_CANNOT_COMPARE,
         "side: result"},
        {"{\"frame\":2,\"objects\":[{\"pos_x\":1}]}", FALL_CASE, BW_CANNOT_COMPARE,
         "side: objects.pos_x"},
        {"case,tick,slot,y,vel_y\n0,2,1,20737,2\n", FALL_CASE, BW_CANNOT_COMPARE, "vel_y=vy"},
    };
    CHECK_EXAMPLES(examples);
}

TEST(maps_and_excludes_columns) {
    const diff_example examples[] = {
        {WRONG_NAMES,
         FALL,
         BW_DIFFERENT,
         "field x",
         {MAP_COLUMNS("pos_x=x", "pos_y=y", "vel_x=vx", "vel_y=vy")}},
        {WRONG_NAMES,
         FALL,
         BW_CANNOT_COMPARE,
         "side: vel_y;",
         {MAP_COLUMNS("pos_x=x", "pos_y=y", "vel_x=")}},
        {WRONG_NAMES,
         FALL,
         BW_SAME,
         "left out by name: pos_x, pos_y, vel_x",
         {.fields = "-pos*,-vel_x,-Vel Y"}},
        {"n;a,b=c;Height\n1;0;20736\n2;0;20737\n",
         FALL,
         BW_SAME,
         "in: y\n",
         {MAP_COLUMNS("n=tick", "a,b=c=", "height=y")}},
        {"tick,x,y\n1,20736,45120\n2,20737,45120\n",
         FALL,
         BW_SAME,
         "in: x, y",
         {MAP_COLUMNS("x=y", "y=x")}},
        {",tick,y\n0,1,20736\n1,2,20737\n",
         FALL,
         BW_SAME,
         "by name: unnamed_1",
         {.fields = "-unnamed_1"}},
        {"{\"tick\":1,\"pos\":{\"y\":20736},\"log\":{\"a\":1,\"b\":2}}",
         FALL,
         BW_SAME,
         "in: y\n",
         {.partial = true, .fields = "-log", MAP_COLUMNS("pos.y=y")}},
        {"id,result,time\n0,7,5\n1,-7,5\n",
         DRAG,
         BW_SAME,
         "2 of 2",
         {.fields = "-time", MAP_COLUMNS("id=case", "result=velocity")}},
        {"id,result\n0,7\n1,-6\n",
         DRAG,
         BW_DIFFERENT,
         "1 of 2",
         {MAP_COLUMNS("id=case", "result=out_velocity")}},
    };
    CHECK_EXAMPLES(examples);
}

TEST(rejects_invalid_mappings) {
    const diff_example examples[] = {
        {"tick,y\n1,5\n",
         FALL,
         BW_CANNOT_COMPARE,
         "--column: the port's file has no column \"z\"",
         {MAP_COLUMNS("z=x")}},
        {"case,velocity\n0,7\n", DRAG, BW_CANNOT_COMPARE, "no column \"z\"", {MAP_COLUMNS("z=")}},
        {"tick,y\n1,5\n", FALL, BW_CANNOT_COMPARE, "expected NAME=FIELD", {MAP_COLUMNS("y")}},
        {"tick,y\n1,5\n", FALL, BW_CANNOT_COMPARE, "mapped twice", {MAP_COLUMNS("y=x", "Y=vy")}},
        {"tick,y,h\n1,5,5\n",
         FALL,
         BW_CANNOT_COMPARE,
         "two columns are named",
         {MAP_COLUMNS("h=y")}},
        {"{\"tick\":1,\"y\":5,\"h\":5}",
         FALL,
         BW_CANNOT_COMPARE,
         "the same name",
         {MAP_COLUMNS("h=y")}},
        {"tick,y,h\n1,5,5\n", FALL, BW_CANNOT_COMPARE, "side: hight", {MAP_COLUMNS("h=hight")}},
    };
    CHECK_EXAMPLES(examples);
}

TEST(mapping_does_not_apply_to_engine_trace) {
    text_buffer trace = record_trace(FALL, BW_TRACE_CSV, nullptr);
    const diff_example examples[] = {{"frame,y\n1,20736\n2,20737\n",
                                      trace.chars,
                                      BW_SAME,
                                      "in: y\n",
                                      {MAP_COLUMNS("frame=tick")}}};
    CHECK_EXAMPLES(examples);
    bwi_text_free(&trace);
}

TEST(rejects_other_incomplete_comparisons) {
    const diff_example examples[] = {
        {"tick,y\n1,20736\n2,20737\n",
         FALL,
         BW_CANNOT_COMPARE,
         "a lacks the requested columns vy",
         {.fields = "vy"}},
        {"tick,y\n0,20736\n10,1\n",
         FALL,
         BW_CANNOT_COMPARE,
         "only the initial state",
         {.partial = true}},
        {"case,tick,slot,y\n0,0,1,20736\n0,9,1,0\n",
         FALL_CASE,
         BW_CANNOT_COMPARE,
         "nothing was compared",
         {.partial = true}},
        {"{\"expect\":{\"frame\":2},\"output\":{\"frame\":9}}", FALL_CASE, BW_CANNOT_COMPARE,
         "are one field"},
        {"tick,y\n1,0\n2,0\n",
         FALL,
         BW_CANNOT_COMPARE,
         "--tolerance: \"inf\"",
         {.tolerance = "inf"}},
        {"{\"frame\":2,\"forces_off\":[\"drag\"]}", FALL_CASE, BW_DIFFERENT, "should be absent"},
        {"{\"frame\":2,\"behaviour\":true}",
         FALL_CASE,
         BW_DIFFERENT,
         "behaviour is true",
         {.tolerance = "1"}},
        {FALL, FALL_WITH(",{\"remove\":1}"), BW_DIFFERENT, "First difference", {.fields = "timer"}},
        {FALL, FALL_WITH(",{\"remove\":1}"), BW_DIFFERENT, "First difference", {.tolerance = "1"}},
        {FALL, FALL, BW_DIFFERENT, "what no column shows", {.strict = true, .tolerance = "1"}},
    };
    CHECK_EXAMPLES(examples);
}

TEST(skips_only_messages_in_results) {
    const diff_example examples[] = {
        {"{\"frame\":2,\"results\":[{\"ended\":{\"tick\":1}}]}", FALL_CASE, BW_CANNOT_COMPARE,
         "side: results.ended.tick"},
        {"{\"frame\":2,\"results\":[{\"notes\":[\"any text\"]}]}", FALL_CASE, BW_SAME,
         "by name: results.notes"},
    };
    CHECK_EXAMPLES(examples);
}

TEST(report_lists_every_unmatched_column) {
    text_buffer trace = {};
    bwi_text_append(&trace, "tick,y");
    for (int i = 0; i < 500; i++)
        bwi_text_printf(&trace, ",debug%d", i);
    bwi_text_append(&trace, "\n1,20736\n");
    assert_int_equal(diff_texts(trace.chars, FALL, (bw_diff_options){}), BW_CANNOT_COMPARE);
    assert_contains(get_diff_output(), "debug498, debug499\n");
    assert_contains(get_diff_output(), "leave it out with --fields -NAME");
    bwi_text_free(&trace);
}

TEST(names_options_by_member_without_prefix) {
    const bw_side scene_side = string_to_side("scene", FALL);
    bw_error error;
    char *report;
    assert_int_equal(
        bw_diff(string_to_side("port", WRONG_NAMES), scene_side, nullptr, nullptr, &report, &error),
        BW_CANNOT_COMPARE);
    assert_string_equal(error.path, "port");
    assert_contains(error.message, "with columns NAME=FIELD");
    assert_null(strstr(error.message, "--"));
    assert_null(strstr(report, "--"));
    bw_free(report);
    bw_diff_options options = {.each_tick = true};
    assert_int_equal(bw_diff(scene_side, scene_side, &options, nullptr, nullptr, &error),
                     BW_CANNOT_COMPARE);
    assert_int_equal(error.code, BW_ERROR_INVALID_ARGUMENT);
    assert_string_equal(error.key, "each_tick");
    options.option_prefix = "--";
    assert_int_equal(bw_diff(scene_side, scene_side, &options, nullptr, nullptr, &error),
                     BW_CANNOT_COMPARE);
    assert_string_equal(error.key, "--each-tick");
}
