/* Opening emulator states, saved games and commanders as worlds. The games are synthetic: a few
 * tables, and a few instructions in place of the rest of a pass. */
#include "media/containers.h"
#include "media/states.h"
#include "original/memory_map/elite/commander.h"
#include "original/memory_map/elite/symbols.h"
#include "original/memory_map/exile/save_extras.h"
#include "original/memory_map/exile/state.h"
#include "original/synthetic_games.h"
#include "scenes.h"
#include "testing.h"

#include <string.h>

enum { CODE = 0x2200, EXILE_LOOP = 0x19da, EXILE_RANDOM = 0xd9, CARRY = 1 };

static uint8_t memory[GAME_MEMORY_SIZE];
static bw_games *games;
static bw_world *world;
static bw_error error;

static void reset_fixture(void) {
    bw_world_free(world);
    bw_games_free(games);
    world = nullptr;
    games = bw_games_new();
}

/* These functions free `file`. */
static void add_game(text_buffer file) {
    assert_true(bw_games_add_bytes(games, "game", file.chars, file.length, &error));
    bwi_text_free(&file);
}

static bool try_open_file(text_buffer file) {
    bw_world_free(world);
    world = bw_world_read("mine", file.chars, file.length, games, &error);
    bwi_text_free(&file);
    return world != nullptr;
}

static void *open_file(text_buffer file, const char *expected_note) {
    if (!try_open_file(file))
        fail_msg("%s", error.message);
    assert_contains(bw_world_note(world), expected_note);
    return bw_world_state(world, nullptr);
}

static void assert_open_fails(text_buffer file, bw_error_code code, const char *message) {
    assert_false(try_open_file(file));
    assert_int_equal(error.code, code);
    assert_contains(error.message, message);
}

static text_buffer make_file(const void *bytes, size_t size) {
    text_buffer file = {0};
    bwi_text_append_bytes(&file, bytes, size);
    return file;
}

/* The rest of the pass puts A plus the carry, X, Y and the top of the stack in the generator. */
static test_machine make_machine(uint8_t random, uint16_t end_address) {
    uint8_t code[] = {0x69,       0,    0x85, random,     0x86, random + 1, 0x84,
                      random + 2, 0x68, 0x85, random + 3, 0x4c, 0,          0};
    write_little_endian(code + sizeof code - 2, end_address, 2);
    memcpy(memory + CODE, code, sizeof code);
    memory[0x1f1] = 44;
    return (test_machine){memory, {true, 10, 22, 33, 0xf0, 0x20 | CARRY, CODE}};
}

static const uint8_t expected_random[] = {11, 22, 33, 44};

static test_machine make_exile_machine(game_id edition) {
    reset_fixture();
    make_synthetic_exile_memory(memory, edition);
    return make_machine(EXILE_RANDOM, bwi_exile_translate_address(edition, EXILE_LOOP));
}

static void assert_exile_resumes(text_buffer file) {
    const bw_exile_game *game = open_file(file, "taken on to the end of the pass");
    assert_memory_equal(game->world.random, expected_random, sizeof expected_random);
    assert_int_equal(game->world.objects[3].type, BW_EXILE_PIANO);
    assert_non_null(bw_world_exile_data(world)->level);
    assert_int_equal(bw_world_tick(world, (bw_input){0}, 3, &error), 3);
}

TEST(finishes_exile_pass_for_each_emulator_format) {
    for (game_id edition = 0; edition < GAME_ELITE_CASSETTE; edition++) {
        test_machine machine = make_exile_machine(edition);
        for (const char *format = "123"; *format; format++)
            assert_exile_resumes(make_bem_state(machine, *format));
        assert_exile_resumes(make_beebem_state(machine));
    }
    text_buffer uncompressed = make_jsbeeb_state(make_exile_machine(GAME_EXILE_STANDARD));
    assert_exile_resumes(make_gzip(uncompressed.chars, uncompressed.length));
    assert_exile_resumes(uncompressed);
}

