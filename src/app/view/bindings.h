/* The one table of keys. It drives input and the help overlay, and a test holds the docs to it. */
#pragma once

#include "app/view/viewer.h"

typedef struct binding {
    const char *group; /* starts a new section of the help; or nullptr */
    const char *keys;  /* one key, two with " / " between them, or the digits "0-9" */
    const char *meaning;
    /* Told which of the keys it was, from 0. nullptr for the mouse, and where `flag` is set. */
    void (*act)(viewer *view, int which);
    size_t flag;      /* the offset of a switch in the viewer, which the key flips; or 0 */
    bool is_inverted; /* the switch is set when the thing that `meaning` names is off */
    bool needs_model, repeats;
} binding;

extern const binding BINDINGS[];
extern const size_t BINDING_COUNT;

void bindings_press(viewer *view, const char *key, bool is_repeat);

/* For a row with a flag. */
bool binding_is_on(const viewer *view, const binding *row);
