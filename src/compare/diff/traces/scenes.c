/* Compares what no column shows of two scenes: empty slots, the sign of a zero, tiles,
 * blueprints, and the effect of steps after the last tick. */
#include "compare/diff/traces/comparison.h"
#include "util/parse.h"
#include "world/field_path.h"

#include <inttypes.h>
#include <string.h>

static bool should_compare_all_state(const trace_diff *diff) {
    return !diff->first_difference.exists && !diff->is_approximate &&
           !diff->omitted[0].rows.count && !diff->omitted[1].rows.count;
}

void bwi_compare_stored_bits(trace_diff *diff, const char *phase) {
    const bw_world *a = &diff->sides[0].replay.world, *b = &diff->sides[1].replay.world;
    field_location ref;
    if (!should_compare_all_state(diff) || a->ops->get_layout(a) != b->ops->get_layout(b) ||
        memcmp(a->state, b->state, a->ops->state_size) == 0 ||
        !bwi_layout_find_difference(a->ops->get_layout(a), a->state, b->state, &ref))
        return;
    text_buffer *message = bwi_begin_difference(diff, NO_SLOT_ROW);
    bwi_text_printf(message, "%s, the stored bits of ", phase);
    bwi_append_field_path(message, &ref);
    for (const trace_side *side = diff->sides; side < diff->sides + 2; side++) {
        const uint8_t *base = side->replay.world.state;
        bwi_text_printf(message, "\n  %s has &%02" PRIX32, side->name,
                        bwi_field_get_bits(ref.descriptor,
                                           base + group_get_offset(ref.group, ref.group_element),
                                           ref.element));
    }
}

static bool is_same_member(const json *member, json *other) {
    text_buffer serialised[2] = {0};
    bwi_json_put_copy(&serialised[0], nullptr, member);
    if (bwi_json_get_member(other, member->key))
        bwi_json_put_copy(&serialised[1], nullptr, bwi_json_get_member(other, member->key));
    bool is_same =
        strcmp(bwi_text_get_string(&serialised[0]), bwi_text_get_string(&serialised[1])) == 0;
    bwi_text_free(&serialised[0]);
    bwi_text_free(&serialised[1]);
    return is_same;
}

/* Compares the columns again, since a step after the last tick may have changed them. */
static bool compare_final_rows(trace_diff *diff, bw_error *error) {
    uint64_t row_count = diff->row_count, tick_count = diff->tick_count;
    for (trace_side *side = diff->sides; side < diff->sides + 2; side++)
        side->rows = bwi_replay_get_rows(&side->replay);
    bool ok = bwi_compare_tick(diff, error);
    diff->row_count = row_count;
    diff->tick_count = tick_count;
    return ok;
}

bool bwi_compare_final_states(trace_diff *diff, bw_error *error) {
    if (diff->sides[0].rows.tick != diff->sides[1].rows.tick)
        return true;
    if (diff->is_approximate)
        return !(diff->sides[0].replay.has_final_steps || diff->sides[1].replay.has_final_steps) ||
               compare_final_rows(diff, error);
    bwi_compare_stored_bits(diff, ", when the steps are done");
    bw_error ignored;
    diff->sides[0].replay.world.format = diff->sides[1].replay.world.format = SCENE_FORMAT;
    json *roots[2] = {bwi_scene_to_json(&diff->sides[0].replay.world, &ignored),
                      bwi_scene_to_json(&diff->sides[1].replay.world, &ignored)};
    for (int side = 0; side < 2; side++) {
        JSON_EACH(member, roots[side]) {
            if (should_compare_all_state(diff) && !bwi_is_same_name(member->key, "data") &&
                !is_same_member(member, roots[!side]))
                bwi_text_printf(bwi_begin_difference(diff, NO_SLOT_ROW),
                                ", when the steps are done, in the scenes' \"%s\"", member->key);
        }
    }
    bwi_json_free(roots[0]);
    bwi_json_free(roots[1]);
    return true;
}
