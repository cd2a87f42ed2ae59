/* Plays one sound at a time. Every call accepts a null player and then does nothing, so a
 * program with no sound device carries on as it would with one. */
#pragma once

#include <moter/types.h>

typedef struct audio audio;

/* Opens the default device; nullptr if there is none. Sound drivers print while they search, so
 * standard error is shut for the whole process during the call. */
audio *audio_open(moter_error *error);

/* Takes over an open ALCdevice, and makes its context with `attributes`, which may be nullptr. */
audio *audio_open_on(void *device, const int *attributes, moter_error *error);

void audio_close(audio *player);

/* Starts a WAV, Ogg or FLAC sound `offset_seconds` in, and fades out the one before, even on
 * failure. Keeps no pointer into `encoded`. Pause, mute and speed carry over. */
bool audio_play(audio *player, moter_file encoded, bool loops, double offset_seconds,
                moter_error *error);
void audio_stop(audio *player);

/* A paused sound keeps its place; a muted one goes on unheard. */
void audio_set_paused(audio *player, bool paused);
void audio_set_muted(audio *player, bool muted);

/* Pitch follows speed. At 0 or below, the sound waits as if paused. */
void audio_set_speed(audio *player, double speed);
