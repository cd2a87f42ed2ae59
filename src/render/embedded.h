/* Files that the build puts inside the library. A NUL follows each one's bytes. */
#pragma once

#include <moter/types.h>

/* Every file directly in shaders/, under its name. */
extern const moter_file EMBEDDED_SHADERS[];
extern const size_t EMBEDDED_SHADERS_COUNT;
