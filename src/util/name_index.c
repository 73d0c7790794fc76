#include "util/name_index.h"

#include "core/state/snapshot.h"

#include <stdlib.h>
#include <string.h>

typedef struct name_entry {
    uint32_t hash;
    uint32_t key; /* 1 + its offset in `keys`; 0 for a free entry */
    int value;
} name_entry;

void bwi_normalise_name(text_buffer *out, const char *name) {
    size_t length = out->length;
    bwi_text_append(out, name);
    for (; *name; name++) {
        if (*name == ' ' || *name == '-' || *name == '.' || *name == '[')
            out->chars[length++] = '_';
        else if (*name != ']')
            out->chars[length++] = *name >= 'A' && *name <= 'Z' ? (char)(*name - 'A' + 'a') : *name;
    }
    if (out->chars)
        out->chars[out->length = length] = '\0';
}

/* Returns the entry for `key`, or the free one where it belongs. A NULL `key` matches none. */
static name_entry *find_entry(const name_index *index, uint32_t hash, const char *key) {
    for (size_t probe = hash;; probe++) {
        name_entry *entry = &index->entries[probe & (index->capacity - 1)];
        if (!entry->key ||
            (key && entry->hash == hash && strcmp(index->keys.chars + entry->key - 1, key) == 0))
            return entry;
    }
}

static void grow_index(name_index *index) {
    name_entry *old_entries = index->entries;
    size_t old_capacity = index->capacity;
    index->capacity = old_capacity ? 4 * old_capacity : 128;
    index->entries = bwi_calloc_or_exit(index->capacity * sizeof *old_entries);
    for (size_t i = 0; i < old_capacity; i++)
        if (old_entries[i].key)
            *find_entry(index, old_entries[i].hash, nullptr) = old_entries[i];
    free(old_entries);
}

static name_entry *look_up_name(name_index *index, const char *name) {
    if (2 * index->count >= index->capacity)
        grow_index(index);
    bwi_text_clear(&index->lookup_key);
    bwi_normalise_name(&index->lookup_key, name);
    const char *key = bwi_text_get_string(&index->lookup_key);
    uint32_t hash = (uint32_t)bwi_hash_bytes(HASH_START, key, index->lookup_key.length);
    name_entry *entry = find_entry(index, hash, key);
    entry->hash = hash;
    return entry;
}

int bwi_name_index_find(name_index *index, const char *name) {
    const name_entry *entry = look_up_name(index, name);
    return entry->key ? entry->value : -1;
}

int bwi_name_index_add(name_index *index, const char *name, int value) {
    name_entry *entry = look_up_name(index, name);
    if (!entry->key) {
        *entry = (name_entry){entry->hash, (uint32_t)index->keys.length + 1, value};
        bwi_text_append_bytes(&index->keys, bwi_text_get_string(&index->lookup_key),
                              index->lookup_key.length + 1);
        index->count++;
    }
    return entry->value;
}

void bwi_name_index_free(name_index *index) {
    bwi_text_free(&index->keys);
    bwi_text_free(&index->lookup_key);
    free(index->entries);
    *index = (name_index){0};
}
