/* Files that the build puts inside the program. A NUL follows each one's bytes. */
#pragma once

#include <moter/types.h>

/* The files of assets/scene/, under their names. */
extern const moter_file EMBEDDED_SCENE[];
extern const size_t EMBEDDED_SCENE_COUNT;

/* The files below shaders/examples/, under paths that start with "examples/". */
extern const moter_file EMBEDDED_SHADER_EXAMPLES[];
extern const size_t EMBEDDED_SHADER_EXAMPLES_COUNT;

/* One file each: DejaVu Sans as TrueType, and the icon as PNG. */
extern const moter_file EMBEDDED_FONT[];
extern const moter_file EMBEDDED_ICON[];
