/* bw_diff detects any single change to a correct trace, in each kind of world. */
#include "compare/diff/diff_fixture.h"
#include "testing.h"
#include "util/json/json.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { TRIAL_COUNT = 54, MAX_ROWS = 64, MAX_COLUMNS = 1024, FIRST_FIELD = 2, TICKS = 3 };

#define SCENE(keys) "{" keys ",\"steps\":[{\"tick\":3}]}"
#define OBJECTS                                                                                    \
    "{\"type\":\"boulder\",\"x\":45120,\"y\":20736,\"vx\":-3},{\"type\":\"piano\",\"x\":45120,"    \
    "\"y\":20000}"
#define SHIPS                                                                                      \
    "\"ships\":[{\"type\":\"viper\",\"position\":[-9,50,3000],\"roll\":-5},{\"type\":\"mamba\","   \
    "\"position\":[0,0,900]}]"

static const char *const scenes[] = {
    SCENE("\"world\":\"exile\",\"behaviour\":false,\"objects\":[" OBJECTS "]"),
    SCENE("\"world\":\"exile\",\"objects\":[{\"slot\":0,\"type\":\"player\",\"x\":45120,\"y\":"
          "19500}," OBJECTS "]"),
    SCENE("\"world\":\"elite\",\"behaviour\":false," SHIPS),
    SCENE("\"world\":\"elite\",\"version\":\"master\",\"start\":\"Lave\"," SHIPS),
};
/* Long byte arrays are excluded, since they would take nearly every trial. */
static const char *const fields[] = {"all", "all,-pixels,-sites", "all,-heaps,-station_heap",
                                     "all,-heaps,-station_heap"};

/* Row 0 is the header. The scene, and the columns of names after it, are left out. */
typedef struct cell_grid {
    int row_count, column_count;
    const char *cells[MAX_ROWS][MAX_COLUMNS];
} cell_grid;

static void parse_grid(char *csv, cell_grid *grid) {
    grid->row_count = 0;
    for (char *line = csv, *end; (end = strchr(line, '\n')); line = end + 1, grid->row_count++) {
        int column = 0;
        for (char *comma; *line != '"' && strncmp(line, "scene,", 6) != 0 &&
                          (!grid->row_count || column < grid->column_count) &&
                          (comma = memchr(line, ',', (size_t)(end - line)));
             line = comma + 1) {
            assert_true(grid->row_count < MAX_ROWS / 2 && column < MAX_COLUMNS);
            grid->cells[grid->row_count][column++] = line;
            *comma = '\0';
        }
        grid->column_count = column;
    }
}

static text_buffer format_grid(const cell_grid *grid, bool as_json) {
    text_buffer out = {0};
    for (int row = as_json; row < grid->row_count; row++) {
        bwi_json_begin_object(as_json ? &out : nullptr, nullptr);
        for (int column = 0; column < grid->column_count; column++) {
            const char *cell = grid->cells[row][column];
            if (!as_json)
                bwi_text_printf(&out, "%s%s", column ? "," : "", cell);
            else if (*cell)
                (*cell > '9' ? bwi_json_put_string : bwi_json_put_raw)(&out, grid->cells[0][column],
                                                                       cell);
        }
        bwi_text_append(&out, as_json ? "}\n" : "\n");
    }
    return out;
}

static void duplicate_row(cell_grid *grid, int row) {
    memmove(grid->cells[row + 1], grid->cells[row],
            (size_t)(grid->row_count++ - row) * sizeof grid->cells[0]);
}

static void remove_row(cell_grid *grid, int row) {
    memmove(grid->cells[row], grid->cells[row + 1],
            (size_t)(--grid->row_count - row) * sizeof grid->cells[0]);
}

typedef enum mutation {
    CHANGE_CELL,
    BLANK_CELL,
    DROP_CELL,
    ADD_CELL,
    DROP_ROW,
    ADD_ROW,
    REPEAT_ROW,
    DROP_TICK,
    ADD_TICK,
    MUTATION_COUNT
} mutation;

