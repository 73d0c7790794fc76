/* A port's answers to a routine's vectors, through bw_diff. */
#include "fuzz.h"

#include <string.h>

static const char tick_vectors[] =
    "{\"name\":\"exile-tick/1/0\",\"scene\":{\"world\":\"exile\",\"behaviour\":false,\"objects\":[{"
    "\"slot\":1,\"type\":\"boulder\",\"x\":45120,\"y\":20736}],\"steps\":[{\"tick\":1}]},"
    "\"expect\":{\"frame\":1}}\n";

static text_buffer write_vectors(const char *routine, bool csv) {
    bw_vectors *vectors =
        bw_vectors_open(routine, &(bw_vectors_options){.seed = 1, .csv = csv}, nullptr, nullptr);
    REQUIRE(vectors);
    text_buffer cases = {};
    for (int i = 0; i < 3; i++)
        bwi_text_append(&cases, bw_vectors_next(vectors, nullptr));
    bw_vectors_free(vectors);
    return cases;
}

void fuzz_make_seeds(void) {
    static const char rows[] = "case,tick,slot,type,vy\n0,0,1,69,0\n0,1,1,boulder,2\n";
    static const char result[] = "{\"objects\":[{\"slot\":1,\"timer\":3}],\"random\":[1,2]}\n";
    fuzz_add_seed(rows, strlen(rows));
    fuzz_add_seed(result, strlen(result));
    const char *routine;
    for (size_t i = 0; (routine = bw_vectors_routine(i, nullptr, nullptr)); i++) {
        text_buffer cases = write_vectors(routine, i % 2);
        fuzz_add_seed(cases.chars, cases.length < MAX_SEED_SIZE ? cases.length : 0);
        bwi_text_free(&cases);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    const bw_diff_options options = {.partial = size % 2};
    fuzz_diff(bytes, size, (bw_side){"vectors", tick_vectors, strlen(tick_vectors)}, &options);
    const char *routine;
    for (size_t i = 0; (routine = bw_vectors_routine(i, nullptr, nullptr)); i++)
        fuzz_diff(bytes, size, (bw_side){routine}, &options);
    return 0;
}
