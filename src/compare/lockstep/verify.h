/* Comparing the engines with the originals. comparison.h defines a comparison's adapter. */
#ifndef BEEBWORLD_COMPARE_LOCKSTEP_VERIFY_H
#define BEEBWORLD_COMPARE_LOCKSTEP_VERIFY_H

#include "beebworld/compare.h"
#include "core/state/snapshot.h"
#include "original/host/game_host.h"
#include "original/loader/game_set.h"
#include "util/rng.h"
#include "util/text.h"
#include "world/fields.h"

#include <stdio.h>

typedef struct lockstep_adapter lockstep_adapter;

typedef struct verify_job {
    bw_verify_options options;
    const game_set *games;
    const char *world;
    text_buffer report; /* the text that has not been flushed */
    uint64_t passed_count, failed_count;
} verify_job;

/* Passes the pending report to the caller's callback, if there is one. */
void bwi_flush_report(verify_job *job);
void bwi_report_progress(const verify_job *job, uint64_t done, uint64_t total);

/* These run one comparison on one game. */
[[nodiscard]] bool bwi_compare_with_original(verify_job *job, const lockstep_adapter *adapter,
                                             const located_game *game, bw_error *error);
[[nodiscard]] bool bwi_record_digests(verify_job *job, const lockstep_adapter *adapter,
                                      const located_game *game, bw_error *error);

/* Checks the engine against the digests in `directory`. It needs no game. */
[[nodiscard]] bool bwi_check_recorded_digests(const lockstep_adapter *adapter,
                                              const char *directory, bw_error *error);

extern const lockstep_adapter bwi_exile_physics_comparison, bwi_exile_routines_comparison;
extern const lockstep_adapter bwi_exile_behaviour_comparison, bwi_exile_play_comparison;
extern const lockstep_adapter bwi_exile_standard_behaviour_comparison,
    bwi_exile_standard_play_comparison;
extern const lockstep_adapter bwi_elite_bubble_comparison, bwi_elite_drawing_comparison;
extern const lockstep_adapter bwi_elite_tactics_comparison, bwi_elite_flight_comparison,
    bwi_elite_departures_comparison;
extern const lockstep_adapter bwi_elite_systems_comparison, bwi_elite_play_comparison;
extern const lockstep_adapter *const bwi_lockstep_adapters[]; /* NULL-terminated */

#endif
