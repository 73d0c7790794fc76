/* jsbeeb's states, which are JSON: its docs/snapshot-format.md describes them. */
#include "media/formats.h"
#include "util/json/json.h"
#include "util/parse.h"

constexpr int LATEST_VERSION = 4;

/* Replaces the zlib stream in `bytes` with its content. */
static bool decompress_array(media_walk *walk, text_buffer *bytes) {
    constexpr size_t MAX_ARRAY_SIZE = 16 << 20;
    text_buffer compressed = *bytes;
    *bytes = (text_buffer){};
    const media_image stream = {walk, "", (const uint8_t *)compressed.chars, compressed.length};
    bool ok = bwi_decompress_zlib_stream(&stream, MAX_ARRAY_SIZE, bytes);
    bwi_text_free(&compressed);
    return ok;
}

/* Decodes the typed array `array` into `out`, and returns its bytes. Returns NULL if `array` is
 * NULL, or after recording an error in its document. */
static const uint8_t *read_array(media_walk *walk, json *array, size_t min_size, text_buffer *out) {
    static const char *const encodings[] = {"deflate", nullptr};
    json *data = array ? bwi_json_get_required(bwi_json_require_object(array), "data") : nullptr;
    if (!data)
        return nullptr;
    bool is_deflated = bwi_json_read_choice(bwi_json_get_member(array, "encoding"), "encoding",
                                            encodings, -1) == 0;
    if (!bwi_decode_base64(bwi_json_read_string(data, ""), out))
        bwi_json_set_error(data, "this is not base64");
    else if (is_deflated && !decompress_array(walk, out))
        bwi_json_set_error(data, "invalid zlib stream");
    else if (out->length < min_size)
        bwi_json_set_error(data, "the array has %zu bytes; expected at least %zu", out->length,
                           min_size);
    return bwi_json_is_ok(data) ? (const uint8_t *)bwi_text_get_string(out) : nullptr;
}

static uint8_t read_byte(const json *value) {
    return (uint8_t)bwi_json_read_int(value, 0, UINT8_MAX, 0);
}

static machine_registers read_registers(json *state) {
    machine_registers registers = {.are_valid = true};
    registers.a = read_byte(bwi_json_get_required(state, "a"));
    registers.x = read_byte(bwi_json_get_required(state, "x"));
    registers.y = read_byte(bwi_json_get_required(state, "y"));
    registers.s = read_byte(bwi_json_get_required(state, "s"));
    registers.status = read_byte(bwi_json_get_required(state, "p"));
    registers.pc =
        (uint16_t)bwi_json_read_int(bwi_json_get_required(state, "pc"), 0, UINT16_MAX, 0);
    registers.shadow_latch = read_byte(bwi_json_get_member(state, "acccon"));
    return registers;
}

/* "swram" holds the banks that "swramBankMask" selects, in ascending order. Older states lack it.
 */
static void read_sideways_ram(media_walk *walk, json *state, media_machine *host,
                              text_buffer *out) {
    json *array = bwi_json_get_member(state, "swram");
    unsigned mask = array ? (unsigned)bwi_json_read_int(
                                bwi_json_get_required(state, "swramBankMask"), 0, 0xffff, 0)
                          : 0;
    size_t size = (size_t)__builtin_popcount(mask) * MACHINE_BANK_SIZE;
    const uint8_t *next_bank = read_array(walk, array, size, out);
    for (unsigned bank = 0; next_bank && bank < MACHINE_BANK_COUNT; bank++) {
        if (mask >> bank & 1) {
            host->banks[bank] = next_bank;
            next_bank += MACHINE_BANK_SIZE;
        }
    }
}

