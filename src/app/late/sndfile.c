#include "app/late/late.h"

#include <sndfile.h>

#define LIBRARY SNDFILE_SONAME

/* clang-format off */
LATE(int, sf_close, (SNDFILE *sndfile), (sndfile))
LATE(SNDFILE *, sf_open_virtual,
     (SF_VIRTUAL_IO *sfvirtual, int mode, SF_INFO *sfinfo, void *user_data),
     (sfvirtual, mode, sfinfo, user_data))
LATE(sf_count_t, sf_read_float, (SNDFILE *sndfile, float *ptr, sf_count_t items),
     (sndfile, ptr, items))
LATE(const char *, sf_strerror, (SNDFILE *sndfile), (sndfile))
