#include "image/pcx.h"
#include "image/image.h"
#include "support/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const moter_bytes bytes = {data, size};
    arena memory = {.limit = 64 << 20};
    moter_image image;
    if (is_pcx(bytes)) {
        image_decode(&memory, bytes, &image);
    }
    arena_free(&memory);
    return 0;
}
