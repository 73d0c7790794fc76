/* bw_diff's results for a port's answers to vectors. Each port has one injected fault. */
#include "compare/diff/diff_fixture.h"
#include "compare/vectors/vectors.h"
#include "testing.h"

#include <stdlib.h>
#include <string.h>

static const vector_source *get_source(const char *name) {
    return bwi_find_vector_source(name, &(bw_error){0});
}

/* With no `cases`, the answers are to exile-drag. */
static bw_verdict diff_answers(const char *answers, const char *cases, bw_diff_options options) {
    return cases ? diff_texts(answers, cases, options)
                 : diff_sides((bw_side){"a", answers, strlen(answers)}, (bw_side){"exile-drag"},
                              options);
}

typedef void fault_injector(const int32_t *inputs, int32_t *outputs, rng_state *rng);

static void assert_faulty_port_differs(const char *name, fault_injector *inject_fault) {
    const vector_source *source = get_source(name);
    text_buffer cases = {0}, answers = {0};
    bwi_text_append(&answers, "case");
    for (const vector_column *output = source->outputs; output->name; output++)
        bwi_text_printf(&answers, ",%s", output->name);
    rng_state rng = bwi_rng_seed_case(2, 0);
    for (int number = 0; number < 2000; number++) {
        int32_t inputs[VECTOR_MAX_COLUMNS], outputs[VECTOR_MAX_COLUMNS];
        bwi_get_case_inputs(&(vector_request){source, 1}, (uint64_t)number, inputs);
        bwi_write_routine_case(&cases, source, number, inputs, false);
        source->compute(inputs, outputs, nullptr);
        inject_fault(inputs, outputs, &rng);
        bwi_text_printf(&answers, "\n%d", number);
        for (int i = 0; source->outputs[i].name; i++)
            bwi_text_printf(&answers, ",%d", (int)outputs[i]);
    }
    assert_int_equal(diff_answers(answers.chars, cases.chars, (bw_diff_options){0}), BW_DIFFERENT);
    bwi_text_free(&cases);
    bwi_text_free(&answers);
}

static void decrement_negatives(const int32_t *inputs, int32_t *outputs, rng_state *) {
    outputs[0] -= inputs[0] < 0;
}

static void drop_carry(const int32_t *inputs, int32_t *outputs, rng_state *) {
    int doubled = 2 * inputs[0] + inputs[4], feeder = doubled % 256 + inputs[2] + doubled / 256;
    outputs[1] = (outputs[1] - feeder / 256) & 0xff;
}

static void corrupt_input_range(const int32_t *inputs, int32_t *outputs, rng_state *) {
    outputs[0] ^= inputs[0] >= 40 && inputs[0] <= 99 ? 0x80 : 0;
}

static void inject_two_faults(const int32_t *inputs, int32_t *outputs, rng_state *) {
    outputs[0] ^= inputs[0] == 3 || (inputs[1] & 1 && inputs[2] >= 200);
}

static void flip_random_bit(const int32_t *, int32_t *outputs, rng_state *rng) {
    outputs[0] ^= bwi_rng_next_one_in(rng, 3);
}

TEST(groups_failed_cases_by_cause) {
    assert_faulty_port_differs("exile-drag", decrement_negatives);
    assert_contains(get_diff_output(), "1. When in_velocity is negative: ");
    assert_contains(get_diff_output(), "always 1 too low");
    assert_contains(get_diff_output(), ": velocity -1\n  out_velocity is -1, not 0\n");
    assert_contains(get_diff_output(), "eighth = 1 ");
    assert_faulty_port_differs("elite-random", drop_carry);
    assert_contains(get_diff_output(), "1. When carry_2 is 1: ");
    assert_null(strstr(get_diff_output(), "  2. "));
    assert_faulty_port_differs("exile-vector", corrupt_input_range);
    assert_contains(get_diff_output(), "1. When in_angle is from 40 to 99: ");
    assert_faulty_port_differs("elite-multiply", inject_two_faults);
    assert_contains(get_diff_output(), "1. When in_version is ");
    assert_contains(get_diff_output(), "in_q is 200 or more, and bit 0 of in_a is set: ");
    assert_faulty_port_differs("exile-bounce", flip_random_bit);
    assert_contains(get_diff_output(), "1. No input or intermediate value");
    assert_contains(get_diff_output(), "edges: Its edges are in the ground");
}