static void read_machines(const media_image *image, json *state) {
    text_buffer ram = {}, roms = {}, sideways_ram = {}, tube_ram = {};
    media_machine host = {"jsbeeb state", .size = MACHINE_RAM_SIZE};
    media_machine second_processor = {host.format, .size = MACHINE_ADDRESS_SPACE_SIZE};
    host.memory = read_array(image->walk, bwi_json_get_required(state, "ram"), host.size, &ram);
    host.registers = read_registers(state);
    host.paged_bank = read_byte(bwi_json_get_member(state, "romsel"));
    set_banks(&host,
              read_array(image->walk, bwi_json_get_member(state, "roms"), ALL_BANKS_SIZE, &roms));
    read_sideways_ram(image->walk, state, &host, &sideways_ram);
    json *tube = bwi_json_require_object(bwi_json_get_member(state, "tube"));
    if (tube) {
        second_processor.memory = read_array(image->walk, bwi_json_get_required(tube, "memory"),
                                             second_processor.size, &tube_ram);
        second_processor.registers = read_registers(tube);
    }
    if (host.memory && bwi_json_is_ok(state))
        bwi_visit_machines(image, &host, &second_processor);
    bwi_text_free(&ram);
    bwi_text_free(&roms);
    bwi_text_free(&sideways_ram);
    bwi_text_free(&tube_ram);
}

/* A state embeds each disc that was loaded from a local file. */
static void read_disc(const media_image *image, json *array, const char *name) {
    text_buffer disc_buffer = {0};
    char path[MEDIA_PATH_SIZE];
    bwi_format_nested_path(path, image->path, name);
    const uint8_t *bytes = read_array(image->walk, array, 0, &disc_buffer);
    if (bytes)
        bwi_media_walk_bytes(image->walk, path, bytes, disc_buffer.length);
    bwi_text_free(&disc_buffer);
}

static void read_snapshot(const media_image *image, json *root) {
    int64_t version = bwi_json_read_int(bwi_json_get_member(root, "version"), 0, INT32_MAX, 1);
    if (version > LATEST_VERSION) {
        bwi_media_skip(image->walk, BW_ERROR_NEWER_FORMAT, image->path,
                       "this jsbeeb state has format version %d, which is newer than the latest "
                       "supported version, %d; upgrade beebworld, or supply a dump of its memory",
                       (int)version, LATEST_VERSION);
        return;
    }
    json *media = bwi_json_require_object(bwi_json_get_member(root, "media"));
    read_machines(image, bwi_json_require_object(bwi_json_get_required(root, "state")));
    read_disc(image, bwi_json_get_member(media, "disc1ImageData"), "drive 0");
    read_disc(image, bwi_json_get_member(media, "disc2ImageData"), "drive 1");
}

bool bwi_is_jsbeeb_state(const uint8_t *bytes, size_t size) {
    enum { MAX_SIGNATURE_OFFSET = 256 };
    const media_image image = {.bytes = bytes, .size = size};
    for (size_t offset = 0;
         offset < MAX_SIGNATURE_OFFSET && memchr(bytes, '{', size < 4 ? size : 4); offset++)
        if (has_signature(&image, offset, "\"jsbeeb-snapshot\""))
            return true;
    return false;
}

bool bwi_read_jsbeeb(const media_image *image) {
    enum { WORK_PER_BYTE = 16 };
    media_walk *walk = image->walk;
    if (!bwi_is_jsbeeb_state(image->bytes, image->size))
        return false;
    if (!bwi_media_charge_work(walk, (uint64_t)image->size * WORK_PER_BYTE))
        return true;
    bw_error error;
    json *root = bwi_json_parse(image->path, 1, (const char *)image->bytes, image->size, &error);
    if (root)
        read_snapshot(image, root);
    if (!root || !bwi_json_check_error(root, &error)) {
        if (error.code != BW_ERROR_LIMIT_EXCEEDED)
            error.code = BW_ERROR_CORRUPT_FILE;
        bwi_append_to_error(&error, ": the jsbeeb state is damaged; save it again");
        bwi_media_record_skip(walk, &error);
    }
    bwi_json_free(root);
    return true;
}
