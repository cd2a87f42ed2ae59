#include "app/late/late.h"

#include <AL/al.h>
#include <AL/alc.h>

#define LIBRARY OPENAL_SONAME

/* clang-format off */
LATE_VOID(alBufferData,
          (ALuint buffer, ALenum format, const ALvoid *data, ALsizei size, ALsizei freq),
          (buffer, format, data, size, freq))
LATE_VOID(alDeleteBuffers, (ALsizei n, const ALuint *buffers), (n, buffers))
LATE_VOID(alDeleteSources, (ALsizei n, const ALuint *sources), (n, sources))
LATE_VOID(alGenBuffers, (ALsizei n, ALuint *buffers), (n, buffers))
LATE_VOID(alGenSources, (ALsizei n, ALuint *sources), (n, sources))
LATE(ALenum, alGetError, (void), ())
LATE_VOID(alGetSourcei, (ALuint source, ALenum param, ALint *value), (source, param, value))
LATE(const ALchar *, alGetString, (ALenum param), (param))
LATE_VOID(alListenerf, (ALenum param, ALfloat value), (param, value))
LATE_VOID(alSourcePause, (ALuint source), (source))
LATE_VOID(alSourcePlay, (ALuint source), (source))
LATE_VOID(alSourcef, (ALuint source, ALenum param, ALfloat value), (source, param, value))
LATE_VOID(alSourcei, (ALuint source, ALenum param, ALint value), (source, param, value))
LATE(ALCboolean, alcCloseDevice, (ALCdevice *device), (device))
LATE(ALCcontext *, alcCreateContext, (ALCdevice *device, const ALCint *attrlist),
     (device, attrlist))
LATE_VOID(alcDestroyContext, (ALCcontext *context), (context))
LATE(ALCboolean, alcMakeContextCurrent, (ALCcontext *context), (context))
LATE(ALCdevice *, alcOpenDevice, (const ALCchar *devicename), (devicename))
