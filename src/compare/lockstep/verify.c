/* Selects the comparisons and games of a job. */
#include "compare/lockstep/adapter.h"
#include "core/elite/bubble/fields.h"
#include "core/exile/physics/types.h"
#include "util/parse.h"
#include "world/world.h"

#include <inttypes.h>

/* NOLINTBEGIN(bugprone-macro-parentheses): it is the name of a variable. */
#define FOR_EACH_ADAPTER(kind)                                                                     \
    for (const lockstep_adapter *const *kind = bwi_lockstep_adapters; *kind; kind++)
/* NOLINTEND(bugprone-macro-parentheses) */

void bwi_flush_report(verify_job *job) {
    if (!job->options.say || !job->report.length)
        return;
    job->options.say(job->options.context, bwi_text_get_string(&job->report));
    bwi_text_clear(&job->report);
}

void bwi_report_progress(const verify_job *job, uint64_t done, uint64_t total) {
    if (job->options.progress)
        job->options.progress(job->options.context, done, total);
}

static bool matches_world(const verify_job *job, const lockstep_adapter *adapter, game_id game) {
    return bwi_is_same_name(adapter->world, job->world) && adapter->game_mask & GAME_BIT(game);
}

static bool matches_job(const verify_job *job, const lockstep_adapter *adapter, game_id game) {
    return matches_world(job, adapter, game) && adapter->mode == job->options.mode;
}

static bool has_type(const verify_job *job, const lockstep_adapter *adapter, game_id game) {
    return !job->options.type ||
           (adapter->find_type && adapter->find_type(game, job->options.type) >= 0);
}

/* Returns false and sets `error` if `image` must be skipped. */
static bool can_verify(const verify_job *job, const game_image *image, bw_error *error) {
    bool has_adapter = false, has_requested_type = false;
    FOR_EACH_ADAPTER(adapter) {
        has_adapter |= matches_job(job, *adapter, image->id);
        has_requested_type |=
            matches_job(job, *adapter, image->id) && has_type(job, *adapter, image->id);
    }
    if (!has_adapter) {
        text_buffer supported_versions = {0};
        for (game_id game = 0; game < GAME_COUNT; game++) {
            has_adapter = false;
            FOR_EACH_ADAPTER(adapter)
            has_adapter |= matches_job(job, *adapter, game);
            if (has_adapter)
                bwi_text_printf(&supported_versions, "%s%s", supported_versions.length ? ", " : "",
                                bwi_get_game_version(game));
        }
        bwi_set_error(error, BW_ERROR_UNSUPPORTED, "this comparison is only for: %s",
                      bwi_text_get_string(&supported_versions));
        bwi_text_free(&supported_versions);
        return false;
    }
    if (job->options.record && image->variant_rules)
        return bwi_set_error(error, BW_ERROR_UNSUPPORTED,
                             "the digests are of the reference release, and this variant differs");
    if (has_requested_type)
        return true;
    suggestion type_suggestion = {job->options.type};
    type_suggestion.best_match =
        is_exile(image->id)
            ? bwi_find_nearest_name(bwi_exile_type_names, type_suggestion.input_text)
            : nullptr;
    return bwi_set_error(
        error, BW_ERROR_UNKNOWN_TYPE, "unknown type \"%.40s\"; %s", type_suggestion.input_text,
        bwi_suggestion_format_hint(&type_suggestion, "expected a type of this version"));
}

static bool verify_game(verify_job *job, const located_game *game, unsigned completed_games,
                        bw_error *error) {
    const game_image *image = game->image;
    bwi_text_printf(&job->report, "%s (%s)\n", bwi_get_game_title(image->id), image->variant);
    for (unsigned bit = 0; bwi_elite_variant_rule_names[bit]; bit++)
        if (image->variant_rules >> bit & 1)
            bwi_text_printf(&job->report, "  with the variant rule \"%s\"\n",
                            bwi_elite_variant_rule_names[bit]);
    FOR_EACH_ADAPTER(entry) {
        const lockstep_adapter *adapter = *entry;
        if (!matches_job(job, adapter, image->id) || !has_type(job, adapter, image->id))
            continue;
        if (job->options.record &&
            (!adapter->digest_plan.name ||
             (adapter->digest_plan.is_shared && adapter->game_mask & completed_games)))
            continue;
        bwi_flush_report(job);
        if (!(job->options.record ? bwi_record_digests : bwi_compare_with_original)(job, adapter,
                                                                                    game, error))
            return false;
    }
    bwi_text_append_char(&job->report, '\n');
    return true;
}

