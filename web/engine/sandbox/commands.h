/* The commands that the sandbox and the npm package have, and the widget does not. */
#ifndef BEEBWORLD_WEB_SANDBOX_COMMANDS_H
#define BEEBWORLD_WEB_SANDBOX_COMMANDS_H

#include "session.h"

command_handler handle_add_game, handle_check_games, handle_choose_edition;
command_handler handle_get_scene_entry, handle_run_scene, handle_save_game, handle_format_json;
command_handler handle_list_types, handle_inspect_ship, handle_get_fields;
command_handler handle_get_galaxy, handle_get_course, handle_get_code;

#endif
