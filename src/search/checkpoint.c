/* A checkpoint is a signature and then little-endian words: a version, a hash of what decides the
 * search, the counters, the route, the archive and a checksum. */
#include "search/search.h"

#include "world/output_formats.h"

#include <stdlib.h>
#include <string.h>

/* Increment it with any change to the layout. */
enum { CHECKPOINT_VERSION = 1 };
constexpr size_t SIGNATURE_SIZE = sizeof SEARCH_CHECKPOINT_SIGNATURE - 1;

/* One function describes the layout for both directions. */
typedef struct word_stream {
    text_buffer *out; /* NULL when reading */
    const uint8_t *bytes;
    size_t size;
    bool is_truncated;
} word_stream;

static void transfer_word(word_stream *stream, uint32_t *word) {
    if (stream->out) {
        uint8_t bytes[] = {(uint8_t)*word, (uint8_t)(*word >> 8), (uint8_t)(*word >> 16),
                           (uint8_t)(*word >> 24)};
        bwi_text_append_bytes(stream->out, bytes, sizeof bytes);
    } else if (stream->size < sizeof *word) {
        stream->is_truncated = true;
    } else {
        *word = 0;
        for (size_t i = 0; i < sizeof *word; i++, stream->size--)
            *word |= (uint32_t)*stream->bytes++ << 8 * i;
    }
}

static uint64_t transfer_number(word_stream *stream, uint64_t number) {
    uint32_t low = (uint32_t)number, high = (uint32_t)(number >> 32);
    transfer_word(stream, &low);
    transfer_word(stream, &high);
    return (uint64_t)high << 32 | low;
}

static void transfer_array(word_stream *stream, word_array *array) {
    uint64_t count = transfer_number(stream, array->count);
    if (!stream->out) {
        stream->is_truncated |= count > stream->size / sizeof(uint32_t);
        bwi_word_array_extend(array, stream->is_truncated ? 0 : (size_t)count);
    }
    for (size_t i = 0; i < array->count; i++)
        transfer_word(stream, &array->words[i]);
}

static void transfer_body(word_stream *stream, search_counters *counters, word_array *route_keys,
                          search_archive *archive) {
    uint64_t *numbers[] = {&counters->simulated_ticks,  &counters->round_count,
                           &counters->shortening_ticks, &counters->goal_index,
                           &counters->pass_count,       &counters->sweep_ticks};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++)
        *numbers[i] = transfer_number(stream, *numbers[i]);
    transfer_array(stream, route_keys);
    uint32_t marks[WORDS_IN(archive_marks)];
    memcpy(marks, &archive->marks, sizeof marks);
    for (size_t i = 0; i < sizeof marks / sizeof *marks; i++)
        transfer_word(stream, &marks[i]);
    memcpy(&archive->marks, marks, sizeof marks);
    for (int i = 0; i < ARCHIVE_ARRAYS; i++)
        transfer_array(stream, &archive->arrays[i]);
    for (size_t i = 0; i < CELL_SETS; i++) {
        transfer_array(stream, &archive->sets[i].cells);
        transfer_array(stream, &archive->sets[i].area_visits);
    }
}

static uint64_t hash_settings(const bw_search *search) {
    uint64_t hash = bwi_hash_number(search->problem_hash, search->options.seed);
    hash = bwi_hash_number(hash, search->options.max_memory_mb);
    return bwi_hash_number(hash, search->options.shortening_passes);
}

void *bw_search_save_checkpoint(bw_search *search, size_t *size) {
    bwi_search_start(search);
    text_buffer out = {};
    word_stream stream = {&out};
    bwi_text_append(&out, SEARCH_CHECKPOINT_SIGNATURE);
    transfer_number(&stream, CHECKPOINT_VERSION);
    transfer_number(&stream, hash_settings(search));
    search_archive no_archive = {};
    transfer_body(&stream, &search->counters, &search->route_keys,
                  search->status == BW_SEARCH_FOUND ? &no_archive : &search->archive);
    transfer_number(&stream, bwi_hash_bytes(HASH_START, out.chars, out.length));
    *size = out.length;
    return out.chars;
}

static bool set_corrupt_error(bw_error *error) {
    return bwi_set_error(error, BW_ERROR_CORRUPT_FILE, "the checkpoint is truncated or corrupt");
}

/* Leaves `stream`, which is a whole checkpoint, with only the body. */
static bool read_header(const bw_search *search, word_stream *stream, bw_error *error) {
    constexpr size_t NUMBER_SIZE = sizeof(uint64_t);
    if (stream->size < SIGNATURE_SIZE ||
        memcmp(stream->bytes, SEARCH_CHECKPOINT_SIGNATURE, SIGNATURE_SIZE) != 0)
        return bwi_set_error(error, BW_ERROR_UNRECOGNISED_FILE, "not a search's checkpoint");
    if (stream->size < SIGNATURE_SIZE + 3 * NUMBER_SIZE)
        return set_corrupt_error(error);
    stream->size -= NUMBER_SIZE;
    word_stream trailer = {.bytes = stream->bytes + stream->size, .size = NUMBER_SIZE};
    if (transfer_number(&trailer, 0) != bwi_hash_bytes(HASH_START, stream->bytes, stream->size))
        return set_corrupt_error(error);
    stream->bytes += SIGNATURE_SIZE;
    stream->size -= SIGNATURE_SIZE;
    if (transfer_number(stream, 0) != CHECKPOINT_VERSION)
        return bwi_set_error(error, BW_ERROR_NEWER_FORMAT, "the checkpoint is of a later release");
    return transfer_number(stream, 0) == hash_settings(search) ||
           bwi_set_error(error, BW_ERROR_INVALID_ARGUMENT,
                         "the checkpoint is of a search with another start, game, list of goals, "
                         "seed, memory limit or number of shortening passes");
}

bool bw_search_load_checkpoint(bw_search *search, const void *checkpoint, size_t size,
                               bw_error *error) {
    error = OR_DISCARD(error);
    if (search->counters.round_count)
        return bwi_set_error(error, BW_ERROR_INVALID_STATE,
                             "a search that has run a round cannot load a checkpoint");
    bwi_search_start(search);
    word_stream stream = {.bytes = checkpoint, .size = size};
    if (!read_header(search, &stream, error))
        return false;
    search_counters counters = {};
    word_array route_keys = {};
    search_archive archive;
    bwi_archive_init(&archive, search->options.max_memory_mb);
    transfer_body(&stream, &counters, &route_keys, &archive);
    bool is_found = counters.goal_index == search->goal_count && !archive.arrays[NODES].count &&
                    !archive.sets[MAIN_SET].cells.count;
    if (stream.is_truncated || stream.size ||
        !(is_found ||
          (counters.goal_index < search->goal_count && bwi_archive_is_valid(&archive)))) {
        free(route_keys.words);
        bwi_archive_free(&archive);
        return set_corrupt_error(error);
    }
    free(search->route_keys.words);
    bwi_archive_free(&search->archive);
    search->counters = counters;
    search->route_keys = route_keys;
    search->archive = archive;
    search->task_count = 0;
    bwi_search_restore_position(search);
    if (!is_found)
        bwi_archive_rebuild(&search->archive, search->runners[0], &search->goal_start);
    return true;
}