TEST(missing_sideways_ram_requires_disc) {
    text_buffer game = make_synthetic_exile_file(GAME_EXILE_ENHANCED);
    test_machine machine = make_exile_machine(GAME_EXILE_ENHANCED);
    assert_open_fails(make_jsbeeb_state(machine), BW_ERROR_GAME_REQUIRED,
                      "supply the disc of Exile");
    /* A synthetic Exile has no recognised code, so its pass is still not finished. */
    machine.disc = &game;
    open_file(make_jsbeeb_state(machine), "approximate");
    assert_non_null(bw_world_exile_data(world)->level);
    bwi_text_free(&game);
}

TEST(reports_memory_dump_as_approximate) {
    make_exile_machine(GAME_EXILE_STANDARD);
    memory[EXILE_RANDOM] = 99;
    static const size_t sizes[] = {0x8000, 0xfc00, 0x10000};
    for (size_t n = 0; n < sizeof sizes / sizeof *sizes; n++) {
        const bw_exile_game *game =
            open_file(make_file(memory, sizes[n]), "approximate: with no reg");
        assert_int_equal(game->world.random[0], 99);
    }
}

TEST(unfinished_pass_uses_saved_memory) {
    test_machine machine = make_exile_machine(GAME_EXILE_STANDARD);
    memory[EXILE_RANDOM] = 99;
    write_little_endian(memory + CODE + 12, CODE + 11, 2);
    const bw_exile_game *game = open_file(make_beebem_state(machine), "could not be finished");
    assert_int_equal(game->world.random[0], 99);
}

TEST(unwinds_operating_system_interrupt) {
    test_machine machine = make_exile_machine(GAME_EXILE_STANDARD);
    const uint8_t stack[] = {7, 7, 0x81, 0xde, 33, 22, 10, 0x20 | CARRY, CODE & 0xff, CODE >> 8};
    memcpy(memory + 0x1f1 - sizeof stack, stack, sizeof stack);
    machine.registers = (machine_registers){true, .s = 0xf0 - sizeof stack, .pc = 0xeb47};
    assert_exile_resumes(make_beebem_state(machine));
    machine.registers = (machine_registers){true, 10, 22, 33, 0xf0 - 3, .pc = 0xdc1c};
    assert_exile_resumes(make_beebem_state(machine));
}

TEST(resumes_paused_exile) {
    test_machine machine = make_exile_machine(GAME_EXILE_STANDARD);
    uint8_t wait[] = {0x2c, 0, 0, 0x10, 0xfb}; /* Loops until the key is down. */
    write_little_endian(wait + 1, bwi_exile_translate_address(GAME_EXILE_STANDARD, 0x1263), 2);
    machine.registers.pc -= sizeof wait;
    memcpy(memory + machine.registers.pc, wait, sizeof wait);
    assert_exile_resumes(make_beebem_state(machine));
}

TEST(state_data_outlives_world_and_lacks_new_game) {
    text_buffer state = make_beebem_state(make_exile_machine(GAME_EXILE_STANDARD));
    open_file(make_file(state.chars, state.length), "BeebEm state");
    bw_world *world_copy = bw_world_copy(world);
    reset_fixture();
    assert_int_equal(bw_world_tick(world_copy, (bw_input){0}, 3, &error), 3);
    bw_free(bw_world_saved_game(world_copy, &(size_t){0}, &error));
    bw_world_free(world_copy);
    add_game(state);
    assert_null(bw_world_open("new-game", games, &error));
}

