#include "app/late/late.h"

#include <meshoptimizer.h>

#define LIBRARY MESHOPTIMIZER_SONAME

LATE_VOID(meshopt_optimizeVertexCache,
          (unsigned int *destination, const unsigned int *indices, size_t index_count,
           size_t vertex_count),
          (destination, indices, index_count, vertex_count))
LATE_VOID(meshopt_spatialSortRemap,
          (unsigned int *destination, const float *vertex_positions, size_t vertex_count,
           size_t vertex_positions_stride),
          (destination, vertex_positions, vertex_count, vertex_positions_stride))
