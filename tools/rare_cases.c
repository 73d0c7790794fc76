/* Searches a comparison's cases for the few that reach what the rest do not, and lists them in
 * its digests file for `verify --record` to fill in. A case is selected if it is among the first
 * to bring some comparison in the engine to equality, or to either side of it, which is where an
 * off-by-one constant shows. clang reports each comparison to the hooks below. */
#include "compare/lockstep/adapter.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_COMPARISON_SITES = 1 << 20, RELATION_COUNT = 5, CASES_PER_RELATION = 4 };

static struct relation_record {
    uint32_t last_case, case_count;
} relation_records[MAX_COMPARISON_SITES][RELATION_COUNT];
static uint32_t current_case;
static bool is_rare;

static void record_comparison(const void *site, uint64_t a, uint64_t b) {
    int relation = a == b ? 0 : a + 1 == b ? 1 : b + 1 == a ? 2 : a < b ? 3 : 4;
    struct relation_record *record =
        &relation_records[(uintptr_t)site % MAX_COMPARISON_SITES][relation];
    if (record->case_count < CASES_PER_RELATION && record->last_case != current_case) {
        *record = (struct relation_record){current_case, record->case_count + 1};
        is_rare = true;
    }
}

// NOLINTBEGIN(bugprone-reserved-identifier): these are clang's names
#define DEFINE_COMPARISON_HOOK(name, type)                                                         \
    void __sanitizer_cov_trace_##name(type a, type b) {                                            \
        record_comparison(__builtin_return_address(0), a, b);                                      \
    }
DEFINE_COMPARISON_HOOK(cmp1, uint8_t)
DEFINE_COMPARISON_HOOK(cmp2, uint16_t)
DEFINE_COMPARISON_HOOK(cmp4, uint32_t)
DEFINE_COMPARISON_HOOK(cmp8, uint64_t)
DEFINE_COMPARISON_HOOK(const_cmp1, uint8_t)
DEFINE_COMPARISON_HOOK(const_cmp2, uint16_t)
DEFINE_COMPARISON_HOOK(const_cmp4, uint32_t)
DEFINE_COMPARISON_HOOK(const_cmp8, uint64_t)

/* `labels` holds their count, their width, and then the labels. */
void __sanitizer_cov_trace_switch(uint64_t value, const uint64_t *labels) {
    for (uint64_t n = 0; n < labels[0]; n++)
        record_comparison((const char *)__builtin_return_address(0) + n, value, labels[2 + n]);
}

void __sanitizer_cov_bool_flag_init(const bool *, const bool *) {
}
// NOLINTEND(bugprone-reserved-identifier)

static bool find_rare_cases(const lockstep_adapter *adapter, game_id game, const char *directory,
                            uint64_t count, bw_error *error) {
    char path[FILENAME_MAX];
    comparison_run actual = bwi_make_recording_run(adapter, game, directory, path);
    FILE *file = bwi_comparison_run_open(&actual, nullptr, error) ? fopen(path, "w") : nullptr;
    memset(relation_records, 0, sizeof relation_records);
    unsigned rare_count = 0;
    for (current_case = 1; file && current_case <= count; current_case++) {
        is_rare = false;
        bwi_digest_case(&actual, current_case - 1, &(text_buffer){0});
        if (is_rare && actual.case_index >= adapter->digest_plan.case_count) {
            fprintf(file, "%" PRIu64 " 1 unrecorded\n", actual.case_index);
            rare_count++;
        }
    }
    bwi_comparison_run_close(&actual);
    if (!file || fclose(file) != 0)
        return bwi_set_error_from_errno(path, error);
    printf("%s: %u rare cases\n", path, rare_count);
    return true;
}

int main(int argc, char **argv) {
    const lockstep_adapter *const *adapter = bwi_lockstep_adapters;
    while (argc == 4 && *adapter &&
           !((*adapter)->digest_plan.name && strcmp((*adapter)->digest_plan.name, argv[2]) == 0))
        adapter++;
    if (argc != 4 || !*adapter) {
        fputs(
            "usage: rare_cases DIRECTORY NAME CASES, such as tests/recorded elite-flight 200000\n",
            stderr);
        return 2;
    }
    bw_error error;
    for (game_id game = 0; game < GAME_COUNT; game++) {
        if (!((*adapter)->game_mask & GAME_BIT(game)))
            continue;
        if (!find_rare_cases(*adapter, game, argv[1], strtoull(argv[3], nullptr, 10), &error)) {
            fprintf(stderr, "rare_cases: %s\n", error.message);
            return 1;
        }
        if ((*adapter)->digest_plan.is_shared)
            break;
    }
    return 0;
}