TEST(reports_location_of_state_corruption) {
    test_machine machine = make_exile_machine(GAME_EXILE_STANDARD);
    text_buffer files[] = {make_bem_state(machine, '1'), make_bem_state(machine, '3'),
                           make_beebem_state(machine)};
    for (size_t n = 0; n < sizeof files / sizeof *files; n++) {
        files[n].length /= 2;
        assert_open_fails(files[n], BW_ERROR_CORRUPT_FILE,
                          "state is truncated or damaged in its memory");
    }
    text_buffer state = make_bem_state(machine, '3');
    state.chars[state.length - 1] ^= 1;
    assert_open_fails(state, BW_ERROR_CORRUPT_FILE, "mine: the B-em state is truncated or damaged");
    state = make_jsbeeb_state(machine);
    state.chars[1000] = '!';
    assert_open_fails(state, BW_ERROR_CORRUPT_FILE, "state.ram.data: this is not base64");
    memset(memory, 0, sizeof memory);
    assert_open_fails(make_jsbeeb_state(machine), BW_ERROR_UNRECOGNISED_FILE,
                      "neither Exile nor Elite is running in this jsbeeb state");
}

static test_machine make_elite_machine(bw_elite_version version) {
    text_buffer source = {0};
    bwi_text_printf(
        &source,
        "{'world':'elite','version':'%s',%s'player':{'speed':17},'ships':[{'type':'planet'},"
        "{'type':'station'},{'type':'viper','position':[1,2,345]}]}",
        bwi_get_game_version(GAME_ELITE_CASSETTE + version),
        version == BW_ELITE_DISC ? "'ship_set':'H'," : "");
    reset_fixture();
    make_synthetic_elite_memory(memory, source.chars);
    bwi_text_free(&source);
    elite_symbol_table symbols = bwi_elite_get_reference_symbols(version);
    test_machine machine = make_machine(
        (uint8_t)symbols.random, symbols.read_keys ? symbols.read_keys : symbols.flight_loop);
    machine.is_second_processor = version == BW_ELITE_6502SP;
    return machine;
}

static void assert_elite_resumes(text_buffer file, bw_elite_version version) {
    const bw_elite_bubble *bubble = open_file(file, "taken on to the end of the pass");
    assert_int_equal(bubble->version, version);
    assert_int_equal(bubble->ship_set, version == BW_ELITE_DISC ? 7 : 0);
    assert_memory_equal(bubble->random, expected_random, sizeof expected_random);
    assert_int_equal(bubble->slots[2], BW_ELITE_VIPER);
    assert_int_equal(bubble->ships[2].position[2], 345);
    assert_int_equal(bubble->player.speed, 17);
    assert_int_equal(bw_world_elite_data(world)->models[BW_ELITE_VIPER]->vertex_count, 4);
}

TEST(reads_flight_and_blueprints_of_each_acorn_elite) {
    for (bw_elite_version version = 0; version < BW_ELITE_NES; version++) {
        test_machine machine = make_elite_machine(version);
        assert_elite_resumes(make_bem_state(machine, '3'), version);
        assert_elite_resumes(make_beebem_state(machine), version);
        if (version == BW_ELITE_ELECTRON)
            assert_elite_resumes(make_electron_state(machine), version);
        if (version != BW_ELITE_MASTER)
            assert_elite_resumes(make_jsbeeb_state(machine), version);
    }
    test_machine master = make_elite_machine(BW_ELITE_MASTER);
    assert_open_fails(make_jsbeeb_state(master), BW_ERROR_GAME_REQUIRED, "the game's blueprints");
    reset_fixture();
    add_game(make_synthetic_ships(GAME_ELITE_MASTER, 0x8000, 0));
    assert_elite_resumes(make_jsbeeb_state(master), BW_ELITE_MASTER);
}

/* Each polls until DELETE is down: through the keyboard port, or through a call to the I/O
 * processor. */
TEST(resumes_paused_elite) {
    static const uint8_t port_poll_code[] = {0x48, 0xa9, 0x59, 0x8d, 0x4f, 0xfe,
                                             0xad, 0x4f, 0xfe, 0x10, 0xf6, 0x68};
    static const uint8_t osword_poll_code[] = {0x48, 0xa9, 240, 0x20, 0xf1, 0xff,
                                               0xad, 24,   33,  0xf0, 0xf6, 0x68};
    for (int is_second_processor = 0; is_second_processor < 2; is_second_processor++) {
        bw_elite_version version = is_second_processor ? BW_ELITE_6502SP : BW_ELITE_CASSETTE;
        test_machine machine = make_elite_machine(version);
        machine.registers.pc -= sizeof port_poll_code;
        memcpy(memory + machine.registers.pc,
               is_second_processor ? osword_poll_code : port_poll_code, sizeof port_poll_code);
        assert_elite_resumes(make_beebem_state(machine), version);
    }
}