#define DRAG "case,in_velocity,out_velocity\n0,8,7\n1,-8,-7\n2,16,14\n"
#define FALL_SCENE                                                                                 \
    "{\"world\":\"exile\",\"behaviour\":false,\"objects\":[{\"slot\":3,\"type\":\"boulder\","      \
    "\"x\":45120,\"y\":20736}],\"steps\":[{\"tick\":1}]}"
#define FALL "{\"name\":\"exile-tick/1/4\",\"scene\":" FALL_SCENE ",\"expect\":{\"frame\":1}}"
#define FALLEN(rest) "{\"case\":4,\"objects\":[{\"slot\":3,\"vy\":1" rest "}]}"

TEST(reads_every_answer_format_and_lists_omissions) {
    const struct {
        const char *answers, *cases;
        bw_verdict expected;
        const char *expected_text;
        bw_diff_options options;
    } examples[] = {
        {"Case;Velocity\r\n2;&0E\r\n0;7,0\r\n1;249\r\n", DRAG, BW_SAME, "3 of 3", {.strict = true}},
        {"{\"velocity\":7}\n{\"velocity\":-7}\n{\"velocity\":14}", DRAG, BW_SAME, "3 of 3"},
        {"in_velocity,out_velocity\n9,7\n", nullptr, BW_SAME, "whether any case is missing"},
        {"in_velocity,out_velocity\n9,8\n", nullptr, BW_DIFFERENT, "out_velocity is 8, not 7"},
        {"in_velocity,out_velocity\n300,8\n", nullptr, BW_CANNOT_COMPARE,
         "a:2: in_velocity: the value is \"300\""},
        {"case,velocity\n0,7\n", nullptr, BW_CANNOT_COMPARE, "give the file"},
        {"case,velocity\n0,7\n", DRAG, BW_DIFFERENT, "2 rows missing from a: case 1; case 2"},
        {"case,velocity\n0,7\n", DRAG, BW_SAME, "1 of 3", {.partial = true}},
        {"case,velocity\n0,7\n", DRAG, BW_DIFFERENT, "--strict", {.partial = true, .strict = true}},
        {DRAG "3,0,0\n", DRAG, BW_DIFFERENT, "1 row only in a: case 3"},
        {"case,velocity\n0,7\n1,\n2,14\n", DRAG, BW_DIFFERENT, "is absent, not -7"},
        {"case,velocity\n0,7\n0,7\n", DRAG, BW_CANNOT_COMPARE, "a:3: case 0 is on line 2 already"},
        {"case,out_velocty\n0,7\n", DRAG, BW_CANNOT_COMPARE, "did you mean \"out_velocity\""},
        {"case,in_velocity\n0,8\n", DRAG, BW_CANNOT_COMPARE, "nothing was compared"},
        {"case,in_velocity,velocity\n0,9,7\n", DRAG, BW_CANNOT_COMPARE, "the same --seed"},
        {"case,velocity\n0,7\n1,249\n2,-1\n", DRAG, BW_DIFFERENT, "1 cell ambiguous"},
        {"case,velocity\n0,8\n1,-7\n2,12\n", DRAG, BW_SAME, "at most 2", {.tolerance = "2"}},
        {"case,velocity\n0,8\n1,-7\n2,12\n", DRAG, BW_DIFFERENT, "1 of 3", {.tolerance = "1"}},
        {DRAG,
         DRAG,
         BW_SAME,
         "case 2: velocity 16\n  The answer is right",
         {.walked_case = &(int64_t){2}}},
        {DRAG, DRAG, BW_CANNOT_COMPARE, "has no case 9", {.walked_case = &(int64_t){9}}},
        {DRAG, "case,in_velocity,out_velocity\n0,8,6\n", BW_DIFFERENT, "b is wrong in 1"},
        {DRAG "3,0,1\n", DRAG "3,0,1\n", BW_CANNOT_COMPARE, "b:5: out_velocity is 1, not 0"},

        {FALLEN(""), FALL, BW_SAME, "only in the vectors: format, world"},
        {FALLEN(""), "# {\"scene\":{}}\n" FALL, BW_SAME, "1 of 1"},
        {FALLEN(""), "{\"case\":4,\"frame\":1,\"scene\":{\"world\" 1}}", BW_CANNOT_COMPARE,
         "b:1:38: "},
        {FALLEN(""), "{\"case\":4,\"scene\":{\"a\":1},\"frame\" 1}", BW_CANNOT_COMPARE, "b:1:35: "},
        {FALLEN(",\"y\":20737"), FALL, BW_DIFFERENT, "slot 3   move: "},
        {"{\"world\":\"exile\",\"case\":4,\"frame\":1}", FALL, BW_SAME, "in: world, frame"},
        {FALLEN(",\"timer\":0"), FALL, BW_SAME, "objects.timer"},
        {FALLEN(",\"timer\":5"), FALL, BW_DIFFERENT, "objects_0.timer is 5, not 0"},
        {FALLEN("},{\"slot\":4,\"vy\":1"), FALL, BW_DIFFERENT,
         "objects_1.slot is 4, and should be"},
        {"{\"case\":4,\"frame\":1,\"objects\":[]}", FALL, BW_DIFFERENT, "objects_0.slot is absent"},
        {"case,tick,slot,vy,state\n4,1,3,1,0\n", FALL, BW_SAME, "in: vy, state"},
        {"case,tick,slot,vy,state\n4,1,3,1,9\n", FALL, BW_DIFFERENT, "slot 3's state is 9, not 0"},
        {"case,tick,slot,vy\n4,1,3,1\n4,1,5,1\n", FALL, BW_DIFFERENT, "slot 5 should not be there"},
        {"case,tick,slot,vy\n4,0,3,0\n", FALL, BW_DIFFERENT, "tick 1, slot 3 is missing"},
    };
    for (size_t i = 0; i < sizeof examples / sizeof examples[0]; i++) {
        bw_verdict comparison_result =
            diff_answers(examples[i].answers, examples[i].cases, examples[i].options);
        if (comparison_result != examples[i].expected ||
            !strstr(get_diff_output(), examples[i].expected_text))
            fail_msg("%s\nshould give %d and \"%s\", not %d and:\n%s", examples[i].answers,
                     examples[i].expected, examples[i].expected_text, comparison_result,
                     get_diff_output());
    }
}

