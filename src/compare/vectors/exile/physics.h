#ifndef BEEBWORLD_COMPARE_VECTORS_EXILE_PHYSICS_H
#define BEEBWORLD_COMPARE_VECTORS_EXILE_PHYSICS_H

#include "compare/vectors/vectors.h"
#include "core/exile/physics/maths.h"

[[nodiscard]] bool bwi_exile_make_tick_scene(const vector_request *request, rng_state *rng,
                                             text_buffer *line, bw_error *error);

#endif