TEST(recognises_master_compact_without_sideways_ram) {
    test_machine machine = make_elite_machine(BW_ELITE_MASTER);
    uint8_t *commander = memory + bwi_elite_get_reference_symbols(BW_ELITE_MASTER).missions;
    memmove(commander + 1, commander, COMMANDER_SIZE);
    assert_open_fails(make_jsbeeb_state(machine), BW_ERROR_GAME_REQUIRED,
                      "Elite, BBC Master version");
}

TEST(docked_state_launches_commander) {
    reset_fixture();
    make_synthetic_elite_memory(memory, "{'world':'elite','flight':{'cash':4321}}");
    memory[bwi_elite_get_reference_symbols(BW_ELITE_CASSETTE).witchspace] = 0;
    const bw_elite_game *game =
        open_file(make_file(memory, 0x8000), "its commander has been launched");
    assert_int_equal(game->cash, 4321);
    assert_int_equal(game->bubble.slots[1], BW_ELITE_STATION);
}

static text_buffer write_saved_game(void) {
    size_t size;
    void *bytes = bw_world_saved_game(world, &size, &error);
    assert_non_null(bytes);
    text_buffer file = make_file(bytes, size);
    bw_free(bytes);
    return file;
}

static void assert_saved_game_equals(const text_buffer *expected) {
    text_buffer actual = write_saved_game();
    assert_int_equal(actual.length, expected->length);
    assert_memory_equal(actual.chars, expected->chars, expected->length);
    bwi_text_free(&actual);
}

TEST(writes_and_reads_exile_save) {
    reset_fixture();
    world = bw_world_open("jetpack", games, &error);
    assert_null(bw_world_saved_game(world, &(size_t){0}, &error));
    assert_contains(error.message, "needs your copy of the game");

    reset_fixture();
    add_game(make_synthetic_exile_file(GAME_EXILE_ENHANCED));
    static const char source[] = "{\"world\":\"exile\",\"start\":\"surface\",\"random\":[1,2,3,4],"
                                 "\"save_extras\":\"0a0b0c0d\",\"kit\":{\"pockets_used\":2}}";
    assert_true(try_open_file(make_file(source, strlen(source))));
    text_buffer first = write_saved_game();
    uint8_t position[EXILE_POSITION_SIZE];
    assert_int_equal(bwi_exile_decode_save((uint8_t *)first.chars, position), EXILE_SAVE_VALID);
    assert_memory_equal(position + 7, "\x0a\x0b\x0c\x0d", 4);
    assert_int_equal(position[0x35], 0x63); /* (2 ^ 4) ^ &65, which the game as sold checks */

    const bw_exile_game *game = open_file(first, "a saved game of Exile");
    assert_memory_equal(game->world.random, "\1\2\3\4", 4);
    assert_int_equal(game->kit.pockets_used, 2);
    assert_int_equal(game->world.objects[3].type, BW_EXILE_PIANO);

    text_buffer file = write_saved_game();
    open_file(make_dfs_disc("SAVE   $", file.chars, file.length), "a saved game of Exile");
    assert_saved_game_equals(&file);
    assert_open_fails(make_file(file.chars, 700), BW_ERROR_CORRUPT_FILE,
                      "truncated: it has 700 of its 1,024 bytes");
    file.chars[500] ^= 1;
    assert_open_fails(file, BW_ERROR_CORRUPT_FILE,
                      "mine: this saved game of Exile fails its checksum");
}