static text_buffer make_cases(const vector_source *source, bool as_csv, bool ordinary, int count) {
    const vector_request request = {source, 1, ordinary};
    text_buffer cases = {0};
    tick_csv_format csv_format = {0};
    bw_error error;
    if (source->compute && as_csv)
        bwi_write_routine_header(&cases, source);
    for (int number = 0; number < count; number++) {
        int32_t inputs[VECTOR_MAX_COLUMNS];
        if (source->compute) {
            bwi_get_case_inputs(&request, (uint64_t)number, inputs);
            bwi_write_routine_case(&cases, source, number, inputs, as_csv);
            continue;
        }
        text_buffer line = {0};
        rng_state rng = bwi_rng_seed_case(1, (uint64_t)number);
        assert_true(source->make_scene(&request, &rng, &line, &error));
        const tick_case tick_input = {source->name, 1, line.chars, number};
        assert_true(as_csv ? bwi_write_tick_rows(&cases, &tick_input, &csv_format, &error)
                           : bwi_write_tick_outcome(&cases, &tick_input, &error));
        bwi_text_free(&line);
    }
    bwi_columns_free(&csv_format.columns);
    return cases;
}

/* The port is the engine with water's drag disabled. */
TEST(groups_failed_ticks_by_stage) {
    text_buffer cases = make_cases(get_source("exile-tick"), false, true, 300), answers = {0};
    for (const char *cursor = cases.chars; (cursor = strstr(cursor, "\"scene\":")); cursor++) {
        const char *start = strchr(cursor, '{'), *forces = strstr(cursor, "\"forces_off\":["),
                   *list = strchr(forces, ']');
        text_buffer faulty_scene = {0};
        bwi_text_printf(&faulty_scene, "%.*s\"drag\"%.*s", (int)(list - start), start,
                        (int)(strstr(cursor, ",\"expect\"") - list), list);
        text_buffer outcome = {0};
        assert_true(bwi_scene_run_text("", 1, faulty_scene.chars, faulty_scene.length, nullptr,
                                       &outcome, &(bw_error){0}));
        bwi_text_printf(&answers, "{%s\n", strstr(outcome.chars, "\"objects\""));
        bwi_text_free(&outcome);
        bwi_text_free(&faulty_scene);
    }
    assert_int_equal(diff_answers(answers.chars, cases.chars, (bw_diff_options){0}), BW_DIFFERENT);
    assert_contains(get_diff_output(), "1. When the stage \"drag\" runs: ");
    bwi_text_free(&cases);
    bwi_text_free(&answers);
}

