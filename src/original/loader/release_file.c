#include "original/loader/release_file.h"

static uint32_t hash_fnv1a(const uint8_t *bytes, size_t size) {
    uint32_t hash = 2166136261U;
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ bytes[i]) * 16777619U;
    return hash;
}

static size_t get_block_offset(size_t size, int block) {
    return size * (size_t)block / DIGEST_BLOCK_COUNT;
}

static uint16_t hash_block(const uint8_t *bytes, size_t size, int block) {
    size_t start = get_block_offset(size, block);
    uint32_t hash = hash_fnv1a(bytes + start, get_block_offset(size, block + 1) - start);
    return (uint16_t)(hash ^ hash >> 16);
}

file_digests bwi_compute_file_digests(const uint8_t *bytes, size_t size) {
    file_digests digests = {.file = hash_fnv1a(bytes, size)};
    for (int block = 0; block < DIGEST_BLOCK_COUNT; block++)
        digests.blocks[block] = hash_block(bytes, size, block);
    return digests;
}

/* A file being identified. Adjacent release files often have the same size, and so the same
 * blocks, which are hashed only once. */
typedef struct candidate_file {
    const uint8_t *bytes;
    size_t size, release_size;
    int hashed_block_count;
    uint16_t blocks[DIGEST_BLOCK_COUNT];
    uint64_t work_done;
} candidate_file;

/* For each `release_size`, blocks must be requested in order. */
static uint16_t get_block_digest(candidate_file *file, size_t release_size, int block) {
    if (release_size != file->release_size)
        file->hashed_block_count = 0;
    file->release_size = release_size;
    if (block == file->hashed_block_count) {
        file->blocks[file->hashed_block_count++] = hash_block(file->bytes, release_size, block);
        file->work_done += release_size / DIGEST_BLOCK_COUNT;
    }
    return file->blocks[block];
}

static release_match compare_with_release(const release_file *expected, candidate_file *file) {
    /* Fewer than two matching blocks may be a coincidence. Most files are shorter than most
     * release files, so a short one must match early. */
    enum { MIN_MATCHING_BLOCKS = 2 };
    release_match match = {.release = expected, .is_truncated = file->size < expected->size};
    for (int block = 0;
         block < DIGEST_BLOCK_COUNT && get_block_offset(expected->size, block + 1) <= file->size;
         block++) {
        if (get_block_digest(file, expected->size, block) == expected->digests.blocks[block])
            match.matching_blocks++;
        else if (++match.differing_blocks >= (match.is_truncated
                                                  ? match.matching_blocks + MIN_MATCHING_BLOCKS
                                                  : DIGEST_BLOCK_COUNT / 2))
            return (release_match){0};
    }
    if (match.matching_blocks < MIN_MATCHING_BLOCKS ||
        match.matching_blocks <= match.differing_blocks)
        return (release_match){0};
    file->work_done += file->size;
    match.is_exact =
        !match.is_truncated && hash_fnv1a(file->bytes, expected->size) == expected->digests.file;
    return match;
}

bool bwi_is_better_match(release_match match, release_match best_match) {
    if (!match.release || !best_match.release)
        return match.release != nullptr;
    if (match.is_truncated != best_match.is_truncated)
        return best_match.is_truncated;
    if (match.is_exact != best_match.is_exact)
        return match.is_exact;
    if (match.matching_blocks != best_match.matching_blocks)
        return match.matching_blocks > best_match.matching_blocks;
    return match.release < best_match.release;
}

release_match bwi_match_release_file(const release_file_list *known_files, const uint8_t *bytes,
                                     size_t size, uint64_t *work_done) {
    candidate_file file = {bytes, size};
    release_match best = {0};
    for (size_t i = 0; i < known_files->count && !best.is_exact; i++) {
        if (size > known_files->files[i].size + MAX_FILE_PADDING)
            continue;
        release_match match = compare_with_release(&known_files->files[i], &file);
        if (bwi_is_better_match(match, best))
            best = match;
    }
    *work_done += file.work_done;
    return best;
}

enum { CODE = 1 << ROLE_CODE, DATA = 1 << ROLE_DATA, ALL_BUT_CODE = (1 << ROLE_COUNT) - 1 - CODE };

/* clang-format off */
static const struct {
    const char *title, *version;
    int role_count;
    uint32_t data_roles;
    const char *names[ROLE_COUNT];
} game_descriptions[GAME_COUNT] = {
    [GAME_EXILE_ENHANCED] = {"Exile, enhanced edition", "enhanced", 1, CODE, {"ExileMC"}},
    [GAME_EXILE_STANDARD] = {"Exile, standard edition", "standard", 1, CODE, {"ExileB"}},
    [GAME_ELITE_CASSETTE] = {"Elite, BBC Micro cassette version", "cassette", 2, CODE | DATA,
                             {"ELITEcode", "ELITEdata"}},
    [GAME_ELITE_DISC] = {"Elite, BBC Micro disc version", "disc", ROLE_COUNT, ALL_BUT_CODE,
                         {"D.CODE", "ELITE4", "D.MOA", "D.MOB", "D.MOC", "D.MOD", "D.MOE", "D.MOF",
                          "D.MOG", "D.MOH", "D.MOI", "D.MOJ", "D.MOK", "D.MOL", "D.MOM", "D.MON",
                          "D.MOO", "D.MOP"}},
    [GAME_ELITE_ELECTRON] = {"Elite, Acorn Electron version", "electron", 2, CODE,
                             {"ELITEcode", "ELITEdata"}},
    [GAME_ELITE_MASTER] = {"Elite, BBC Master version", "master", 2, DATA, {"BCODE", "BDATA"}},
    [GAME_ELITE_6502SP] = {"Elite, 6502 Second Processor version", "6502sp", 2, CODE,
                           {"P.CODE", "I.CODE"}},
    [GAME_ELITE_NES] = {"Elite, NES version", "nes", 1, CODE, {"the cartridge"}},
};
/* clang-format on */

const char *bwi_get_game_title(game_id id) {
    return game_descriptions[id].title;
}
const char *bwi_get_game_version(game_id id) {
    return game_descriptions[id].version;
}
int bwi_get_role_count(game_id game) {
    return game_descriptions[game].role_count;
}
const char *bwi_get_release_file_name(game_id game, int role) {
    return game_descriptions[game].names[role];
}
uint32_t bwi_get_data_role_mask(game_id game) {
    return game_descriptions[game].data_roles;
}
