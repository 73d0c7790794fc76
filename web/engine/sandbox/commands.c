#include "commands.h"

REGISTER_COMMANDS({"add-game", handle_add_game}, {"check-games", handle_check_games},
                  {"choose-edition", handle_choose_edition},
                  {"get-scene-entry", handle_get_scene_entry}, {"run-scene", handle_run_scene},
                  {"save-game", handle_save_game}, {"format-json", handle_format_json},
                  {"list-types", handle_list_types}, {"inspect-ship", handle_inspect_ship},
                  {"get-fields", handle_get_fields}, {"get-galaxy", handle_get_galaxy},
                  {"get-course", handle_get_course}, {"get-code", handle_get_code},
                  {"draw-overview", handle_draw_overview})