TEST(reads_and_writes_commander) {
    uint8_t commander[COMMANDER_FILE_SIZE] = {
        [0x01] = 20, 173, 0x4a, 0x5a,         0x48, 0x02,        0x53, 0xb7,         [0x0b] = 0x30,
        0x39,        55,  0x02, [0x10] = 15,  143,  [0x16] = 37, 3,    [0x28] = 255, [0x33] = 2,
        [0x35] = 9,  8,   7,    [0x47] = 200, 1,    64,          0xd,  0xa4};
    reset_fixture();
    const bw_elite_game *game = open_file(make_file(commander, sizeof commander), "a commander");
    assert_int_equal(game->bubble.version, BW_ELITE_CASSETTE);
    assert_int_equal(game->system, 7);
    assert_int_equal(game->cash, 12345);
    assert_int_equal(game->fuel, 55);
    assert_int_equal(game->lasers[1], BW_ELITE_BEAM_LASER);
    assert_int_equal(game->bubble.player.kills, 456);
    assert_int_equal(game->bubble.slots[1], BW_ELITE_STATION);
    text_buffer file = make_file(commander, sizeof commander);
    assert_saved_game_equals(&file);

    reset_fixture();
    assert_true(bw_games_choose(games, "master", &error));
    game = open_file(file, "a commander");
    assert_int_equal(game->bubble.version, BW_ELITE_MASTER);
    commander[0x0c]++;
    assert_open_fails(make_file(commander, sizeof commander), BW_ERROR_CORRUPT_FILE,
                      "this commander of Elite fails its checksum");
    assert_open_fails(make_file(commander, 40), BW_ERROR_CORRUPT_FILE,
                      "this commander of Elite is truncated");
}

TEST(commander_preserves_galaxy_and_system) {
    reset_fixture();
    world =
        parse_test_world("{'world':'elite','version':'master','start':{'galaxy':5,'system':99}}");
    const bw_elite_game *initial_game = bw_world_state(world, nullptr);
    unsigned galaxy = initial_game->galaxy, system = initial_game->system;
    assert_true(bw_games_choose(games, "master", &error));
    const bw_elite_game *game = open_file(write_saved_game(), "a commander");
    assert_int_not_equal(galaxy, 0);
    assert_int_equal(game->galaxy, galaxy);
    assert_int_equal(game->system, system);
}

static void open_source(const char *source) {
    if (!try_open_file(make_file(source, strlen(source))))
        fail_msg("%s", error.message);
}

static void reopen_as_scene(void) {
    char *source = bw_world_write(world, false);
    open_source(source);
    bw_free(source);
}

static void decode_saved_game(uint8_t position[EXILE_POSITION_SIZE]) {
    text_buffer file = write_saved_game();
    assert_int_equal(bwi_exile_decode_save((uint8_t *)file.chars, position), EXILE_SAVE_VALID);
    bwi_text_free(&file);
}

static text_buffer encode_position(const uint8_t position[EXILE_POSITION_SIZE]) {
    uint8_t file[EXILE_SAVED_GAME_SIZE];
    bwi_exile_encode_save(position, file);
    return make_file(file, sizeof file);
}

static void open_synthetic_exile(uint8_t position[EXILE_POSITION_SIZE]) {
    reset_fixture();
    add_game(make_synthetic_exile_file(GAME_EXILE_ENHANCED));
    open_source("{\"world\":\"exile\",\"start\":\"surface\"}");
    decode_saved_game(position);
}

TEST(exile_save_requires_game_even_if_built_in_data_is_allowed) {
    uint8_t position[EXILE_POSITION_SIZE];
    open_synthetic_exile(position);
    reset_fixture();
    bw_games_allow_built_in_data(games, true);
    assert_open_fails(encode_position(position), BW_ERROR_GAME_REQUIRED,
                      "supply the disc of Exile");
    assert_string_equal(error.path, "mine");
}

