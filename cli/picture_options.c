#include "picture_options.h"

#include "util/parse.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_SLOTS = BW_ELITE_SLOTS, MAX_OVERLAYS = 32 };

/* Returns `view` without whatever `world` cannot draw. */
static bw_view get_effective_view(const bw_world *world, bw_view view) {
    bw_painter_frame(nullptr, world, &view);
    return view;
}

static bool is_on_map(const bw_world *world, int x, int y) {
    bw_view view = bw_default_view();
    view.sight = BW_SIGHT_MAP;
    view.x = x;
    view.y = y;
    view = get_effective_view(world, view);
    return view.x == x && view.y == y;
}

bool set_view_region(const bw_world *world, const char *region_text, int max_zoom, int max_side,
                     bw_view *view, bw_error *error) {
    bw_tile_region region;
    if (!parse_region(region_text, &region, error))
        return false;
    if (!is_on_map(world, region.x, region.y) ||
        !is_on_map(world, region.width - 1, region.y + region.height))
        return SET_USAGE_ERROR(error, "--region %s extends outside the map", region_text);
    double side = fmax(region.width, region.height);
    if (!view->zoom)
        for (view->zoom = max_zoom; view->zoom * side > max_side;)
            view->zoom /= 2;
    if (view->zoom * side > BW_PICTURE_LIMIT)
        return SET_USAGE_ERROR(error,
                               "--zoom %g would make a picture over %d pixels a side; %g fits",
                               view->zoom, BW_PICTURE_LIMIT, floor(BW_PICTURE_LIMIT / side));
    view->x = region.x + region.width / 2.0;
    view->y = region.y + region.height / 2.0;
    view->width = (int)ceil(region.width * view->zoom);
    view->height = (int)ceil(region.height * view->zoom);
    return true;
}

static bool set_unknown_overlay_error(const char *option, const char *name,
                                      const char *const *names, bw_error *error) {
    SET_USAGE_ERROR(error, "--%s: unknown overlay \"%s\"; expected one of: all, none", option,
                    name);
    for (; *names; names++)
        bwi_append_to_error(error, ", %s", *names);
    return false;
}

bool read_overlays_option(const arguments *args, const char *option, unsigned all_mask,
                          const bw_world *world, bw_view *view, bw_error *error) {
    const char *list = get_option_text(args, option);
    const char *names[MAX_OVERLAYS + 1] = {0};
    for (unsigned bit = 0; bit < MAX_OVERLAYS; bit++)
        names[bit] = bw_overlay_name(bit);
    bw_view full_view = *view;
    full_view.overlays = ~0U;
    unsigned supported_mask = get_effective_view(world, full_view).overlays;
    for (char item[LIST_ITEM_SIZE]; read_list_item(&list, ",", item);) {
        bool is_removal = item[0] == '-', is_none = bwi_is_same_name(item, "none");
        int bit = bwi_find_name(names, item + is_removal);
        if (bit < 0 && !is_none && !bwi_is_same_name(item + is_removal, "all"))
            return set_unknown_overlay_error(option, item + is_removal, names, error);
        unsigned item_mask = bit >= 0                ? 1U << bit
                             : is_none || is_removal ? supported_mask
                                                     : supported_mask & all_mask;
        if (!is_removal && !(item_mask & supported_mask))
            return SET_USAGE_ERROR(error, "--%s: this picture has no %s to show", option, item);
        view->overlays =
            is_removal || is_none ? view->overlays & ~item_mask : view->overlays | item_mask;
    }
    return true;
}

static bool parse_zoom_option(const char *value, double *zoom, bw_error *error) {
    char *end = nullptr;
    *zoom = value ? strtod(value, &end) : 0;
    return !value || (!*end && *zoom >= 0.01 && *zoom <= 1024) ||
           SET_USAGE_ERROR(error, "--zoom is \"%s\"; expected pixels per tile, from 0.01 to 1024",
                           value);
}

/* Returns the first slot whose type is `name`, or any type if `name` is NULL; or BW_NO_SLOT. */
static int find_slot_with_type(const bw_world *world, const char *name) {
    for (int slot = 0; slot < MAX_SLOTS; slot++)
        if (bw_world_type_in(world, slot) &&
            (!name || bwi_is_same_name(bw_world_type_in(world, slot), name)))
            return slot;
    return BW_NO_SLOT;
}

static bool parse_follow_option(const char *value, const bw_world *world, int *slot,
                                bw_error *error) {
    int64_t number;
    if (!value)
        return true;
    *slot = !bwi_parse_number(value, &number)   ? find_slot_with_type(world, value)
            : number >= 0 && number < MAX_SLOTS ? (int)number
                                                : BW_NO_SLOT;
    if (*slot != BW_NO_SLOT)
        return true;
    SET_USAGE_ERROR(
        error, "--follow is \"%s\"; expected a slot, or a type that the scene begins with", value);
    for (int slot_index = 0, listed_count = 0; slot_index < MAX_SLOTS; slot_index++)
        if (bw_world_type_in(world, slot_index))
            bwi_append_to_error(error, "%s %d %s", listed_count++ ? "," : "; it has", slot_index,
                                bw_world_type_in(world, slot_index));
    return false;
}

