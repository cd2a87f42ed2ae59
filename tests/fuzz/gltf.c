#include "support/fuzz.h"

/* The content decides between GLB and plain JSON. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    return fuzz_file("model.gltf", data, size);
}
