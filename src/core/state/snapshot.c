/* A snapshot's body is release 1.0's fields, struct by struct, followed by a record for each
 * nonzero added field: its tag, then its bytes from every struct of its group. A world's hash
 * and snapshot therefore do not depend on which other fields have been added, or at which table
 * index. A nonzero data fingerprint is a final record, which the hash excludes. */
#include "core/state/snapshot.h"

#include "core/bits/memory.h"
#include "core/state/fingerprint.h"

enum { BASE_FORMAT = 1, RECORDS_FORMAT = 2 };
enum { HEADER_SIZE = 8, TAG_SIZE = 2, CHECKSUM_SIZE = 8 };
enum { MAGIC_SIZE = 6, KIND_OFFSET = 6, FORMAT_OFFSET = 7 };
static const uint8_t magic[MAGIC_SIZE] = {'B', 'W', 'S', 'N', 'A', 'P'};

/* Iterates over the stored fields of every struct in a world, in snapshot order. */
typedef struct field_iterator {
    const layout *world_layout;
    unsigned next_group;
    field_location location;
    size_t struct_offset; /* the offset of the struct that holds the field */
} field_iterator;

static bool advance_struct(field_iterator *iterator) {
    if (!iterator->location.group ||
        ++iterator->location.group_element == group_count_elements(iterator->location.group)) {
        iterator->location.group =
            bwi_layout_get_group(iterator->world_layout, iterator->next_group++);
        iterator->location.group_element = 0;
        if (!iterator->location.group)
            return false;
    }
    iterator->location.descriptor = iterator->location.group->fields;
    iterator->struct_offset =
        group_get_offset(iterator->location.group, iterator->location.group_element);
    return true;
}

static bool advance_field(field_iterator *iterator) {
    do {
        bool has_next = iterator->location.group &&
                        ++iterator->location.descriptor < iterator->location.group->fields +
                                                              iterator->location.group->field_count;
        if (!has_next && !advance_struct(iterator))
            return false;
    } while (iterator->location.descriptor->flags & FIELD_VIEW);
    return true;
}

static bool advance_base_field(field_iterator *iterator) {
    while (advance_field(iterator))
        if (!(iterator->location.descriptor->flags & FIELD_ADDED))
            return true;
    return false;
}

/* Visits each added field once, regardless of the number of structs in its group. */
static bool advance_added_field(field_iterator *iterator) {
    while (advance_field(iterator)) {
        iterator->location.group_element = group_count_elements(iterator->location.group) - 1;
        if (iterator->location.descriptor->flags & FIELD_ADDED)
            return true;
    }
    return false;
}

static uint64_t hash_name(uint64_t hash, const char *name) {
    while (*name)
        hash = bwi_hash_bytes(hash, name++, 1);
    return hash;
}

uint16_t bwi_snapshot_get_tag(const field_group *group, const field *descriptor) {
    return (uint16_t)hash_name(hash_name(hash_name(HASH_START, group->name), "."),
                               descriptor->name);
}

static uint16_t get_fingerprint_tag(void) {
    return (uint16_t)hash_name(HASH_START, "data.fingerprint");
}

/* Most state, including the screen, is unmasked bytes that can be copied directly. */
static bool is_byte_array(const field *descriptor) {
    return !descriptor->mask && (descriptor->size == 1 || descriptor->flags & FIELD_LOW_BYTE_FIRST);
}

static size_t get_stored_size(const field *descriptor) {
    return (size_t)descriptor->size * field_count_elements(descriptor);
}

/* Counts the bytes of a body. It also hashes them if `hash` is set, and stores them if `bytes`
 * is. */
typedef struct snapshot_writer {
    size_t size;
    uint64_t *hash;
    uint8_t *bytes;
} snapshot_writer;

static void write_bytes(snapshot_writer *out, const uint8_t *bytes, size_t size) {
    if (out->hash)
        *out->hash = bwi_hash_bytes(*out->hash, bytes, size);
    if (out->bytes)
        memcpy(out->bytes + out->size, bytes, size);
    out->size += size;
}