/* Verifies each copy of `game` that it can, and appends a line to `skipped` for each other copy. */
static bool verify_copies(verify_job *job, game_id game, unsigned *completed_games,
                          text_buffer *skipped, bw_error *error) {
    const game_image *image;
    for (size_t copy_index = 0; (image = bwi_game_set_get_copy(job->games, game, copy_index));
         copy_index++) {
        located_game located;
        bw_error skip_reason;
        if (job->options.record && *completed_games & GAME_BIT(game))
            break;
        if (!can_verify(job, image, &skip_reason) ||
            !bwi_locate_game(image, &located, &skip_reason)) {
            bwi_text_printf(skipped, "%s%s (%s) is not compared: %s", skipped->length ? "\n" : "",
                            bwi_get_game_title(game), image->path, skip_reason.message);
            continue;
        }
        if (!verify_game(job, &located, *completed_games, error))
            return false;
        *completed_games |= GAME_BIT(game);
    }
    return true;
}

/* Runs the comparisons of the job's world and mode on each game that they support, and lists the
 * other games. Returns false on an error, or if there was nothing to run. */
static bool verify_world(verify_job *job, bw_error *error) {
    unsigned game_mask = 0, completed_games = 0;
    FOR_EACH_ADAPTER(adapter) {
        if (!bwi_is_same_name((*adapter)->world, job->world))
            continue;
        game_mask |= (*adapter)->game_mask;
        if (!job->options.cases && (*adapter)->mode == job->options.mode)
            job->options.cases = (*adapter)->default_case_count;
    }
    if (!game_mask)
        return bwi_set_error(error, BW_ERROR_INVALID_ARGUMENT,
                             "unknown world \"%s\"; expected exile or elite", job->world);
    game_id edition = bwi_game_set_get_edition(job->games);
    if (edition != GAME_COUNT && !(game_mask & GAME_BIT(edition)))
        return bwi_set_error(error, BW_ERROR_INVALID_ARGUMENT,
                             "the world \"%s\" has no edition \"%s\"", job->world,
                             bwi_get_game_version(edition));
    text_buffer skipped = {0};
    bool ok = true;
    for (game_id game = 0; ok && game < GAME_COUNT; game++)
        if (game_mask & GAME_BIT(game) && (edition == GAME_COUNT || edition == game))
            ok = verify_copies(job, game, &completed_games, &skipped, error);
    if (ok && !completed_games && skipped.length)
        ok = bwi_set_error(error, BW_ERROR_UNSUPPORTED, "%s", bwi_text_get_string(&skipped));
    else if (ok && !completed_games)
        ok = bwi_set_error(error, BW_ERROR_GAME_REQUIRED, "this needs your copy of %s",
                           game_mask & GAME_BIT(GAME_EXILE_ENHANCED) ? "Exile" : "Elite");
    else if (skipped.length)
        bwi_text_printf(&job->report, "%s\n", bwi_text_get_string(&skipped));
    bwi_text_free(&skipped);
    return ok;
}

bw_verdict bw_verify(const char *world, const bw_verify_options *options, const bw_games *games,
                     bw_error *error) {
    error = OR_DISCARD(error);
    verify_job job = {*options, bwi_get_game_set(games), world};
    bool ok = verify_world(&job, error);
    if (ok && !options->record) {
        bwi_text_printf(&job.report, "%" PRIu64 " passed, %" PRIu64 " failed\n", job.passed_count,
                        job.failed_count);
        ok = job.passed_count || job.failed_count ||
             bwi_set_error(error, BW_ERROR_INVALID_ARGUMENT, "nothing was compared");
    }
    bwi_flush_report(&job);
    bwi_text_free(&job.report);
    return !ok ? BW_CANNOT_COMPARE : job.failed_count ? BW_DIFFERENT : BW_SAME;
}
