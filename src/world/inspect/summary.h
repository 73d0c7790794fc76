/* What an inspection finds in one world, from which both forms of report are written. */
#ifndef BEEBWORLD_WORLD_INSPECT_SUMMARY_H
#define BEEBWORLD_WORLD_INSPECT_SUMMARY_H

#include "beebworld/inspect.h"
#include "beebworld/level.h"
#include "util/json/writer.h"

/* A line of the report. Two worlds are compared by the values of facts with the same subject. */
typedef struct fact {
    const char *subject;
    text_buffer value;
} fact;

enum { MAX_FACTS = 24, MAX_COLLECTED = 24 };

/* The subject of the fact that lists `collected`. */
#define EQUIPMENT_SUBJECT "Collected"

typedef struct world_summary {
    const bw_world *world;
    fact facts[MAX_FACTS];
    int fact_count;
    const char *collected[MAX_COLLECTED + 1]; /* the names of the equipment; ends with NULL */
    int collected_count;
    json_writer members; /* an open JSON object with the members that are specific to the game */
    bw_level *level;     /* NULL for Elite, and with BW_INSPECT_PLAYER_ONLY */
    text_buffer details; /* the lines that follow the facts in a report on one world */
} world_summary;

/* Adds a fact, and returns its empty value. */
text_buffer *bwi_summary_add_fact(world_summary *summary, const char *subject);
void bwi_summary_add_collected(world_summary *summary, const char *name);

/* Appends ", " to `list` unless it is empty, and returns it. */
text_buffer *bwi_begin_list_entry(text_buffer *list);

/* Each fills in `summary`, whose `world` and `level` are set. */
void bwi_summarise_exile(world_summary *summary);
void bwi_summarise_elite(world_summary *summary);

/* Writes what changed from `before` to `after`: as lines to `text`, and as members to `members`,
 * either of which may be NULL. */
void bwi_report_changes(const world_summary *before, const world_summary *after, text_buffer *text,
                        json_writer *members);

/* Appends the line of a fact, unless `text` is NULL. An empty `value` is shown as "none". */
void bwi_append_fact_line(text_buffer *text, const char *subject, const char *value);

#endif