static void write_number(snapshot_writer *out, uint32_t bits, size_t size) {
    write_bytes(out,
                (uint8_t[]){(uint8_t)bits, (uint8_t)(bits >> 8), (uint8_t)(bits >> 16),
                            (uint8_t)(bits >> 24)},
                size);
}

static void write_field(snapshot_writer *out, const field *descriptor, const uint8_t *base) {
    if (is_byte_array(descriptor))
        write_bytes(out, base + descriptor->offset, get_stored_size(descriptor));
    else
        for (unsigned i = 0; i < field_count_elements(descriptor); i++)
            write_number(out, bwi_field_get_bits(descriptor, base, i), descriptor->size);
}

/* Returns the lowest format that can represent the body. */
static uint8_t write_body(snapshot_writer *out, const layout *world_layout, const uint8_t *world) {
    uint8_t format = BASE_FORMAT;
    for (field_iterator iterator = {.world_layout = world_layout}; advance_base_field(&iterator);)
        write_field(out, iterator.location.descriptor, world + iterator.struct_offset);
    for (field_iterator iterator = {.world_layout = world_layout};
         advance_added_field(&iterator);) {
        if (bwi_group_is_field_omitted(iterator.location.group, iterator.location.descriptor,
                                       world))
            continue;
        format = RECORDS_FORMAT;
        write_number(out,
                     bwi_snapshot_get_tag(iterator.location.group, iterator.location.descriptor),
                     TAG_SIZE);
        for (unsigned i = 0; i < group_count_elements(iterator.location.group); i++)
            write_field(out, iterator.location.descriptor,
                        world + group_get_offset(iterator.location.group, i));
    }
    size_t fingerprint_offset = layout_get_fingerprint_offset(world_layout);
    if (out->hash || !fingerprint_offset || fingerprint_is_zero(world + fingerprint_offset))
        return format;
    write_number(out, get_fingerprint_tag(), TAG_SIZE);
    write_bytes(out, world + fingerprint_offset, BW_FINGERPRINT_SIZE);
    return RECORDS_FORMAT;
}

uint64_t bwi_layout_hash(const layout *world_layout, const void *world) {
    uint64_t hash = HASH_START;
    write_body(&(snapshot_writer){.hash = &hash}, world_layout, world);
    return hash;
}

static bool are_bytes_equal(const uint8_t *a, const uint8_t *b, size_t size) {
    uint64_t difference = 0;
    size_t i = 0;
    for (uint64_t word_a, word_b; i + sizeof word_a <= size; i += sizeof word_a) {
        memcpy(&word_a, a + i, sizeof word_a);
        memcpy(&word_b, b + i, sizeof word_b);
        difference |= word_a ^ word_b;
    }
    for (; i < size; i++)
        difference |= a[i] ^ b[i];
    return !difference;
}

bool bwi_layout_find_difference(const layout *world_layout, const void *a, const void *b,
                                field_location *location) {
    for (field_iterator iterator = {.world_layout = world_layout}; advance_field(&iterator);) {
        const field *descriptor = iterator.location.descriptor;
        const uint8_t *base_a = (const uint8_t *)a + iterator.struct_offset,
                      *base_b = (const uint8_t *)b + iterator.struct_offset;
        if (are_bytes_equal(base_a + descriptor->offset, base_b + descriptor->offset,
                            get_stored_size(descriptor)))
            continue;
        for (unsigned i = 0; i < field_count_elements(descriptor); i++) {
            if (bwi_field_get_bits(descriptor, base_a, i) !=
                bwi_field_get_bits(descriptor, base_b, i)) {
                *location = iterator.location;
                location->element = i;
                return true;
            }
        }
    }
    return false;
}

