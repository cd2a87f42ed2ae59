#include "app/late/late.h"

#include <zip.h>

#define LIBRARY ZIP_SONAME

/* clang-format off */
LATE_VOID(zip_discard, (zip_t *archive), (archive))
LATE(int, zip_error_code_zip, (const zip_error_t *error), (error))
LATE_VOID(zip_error_fini, (zip_error_t *error), (error))
LATE_VOID(zip_error_init_with_code, (zip_error_t *error, int code), (error, code))
LATE(const char *, zip_error_strerror, (zip_error_t *error), (error))
LATE(int, zip_fclose, (zip_file_t *file), (file))
LATE(zip_error_t *, zip_file_get_error, (zip_file_t *file), (file))
LATE(zip_file_t *, zip_fopen_index, (zip_t *archive, zip_uint64_t index, zip_flags_t flags),
     (archive, index, flags))
LATE(zip_int64_t, zip_fread, (zip_file_t *file, void *into, zip_uint64_t size), (file, into, size))
LATE(zip_error_t *, zip_get_error, (zip_t *archive), (archive))
LATE(zip_int64_t, zip_get_num_entries, (zip_t *archive, zip_flags_t flags), (archive, flags))
LATE(zip_t *, zip_open, (const char *path, int flags, int *code), (path, flags, code))
LATE(int, zip_stat_index,
     (zip_t *archive, zip_uint64_t index, zip_flags_t flags, zip_stat_t *status),
     (archive, index, flags, status))
