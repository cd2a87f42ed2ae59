#include "formats/files/files.h"
#include "support/fuzz.h"

#include <string.h>

/* NUL bytes cut the input into two keyframes and their materials. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    moter_file files[] = {{"s/0.obj", {data, 0}}, {"s/1.obj", {data, 0}}, {"s/m.mtl", {data, 0}}};
    for (size_t i = 0; i < COUNT_OF(files) && size > 0; i++) {
        const uint8_t *nul = memchr(data, 0, size);
        const size_t length = nul ? (size_t)(nul - data) : size;
        files[i].bytes = (moter_bytes){data, length};
        data += length + (nul != nullptr);
        size -= length + (nul != nullptr);
    }
    exercise_files(files, COUNT_OF(files));
    file_set set = {files, COUNT_OF(files)};
    const moter_files in_memory = file_set_files(&set);
    exercise_path("s", &(moter_load_options){.files = &in_memory});
    return 0;
}
