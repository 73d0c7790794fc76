/* Detects a file's container format, and enforces the limits. */
#include "core/bits/bits.h"
#include "media/formats.h"
#include "util/parse.h"

#include <stdarg.h>
#include <stdio.h>

bool bwi_has_suffix(const char *name, const char *suffix) {
    size_t length = strlen(name), suffix_length = strlen(suffix);
    return length >= suffix_length && bwi_is_same_name(name + length - suffix_length, suffix);
}

void bwi_format_nested_path(char out[MEDIA_PATH_SIZE], const char *path, const char *name) {
    /* A long path is truncated at its start, which is the less informative end. */
    enum { MAX_PART_LENGTH = MEDIA_PATH_SIZE / 2 - 2 };
    size_t outer_length = strlen(path), length = strlen(name);
    snprintf(out, MEDIA_PATH_SIZE, "%.*s: %.*s", MAX_PART_LENGTH,
             path + (outer_length > MAX_PART_LENGTH ? outer_length - MAX_PART_LENGTH : 0),
             MAX_PART_LENGTH, name + (length > MAX_PART_LENGTH ? length - MAX_PART_LENGTH : 0));
    for (char *cursor = out; *cursor; cursor++)
        if ((unsigned char)*cursor < ' ' || *cursor == 0x7f)
            *cursor = '?';
}

void bwi_media_record_skip(media_walk *walk, const bw_error *error) {
    if (!walk->skip_error.message[0])
        walk->skip_error = *error;
}

