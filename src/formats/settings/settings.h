/* STEM.moter.json: what a model's own format cannot hold. docs/formats.md describes the file. */
#pragma once

#include "formats/loader.h"

constexpr int SETTINGS_VERSION = 1;
#define SETTINGS_ENDING ".moter.json"
#define SEQUENCE_EXTENSION ".sequence" /* names the settings of one that shares its stem */

typedef struct settings {
    const char *path;
    struct json_t *root; /* nullptr if the model has no settings file */
} settings;

/* Reads the file, and applies what a reader needs to know beforehand. */
bool settings_open(loader *load, settings *file);

/* Applies the rest, once the model has been read. */
bool settings_apply(loader *load, const settings *file);

void settings_close(settings *file);
