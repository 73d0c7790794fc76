#include "command.h"
#include "system/process.h"
#include "util/system/system.h"

#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The page is beside the command in a build directory, and in ../share once installed. */
static char *find_page(bw_error *error) {
    static const char *const relative_paths[] = {"sandbox.html", "../share/beebworld/sandbox.html",
                                                 nullptr};
    char *program_path = get_program_path(), *page = nullptr;
    const char *directory = program_path ? dirname(program_path) : ".";
    for (size_t i = 0; !page && relative_paths[i]; i++) {
        text_buffer path = {0};
        bwi_text_printf(&path, "%s/%s", directory, relative_paths[i]);
        page = get_absolute_path(path.chars);
        bwi_text_free(&path);
    }
    if (!page)
        bwi_set_error(error, BW_ERROR_NOT_FOUND,
                      "%s/sandbox.html has not been built; run `make sandbox`", directory);
    free(program_path);
    return page;
}

/* The separator may also be the colon of a URL, as in "firefox file://%s". */
static size_t get_command_length(const char *list) {
    size_t length = strcspn(list, LIST_SEPARATOR);
    while (strncmp(list + length, "://", 3) == 0)
        length += 1 + strcspn(list + length + 1, LIST_SEPARATOR);
    return length;
}

/* Tries each command of $BROWSER until one works. */
static bool open_in_browser(const char *page, bw_error *error) {
    const char *list = getenv("BROWSER");
    text_buffer entry = {0}, failures = {0};
    bool ok = false;
    while (!ok && list && *(list += strspn(list, LIST_SEPARATOR " "))) {
        bwi_text_clear(&entry);
        bwi_text_append_bytes(&entry, list, get_command_length(list));
        list += entry.length;
        if (!(ok = launch_browser(entry.chars, page, error)))
            bwi_text_printf(&failures, "%s; ", error->message);
    }
    if (!entry.length && !(ok = launch_browser(nullptr, page, error)))
        bwi_text_printf(&failures, "%s; ", error->message);
    if (!ok)
        bwi_set_error(error, BW_ERROR_IO, "%sopen %s in a browser yourself", failures.chars, page);
    bwi_text_free(&entry);
    bwi_text_free(&failures);
    return ok;
}

static int run_sandbox(const arguments *args, bw_error *error) {
    char *page = find_page(error);
    if (!page)
        return EXIT_FAILURE;
    puts(page);
    fflush(stdout);
    bool ok = get_option_text(args, "path") || open_in_browser(page, error);
    free(page);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}

const command sandbox_command = {
    .name = "sandbox",
    .operands = "",
    .summary = "Open both worlds in a browser, to step through and play with",
    .details = "The page is one file, and needs no network. The default browser opens it, unless\n"
               "$BROWSER lists commands to try, separated as in $PATH; %s in one is the page.\n",
    .options = (const command_option[]){{"path", nullptr, "only print where the page is"}, {0}},
    .examples = "beebworld sandbox\n"
                "cp \"$(beebworld sandbox --path)\" my-site/index.html\n",
    .run = run_sandbox,
};
