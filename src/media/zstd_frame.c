/* A decoder of Zstandard frames (RFC 8878), in which Tiled may save a layer. It is here, and not a
 * library's, so that the native and WebAssembly builds read the same maps. */
#include "media/formats.h"

#include <stdlib.h>

enum { MAX_BLOCK_SIZE = 128 << 10, MAX_FSE_LOG = 9, MAX_HUFFMAN_BITS = 11, MAX_SYMBOLS = 256 };

/* Bits outside `bytes` read as zero. */
typedef struct bit_stream {
    const uint8_t *bytes;
    int64_t size, position; /* in bits */
} bit_stream;

/* A finite state entropy table, or a Huffman table, which uses no `base`. */
typedef struct decoding_table {
    bool is_valid;
    unsigned log;
    struct {
        uint8_t symbol, bit_count;
        uint16_t base;
    } entries[1 << MAX_HUFFMAN_BITS];
} decoding_table;

enum { LITERAL_LENGTH, OFFSET, MATCH_LENGTH, CODE_KINDS };

typedef struct frame_decoder {
    text_buffer *out;
    size_t max_size;
    decoding_table huffman, weights, codes[CODE_KINDS];
    uint32_t recent_offsets[3];
    uint8_t literals[MAX_BLOCK_SIZE];
    size_t literal_count;
} frame_decoder;

static unsigned get_top_bit(uint32_t value) {
    return 31 - (unsigned)__builtin_clz(value);
}

static uint32_t peek_bits(const bit_stream *stream, int64_t position, unsigned count) {
    uint32_t value = 0;
    for (int64_t bit = position + count - 1; bit >= position; bit--)
        value =
            value << 1 | (bit >= 0 && bit < stream->size && stream->bytes[bit / 8] >> bit % 8 & 1);
    return value;
}

static uint32_t read_forwards(bit_stream *stream, unsigned count) {
    stream->position += count;
    return peek_bits(stream, stream->position - count, count);
}

static uint32_t read_backwards(bit_stream *stream, unsigned count) {
    stream->position -= count;
    return peek_bits(stream, stream->position, count);
}

static int64_t get_remaining_size(const bit_stream *stream) {
    return (stream->size - stream->position) / 8;
}

/* Moves the next `size` bytes of `stream`, which is at a byte boundary, to `part`. */
static bool split_stream(bit_stream *stream, int64_t size, bit_stream *part) {
    if (size < 0 || size > get_remaining_size(stream))
        return false;
    *part = (bit_stream){stream->bytes + stream->position / 8, size * 8};
    stream->position += size * 8;
    return true;
}

/* As split_stream, for a part that is read backwards from its last set bit. */
static bool split_reversed_stream(bit_stream *stream, int64_t size, bit_stream *part) {
    if (size < 1 || !split_stream(stream, size, part) || !part->bytes[size - 1])
        return false;
    part->position = part->size - 8 + get_top_bit(part->bytes[size - 1]);
    return true;
}

/* `frequencies` sum to 1 << `log`, where -1 counts as 1. */
static void build_fse_table(decoding_table *table, const int16_t *frequencies, unsigned count,
                            unsigned log) {
    unsigned size = 1U << log, limit = size, position = 0;
    uint16_t next_states[MAX_SYMBOLS] = {};
    for (unsigned symbol = 0; symbol < count; symbol++) {
        next_states[symbol] = (uint16_t)abs(frequencies[symbol]);
        if (frequencies[symbol] < 0)
            table->entries[--limit].symbol = (uint8_t)symbol;
    }
    for (unsigned symbol = 0; symbol < count; symbol++) {
        for (int i = 0; i < frequencies[symbol]; i++) {
            table->entries[position].symbol = (uint8_t)symbol;
            do
                position = (position + size / 2 + size / 8 + 3) & (size - 1);
            while (position >= limit);
        }
    }
    for (unsigned i = 0; i < size; i++) {
        unsigned state = next_states[table->entries[i].symbol]++;
        table->entries[i].bit_count = (uint8_t)(log - get_top_bit(state));
        table->entries[i].base = (uint16_t)((state << table->entries[i].bit_count) - size);
    }
    table->log = log;
    table->is_valid = true;
}