static const char *find_violated_rule(const layout *world_layout, const void *world) {
    const char *rule =
        world_layout->inner ? find_violated_rule(world_layout->inner, world) : nullptr;
    return rule || !world_layout->find_violated_rule ? rule
                                                     : world_layout->find_violated_rule(world);
}

bool bwi_layout_find_violation(const layout *world_layout, const void *world,
                               layout_violation *violation) {
    for (field_iterator iterator = {.world_layout = world_layout}; advance_field(&iterator);) {
        const field *descriptor = iterator.location.descriptor;
        if (descriptor->encoding == FIELD_HEX)
            continue;
        int64_t min = bwi_field_get_min(descriptor), max = bwi_field_get_max(descriptor);
        for (unsigned i = 0; i < field_count_elements(descriptor); i++) {
            int64_t value =
                bwi_field_get_value(descriptor, (const uint8_t *)world + iterator.struct_offset, i);
            if (value < min || value > max) {
                *violation = (layout_violation){nullptr, iterator.location, value, min, max};
                violation->location.element = i;
                return true;
            }
        }
    }
    *violation = (layout_violation){find_violated_rule(world_layout, world)};
    return violation->rule;
}

bool bwi_layout_is_valid(const layout *world_layout, const void *world) {
    layout_violation violation;
    return !bwi_layout_find_violation(world_layout, world, &violation);
}

static void write_checksum(const uint8_t *bytes, size_t size, uint8_t *out) {
    uint64_t checksum = bwi_hash_bytes(HASH_START, bytes, size - CHECKSUM_SIZE);
    for (int i = 0; i < CHECKSUM_SIZE; i++, checksum >>= 8)
        out[i] = (uint8_t)checksum;
}

void bwi_snapshot_update_checksum(void *bytes, size_t size) {
    write_checksum(bytes, size, (uint8_t *)bytes + size - CHECKSUM_SIZE);
}

size_t bwi_snapshot_save(const layout *world_layout, uint8_t kind, const void *world, void *bytes,
                         size_t capacity) {
    snapshot_writer counter = {.size = HEADER_SIZE + CHECKSUM_SIZE};
    uint8_t format = write_body(&counter, world_layout, world);
    if (capacity < counter.size)
        return 0;
    snapshot_writer out = {.bytes = bytes};
    write_bytes(&out, magic, MAGIC_SIZE);
    write_bytes(&out, (uint8_t[]){kind, format}, HEADER_SIZE - MAGIC_SIZE);
    write_body(&out, world_layout, world);
    bwi_snapshot_update_checksum(bytes, counter.size);
    return counter.size;
}

uint8_t bwi_snapshot_get_kind(const void *bytes, size_t size) {
    return size < HEADER_SIZE ? 0 : ((const uint8_t *)bytes)[KIND_OFFSET];
}

static bw_status check_envelope(uint8_t kind, const uint8_t *bytes, size_t size) {
    if (size < HEADER_SIZE + CHECKSUM_SIZE || !are_bytes_equal(bytes, magic, MAGIC_SIZE))
        return BW_DAMAGED;
    uint8_t checksum[CHECKSUM_SIZE];
    write_checksum(bytes, size, checksum);
    if (!are_bytes_equal(checksum, bytes + size - CHECKSUM_SIZE, CHECKSUM_SIZE))
        return BW_DAMAGED;
    if (bytes[KIND_OFFSET] != kind)
        return BW_WRONG_KIND;
    if (bytes[FORMAT_OFFSET] > RECORDS_FORMAT)
        return BW_TOO_NEW;
    return bytes[FORMAT_OFFSET] ? BW_OK : BW_DAMAGED;
}

/* The unread part of a body. Once `status` is not BW_OK, reads fail. */
typedef struct snapshot_reader {
    const uint8_t *cursor;
    size_t remaining;
    bw_status status;
} snapshot_reader;

