/* Ranks the stages. Most values pass through several, so a mismatch does not identify one. The
 * stage with the highest mismatch rate is ranked first, its values are excluded, and so on. */
#include "compare/diff/stages/attribution.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { NO_STAGE = -1 };

typedef struct stage_score {
    int stage;
    uint64_t value_count, mismatch_count;
    const chain_statistics *shortest_chain; /* among those with a mismatch */
} stage_score;

static bool has_stage(const chain_statistics *statistics, int stage) {
    return stage == NO_STAGE ? !statistics->chain.stages[0]
                             : strchr(statistics->chain.stages, stage + 1) != nullptr;
}

static stage_score compute_score(const stage_attribution *attribution, const bool *excluded,
                                 int stage) {
    stage_score sum = {stage};
    for (int i = 0; i < attribution->chain_count; i++) {
        const chain_statistics *statistics = &attribution->chains[i];
        if (excluded[i] || !has_stage(statistics, stage))
            continue;
        sum.value_count += statistics->value_count;
        sum.mismatch_count += statistics->mismatch_count;
        if (statistics->mismatch_count &&
            (!sum.shortest_chain ||
             strlen(statistics->chain.stages) < strlen(sum.shortest_chain->chain.stages)))
            sum.shortest_chain = statistics;
    }
    return sum;
}

/* One mismatch in one value is weaker evidence than 90 in 100, so this returns the lower bound
 * of the Wilson interval, at two standard deviations. */
static double estimate_min_mismatch_rate(stage_score score) {
    double mismatch_count = (double)score.mismatch_count, value_count = (double)score.value_count;
    return score.mismatch_count
               ? (mismatch_count + 2 -
                  2 * sqrt(mismatch_count * (value_count - mismatch_count) / value_count + 1)) /
                     (value_count + 4)
               : 0;
}

static stage_score pop_worst_stage(const stage_attribution *attribution, bool *excluded) {
    stage_score worst = {0};
    for (int stage = NO_STAGE; stage < attribution->stage_count; stage++) {
        stage_score candidate = compute_score(attribution, excluded, stage);
        worst = estimate_min_mismatch_rate(candidate) > estimate_min_mismatch_rate(worst)
                    ? candidate
                    : worst;
    }
    for (int i = 0; worst.mismatch_count && i < attribution->chain_count; i++)
        excluded[i] |= has_stage(&attribution->chains[i], worst.stage);
    return worst;
}

static const char *get_stage_name(const stage_attribution *attribution, int stage) {
    return stage == NO_STAGE ? "none: no stage changed them"
                             : attribution->stage_names[stage].chars;
}

static void write_correct_stages(const stage_attribution *attribution, const bool *excluded,
                                 text_buffer *out) {
    int count = 0;
    for (int stage = 0; stage < attribution->stage_count; stage++) {
        uint64_t value_count = compute_score(attribution, excluded, stage).value_count;
        const char *name = get_stage_name(attribution, stage), *routine = strstr(name, " [");
        if (value_count)
            bwi_text_printf(
                out, "%s%.*s (%" PRIu64 ")", count++ ? ", " : "Right in all other values: ",
                (int)(routine ? (size_t)(routine - name) : strlen(name)), name, value_count);
    }
    bwi_text_append(out, count ? "\n" : "");
}

void bwi_write_stage_ranking(trace_diff *diff, text_buffer *out) {
    const stage_attribution *attribution = diff->attribution;
    bool *excluded = bwi_calloc_or_exit((size_t)attribution->chain_count);
    text_buffer examples = {0};
    stage_score worst;
    for (int rank = 1; (worst = pop_worst_stage(attribution, excluded)).mismatch_count; rank++) {
        if (rank == 1)
            bwi_text_printf(
                out,
                "\nThe engine's stages, by how often %s differs in the values that they change.\n"
                "Each tick starts from its state, and a value counts for one stage only.\n"
                "  %4s %8s %8s %6s  %s\n",
                diff->sides[!attribution->scene_side].name, "", "wrong", "of", "", "stage");
        bwi_text_printf(out, "  %3d. %8" PRIu64 " %8" PRIu64 " %5.1f%%  %s\n", rank,
                        worst.mismatch_count, worst.value_count,
                        100.0 * (double)worst.mismatch_count / (double)worst.value_count,
                        get_stage_name(attribution, worst.stage));
        bwi_text_printf(&examples, "\n%d. %s", rank, worst.shortest_chain->example.chars);
    }
    write_correct_stages(attribution, excluded, out);
    if (attribution->unranked_count)
        bwi_text_printf(out,
                        "Not ranked: %" PRIu64 " ticks, the first being %" PRId64
                        ", that began from the engine's "
                        "state, as the trace's was missing or not one that the engine can hold.\n",
                        attribution->unranked_count, attribution->first_unranked_tick);
    bwi_text_append(out, bwi_text_get_string(&examples));
    bwi_text_free(&examples);
    free(excluded);
}
