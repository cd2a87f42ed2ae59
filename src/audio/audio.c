#include "audio/audio.h"

#include "audio/quiet.h"
#include "audio/sound.h"

#include <AL/al.h>
#include <AL/alc.h>
#include <AL/alext.h>
#include <math.h>
#include <stdlib.h>

/* Stopping a source cuts the wave and clicks, but the mixer ramps a change of gain. So a sound
 * that is replaced is turned down and left to run, and the next takes another voice. */
constexpr int VOICE_COUNT = 4;

typedef struct voice {
    ALuint source, samples;
} voice;

struct audio {
    ALCdevice *device;
    ALCcontext *context;
    voice voices[VOICE_COUNT];
    unsigned started_count;
    ALuint heard; /* the source that is not fading out, or 0 */
    bool paused;
    double speed;
};

audio *audio_open(moter_error *error)
{
    const int saved = quiet_begin();
    audio *player = audio_open_on(alcOpenDevice(nullptr), nullptr, error);
    quiet_end(saved);
    return player;
}

audio *audio_open_on(void *device, const int *attributes, moter_error *error)
{
    if (!device) {
        fail(error, MOTER_ERROR_UNSUPPORTED, "there is no sound device");
        return nullptr;
    }
    audio *player = malloc(sizeof *player);
    ALCcontext *context = player ? alcCreateContext(device, attributes) : nullptr;
    if (!context) {
        free(player);
        alcCloseDevice(device);
        fail(error, MOTER_ERROR_UNSUPPORTED, "the sound device does not start");
        return nullptr;
    }
    alcMakeContextCurrent(context);
    *player = (audio){.device = device, .context = context, .speed = 1};
    return player;
}

static void clear_voice(voice *old)
{
    if (old->source) {
        alDeleteSources(1, &old->source);
    }
    alDeleteBuffers(1, &old->samples);
    *old = (voice){};
}

void audio_close(audio *player)
{
    if (!player) {
        return;
    }
    for (size_t i = 0; i < VOICE_COUNT; i++) {
        clear_voice(&player->voices[i]);
    }
    alcMakeContextCurrent(nullptr);
    alcDestroyContext(player->context);
    alcCloseDevice(player->device);
    free(player);
}

/* Brings the sound in line with pause and speed. One that has ended stays ended. */
static void follow_controls(const audio *player)
{
    if (!player->heard) {
        return;
    }
    if (player->paused || !(player->speed > 0)) {
        alSourcePause(player->heard);
        return;
    }
    alSourcef(player->heard, AL_PITCH, (float)player->speed);
    ALint state = AL_STOPPED;
    alGetSourcei(player->heard, AL_SOURCE_STATE, &state);
    if (state == AL_INITIAL || state == AL_PAUSED) {
        alSourcePlay(player->heard);
    }
}

static bool start(audio *player, const sound *decoded, bool loops, double offset_seconds,
                  moter_error *error)
{
    const double length = (double)decoded->frames;
    double first_frame = round(offset_seconds * decoded->rate);
    first_frame = loops ? first_frame - floor(first_frame / length) * length : first_frame;
    if (first_frame >= length) {
        return true;
    }

    voice *next = &player->voices[player->started_count++ % VOICE_COUNT];
    clear_voice(next);
    alGetError();
    alGenSources(1, &next->source);
    alGenBuffers(1, &next->samples);
    const size_t size = decoded->frames * (size_t)decoded->channels * sizeof *decoded->samples;
    alBufferData(next->samples,
                 decoded->channels == 1 ? AL_FORMAT_MONO_FLOAT32 : AL_FORMAT_STEREO_FLOAT32,
                 decoded->samples, (ALsizei)size, decoded->rate);
    alSourcei(next->source, AL_BUFFER, (ALint)next->samples);
    alSourcei(next->source, AL_LOOPING, loops);
    alSourcei(next->source, AL_SAMPLE_OFFSET, first_frame > 0 ? (ALint)first_frame : 0);
    const ALenum problem = alGetError();
    if (problem != AL_NO_ERROR) {
        return fail(error, MOTER_ERROR_UNSUPPORTED, "the sound device refuses it: %s",
                    alGetString(problem));
    }
    player->heard = next->source;
    follow_controls(player);
    return true;
}

bool audio_play(audio *player, moter_file encoded, bool loops, double offset_seconds,
                moter_error *error)
{
    if (!player) {
        return true;
    }
    audio_stop(player);
    arena memory = {.error = error};
    sound decoded;
    const bool ok =
        sound_decode(&memory, encoded, &decoded) &&
        (start(player, &decoded, loops, offset_seconds, error) || fail_within(error, encoded.path));
    arena_free(&memory);
    return ok;
}

void audio_stop(audio *player)
{
    if (player && player->heard) {
        alSourcef(player->heard, AL_GAIN, 0);
        player->heard = 0;
    }
}

void audio_set_paused(audio *player, bool paused)
{
    if (player) {
        player->paused = paused;
        follow_controls(player);
    }
}

void audio_set_muted(audio *player, bool muted)
{
    if (player) {
        alListenerf(AL_GAIN, muted ? 0 : 1);
    }
}

void audio_set_speed(audio *player, double speed)
{
    if (player) {
        player->speed = speed;
        follow_controls(player);
    }
}
