/* B-em's states. Format 1, which beebjit also writes, has fixed offsets; later formats are lists
 * of sections. */
#include "media/formats.h"

enum { SIGNATURE_SIZE = 8, REGISTERS_SIZE = 7, LATCHES = 2 };
enum { MEMORY_SIZE = LATCHES + MACHINE_ADDRESS_SPACE_SIZE + ALL_BANKS_SIZE };

/* The second processor's section is two bytes of interrupt state, the registers, and then its
 * RAM. */
enum { SECOND_REGISTERS = 2, SECOND_MEMORY = SECOND_REGISTERS + REGISTERS_SIZE };

machine_registers bwi_parse_bem_registers(const uint8_t *bytes) {
    return (machine_registers){.are_valid = true,
                               .a = bytes[0],
                               .x = bytes[1],
                               .y = bytes[2],
                               .status = bytes[3],
                               .s = bytes[4],
                               .pc = (uint16_t)read_little_endian(bytes + 5, 2)};
}

static media_machine read_host(const uint8_t *registers, const uint8_t *memory) {
    media_machine host = {"B-em state", .memory = memory + LATCHES, .size = MACHINE_RAM_SIZE,
                          .paged_bank = memory[0], .registers = bwi_parse_bem_registers(registers)};
    host.registers.shadow_latch = memory[1];
    set_banks(&host, host.memory + MACHINE_ADDRESS_SPACE_SIZE);
    return host;
}

static void report_corruption(const media_image *image, const char *section_name) {
    bwi_media_skip(image->walk, BW_ERROR_CORRUPT_FILE, image->path,
                   "the B-em state is truncated or damaged in its %s; save it again", section_name);
}

static void read_format_1(const media_image *image) {
    enum { REGISTERS_OFFSET = 9, MEMORY_OFFSET = 22 };
    if (image->size < MEMORY_OFFSET + MEMORY_SIZE) {
        report_corruption(image, "memory");
        return;
    }
    media_machine host = read_host(image->bytes + REGISTERS_OFFSET, image->bytes + MEMORY_OFFSET);
    bwi_visit_machines(image, &host, nullptr);
}

/* Returns the section whose key is `letter`, with a size of 0 if there is none. A key is
 * followed by a length: three bytes in format 2; in format 3 two bytes, or four if the key's top
 * bit is set. */
static media_image find_section(const media_image *image, char letter) {
    enum { LONG_LENGTH_FLAG = 0x80 };
    bool is_format_2 = image->bytes[SIGNATURE_SIZE - 1] == '2';
    for (size_t offset = SIGNATURE_SIZE;
         offset < image->size && bwi_media_charge_work(image->walk, 8);) {
        uint8_t key = image->bytes[offset++];
        int width = is_format_2 ? 3 : key & LONG_LENGTH_FLAG ? 4 : 2;
        if ((size_t)width > image->size - offset)
            break;
        size_t size = read_little_endian(image->bytes + offset, width);
        offset += (size_t)width;
        if (size > image->size - offset)
            break;
        if ((key & ~LONG_LENGTH_FLAG) == letter)
            return (media_image){image->walk, image->path, image->bytes + offset, size};
        offset += size;
    }
    return (media_image){image->walk};
}

/* Returns the content of `section`, which is stored in `out`; or NULL if it is corrupt or shorter
 * than `min_size`. The largest section holds a second processor's 16 MB of RAM and its ROM. */
static const uint8_t *decompress_section(media_image section, size_t min_size, text_buffer *out) {
    constexpr size_t MAX_SECTION_SIZE = 17 << 20;
    bool is_valid = bwi_decompress_zlib_stream(&section, MAX_SECTION_SIZE, out);
    return is_valid && out->length >= min_size ? (const uint8_t *)out->chars : nullptr;
}

static void read_sections(const media_image *image) {
    text_buffer host_bytes = {0}, second_bytes = {0};
    media_image registers = find_section(image, '6');
    const uint8_t *memory = decompress_section(find_section(image, 'M'), MEMORY_SIZE, &host_bytes);
    const uint8_t *second_memory = decompress_section(
        find_section(image, 'P'), SECOND_MEMORY + MACHINE_ADDRESS_SPACE_SIZE, &second_bytes);
    if (registers.size < REGISTERS_SIZE || !memory) {
        report_corruption(image, registers.size < REGISTERS_SIZE ? "registers" : "memory");
    } else {
        media_machine host = read_host(registers.bytes, memory), second_processor = {host.format};
        if (second_memory) {
            second_processor.memory = second_memory + SECOND_MEMORY;
            second_processor.size = MACHINE_ADDRESS_SPACE_SIZE;
            second_processor.registers = bwi_parse_bem_registers(second_memory + SECOND_REGISTERS);
        }
        bwi_visit_machines(image, &host, &second_processor);
    }
    bwi_text_free(&host_bytes);
    bwi_text_free(&second_bytes);
}

bool bwi_read_bem(const media_image *image) {
    if (has_signature(image, 0, "BEMSNAP1"))
        read_format_1(image);
    else if (has_signature(image, 0, "BEMSNAP2") || has_signature(image, 0, "BEMSNAP3"))
        read_sections(image);
    else if (has_signature(image, 0, "BEMSNAP"))
        bwi_media_skip(image->walk, BW_ERROR_NEWER_FORMAT, image->path,
                       "this B-em state is of a newer format than the supported format 3; supply a "
                       "dump of its memory");
    return has_signature(image, 0, "BEMSNAP");
}
