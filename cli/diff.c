#include "command.h"
#include "standard_output.h"

static void on_world_opened(void *, const bw_world *world) {
    print_built_in_data_note(world);
}

/* Returns each --column, then each --ignore as "NAME=". The caller frees the list and its items. */
static string_list create_column_mappings(const arguments *args) {
    string_list mapped = get_option_values(args, "column"),
                ignored = get_option_values(args, "ignore");
    string_list mappings = {.count = mapped.count + ignored.count};
    mappings.items =
        (const char **)bwi_calloc_or_exit(sizeof *mappings.items * (size_t)(mappings.count + 1));
    for (int i = 0; i < mappings.count; i++) {
        text_buffer mapping = {0};
        if (i < mapped.count)
            bwi_text_append(&mapping, mapped.items[i]);
        else
            bwi_text_printf(&mapping, "%s=", ignored.items[i - mapped.count]);
        mappings.items[i] = mapping.chars;
    }
    return mappings;
}

static int run_diff(const arguments *args, bw_error *error) {
    static const char *const decimal_marks[] = {".", ",", nullptr};
    int mark_index = -1;
    int64_t case_number = -1;
    if (!read_choice_option(args, "decimal", decimal_marks, &mark_index, error) ||
        !read_integer_option(args, "case", 0, INT32_MAX, &case_number, error))
        return EXIT_USAGE;
    const char *png_path = get_option_text(args, "png");
    if (png_path && !bw_output_check(png_path, BW_OUTPUT_PNG, error))
        return EXIT_CANNOT_COMPARE;
    string_list columns = create_column_mappings(args);
    bw_picture paths = {0};
    const bw_diff_options options = {
        .partial = has_option(args, "partial"),
        .strict = has_option(args, "strict"),
        .each_tick = has_option(args, "each-tick"),
        .decimal_mark = mark_index < 0 ? 0 : *decimal_marks[mark_index],
        .fields = get_option_text(args, "fields"),
        .tolerance = get_option_text(args, "tolerance"),
        .world = get_option_text(args, "world"),
        .walked_case = case_number < 0 ? nullptr : &case_number,
        .paths = png_path ? &paths : nullptr,
        .columns = columns.items,
        .column_count = (size_t)columns.count,
        .option_prefix = "--",
        .on_world_opened = on_world_opened,
    };
    char *report;
    bw_verdict comparison_result =
        bw_diff((bw_side){args->operands.items[0]}, (bw_side){args->operands.items[1]}, &options,
                args->games, &report, error);
    if (paths.pixels && !write_png(&paths, png_path, error))
        comparison_result = BW_CANNOT_COMPARE;
    if (args->stdout_option)
        fputs(report, stderr);
    else
        print_string(report);
    bw_free(paths.pixels);
    bw_free(report);
    for (int i = 0; i < columns.count; i++)
        free((void *)columns.items[i]);
    free((void *)columns.items);
    return result_to_exit_status(comparison_result);
}

const command diff_command = {
    .name = "diff",
    .operands = "TRACE|ANSWERS TRACE|SCENE|VECTORS",
    .min_operands = 2,
    .max_operands = 2,
    .summary = "Find where a port's trace or answers differ from the engine's, and why",
    .details =
        "A trace is CSV or JSON Lines with a \"tick\" and any other fields. Either side may\n"
        "be anything that `run` opens, which is run. Answers are a file from `vectors` with\n"
        "a port's outputs; the other side is that file, or the routine's name.\n"
        "Each of the port's columns must be compared, or else left out by name.\n"
        "The exit status is 0 if they agree, 1 if they differ, and 2 for any failure.\n",
    .options =
        (const command_option[]){
            {"column", "NAME=FIELD", "read a column as that field; repeatable", OPTION_REPEATABLE},
            {"ignore", "NAME", "leave out a column; repeatable", OPTION_REPEATABLE},
            {"partial", nullptr, "skip ticks, rows and cells that only one side has"},
            {"strict", nullptr, "fail if anything was not compared"},
            {"fields", "LIST", "expect these columns too; after a minus, leave them out"},
            {"each-tick", nullptr, "start each tick from the trace's state, and rank the stages"},
            {"tolerance", "N", "allow this much, and measure the drift; or a list: x=16,y=16"},
            {"png", "FILE", "draw both sides' paths", OPTION_OUTPUT},
            {"case", "N", "for answers: explain this case, not the smallest wrong one"},
            {"world", "NAME", "exile or elite, if neither side shows which"},
            {"decimal", "MARK", ". or , if a number such as 21.000 is ambiguous"},
            {0}},
    .takes_game = true,
    .is_comparison = true,
    .examples = "beebworld diff my-port.csv splash\n"
                "beebworld diff my-port.csv splash --column pos_x=x --ignore fps\n"
                "beebworld diff my-port.jsonl engine.jsonl --partial\n"
                "beebworld diff my-port.csv splash --each-tick\n"
                "beebworld diff my-port.csv splash --tolerance 32 --png paths.png\n"
                "beebworld diff answers.csv vectors.csv\n",
    .run = run_diff,
};
