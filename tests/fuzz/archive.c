/* PAK and PK3: the first bytes choose. */
#include "support/archive_fixture.h"
#include "support/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    exercise_archive((moter_bytes){data, size});
    return 0;
}