TEST(exile_save_preserves_every_position_byte_through_scene) {
    enum { PROTECTION = 0x35 };
    uint8_t base[EXILE_POSITION_SIZE], expected[EXILE_POSITION_SIZE], actual[EXILE_POSITION_SIZE];
    open_synthetic_exile(base);
    unsigned accepted_count = 0;
    /* The generator is skipped because the protection byte is computed from it. */
    for (unsigned offset = 4; offset < EXILE_POSITION_SIZE; offset++) {
        memcpy(expected, base, sizeof base);
        expected[offset] ^= 1;
        text_buffer file = encode_position(expected);
        bwi_exile_decode_save((uint8_t *)file.chars, expected);
        if (!try_open_file(file) || offset == PROTECTION)
            continue;
        accepted_count++;
        reopen_as_scene();
        decode_saved_game(actual);
        assert_memory_equal(actual, expected, sizeof expected);
    }
    assert_true(accepted_count > EXILE_POSITION_SIZE * 9 / 10);
}

TEST(rejects_exile_save_with_different_level_tables) {
    enum { SITE_TYPES = 0x0a71 - EXILE_POSITION_ADDRESS };
    uint8_t position[EXILE_POSITION_SIZE];
    open_synthetic_exile(position);
    for (int i = 0; i < 100; i++)
        position[SITE_TYPES + i] ^= 1;
    assert_open_fails(encode_position(position), BW_ERROR_GAME_MISMATCH, "level tables");
}

static uint32_t read_clock(void) {
    constexpr size_t CLOCK_OFFSET = 7;
    uint8_t position[EXILE_POSITION_SIZE];
    decode_saved_game(position);
    return read_little_endian(position + CLOCK_OFFSET, 4);
}

TEST(exile_clock_advances_across_saved_scenes) {
    uint8_t position[EXILE_POSITION_SIZE];
    open_synthetic_exile(position);
    assert_int_equal(bw_world_tick(world, (bw_input){0}, 200, &error), 200);
    assert_int_equal(read_clock(), 400);
    reopen_as_scene();
    assert_int_equal(bw_world_tick(world, (bw_input){0}, 3, &error), 3);
    open_file(write_saved_game(), "a saved game of Exile");
    assert_int_equal(read_clock(), 406);
}

TEST(exile_clock_counts_given_interrupts_and_carries) {
    uint8_t extras[EXILE_MAX_SAVE_EXTRAS] = {0xfe, 0xff, 0x01};
    size_t size = 3;
    bwi_exile_advance_save_clock(extras, &size, &(bw_timing){0});
    assert_int_equal(size, 4);
    assert_int_equal(read_little_endian(extras, 4), 0x20000);
    bwi_exile_advance_save_clock(extras, &size, &(bw_timing){.spans = 2, .interrupts = {30, 4}});
    assert_int_equal(read_little_endian(extras, 4), 0x20000 + 34);
}

enum { COMMANDER_FLAGS = 0x0e, COMMANDER_CHECKSUM = 0x4b };

static uint8_t compute_commander_checksum(const uint8_t *block, unsigned carry) {
    unsigned sum = 0x49;
    for (int i = 0x49; i > 0; i--) {
        sum += block[i - 1] + carry;
        carry = sum >> 8;
        sum = (sum ^ block[i]) & 0xff;
    }
    return (uint8_t)sum;
}

/* Between systems, with contraband and a non-canonical escape pod flag, which a launch changes. */
static text_buffer make_commander(uint8_t version_flags, unsigned checksum_carry) {
    uint8_t block[COMMANDER_FILE_SIZE] = {
        [0x01] = 96, 96,         0x4a,       0x5a,         0x48,
        0x02,        0x53,       0xb7,       [0x0d] = 70,  version_flags,
        [0x16] = 22, [0x1a] = 3, [0x2e] = 1, [0x49] = 0x80};
    block[COMMANDER_CHECKSUM] = compute_commander_checksum(block, checksum_carry);
    block[COMMANDER_CHECKSUM - 1] = block[COMMANDER_CHECKSUM] ^ 0xa9;
    return make_file(block, sizeof block);
}

