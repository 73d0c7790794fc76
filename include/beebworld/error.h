/* How the kit reports a failure and releases the memory that it returns. kit.h introduces it. */
#ifndef BEEBWORLD_ERROR_H
#define BEEBWORLD_ERROR_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Later releases may add codes, so treat an unknown one as a general failure. */
typedef enum bw_error_code {
    BW_ERROR_NONE,
    BW_ERROR_INVALID_ARGUMENT,  /* an argument or option is invalid, or conflicts with another */
    BW_ERROR_IO,                /* the operating system could not read or write `path` */
    BW_ERROR_NOT_FOUND,         /* there is no such file, built-in scene or entry of a disc */
    BW_ERROR_SYNTAX,            /* text is not valid JSON, CSV, UTF-8 or UTF-16 */
    BW_ERROR_UNEXPECTED_END,    /* JSON ends in the middle of a value */
    BW_ERROR_INVALID_VALUE,     /* a key or column is unknown or missing, or its value invalid */
    BW_ERROR_UNKNOWN_FIELD,     /* the world has no field with that path */
    BW_ERROR_UNKNOWN_TYPE,      /* the world has no object or ship type with that name */
    BW_ERROR_INVALID_STATE,     /* the world's state does not allow the operation */
    BW_ERROR_NO_PLAYER,         /* the operation needs a player, and the world has none */
    BW_ERROR_LIMIT_EXCEEDED,    /* the input is larger than a documented limit */
    BW_ERROR_CORRUPT_FILE,      /* a file of a known format is truncated or inconsistent */
    BW_ERROR_NEWER_FORMAT,      /* a file's format version is later than any that is supported */
    BW_ERROR_UNRECOGNISED_FILE, /* a file holds no game, scene or state */
    BW_ERROR_UNSUPPORTED,       /* a recognised format, build or operation is not implemented */
    BW_ERROR_AMBIGUOUS,         /* the input has several readings, which the message lists */
    BW_ERROR_GAME_AS_SCENE,     /* a file that was opened as a scene holds only a game */
    BW_ERROR_GAME_REQUIRED,     /* the operation needs a game that was not supplied */
    BW_ERROR_GAME_INCOMPLETE,   /* a game lacks one of the files that the operation needs */
    BW_ERROR_GAME_MISMATCH,     /* a state was made on another copy of the game */
    BW_ERROR_BUILT_IN_DATA_REQUIRED, /* a state was made on the built-in data, not on this game */
    BW_ERROR_EDITION_REQUIRED,       /* the input does not determine the edition or version */
    BW_ERROR_WOULD_OVERWRITE,        /* an output would replace a file of another kind */
    BW_ERROR_DISC_FULL,              /* a disc image has no free sectors or catalogue entries */
    BW_ERROR_FILE_LOCKED,            /* an entry of a disc image is locked */
    BW_ERROR_MISMATCH,               /* the original's result differs from the engine's */
    BW_ERROR_LEVEL_REQUIRED,         /* a scene needs a custom level that was not supplied */
    BW_ERROR_LEVEL_MISMATCH          /* a state was made on another level */
} bw_error_code;

/* A function that returns false, NULL or -1 fills this in. Wherever a function takes one, NULL
 * discards the error. Act on `code`, never on the wording, which may change between releases. */
typedef struct bw_error {
    char message[768]; /* "path:line:column: key: cause", less the parts that do not apply */
    bw_error_code code;
    char path[512];    /* the file at fault, or "" */
    long line, column; /* within that file, counted from 1; 0 if unknown */
    char key[96];      /* the JSON key, column or option at fault, such as "objects[1].vy"; or "" */
    size_t cause_offset; /* where the cause begins in `message` */
} bw_error;

/* Returns the name of `code` in lower case, such as "game_required". Never NULL. */
BW_API const char *bw_error_code_name(bw_error_code code);

/* Frees `memory`, which the kit returned through a pointer that is not const. Like every other
 * function that frees, it does nothing to NULL. */
BW_API void bw_free(void *memory);

#ifdef __cplusplus
}
#endif

#endif
