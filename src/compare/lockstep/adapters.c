/* Every comparison, in the order of its report. */
#include "compare/lockstep/verify.h"

const lockstep_adapter *const bwi_lockstep_adapters[] = {&bwi_exile_physics_comparison,
                                                         &bwi_exile_routines_comparison,
                                                         &bwi_exile_behaviour_comparison,
                                                         &bwi_exile_play_comparison,
                                                         &bwi_exile_standard_behaviour_comparison,
                                                         &bwi_exile_standard_play_comparison,
                                                         &bwi_elite_bubble_comparison,
                                                         &bwi_elite_drawing_comparison,
                                                         &bwi_elite_tactics_comparison,
                                                         &bwi_elite_flight_comparison,
                                                         &bwi_elite_departures_comparison,
                                                         &bwi_elite_systems_comparison,
                                                         &bwi_elite_play_comparison,
                                                         nullptr};
