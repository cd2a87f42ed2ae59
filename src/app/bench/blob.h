/* The mesh that the benchmark draws when it is given none. */
#pragma once

#include <moter/model.h>

/* A closed, textured ball with bumps of three sizes, which travel over it while it twists through
 * eight keyframes. It has as nearly this many triangles as its grid allows. */
moter_model *blob_create(uint32_t triangles, uint64_t memory_limit, moter_error *error);
