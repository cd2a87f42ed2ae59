#include "audio/sound.h"

#include "base/buffer.h"

#include <math.h>
#include <sndfile.h>
#include <stdio.h>
#include <string.h>

constexpr int CHUNK_SAMPLES = 4096;
constexpr int MOST_MEBIBYTES = 256;

typedef struct memory_file {
    moter_bytes bytes;
    sf_count_t at;
} memory_file;

static sf_count_t memory_size(void *user)
{
    return (sf_count_t)((const memory_file *)user)->bytes.size;
}

static sf_count_t memory_tell(void *user)
{
    return ((const memory_file *)user)->at;
}

static sf_count_t memory_seek(sf_count_t offset, int whence, void *user)
{
    memory_file *file = user;
    const sf_count_t size = memory_size(file);
    const sf_count_t from = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? file->at : size;
    file->at = from + MAX(-from, MIN(offset, size - from));
    return file->at;
}

static sf_count_t memory_read(void *into, sf_count_t wanted, void *user)
{
    memory_file *file = user;
    const sf_count_t count = MIN(wanted, memory_size(file) - file->at);
    if (count <= 0) {
        return 0;
    }
    memcpy(into, file->bytes.data + file->at, (size_t)count);
    file->at += count;
    return count;
}

/* Reads until the data ends: the length in a header may be unknown, or wrong. */
static bool read_samples(arena *memory, SNDFILE *file, sound *decoded)
{
    if (decoded->channels > 2) {
        return fail(memory->error, MOTER_ERROR_UNSUPPORTED,
                    "the sound has %d channels, but only mono and stereo are played",
                    decoded->channels);
    }
    buffer samples = {.memory = memory};
    float chunk[CHUNK_SAMPLES];
    sf_count_t count;
    while (!samples.failed && (count = sf_read_float(file, chunk, CHUNK_SAMPLES)) > 0) {
        if (samples.size >> 20 >= MOST_MEBIBYTES) {
            return fail(memory->error, MOTER_ERROR_LIMIT,
                        "the sound decodes to more than the limit of %d MiB", MOST_MEBIBYTES);
        }
        for (sf_count_t i = 0; i < count; i++) {
            chunk[i] = isnan(chunk[i]) ? 0 : MAX(-1.0f, MIN(chunk[i], 1.0f));
        }
        buffer_bytes(&samples, chunk, (size_t)count * sizeof *chunk);
    }
    decoded->samples = (const void *)samples.data;
    decoded->frames = samples.size / sizeof *chunk / (size_t)decoded->channels;
    return !samples.failed && (decoded->frames > 0 || fail(memory->error, MOTER_ERROR_MALFORMED,
                                                           "the sound holds no samples"));
}

bool sound_decode(arena *memory, moter_file encoded, sound *decoded)
{
    SF_VIRTUAL_IO access = {
        .get_filelen = memory_size, .seek = memory_seek, .read = memory_read, .tell = memory_tell};
    memory_file source = {.bytes = encoded.bytes};
    SF_INFO info = {};
    SNDFILE *file = sf_open_virtual(&access, SFM_READ, &info, &source);
    if (!file) {
        return fail(memory->error, MOTER_ERROR_MALFORMED,
                    "%s: cannot be read as a WAV, Ogg or FLAC sound: %s", encoded.path,
                    sf_strerror(nullptr));
    }
    *decoded = (sound){.channels = info.channels, .rate = info.samplerate};
    const bool ok = read_samples(memory, file, decoded);
    sf_close(file);
    return ok || fail_within(memory->error, encoded.path);
}