static bool read_fse_table(bit_stream *stream, decoding_table *table, unsigned symbol_limit) {
    unsigned log = 5 + read_forwards(stream, 4), count = 0;
    int16_t frequencies[MAX_SYMBOLS] = {};
    int remaining = 1 << log;
    while (log <= MAX_FSE_LOG && remaining > 0 && count < symbol_limit) {
        unsigned bit_count = get_top_bit((uint32_t)remaining + 1) + 1;
        int value = (int)read_forwards(stream, bit_count), low_mask = (1 << (bit_count - 1)) - 1;
        int threshold = (1 << bit_count) - 2 - remaining;
        if ((value & low_mask) < threshold) {
            stream->position--;
            value &= low_mask;
        } else if (value > low_mask) {
            value -= threshold;
        }
        frequencies[count++] = (int16_t)(value - 1);
        remaining -= abs(value - 1);
        for (uint32_t zero_count = value == 1 ? 3 : 0; zero_count == 3; count += zero_count)
            zero_count = read_forwards(stream, 2);
    }
    stream->position = (stream->position + 7) / 8 * 8;
    if (remaining != 0 || count > symbol_limit || stream->position > stream->size)
        return false;
    build_fse_table(table, frequencies, count, log);
    return true;
}

static uint32_t advance_state(const decoding_table *table, uint32_t state, bit_stream *stream) {
    return table->entries[state].base + read_backwards(stream, table->entries[state].bit_count);
}

/* Returns the number of `weights`, or 0 if they are invalid. */
static unsigned read_weights(bit_stream *stream, decoding_table *table, uint8_t *weights) {
    enum { FIRST_DIRECT_HEADER = 128 };
    unsigned header = read_forwards(stream, 8), count = 0;
    if (header >= FIRST_DIRECT_HEADER) {
        for (; count <= header - FIRST_DIRECT_HEADER; count += 2) {
            weights[count + 1] = (uint8_t)read_forwards(stream, 4);
            weights[count] = (uint8_t)read_forwards(stream, 4);
        }
        return header - FIRST_DIRECT_HEADER + 1;
    }
    bit_stream part, codes;
    if (!split_stream(stream, header, &part) ||
        !read_fse_table(&part, table, MAX_HUFFMAN_BITS + 1) ||
        !split_reversed_stream(&part, get_remaining_size(&part), &codes))
        return 0;
    uint32_t states[2];
    states[0] = read_backwards(&codes, table->log);
    states[1] = read_backwards(&codes, table->log);
    for (; count < MAX_SYMBOLS - 1; count++) {
        weights[count] = table->entries[states[count % 2]].symbol;
        if (codes.position < 0)
            return count + 1;
        states[count % 2] = advance_state(table, states[count % 2], &codes);
    }
    return 0;
}

static bool read_huffman_table(frame_decoder *decoder, bit_stream *stream) {
    uint8_t weights[MAX_SYMBOLS];
    unsigned count = read_weights(stream, &decoder->weights, weights);
    uint32_t total = 0;
    for (unsigned i = 0; i < count; i++)
        total += UINT32_C(1) << weights[i] >> 1;
    if (!total || total >> MAX_HUFFMAN_BITS)
        return false;
    decoding_table *table = &decoder->huffman;
    table->log = get_top_bit(total) + 1;
    uint32_t remainder = (UINT32_C(1) << table->log) - total, position = 0;
    if (remainder & (remainder - 1))
        return false;
    weights[count++] = (uint8_t)(get_top_bit(remainder) + 1);
    for (unsigned weight = 1; weight <= table->log; weight++) {
        for (unsigned symbol = 0; symbol < count; symbol++) {
            for (unsigned i = 0; weights[symbol] == weight && i < 1U << (weight - 1); i++) {
                table->entries[position].symbol = (uint8_t)symbol;
                table->entries[position++].bit_count = (uint8_t)(table->log + 1 - weight);
            }
        }
    }
    return table->is_valid = true;
}

static bool read_huffman_literals(frame_decoder *decoder, bit_stream *stream, size_t stream_count) {
    const decoding_table *table = &decoder->huffman;
    int64_t sizes[4] = {};
    for (size_t i = 0; i + 1 < stream_count; i++)
        sizes[i] = read_forwards(stream, 16);
    size_t share = (decoder->literal_count + stream_count - 1) / stream_count;
    for (size_t i = 0; i < stream_count; i++) {
        bit_stream codes;
        if (!table->is_valid ||
            !split_reversed_stream(
                stream, i + 1 < stream_count ? sizes[i] : get_remaining_size(stream), &codes))
            return false;
        for (size_t n = i * share; n < (i + 1) * share && n < decoder->literal_count; n++) {
            uint32_t index = peek_bits(&codes, codes.position - table->log, table->log);
            decoder->literals[n] = table->entries[index].symbol;
            codes.position -= table->entries[index].bit_count;
        }
        if (codes.position != 0)
            return false;
    }
    return true;
}