void bwi_media_skip(media_walk *walk, bw_error_code code, const char *path, const char *format,
                    ...) {
    if (walk->skip_error.message[0])
        return;
    char reason[sizeof walk->skip_error.message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    bwi_set_error_at(&walk->skip_error, code, (error_location){path}, "%s", reason);
}

bool bwi_media_charge_work(media_walk *walk, uint64_t work) {
    walk->work += work;
    return walk->work <= MEDIA_MAX_WORK;
}

/* Replaces any earlier error, which an exceeded limit outranks. Returns false. */
static bool report_exceeded_limit(media_walk *walk, const char *path, const char *description,
                                  int limit, const char *unit) {
    return bwi_set_error_at(&walk->skip_error, BW_ERROR_LIMIT_EXCEEDED, (error_location){path},
                            "%s than the limit of %d%s; unpack it, and supply only the game",
                            description, limit, unit);
}

bool bwi_media_charge_entries(media_walk *walk, const char *path, uint64_t count) {
    if (count > MEDIA_MAX_ENTRIES - walk->entry_count)
        return report_exceeded_limit(walk, path, "the archive has more", MEDIA_MAX_ENTRIES,
                                     " entries");
    walk->entry_count += count;
    return true;
}

bool bwi_media_charge_bytes(media_walk *walk, const char *path, uint64_t size) {
    if (size <= MEDIA_SIZE_LIMIT - walk->decompressed_size)
        walk->decompressed_size += size;
    else if (bwi_media_get_size_limit(size) > MEDIA_SIZE_LIMIT && !walk->has_read_mmb)
        walk->has_read_mmb = true;
    else
        return report_exceeded_limit(walk, path, "the archive expands to more",
                                     MEDIA_SIZE_LIMIT >> 20, " MB");
    return true;
}

static bool read_archive(const media_image *image) {
    bool is_zip = has_signature(image, 0, "PK\3\4") || has_signature(image, 0, "PK\5\6");
    if (!is_zip && !has_signature(image, 0, "\x1f\x8b\x08"))
        return false;
    media_walk *walk = image->walk;
    if (++walk->depth > MEDIA_MAX_DEPTH)
        report_exceeded_limit(walk, image->path, "archives are nested deeper", MEDIA_MAX_DEPTH, "");
    else
        (is_zip ? bwi_read_zip : bwi_read_gzip)(image);
    walk->depth--;
    return true;
}

static const char *get_last_component(const char *path) {
    const char *name = path;
    for (const char *cursor = path; *cursor; cursor++)
        if (*cursor == '/' || *cursor == '\\' ||
            (*cursor == ' ' && cursor > path && cursor[-1] == ':'))
            name = cursor + 1;
    return name;
}

static bool visit_loose_file(const media_image *image, size_t start_offset, size_t size) {
    const media_file file = {image->path, get_last_component(image->path),
                             image->bytes + start_offset, size};
    return image->walk->visitor->visit_file(image->walk, &file);
}

static bool visit_machine(const media_image *image, media_machine *machine) {
    machine->path = image->path;
    machine->name = get_last_component(image->path);
    return machine->memory && image->walk->visitor->visit_machine(image->walk, machine);
}

void bwi_visit_machines(const media_image *image, media_machine *host, media_machine *preferred) {
    if (!(preferred && visit_machine(image, preferred)) && !visit_machine(image, host))
        bwi_media_skip(image->walk, BW_ERROR_UNRECOGNISED_FILE, image->path,
                       "neither Exile nor Elite is running in this %s; save it again during play",
                       host->format);
}

/* A dump may end anywhere above the RAM, for example to avoid the I/O addresses. */
static bool read_dump(const media_image *image) {
    media_machine dump = {"memory dump", .memory = image->bytes, .size = image->size};
    return dump.size >= MACHINE_RAM_SIZE && dump.size <= MACHINE_ADDRESS_SPACE_SIZE &&
           visit_machine(image, &dump);
}

/* An iNES file is a header, an optional trainer, the program ROM, and then any character ROM. */
static bool read_cartridge(const media_image *image) {
    enum { HEADER = 16, BANKS = 4, FLAGS = 6, HAS_TRAINER = 4, TRAINER = 512, BANK = 0x4000 };
    if (!has_signature(image, 0, "NES\x1a") || image->size < HEADER)
        return false;
    size_t start_offset = HEADER + (image->bytes[FLAGS] & HAS_TRAINER ? TRAINER : 0);
    size_t declared_size = (size_t)image->bytes[BANKS] * BANK,
           remaining_size = image->size - start_offset;
    if (image->size > start_offset)
        visit_loose_file(image, start_offset,
                         declared_size && declared_size < remaining_size ? declared_size
                                                                         : remaining_size);
    return true;
}

#define FLUX_MESSAGE(name)                                                                         \
    "this is " name " image, a flux or track format that is not read; convert it, and supply "     \
    "the .ssd or .dsd"
#define ARCHIVE_MESSAGE(name)                                                                      \
    "this is " name ", which is not read; unpack it, and supply what it holds"
#define DISC_MESSAGE(name) "this is " name ", which is not read; copy the game's files off it"

static const struct {
    size_t offset;
    const char *signature, *reason;
} unsupported_formats[] = {
    {0, "HXCPICFE", FLUX_MESSAGE("an HFE")},
    {0, "HXCHFEV3", FLUX_MESSAGE("an HFE")},
    {0, "FSD", FLUX_MESSAGE("an FSD")},
    {0, "SCP", FLUX_MESSAGE("an SCP")},
    {0, "Formatted Disk Image", FLUX_MESSAGE("an FDI")},
    {0, "DFE2", FLUX_MESSAGE("a DFI")},
    {0, "Compressed Square Wave",
     "this is a CSW recording of a tape, which is not read; convert it, and supply the .uef"},
    {8, "WAVEfmt",
     "this is a sound recording; if it is of a tape, convert it, and supply the .uef"},
    {0, "7z\xbc\xaf", ARCHIVE_MESSAGE("a 7-Zip archive")},
    {0, "Rar!", ARCHIVE_MESSAGE("a RAR archive")},
    {0, "BZh", ARCHIVE_MESSAGE("a bzip2 file")},
    {1, "7zXZ", ARCHIVE_MESSAGE("an xz file")},
    {257, "ustar", ARCHIVE_MESSAGE("a tar archive")},
    {0x401, "Nick", DISC_MESSAGE("an Archimedes disc")},
    {0x801, "Nick", DISC_MESSAGE("an Archimedes disc")},
};

static void report_unsupported_format(const media_image *image) {
    enum { APPLE_DISC_SIZE = 35 * 16 * 256 }; /* it has no signature */
    if (image->size == APPLE_DISC_SIZE && bwi_has_suffix(image->path, ".dsk"))
        bwi_media_skip(
            image->walk, BW_ERROR_UNSUPPORTED, image->path,
            "this is an Apple II disc, which is not read; supply an Acorn or NES version");
    for (size_t i = 0; i < COUNT_OF(unsupported_formats); i++)
        if (has_signature(image, unsupported_formats[i].offset, unsupported_formats[i].signature))
            bwi_media_skip(image->walk, BW_ERROR_UNSUPPORTED, image->path, "%s",
                           unsupported_formats[i].reason);
}

void bwi_media_walk_bytes(media_walk *walk, const char *path, const uint8_t *bytes, size_t size) {
    /* DFS has no signature, so it is tried last. */
    static bool (*const readers[])(const media_image *) = {
        read_archive,  bwi_read_jsbeeb, bwi_read_bem,  bwi_read_elkulator, bwi_read_uef_state,
        bwi_read_tape, read_cartridge,  bwi_read_adfs, bwi_read_econet,    bwi_read_d64,
        read_dump,     bwi_read_mmb,    bwi_read_dfs};
    const media_image image = {walk, path, bytes, size};
    if (!bwi_media_charge_work(walk, MEDIA_WORK_PER_FILE))
        return;
    for (size_t i = 0; i < COUNT_OF(readers); i++)
        if (readers[i](&image))
            return;
    if (!visit_loose_file(&image, 0, size))
        report_unsupported_format(&image);
}
