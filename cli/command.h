/* A subcommand: its options, its help and its implementation. */
#ifndef BEEBWORLD_CLI_COMMAND_H
#define BEEBWORLD_CLI_COMMAND_H

#include "beebworld/kit.h"
#include "beebworld/tiled.h"
#include "util/error.h"

#include <stdint.h>
#include <stdlib.h>

/* `diff` and `verify` reserve status 1 for a difference, and give 2 for every failure. */
enum { EXIT_DIFFERENT = 1, EXIT_USAGE = 2, EXIT_CANNOT_COMPARE = 2 };

static inline int result_to_exit_status(bw_verdict comparison_result) {
    return comparison_result == BW_SAME        ? EXIT_SUCCESS
           : comparison_result == BW_DIFFERENT ? EXIT_DIFFERENT
                                               : EXIT_CANNOT_COMPARE;
}

enum { MAX_OPTIONS = 32 };

typedef enum option_kind : uint8_t {
    OPTION_SINGLE,
    OPTION_REPEATABLE,
    OPTION_OUTPUT,      /* names a file to write, which must not be an input */
    OPTION_SCENE_OUTPUT /* the same, but it may be an input that holds only a saved state */
} option_kind;

typedef struct command_option {
    const char *name;       /* without its dashes */
    const char *value_name; /* for the help; NULL for a switch */
    const char *help;
    option_kind kind;
} command_option;

typedef struct command command;

typedef struct string_list {
    const char **items;
    int count;
} string_list;

/* A command line that has been checked against the command's option table. */
typedef struct arguments {
    const command *command;
    string_list operands;
    string_list values[MAX_OPTIONS]; /* by option index; a switch has the value "" */
    const bw_games *games;           /* from --game or BEEBWORLD_GAME */
    const char *stdout_option;       /* the option whose file is standard output, or NULL */
} arguments;

struct command {
    const char *name;
    const char *operands; /* as the usage line shows them */
    int min_operands, max_operands;
    const char *summary;
    const char *details;           /* lines for the help, or NULL */
    const command_option *options; /* ends with a zeroed entry; may be NULL */
    bool takes_game;
    const char *no_level_reason; /* why it takes --game but not --level, or NULL */
    bool is_comparison;          /* status 1 means a difference */
    const char *examples;        /* lines, each ending with a newline */
    /* Returns the exit status. If that is not 0, main prints `error`, if it is set. */
    int (*run)(const arguments *args, bw_error *error);
    /* Prints the help for `operand`, and returns as `run` does. May be NULL. */
    int (*print_operand_help)(const char *operand, bw_error *error);
    /* Returns whether `args` use no game, so that BEEBWORLD_GAME is not opened. May be NULL. */
    bool (*needs_no_game)(const arguments *args);
};

/* commands.c */

/* Ends with NULL. */
extern const command *const commands[];
[[nodiscard]] const command *find_command(const char *name, bw_error *error);

/* options.c */

/* Returns the option at `index`: those in the table of `subcommand`, then those that select
 * game data, then NULL. */
const command_option *get_option(const command *subcommand, int index);
/* Returns the index of the option `name`, or -1. */
int find_option(const command *subcommand, const char *name);

/* Parses `argv`, which begins with the name of `subcommand`. Call free_arguments even after a
 * failure. */
[[nodiscard]] bool parse_arguments(const command *subcommand, int argc, char **argv,
                                   arguments *args, bw_error *error);
void free_arguments(arguments *args);

/* Returns every value of the option `name`. */
string_list get_option_values(const arguments *args, const char *name);
/* Returns the value of the option `name`, or NULL if it is absent. */
const char *get_option_text(const arguments *args, const char *name);
bool has_option(const arguments *args, const char *name);
/* These leave `*number` or `*choice_index` unchanged if the option `name` is absent. */
[[nodiscard]] bool read_integer_option(const arguments *args, const char *name, int64_t min,
                                       int64_t max, int64_t *number, bw_error *error);
[[nodiscard]] bool read_choice_option(const arguments *args, const char *name,
                                      const char *const *choices, int *choice_index,
                                      bw_error *error);

enum { LIST_ITEM_SIZE = 64 };

/* Copies the next item of `*list` without its outer spaces, and advances `*list`, which is NULL
 * after the last item. */
bool read_list_item(const char **list, const char *separators, char item[LIST_ITEM_SIZE]);

/* Parses the value of --region, "X,Y,WIDTH,HEIGHT", which may extend outside the map. */
[[nodiscard]] bool parse_region(const char *region_text, bw_tile_region *region, bw_error *error);

/* Fails if both options are present, with a message that ends with `reason`. */
[[nodiscard]] bool check_exclusive_options(const arguments *args, const char *name,
                                           const char *other_name, const char *reason,
                                           bw_error *error);

/* Sets BW_ERROR_INVALID_ARGUMENT with a printf-style message, and evaluates to false. */
#define SET_USAGE_ERROR(error, ...) bwi_set_error((error), BW_ERROR_INVALID_ARGUMENT, __VA_ARGS__)

/* outputs.c */

/* Fails if an output is also an input or another output. Sets `args->stdout_option`. */
[[nodiscard]] bool check_output_conflicts(arguments *args, bw_error *error);

enum { MAX_OUTPUTS = 4 };

typedef struct output_file {
    const char *path; /* NULL to skip this entry */
    bw_output_kind kind;
    void *bytes;
    size_t size;
} output_file;

/* Writes `files`, of which there are at most MAX_OUTPUTS. No existing file is replaced until all
 * have been written. */
[[nodiscard]] bool write_outputs(const output_file *files, int file_count, bw_error *error);
[[nodiscard]] bool write_png(const bw_picture *picture, const char *path, bw_error *error);

/* help.c */

void print_overview(void);
void print_help(const command *subcommand);

/* diagnostics.c, which prints to standard error */

/* Appends the command's advice for the code of `error`, if there is any, to its message. */
void add_error_hint(bw_error *error);
/* Prints `error` with that advice. */
void report_error(const bw_error *error);
void print_note(const char *format, ...) PRINTF_LIKE(1);
/* Prints which of the user's games `world` runs on, or that they lack its game. */
void print_data_source(const bw_world *world);
/* The same, but only if `world` runs on the built-in data. */
void print_built_in_data_note(const bw_world *world);

/* scenes.c */

/* Opens the scene that the operand at `index` names. Fails if --edition names the other game's. */
[[nodiscard]] bw_world *open_scene_operand(const arguments *args, int index, bw_error *error);
/* Opens a world with no objects on the data in `games`. `version` is Elite's, or NULL. */
[[nodiscard]] bw_world *open_empty_world(const char *world_name, const char *version,
                                         const bw_games *games, bw_error *error);

#endif