static bool read_literals(frame_decoder *decoder, bit_stream *block) {
    enum { RAW, REPEATED, HUFFMAN };
    uint32_t type = read_forwards(block, 2), format = read_forwards(block, 2);
    bit_stream part;
    if (type >= HUFFMAN) {
        unsigned size_bits = format < 2 ? 10 : 6 + 4 * format;
        decoder->literal_count = read_forwards(block, size_bits);
        return decoder->literal_count <= MAX_BLOCK_SIZE &&
               split_stream(block, read_forwards(block, size_bits), &part) &&
               (type != HUFFMAN || read_huffman_table(decoder, &part)) &&
               read_huffman_literals(decoder, &part, format ? 4 : 1);
    }
    decoder->literal_count = format % 2 ? read_forwards(block, format == 1 ? 12 : 20)
                                        : format / 2 | read_forwards(block, 4) << 1;
    if (decoder->literal_count > MAX_BLOCK_SIZE ||
        !split_stream(block, type == RAW ? (int64_t)decoder->literal_count : 1, &part))
        return false;
    for (size_t i = 0; i < decoder->literal_count; i++)
        decoder->literals[i] = part.bytes[type == RAW ? i : 0];
    return true;
}

static bool read_code_table(bit_stream *block, decoding_table *table, unsigned kind,
                            unsigned mode) {
    enum { PREDEFINED, SINGLE_SYMBOL, DESCRIBED };
    static const struct {
        unsigned log, count, symbol_limit;
        int16_t frequencies[53];
    } defaults[CODE_KINDS] = {
        {6, 36, 36, {4, 3, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 1, 1,  1,  2,  2,
                     2, 2, 2, 2, 2, 2, 2, 3, 2, 1, 1, 1, 1, 1, -1, -1, -1, -1}},
        {5, 29, 32, {1, 1, 1, 1, 1, 1, 2, 2, 2, 1,  1,  1,  1,  1, 1,
                     1, 1, 1, 1, 1, 1, 1, 1, 1, -1, -1, -1, -1, -1}},
        {6, 53, 53, {1, 4, 3, 2, 2, 2, 2, 2, 2, 1, 1,  1,  1,  1,  1,  1,  1, 1,
                     1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,  1,  1,  1,  1,  1,  1, 1,
                     1, 1, 1, 1, 1, 1, 1, 1, 1, 1, -1, -1, -1, -1, -1, -1, -1}}};
    if (mode == DESCRIBED)
        return read_fse_table(block, table, defaults[kind].symbol_limit);
    if (mode == PREDEFINED)
        build_fse_table(table, defaults[kind].frequencies, defaults[kind].count,
                        defaults[kind].log);
    if (mode == SINGLE_SYMBOL) {
        uint8_t symbol = (uint8_t)read_forwards(block, 8);
        *table = (decoding_table){symbol < defaults[kind].symbol_limit, 0, {{symbol}}};
    }
    return table->is_valid;
}

/* Codes below `first_code` are lengths. Each later one adds its entry of `extra_bits`. */
static uint32_t read_length(bit_stream *stream, unsigned code, unsigned first_code,
                            const uint8_t *extra_bits) {
    if (code < first_code)
        return code;
    uint32_t base = first_code;
    for (unsigned i = 0; i < code - first_code; i++)
        base += UINT32_C(1) << extra_bits[i];
    return base + read_backwards(stream, extra_bits[code - first_code]);
}

static uint32_t resolve_offset(uint32_t *recent, uint32_t value, bool has_literals) {
    uint32_t index = value > 3 ? 3 : value - has_literals;
    uint32_t offset = value > 3 ? value - 3 : index < 3 ? recent[index] : recent[0] - 1;
    for (uint32_t i = index < 2 ? index : 2; i > 0; i--)
        recent[i] = recent[i - 1];
    return recent[0] = offset;
}

static bool copy_sequence(frame_decoder *decoder, size_t *used_count, size_t literal_count,
                          size_t offset, size_t match_length) {
    text_buffer *out = decoder->out;
    if (literal_count > decoder->literal_count - *used_count ||
        offset > out->length + literal_count || (match_length && !offset) ||
        out->length + literal_count + match_length > decoder->max_size)
        return false;
    bwi_text_append_bytes(out, decoder->literals + *used_count, literal_count);
    *used_count += literal_count;
    while (match_length--)
        bwi_text_append_char(out, out->chars[out->length - offset]);
    return true;
}