static bool parse_range_option(const char *value, uint64_t tick_count, picture_recorder *recorder,
                               bw_error *error) {
    int64_t bounds[] = {0, (int64_t)tick_count};
    const char *remaining_text = value;
    char item[LIST_ITEM_SIZE];
    for (int end = 0; value && end < 2; end++)
        if (!read_list_item(&remaining_text, ":-,", item) ||
            (item[0] && !bwi_parse_number(item, &bounds[end])) || (end && remaining_text))
            return SET_USAGE_ERROR(error, "--range is \"%s\"; expected FIRST:LAST in ticks", value);
    recorder->first_tick = (uint64_t)bounds[0];
    recorder->last_tick = (uint64_t)bounds[1];
    if (recorder->first_tick > tick_count || recorder->last_tick > tick_count)
        return SET_USAGE_ERROR(error,
                               "--range %s goes past the run's %" PRIu64 " ticks; add --ticks",
                               value, tick_count);
    return bounds[0] <= bounds[1] ||
           SET_USAGE_ERROR(error, "--range %s ends before it begins", value);
}

static bool check_one_viewport_option(const arguments *args, const char *name,
                                      const char *other_name, bw_error *error) {
    return check_exclusive_options(args, name, other_name, "which also sets the viewport", error);
}

static bool read_view(const arguments *args, const bw_world *world, bw_view *view,
                      bw_error *error) {
    enum { MAX_ZOOM = 128, MAX_SIDE = 1024 };
    const char *region = get_option_text(args, "region");
    if (!has_option(args, "screen")) {
        view->sight = BW_SIGHT_MAP;
        view->overlays = BW_SHOW_TRAILS | BW_SHOW_NAMES | BW_SHOW_DIM;
    }
    view->text_scale = 2;
    if (get_effective_view(world, *view).sight != view->sight)
        return SET_USAGE_ERROR(
            error, "--screen needs the whole game, and this scene has \"behaviour\" off");
    if (!check_one_viewport_option(args, "screen", "region", error) ||
        !check_one_viewport_option(args, "screen", "zoom", error) ||
        !check_one_viewport_option(args, "region", "follow", error) ||
        !read_overlays_option(args, "overlays", ~(unsigned)BW_SHOW_LEVEL, world, view, error) ||
        !parse_zoom_option(get_option_text(args, "zoom"), &view->zoom, error) ||
        !parse_follow_option(get_option_text(args, "follow"), world, &view->follow, error))
        return false;
    /* These overlays print their values for one object. */
    view->selected = view->follow == BW_NO_SLOT && view->overlays & (BW_SHOW_EDGES | BW_SHOW_WATER)
                         ? find_slot_with_type(world, nullptr)
                         : view->follow;
    return !region || set_view_region(world, region, MAX_ZOOM, MAX_SIDE, view, error);
}

static bool check_no_picture_options(const arguments *args, bw_error *error) {
    static const char *const names[] = {"screen", "overlays", "region", "follow",
                                        "zoom",   "range",    "plot",   nullptr};
    for (const char *const *name = names; *name; name++)
        if (has_option(args, *name))
            return SET_USAGE_ERROR(
                error, "--%s is for pictures; add --png FILE, --gif FILE or --video FILE", *name);
    return true;
}

bool picture_recorder_init(picture_recorder *recorder, const arguments *args, const bw_world *world,
                           uint64_t tick_count, bw_error *error) {
    bw_view view = bw_default_view();
    if (!has_option(args, "png") && !has_option(args, "gif") && !has_option(args, "video"))
        return check_no_picture_options(args, error);
    if (!read_view(args, world, &view, error) ||
        !parse_range_option(get_option_text(args, "range"), tick_count, recorder, error))
        return false;
    recorder->unseen_follow_slot = view.follow;
    recorder->animation = bw_film_new(bw_world_form(world), &view,
                                      (has_option(args, "gif") ? BW_FILM_ANIMATED : 0) |
                                          (view.zoom ? 0 : BW_FILM_INSETS));
    const char *fields = get_option_text(args, "plot");
    for (char field[LIST_ITEM_SIZE]; read_list_item(&fields, ",", field);)
        if (!bw_film_plot(recorder->animation, field, error))
            return bwi_set_error_location(error, (error_location){.key = "--plot"});
    if (view.overlays & (BW_SHOW_EDGES | BW_SHOW_WATER))
        recorder->keep_flags = BW_KEEP_FINDINGS;
    picture_recorder_add_frame(recorder, world);
    return true;
}

void picture_recorder_add_frame(picture_recorder *recorder, const bw_world *world) {
    uint64_t tick = bw_world_ticks(world);
    if (!recorder->animation || tick < recorder->first_tick || tick > recorder->last_tick)
        return;
    bw_film_record(recorder->animation, world);
    if (bw_world_type_in(world, recorder->unseen_follow_slot))
        recorder->unseen_follow_slot = BW_NO_SLOT;
}

bool picture_recorder_check_frames(const picture_recorder *recorder, const bw_world *world,
                                   bw_error *error) {
    if (!recorder->animation)
        return true;
    if (!bw_film_length(recorder->animation))
        return SET_USAGE_ERROR(error, "the run ended at tick %" PRIu64 ", before --range begins",
                               bw_world_ticks(world));
    return recorder->unseen_follow_slot == BW_NO_SLOT ||
           SET_USAGE_ERROR(error, "--follow: slot %d was empty throughout",
                           recorder->unseen_follow_slot);
}