static void apply_mutation(cell_grid *grid, mutation kind, rng_state *rng) {
    static const int changes[] = {1, -1, 128, -128, 256, -256, 65536};
    static char changed[24];
    int row = bwi_rng_next_between(rng, 1, grid->row_count - 1);
    int column = bwi_rng_next_between(rng, bwi_rng_next_one_in(rng, 8) ? 0 : FIRST_FIELD,
                                      bwi_rng_next_one_in(rng, 2) ? 12 : grid->column_count - 1);
    const char **cells = grid->cells[row];
    if (kind == CHANGE_CELL) {
        snprintf(changed, sizeof changed, "%lld",
                 strtoll(cells[column], nullptr, 10) + changes[bwi_rng_next_below(rng, 7)]);
        cells[column] = column == FIRST_FIELD ? "missile" : changed;
    } else if (kind == BLANK_CELL) {
        cells[column] = "";
    } else if (kind == DROP_CELL) {
        memmove(cells + column, cells + column + 1,
                (size_t)(grid->column_count - column) * sizeof *cells);
        cells[grid->column_count - 1] = "";
    } else if (kind == ADD_CELL) {
        for (int other = 0; other < grid->row_count; other++)
            grid->cells[other][grid->column_count] = other == row ? "7" : other ? "" : "extra";
        grid->column_count++;
    } else if (kind == DROP_ROW) {
        remove_row(grid, row);
    } else if (kind == ADD_ROW || kind == REPEAT_ROW) {
        duplicate_row(grid, row);
        cells[1] = kind == ADD_ROW ? "9" : cells[1];
    } else if (kind == DROP_TICK) {
        char tick = (char)('0' + bwi_rng_next_between(rng, 1, TICKS));
        for (row = grid->row_count; --row;)
            if (*grid->cells[row][0] == tick)
                remove_row(grid, row);
    } else {
        duplicate_row(grid, grid->row_count - 1);
        grid->cells[grid->row_count - 1][0] = "4";
    }
}

static void assert_mutation_detected(const cell_grid *unmutated, const char *reference,
                                     mutation kind, rng_state *rng) {
    static cell_grid mutated;
    mutated = *unmutated;
    apply_mutation(&mutated, kind, rng);
    bool as_json = bwi_rng_next_one_in(rng, 2), is_swapped = bwi_rng_next_one_in(rng, 2);
    text_buffer trace = format_grid(&mutated, as_json);
    const char *a = is_swapped ? reference : trace.chars, *b = is_swapped ? trace.chars : reference;
    if (diff_texts(a, b, (bw_diff_options){}) == BW_SAME)
        fail_msg("mutation %d was not detected:\n%s", kind, get_diff_output());
    if (diff_texts(a, b, (bw_diff_options){.partial = true}) == BW_SAME)
        assert_contains(get_diff_output(), "Not compared:");
    bwi_text_free(&trace);
}

TEST(detects_any_single_mutation_of_trace) {
    static cell_grid unmutated;
    for (size_t world = 0; world < sizeof scenes / sizeof scenes[0]; world++) {
        text_buffer full_trace = record_trace(scenes[world], BW_TRACE_CSV, fields[world]);
        text_buffer grid_storage = record_trace(scenes[world], BW_TRACE_CSV, fields[world]);
        parse_grid(grid_storage.chars, &unmutated);
        for (int as_json = 0; as_json < 2; as_json++) {
            text_buffer trace = format_grid(&unmutated, as_json);
            assert_int_equal(
                diff_texts(trace.chars, scenes[world], (bw_diff_options){.strict = true}), BW_SAME);
            assert_int_equal(
                diff_texts(trace.chars, full_trace.chars, (bw_diff_options){.strict = true}),
                BW_SAME);
            bwi_text_free(&trace);
        }
        for (unsigned trial = 0; trial < TRIAL_COUNT; trial++) {
            rng_state rng = bwi_rng_seed_case(world, trial);
            mutation kind = trial % 3 ? (mutation)(trial / 3 % MUTATION_COUNT) : CHANGE_CELL;
            assert_mutation_detected(&unmutated, trial % 2 ? scenes[world] : full_trace.chars, kind,
                                     &rng);
        }
        bwi_text_free(&full_trace);
        bwi_text_free(&grid_storage);
    }
}

TEST(traces_and_compares_every_field) {
    for (size_t world = 0; world < sizeof scenes / sizeof scenes[0]; world++) {
        text_buffer trace = record_trace(scenes[world], BW_TRACE_CSV, "all");
        bw_diff_options options = {.strict = true, .fields = "all"};
        assert_int_equal(diff_texts(trace.chars, scenes[world], options), BW_SAME);
        assert_null(strstr(get_diff_output(), "untraced"));
        /* The last digit is in the last field: later cells are empty, or hold names. */
        size_t last_digit_index = trace.length - 1;
        while (!isdigit((unsigned char)trace.chars[last_digit_index]))
            last_digit_index--;
        trace.chars[last_digit_index] ^= 1;
        assert_int_equal(diff_texts(trace.chars, scenes[world], options), BW_DIFFERENT);
        bwi_text_free(&trace);
    }
}
