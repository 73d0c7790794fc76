/* The code that implements a stage: the engine's C source, and the original's instructions. Part
 * of the kit, which kit.h introduces. The manual defines the JSON. */
#ifndef BEEBWORLD_CODE_H
#define BEEBWORLD_CODE_H

#include "world.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum bw_code_style { BW_CODE_JSON, BW_CODE_LINES /* plain text */ } bw_code_style;

/* Returns the source of the C functions that implement the stage of `event`, as embedded when
 * the kit was built. Free the result with bw_free. */
BW_API char *bw_world_stage_source(const bw_world *world, const bw_event *event,
                                   bw_code_style style);

/* Makes later ticks and steps of `world` record what bw_world_machine_code needs, until the
 * world is assigned to. Fails if the world's games lack the code of its edition or version. */
BW_NODISCARD BW_API bool bw_world_attach_original(bw_world *world, bw_error *error);

/* Runs the original through the stage of `event` from the same state, and returns a listing of
 * each instruction with the registers and the byte that it accessed. Call it from the observer
 * of `world`, with the current event. Free the result with bw_free. Returns NULL for an
 * unsupported stage, and for a scene that the original cannot run. For thread safety it counts
 * as modifying `world`. */
BW_NODISCARD BW_API char *bw_world_machine_code(bw_world *world, const bw_event *event,
                                                bw_code_style style, bw_error *error);

#ifdef __cplusplus
}
#endif

#endif