static bool read_sequences(frame_decoder *decoder, bit_stream *block, uint32_t count,
                           size_t *used_count) {
    static const uint8_t literal_bits[] = {1, 1, 1, 1,  2,  2,  3,  3,  4,  6,
                                           7, 8, 9, 10, 11, 12, 13, 14, 15, 16};
    static const uint8_t match_bits[] = {1, 1, 1, 1,  2,  2,  3,  3,  4,  4, 5,
                                         7, 8, 9, 10, 11, 12, 13, 14, 15, 16};
    decoding_table *tables = decoder->codes;
    uint32_t modes = read_forwards(block, 8), states[CODE_KINDS], codes[CODE_KINDS];
    for (unsigned kind = 0; kind < CODE_KINDS; kind++)
        if (!read_code_table(block, &tables[kind], kind, modes >> (6 - 2 * kind) & 3))
            return false;
    bit_stream stream;
    if (!split_reversed_stream(block, get_remaining_size(block), &stream))
        return false;
    for (unsigned kind = 0; kind < CODE_KINDS; kind++)
        states[kind] = read_backwards(&stream, tables[kind].log);
    while (count--) {
        for (unsigned kind = 0; kind < CODE_KINDS; kind++)
            codes[kind] = tables[kind].entries[states[kind]].symbol;
        uint32_t offset = (UINT32_C(1) << codes[OFFSET]) + read_backwards(&stream, codes[OFFSET]);
        uint32_t match_length = 3 + read_length(&stream, codes[MATCH_LENGTH], 32, match_bits);
        uint32_t literal_count = read_length(&stream, codes[LITERAL_LENGTH], 16, literal_bits);
        if (!copy_sequence(decoder, used_count, literal_count,
                           resolve_offset(decoder->recent_offsets, offset, literal_count),
                           match_length))
            return false;
        static const uint8_t update_order[] = {LITERAL_LENGTH, MATCH_LENGTH, OFFSET};
        for (const uint8_t *kind = update_order; count && kind < update_order + CODE_KINDS; kind++)
            states[*kind] = advance_state(&tables[*kind], states[*kind], &stream);
    }
    return stream.position == 0;
}

static bool read_compressed_block(frame_decoder *decoder, bit_stream *block) {
    if (!read_literals(decoder, block))
        return false;
    uint32_t count = read_forwards(block, 8);
    if (count == UINT8_MAX)
        count = 0x7f00 + read_forwards(block, 16);
    else if (count >= 0x80)
        count = (count - 0x80) << 8 | read_forwards(block, 8);
    size_t used_count = 0;
    return (!count || read_sequences(decoder, block, count, &used_count)) &&
           copy_sequence(decoder, &used_count, decoder->literal_count - used_count, 0, 0);
}

static bool read_blocks(frame_decoder *decoder, bit_stream *frame) {
    enum { RAW, REPEATED, COMPRESSED };
    for (bool is_last = false; !is_last;) {
        is_last = read_forwards(frame, 1);
        uint32_t type = read_forwards(frame, 2), size = read_forwards(frame, 21);
        bit_stream block;
        if (type > COMPRESSED || !split_stream(frame, type == REPEATED ? 1 : size, &block) ||
            (type == COMPRESSED ? !read_compressed_block(decoder, &block)
                                : decoder->out->length + size > decoder->max_size))
            return false;
        for (uint32_t i = 0; type != COMPRESSED && i < size; i++)
            bwi_text_append_char(decoder->out, (char)block.bytes[type == RAW ? i : 0]);
    }
    return true;
}

bool bwi_decompress_zstd_frame(const media_image *stream, size_t max_size, text_buffer *out) {
    enum { DICTIONARY_BITS = 0x03, IS_SINGLE_SEGMENT = 0x20, SIZE_SHIFT = 6 };
    bit_stream frame = {stream->bytes, (int64_t)stream->size * 8};
    if (read_forwards(&frame, 32) != 0xfd2fb528)
        return false;
    uint32_t flags = read_forwards(&frame, 8);
    /* Skips the window's size and the content's. */
    frame.position += flags >> SIZE_SHIFT
                          ? (8 << (flags >> SIZE_SHIFT)) + (flags & IS_SINGLE_SEGMENT ? 0 : 8)
                          : 8;
    frame_decoder *decoder = bwi_calloc_or_exit(sizeof *decoder);
    decoder->out = out;
    decoder->max_size = max_size;
    memcpy(decoder->recent_offsets, (uint32_t[]){1, 4, 8}, sizeof decoder->recent_offsets);
    bool ok = !(flags & DICTIONARY_BITS) && read_blocks(decoder, &frame);
    free(decoder);
    return ok;
}
