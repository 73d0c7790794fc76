/* The field table of a bw_exile_world. */
#ifndef BEEBWORLD_CORE_EXILE_PHYSICS_FIELDS_H
#define BEEBWORLD_CORE_EXILE_PHYSICS_FIELDS_H

#include "core/state/field.h"

enum { EXILE_WORLD_GROUP, EXILE_OBJECT_GROUP };

extern const layout bwi_exile_world_layout;
extern const char *const bwi_exile_force_names[];   /* by bit; ends with NULL */
extern const char *const bwi_exile_edition_names[]; /* by bw_exile_edition; ends with NULL */

#endif