/* Returns a random digit of the last row, after any scene. */
static char *pick_answer_digit(text_buffer *cases, rng_state *rng) {
    char *row = cases->chars + cases->length - 1, *digit;
    while (row[-1] != '\n')
        row--;
    row = strstr(row, "\"expect\"") ? strstr(row, "\"expect\"") : row;
    do
        digit = row + bwi_rng_next_below(rng, (uint32_t)strlen(row));
    while (*digit < '1' || *digit > '8');
    return digit;
}

TEST(detects_one_changed_digit_in_any_source) {
    const vector_source *source;
    for (int i = 0; (source = bwi_get_vector_source(i)); i++) {
        rng_state rng = bwi_rng_seed_case(3, (uint64_t)i);
        for (int as_csv = 0; as_csv < 2; as_csv++) {
            text_buffer cases = make_cases(source, as_csv, false, 2), answers = {0};
            bwi_text_append(&answers, cases.chars);
            assert_int_equal(
                diff_answers(answers.chars, cases.chars, (bw_diff_options){.strict = true}),
                BW_SAME);
            for (int trial = 0; trial < 2; trial++) {
                char *digit = pick_answer_digit(&answers, &rng);
                ++*digit;
                if (diff_answers(answers.chars, cases.chars, (bw_diff_options){.strict = true}) ==
                    BW_SAME)
                    fail_msg("%s passed with a change before %.60s", source->name, digit + 1);
                --*digit;
            }
            bwi_text_free(&cases);
            bwi_text_free(&answers);
        }
    }
}

TEST(compares_exile_events_when_port_lists_them) {
    enum { CASE_COUNT = 8 };
    text_buffer cases = make_cases(get_source("exile-player"), false, false, CASE_COUNT),
                answers = {};
    for (int i = 0; i < CASE_COUNT; i++)
        bwi_text_append(&answers, "{\"format\":1,\"results\":[{\"events\":[]},{\"events\":[]}]}\n");
    assert_int_equal(diff_answers(answers.chars, cases.chars, (bw_diff_options){}), BW_DIFFERENT);
    assert_contains(get_diff_output(), "results.events.tick is wrong");
    bwi_text_free(&cases);
    bwi_text_free(&answers);
}
