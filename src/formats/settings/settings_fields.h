/* Checking the objects of a settings file, with messages that name the field. */
#pragma once

#include "formats/settings/settings.h"

#include <jansson.h>

typedef enum field_kind {
    FIELD_TEXT,
    FIELD_POSITIVE,
    FIELD_WHOLE,
    FIELD_FLAG,
    FIELD_PAIR,
    FIELD_LIST,
    FIELD_ANY,
} field_kind;

typedef struct settings_field {
    const char *name;
    field_kind kind;
    bool is_needed;
} settings_field;

/* Refuses an object with a field that is not listed, or not of its kind, and drops those that are
 * null. `what` names the object, as in "clip 2". */
bool settings_check_fields(loader *load, const settings *file, const char *what, json_t *object,
                           const settings_field *fields, size_t count);

/* Takes 3.0 as well as 3. */
bool settings_is_whole(const json_t *value);