TEST(commander_round_trips_with_sound_on_in_every_version) {
    text_buffer expected = make_commander(0, 0);
    for (game_id id = GAME_ELITE_CASSETTE; id < GAME_ELITE_NES; id++) {
        reset_fixture();
        assert_true(bw_games_choose(games, bwi_get_game_version(id), &error));
        const bw_elite_game *game = open_file(make_commander(0, 0), "a commander");
        assert_true(game->sound);
        reopen_as_scene();
        assert_saved_game_equals(&expected);
    }
    bwi_text_free(&expected);
}

static void assert_commander_version(text_buffer file, bw_elite_version expected) {
    const bw_elite_bubble *bubble = open_file(file, "a commander");
    assert_int_equal(bubble->version, expected);
}

TEST(ambiguous_commander_version_lists_candidates) {
    reset_fixture();
    assert_open_fails(make_commander(0, 0), BW_ERROR_EDITION_REQUIRED,
                      "cassette, disc, electron, master, 6502sp");
    assert_open_fails(make_commander(0x08, 0), BW_ERROR_EDITION_REQUIRED,
                      "one of: electron, master");
    assert_commander_version(make_commander(0x20, 0), BW_ELITE_DISC);
    add_game(make_synthetic_ships(GAME_ELITE_MASTER, 0x8000, 0));
    assert_commander_version(make_commander(0, 0), BW_ELITE_MASTER);
    add_game(make_synthetic_ships(GAME_ELITE_ELECTRON, 0x4321, 0));
    assert_open_fails(make_commander(0, 0), BW_ERROR_EDITION_REQUIRED, "one of:");
    assert_true(bw_games_choose(games, "electron", &error));
    assert_commander_version(make_commander(0, 0), BW_ELITE_ELECTRON);
    assert_true(bw_games_choose(games, nullptr, &error));
    assert_open_fails(make_commander(0, 0), BW_ERROR_EDITION_REQUIRED, "one of:");
}

TEST(written_commander_never_reopens_as_another_version) {
    reset_fixture();
    world = bw_world_open("hyperspace", games, &error);
    assert_commander_version(write_saved_game(), BW_ELITE_CASSETTE);
    assert_true(bw_games_choose(games, "master", &error));
    assert_commander_version(write_saved_game(), BW_ELITE_MASTER);
    assert_true(bw_games_choose(games, nullptr, &error));
    assert_open_fails(write_saved_game(), BW_ERROR_EDITION_REQUIRED, "cassette, electron, master");
}

TEST(identifies_commanders_of_unsupported_builds) {
    enum { COMMODORE_SIZE = COMMANDER_SIZE + 1 };
    reset_fixture();
    assert_open_fails(make_commander(0, 1), BW_ERROR_UNSUPPORTED, "Elite-A");
    text_buffer file = make_commander(0, 0), program = make_file("\xb3\x25", 2);
    file.chars[COMMANDER_CHECKSUM + 1] = file.chars[COMMANDER_CHECKSUM];
    file.chars[COMMANDER_CHECKSUM] ^= 0x31;
    file.length = COMMODORE_SIZE;
    bwi_text_append_bytes(&program, file.chars, file.length);
    assert_open_fails(file, BW_ERROR_UNSUPPORTED, "Commodore 64");
    assert_open_fails(program, BW_ERROR_UNSUPPORTED, "Commodore 64");
}

TEST(identifies_rewritten_elite_disc) {
    reset_fixture();
    text_buffer disc = make_dfs_disc("PCODE  $", "rewritten", 9);
    memcpy(disc.chars, "E L I T ", 8);
    disc.chars[0x100] = 'E';
    assert_open_fails(disc, BW_ERROR_UNSUPPORTED, "a rewritten build of Elite");
}

int main(void) {
    int failures = run_registered_tests(nullptr, nullptr);
    bw_world_free(world);
    bw_games_free(games);
    return failures;
}
