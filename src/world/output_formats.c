#include "world/output_formats.h"

#include "core/bits/bits.h"
#include "original/memory_map/elite/commander.h"
#include "original/memory_map/exile/saved_game.h"
#include "util/json/json.h"
#include "util/parse.h"

#include <string.h>

constexpr size_t MAX_SIGNATURE_SIZE = 64;

static bool has_prefix(const uint8_t *bytes, size_t size, const char *prefix) {
    return size >= strlen(prefix) && memcmp(bytes, prefix, strlen(prefix)) == 0;
}

static bool is_png(const uint8_t *bytes, size_t size) {
    return has_prefix(bytes, size, "\x89PNG\r\n\x1a\n");
}

static bool is_gif(const uint8_t *bytes, size_t size) {
    return has_prefix(bytes, size, "GIF87a") || has_prefix(bytes, size, "GIF89a");
}

static bool is_key_capture(const uint8_t *bytes, size_t size) {
    return has_prefix(bytes, size, "beebjit-capture");
}

static bool has_tag_at(const uint8_t *bytes, size_t size, size_t offset, const char *tag) {
    return size >= offset && has_prefix(bytes + offset, size - offset, tag);
}

static bool is_wav(const uint8_t *bytes, size_t size) {
    return has_prefix(bytes, size, "RIFF") && has_tag_at(bytes, size, 8, "WAVE");
}

/* Photographs, audio and QuickTime movies have the same container, with other major brands. */
static bool is_mp4(const uint8_t *bytes, size_t size) {
    return has_tag_at(bytes, size, 4, "ftypiso") || has_tag_at(bytes, size, 4, "ftypmp4");
}

/* The EBML header's DocType element distinguishes WebM from Matroska. */
static bool is_webm(const uint8_t *bytes, size_t size) {
    for (size_t offset = 0; offset < size; offset++)
        if (has_tag_at(bytes, size, offset, "\x42\x82\x84webm"))
            return has_prefix(bytes, size, "\x1a\x45\xdf\xa3");
    return false;
}

/* Returns whether `bytes` are a JSON object whose member `key` is among the NULL-terminated
 * `values`. */
static bool has_json_member(const uint8_t *bytes, size_t size, const char *key,
                            const char *const *values) {
    bw_error ignored_error;
    json *root = bwi_json_parse("", 1, (const char *)bytes, size, &ignored_error);
    json *member = bwi_json_get_member(bwi_json_require_object(root), key);
    bool is_match = bwi_find_name(values, bwi_json_read_string(member, "")) >= 0;
    bwi_json_free(root);
    return is_match;
}

static bool is_search_checkpoint(const uint8_t *bytes, size_t size) {
    return has_prefix(bytes, size, SEARCH_CHECKPOINT_SIGNATURE);
}

/* Other JSON, such as jsbeeb's state, has no "world" that names a game. */
static bool is_scene(const uint8_t *bytes, size_t size) {
    return has_json_member(bytes, size, "world", (const char *[]){"exile", "elite", nullptr});
}

static bool is_tiled_map(const uint8_t *bytes, size_t size) {
    return has_json_member(bytes, size, "type", (const char *[]){"map", nullptr});
}

static bool is_exile_save(const uint8_t *bytes, size_t size) {
    uint8_t position[EXILE_POSITION_SIZE];
    return size >= EXILE_POSITION_SIZE && size <= EXILE_SAVED_GAME_SIZE &&
           bwi_exile_decode_save(bytes, position) == EXILE_SAVE_VALID;
}

static bool is_elite_commander(const uint8_t *bytes, size_t size) {
    return size >= COMMANDER_SIZE && size <= COMMANDER_FILE_SIZE && bwi_elite_is_commander(bytes) &&
           bwi_elite_commander_has_valid_checksum(bytes);
}

static const output_format formats[] = {
    [BW_OUTPUT_PNG] = {"a PNG image", is_png, MAX_SIGNATURE_SIZE},
    [BW_OUTPUT_GIF] = {"a GIF image", is_gif, MAX_SIGNATURE_SIZE},
    [BW_OUTPUT_SCENE] = {"a scene", is_scene, JSON_MAX_BYTES + 1},
    [BW_OUTPUT_EXILE_SAVE] = {"an Exile saved game", is_exile_save, EXILE_SAVED_GAME_SIZE + 1,
                              EXILE_SAVED_GAME_SIZE, '$', 0xffff2c00},
    [BW_OUTPUT_ELITE_COMMANDER] = {"an Elite commander", is_elite_commander,
                                   COMMANDER_FILE_SIZE + 1, COMMANDER_FILE_SIZE, 'E', 0},
    [BW_OUTPUT_KEY_CAPTURE] = {"a beebjit key capture", is_key_capture, MAX_SIGNATURE_SIZE},
    [BW_OUTPUT_TILED_MAP] = {"a Tiled map", is_tiled_map, JSON_MAX_BYTES + 1},
    [BW_OUTPUT_WAV] = {"a WAV file", is_wav, MAX_SIGNATURE_SIZE},
    [BW_OUTPUT_MP4] = {"an MP4 video", is_mp4, MAX_SIGNATURE_SIZE},
    [BW_OUTPUT_WEBM] = {"a WebM video", is_webm, MAX_SIGNATURE_SIZE},
    [BW_OUTPUT_SEARCH_CHECKPOINT] = {"a search's checkpoint", is_search_checkpoint,
                                     MAX_SIGNATURE_SIZE},
};

const output_format *bwi_get_output_format(bw_output_kind kind) {
    return (size_t)kind < COUNT_OF(formats) ? &formats[kind] : nullptr;
}
