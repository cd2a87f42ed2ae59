/* The command line. One table in options.c drives the parser and the help. */
#pragma once

#include "base/arena.h"

#include <moter/load.h>

#include <stdio.h>

typedef enum command_bit {
    VIEW = 1 << 0,
    RENDER = 1 << 1,
    INFO = 1 << 2,
    CONVERT = 1 << 3,
    BENCH = 1 << 4,
    SHADERS = 1 << 5,
} command_bit;

/* A field whose option was not given is zero, or NAN where zero is a value. */
typedef struct options {
    arena memory;
    moter_strings operands;
    moter_load_options load;
    const char *clip; /* --frame N arrives here as the range "N-N" */
    bool is_one_frame;
    double time;
    bool help, json, force, quantize;

    moter_strings backgrounds, scrolls, spans;
    uint32_t size[2];
    double yaw, pitch;
    bool unlit, no_lod, spin, mute;
    const char *shaders;
    uint32_t instances;

    const char *output;
    double fps;
    bool sheet, turntable;
    uint32_t directions;

    uint32_t triangles, frames;
    const char *methods, *save;
    bool sweep;
} options;

/* Returns false for wrong usage. Either way, free `parsed->memory` afterwards. */
bool options_parse(options *parsed, command_bit command, int count, char **arguments,
                   moter_error *error);

/* Reads "X,Y". */
bool options_parse_pair(const char *text, double pair[2]);

void options_print_help(FILE *stream, command_bit command);
