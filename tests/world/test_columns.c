#include "testing.h"
#include "util/name_index.h"
#include "world/columns.h"
#include "worlds.h"

#include <string.h>

enum { EXILE, EXILE_GAME, ELITE, ELITE_GAME };

static void assert_selected_columns(int kind, const char *field_list, const char *expected) {
    trace_columns columns;
    bw_error error;
    text_buffer names = {0};
    bool ok = bwi_select_columns(world_kinds[kind].world_layout, field_list, &columns, &error);
    for (int i = 0; i < columns.count; i++)
        bwi_text_printf(&names, "%s%s", i ? "," : "", columns.items[i].name);
    assert_string_equal(ok ? names.chars : error.message, expected);
    bwi_text_free(&names);
    bwi_columns_free(&columns);
}

TEST(default_columns_match_release_1_0) {
    for (int kind = EXILE; kind <= EXILE_GAME; kind++)
        assert_selected_columns(
            kind, nullptr,
            "type,x,y,vx,vy,energy,supported,contact,frame,random_0,random_1,random_2,random_3,"
            "water_history");
    for (int kind = ELITE; kind <= ELITE_GAME; kind++)
        assert_selected_columns(kind, nullptr, "type,x,y,z,speed,roll,pitch,ai,energy,counter");
}

TEST(selects_fields_by_name_path_or_pattern) {
    assert_selected_columns(ELITE, "Nose,-x,-y,-z,-*l,-pitch",
                            "type,nose_0,nose_1,nose_2,speed,ai,energy,counter");
    assert_selected_columns(ELITE_GAME, "none,random_2,player.energy,flight_missiles,dust[3].x",
                            "type,random_2,player_energy,flight_missiles,dust_3_x");
    assert_selected_columns(ELITE, "none,ships[0-19].roof[0-2]", "type,roof_0,roof_1,roof_2");
    assert_selected_columns(EXILE_GAME, "none, t?, kit.energy[1], view_x",
                            "type,tx,ty,kit_energy_1,view_x");
    assert_selected_columns(EXILE, "timr",
                            "this world has no field \"timr\"; did you mean \"timer\"?");
}

TEST(column_names_are_unique) {
    static const char *const keys[] = {"tick", "slot", "scene", "case"};
    for (int kind = 0; kind < WORLD_KINDS; kind++) {
        trace_columns columns = bwi_list_all_columns(world_kinds[kind].world_layout);
        name_index index = {0};
        for (int i = 0; i < 4; i++)
            bwi_name_index_add(&index, keys[i], columns.count);
        for (int i = 0; i < columns.count; i++) {
            char qualified_name[COLUMN_NAME_SIZE];
            bwi_format_qualified_name(&columns.items[i], qualified_name);
            assert_int_equal(bwi_name_index_add(&index, columns.items[i].name, i), i);
            assert_int_equal(bwi_name_index_add(&index, qualified_name, i), i);
            assert_true(strlen(qualified_name) < COLUMN_NAME_SIZE - 1);
        }
        bwi_name_index_free(&index);
        bwi_columns_free(&columns);
    }
}