static const uint8_t *read_bytes(snapshot_reader *reader, size_t size) {
    if (reader->status == BW_OK && reader->remaining < size)
        reader->status = BW_DAMAGED;
    if (reader->status != BW_OK)
        return nullptr;
    reader->cursor += size;
    reader->remaining -= size;
    return reader->cursor - size;
}

static void read_field(snapshot_reader *reader, const field *descriptor, uint8_t *base) {
    const uint8_t *cursor = read_bytes(reader, get_stored_size(descriptor));
    if (!cursor)
        return;
    if (is_byte_array(descriptor)) {
        memcpy(base + descriptor->offset, cursor, get_stored_size(descriptor));
        return;
    }
    for (unsigned element = 0; element < field_count_elements(descriptor); element++) {
        uint32_t bits = 0;
        for (unsigned i = 0; i < descriptor->size; i++)
            bits |= (uint32_t)*cursor++ << 8 * i;
        bwi_field_set_bits(descriptor, base, element, bits);
        if (bwi_field_get_bits(descriptor, base, element) != bits)
            reader->status = BW_INVALID;
    }
}

static bool read_tag(snapshot_reader *reader, uint16_t tag) {
    return reader->remaining >= TAG_SIZE &&
           (reader->cursor[0] | (unsigned)reader->cursor[1] << 8) == tag &&
           read_bytes(reader, TAG_SIZE);
}

static bool read_fingerprint(snapshot_reader *reader, const layout *world_layout, uint8_t *world) {
    size_t fingerprint_offset = layout_get_fingerprint_offset(world_layout);
    if (!fingerprint_offset || reader->remaining != TAG_SIZE + BW_FINGERPRINT_SIZE ||
        fingerprint_is_zero(reader->cursor + TAG_SIZE) || !read_tag(reader, get_fingerprint_tag()))
        return false;
    memcpy(world + fingerprint_offset, reader->cursor, BW_FINGERPRINT_SIZE);
    return read_bytes(reader, BW_FINGERPRINT_SIZE);
}

/* Returns BW_TOO_NEW for any records that this release would not have written. */
static bw_status read_records(snapshot_reader *reader, const layout *world_layout, uint8_t *world) {
    bool has_records = false;
    for (field_iterator iterator = {.world_layout = world_layout};
         advance_added_field(&iterator);) {
        if (!read_tag(reader,
                      bwi_snapshot_get_tag(iterator.location.group, iterator.location.descriptor)))
            continue;
        for (unsigned i = 0; i < group_count_elements(iterator.location.group); i++)
            read_field(reader, iterator.location.descriptor,
                       world + group_get_offset(iterator.location.group, i));
        if (reader->status != BW_OK)
            return reader->status;
        if (bwi_group_is_field_omitted(iterator.location.group, iterator.location.descriptor,
                                       world))
            return BW_TOO_NEW;
        has_records = true;
    }
    has_records |= read_fingerprint(reader, world_layout, world);
    return has_records && !reader->remaining ? BW_OK : BW_TOO_NEW;
}

bw_status bwi_snapshot_load(const layout *world_layout, uint8_t kind, void *world,
                            const void *bytes, size_t size) {
    const uint8_t *header = bytes;
    bw_status status = check_envelope(kind, header, size);
    if (status != BW_OK)
        return status;
    snapshot_reader reader = {header + HEADER_SIZE, size - HEADER_SIZE - CHECKSUM_SIZE, BW_OK};
    for (field_iterator iterator = {.world_layout = world_layout}; advance_base_field(&iterator);)
        read_field(&reader, iterator.location.descriptor,
                   (uint8_t *)world + iterator.struct_offset);
    if (reader.status == BW_OK && header[FORMAT_OFFSET] == RECORDS_FORMAT)
        reader.status = read_records(&reader, world_layout, world);
    if (reader.status != BW_OK)
        return reader.status;
    if (reader.remaining)
        return BW_DAMAGED;
    return bwi_layout_is_valid(world_layout, world) ? BW_OK : BW_INVALID;
}
