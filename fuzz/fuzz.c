#include "fuzz.h"

#include <stdio.h>
#include <stdlib.h>

static const char *seed_directory;

void fuzz_fail(const char *condition, const char *file, int line) {
    fprintf(stderr, "%s:%d: assertion failed: %s\n", file, line, condition);
    abort();
}

void fuzz_add_seed(const void *bytes, size_t size) {
    static int count;
    text_buffer path = {0};
    bwi_text_printf(&path, "%s/seed-%d", seed_directory, count++);
    FILE *file = fopen(path.chars, "wb");
    REQUIRE(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0);
    bwi_text_free(&path);
}

void fuzz_add_text_seed(text_buffer contents) {
    fuzz_add_seed(contents.chars, contents.length);
    bwi_text_free(&contents);
}

void fuzz_apply_patches(uint8_t *bytes, size_t size, const uint8_t *patches, size_t patches_size) {
    for (size_t offset = 0; offset + 3 <= patches_size; offset += 3)
        bytes[read_little_endian(patches + offset, 2) % size] = patches[offset + 2];
}

/* libFuzzer calls this before it reads the corpus. */
int LLVMFuzzerInitialize(const int *, char ***) {
    seed_directory = getenv("BEEBWORLD_SEEDS");
    if (seed_directory)
        fuzz_make_seeds();
    return 0;
}
