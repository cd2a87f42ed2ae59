/* Quake III's .shader scripts, as far as they tell what a surface looks like at rest. */
#pragma once

#include "base/text.h"
#include "formats/loader.h"

/* The scripts that a model can see, read when first needed. Start from a zeroed one. */
typedef struct shader_library {
    bool is_read;
    struct shader_script *scripts;
    uint32_t script_count;
    moter_material *materials; /* those that have been asked for */
    uint32_t material_count;
} shader_library;

/* Whether a script or a picture answers to the name. */
bool shader_exists(loader *load, shader_library *library, span name);

/* The material that `name` stands for: a script, or failing that a picture. */
bool shader_material(loader *load, shader_library *library, span name, moter_material *material);
