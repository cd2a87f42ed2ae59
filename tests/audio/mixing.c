/* Listens to OpenAL Soft's real mixer through its loopback device, which needs no clock. */
#define AL_ALEXT_PROTOTYPES

#include "audio/audio.h"
#include "support/fuzz.h"
#include "support/sandbox.h"

#include <AL/alext.h>
#include <math.h>
#include <sndfile.h>
#include <stdlib.h>

constexpr int RATE = 48000;
constexpr int TENTH = RATE / 10;
constexpr int WAV = SF_FORMAT_WAV | SF_FORMAT_PCM_16;

typedef struct studio {
    sandbox box;
    ALCdevice *device;
    audio *player;
    float last_sample;
} studio;

/* What a tenth of a second held. `step` is the largest change from one sample to the next. */
typedef struct heard {
    double hertz, peak, step;
} heard;

static studio open_studio()
{
    /* clang-format off */
    const int attributes[] = {ALC_FORMAT_CHANNELS_SOFT, ALC_MONO_SOFT,
                              ALC_FORMAT_TYPE_SOFT, ALC_FLOAT_SOFT, ALC_FREQUENCY, RATE, 0};
    /* clang-format on */
    studio room = {.box = sandbox_open(), .device = alcLoopbackOpenDeviceSOFT(nullptr)};
    room.player = audio_open_on(room.device, attributes, nullptr);
    require(room.player);
    return room;
}

static void close_studio(studio *room)
{
    audio_close(room->player);
    sandbox_close(&room->box);
}

/* Two tenths of a second at 200 Hz, then two at 600 Hz, so that the pitch tells the place. */
static moter_file two_notes(studio *room, int format, int channels)
{
    constexpr int FILE_RATE = 24000;
    constexpr int FRAMES = FILE_RATE * 4 / 10;
    SF_INFO info = {.samplerate = FILE_RATE, .channels = channels, .format = format};
    SNDFILE *file = sf_open(sandbox_path(&room->box, "notes"), SFM_WRITE, &info);
    require(file);
    for (int i = 0; i < FRAMES * channels; i += channels) {
        const int frame = i / channels;
        const float level = 0.5f * sinf((float)(2 * M_PI * frame / FILE_RATE) *
                                        (frame < FRAMES / 2 ? 200.0f : 600.0f));
        require(sf_writef_float(file, (float[]){level, level, level}, 1) == 1);
    }
    sf_close(file);
    return (moter_file){"notes", sandbox_read(&room->box, "notes")};
}

static void play_notes(studio *room, bool loops, double offset_seconds)
{
    assert_true(audio_play(room->player, two_notes(room, WAV, 1), loops, offset_seconds, nullptr));
}

static heard listen_a_tenth(studio *room)
{
    float samples[TENTH];
    alcRenderSamplesSOFT(room->device, samples, TENTH);
    heard result = {};
    for (int i = 0; i < TENTH; i++) {
        result.hertz += room->last_sample < 0.01f && samples[i] >= 0.01f ? 10 : 0;
        result.peak = fmax(result.peak, fabsf(samples[i]));
        result.step = fmax(result.step, fabsf(samples[i] - room->last_sample));
        room->last_sample = samples[i];
    }
    return result;
}

/* Listens for a tenth of a second a note; 0 Hz is silence. */
#define assert_notes(room, ...)                                    \
    do {                                                           \
        const double notes[] = {__VA_ARGS__};                      \
        for (size_t i = 0; i < COUNT_OF(notes); i++) {             \
            assert_near(listen_a_tenth(room).hertz, notes[i], 20); \
        }                                                          \
    } while (0)

TEST(a_one_shot_plays_once_in_every_encoding)
{
    const int formats[] = {WAV,
                           SF_FORMAT_WAV | SF_FORMAT_PCM_U8,
                           SF_FORMAT_WAV | SF_FORMAT_FLOAT,
                           SF_FORMAT_FLAC | SF_FORMAT_PCM_24,
                           SF_FORMAT_OGG | SF_FORMAT_VORBIS,
                           SF_FORMAT_OGG | SF_FORMAT_OPUS};
    studio room = open_studio();
    for (size_t i = 0; i < COUNT_OF(formats) * 2; i++) {
        const moter_file notes = two_notes(&room, formats[i / 2], 1 + (int)i % 2);
        assert_true(audio_play(room.player, notes, false, 0, nullptr));
        assert_true(listen_a_tenth(&room).peak > 0.3);
        assert_notes(&room, 200, 600, 600, 0);
        assert_near(listen_a_tenth(&room).peak, 0, 1e-4);
    }
    close_studio(&room);
}

TEST(a_loop_goes_round_until_it_is_stopped)
{
    studio room = open_studio();
    play_notes(&room, true, 0);
    assert_notes(&room, 200, 200, 600, 600, 200, 200, 600, 600, 200);
    audio_stop(room.player);
    listen_a_tenth(&room);
    assert_notes(&room, 0, 0);
    close_studio(&room);
}

TEST(an_offset_wraps_in_a_loop_and_can_pass_the_end_of_a_one_shot)
{
    studio room = open_studio();
    play_notes(&room, false, 0.4);
    assert_notes(&room, 0);
    play_notes(&room, false, 0.3);
    assert_notes(&room, 600, 0);
    play_notes(&room, true, 7 * 24 * 3600 + 0.3);
    assert_notes(&room, 600, 200, 200, 600);
    close_studio(&room);
}

TEST(a_paused_sound_keeps_its_place)
{
    studio room = open_studio();
    audio_set_paused(room.player, true);
    play_notes(&room, false, 0.1);
    assert_notes(&room, 0);
    audio_set_paused(room.player, false);
    assert_notes(&room, 200);
    audio_set_paused(room.player, true);
    assert_notes(&room, 0, 0, 0);
    audio_set_paused(room.player, false);
    assert_notes(&room, 600, 600, 0);
    audio_set_paused(room.player, false);
    assert_notes(&room, 0);
    close_studio(&room);
}

TEST(a_muted_sound_goes_on_unheard)
{
    studio room = open_studio();
    audio_set_muted(room.player, true);
    play_notes(&room, false, 0);
    assert_notes(&room, 0, 0);
    audio_set_muted(room.player, false);
    assert_notes(&room, 600, 600, 0);
    close_studio(&room);
}

TEST(speed_raises_the_pitch_and_shortens_the_sound)
{
    studio room = open_studio();
    audio_set_speed(room.player, 2);
    play_notes(&room, false, 0);
    assert_notes(&room, 400);
    audio_set_speed(room.player, -1);
    assert_notes(&room, 0);
    audio_set_speed(room.player, 2);
    assert_notes(&room, 1200, 0);
    close_studio(&room);
}

TEST(replacing_or_stopping_a_sound_at_its_crest_does_not_click)
{
    const double crest = 0.25 / 200;
    studio room = open_studio();
    for (int i = 0; i < 10; i++) {
        play_notes(&room, true, crest);
        assert_near(listen_a_tenth(&room).step, 0, 0.03);
        assert_true(room.last_sample > 0.3f);
    }
    audio_stop(room.player);
    assert_near(listen_a_tenth(&room).step, 0, 0.03);
    close_studio(&room);
}

TEST(a_bad_sound_is_named_with_its_fault)
{
    studio room = open_studio();
    moter_error error;
    assert_false(audio_play(room.player, text_file("rotor.wav", "no sound"), true, 0, &error));
    assert_contains(error.message, "rotor.wav: cannot be read as a WAV, Ogg or FLAC sound");
    assert_false(audio_play(room.player, two_notes(&room, WAV, 3), true, 0, &error));
    assert_contains(error.message, "notes: the sound has 3 channels");
    moter_file header = two_notes(&room, WAV, 1);
    header.bytes.size = 44;
    assert_false(audio_play(room.player, header, true, 0, &error));
    assert_contains(error.message, "notes: the sound holds no samples");
    close_studio(&room);
}

static void play_mutant(void *context, moter_bytes mutant)
{
    studio *room = context;
    moter_error error;
    if (audio_play(room->player, (moter_file){"mutant", mutant}, true, 0.25, &error)) {
        /* Two channels, each within full scale, add up in this mono device. */
        assert_near(listen_a_tenth(room).peak, 0, 2);
    } else {
        assert_contains(error.message, "mutant: ");
    }
}

TEST(a_damaged_sound_is_refused_or_stays_within_full_scale)
{
    const int formats[] = {SF_FORMAT_WAV | SF_FORMAT_FLOAT, SF_FORMAT_FLAC | SF_FORMAT_PCM_16};
    studio room = open_studio();
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        for_each_mutant(two_notes(&room, formats[i], 2).bytes, i + 1, 200, play_mutant, &room);
    }
    close_studio(&room);
}

TEST(with_no_device_every_call_does_nothing)
{
    moter_error error;
    audio *none = audio_open(&error);
    assert_null(none);
    assert_string_equal(error.message, "there is no sound device");
    assert_true(audio_play(none, text_file("rotor.wav", ""), true, 0, &error));
    audio_set_paused(none, true);
    audio_set_muted(none, true);
    audio_set_speed(none, 2);
    audio_stop(none);
    audio_close(none);
}

/* With no file to write to, OpenAL Soft's wave driver has no device, whatever the machine has. */
[[gnu::constructor]] static void hide_real_devices()
{
    setenv("ALSOFT_DRIVERS", "wave", 1);
}

RUN_TESTS(cmocka_unit_test(a_one_shot_plays_once_in_every_encoding),
          cmocka_unit_test(a_loop_goes_round_until_it_is_stopped),
          cmocka_unit_test(an_offset_wraps_in_a_loop_and_can_pass_the_end_of_a_one_shot),
          cmocka_unit_test(a_paused_sound_keeps_its_place),
          cmocka_unit_test(a_muted_sound_goes_on_unheard),
          cmocka_unit_test(speed_raises_the_pitch_and_shortens_the_sound),
          cmocka_unit_test(replacing_or_stopping_a_sound_at_its_crest_does_not_click),
          cmocka_unit_test(a_bad_sound_is_named_with_its_fault),
          cmocka_unit_test(a_damaged_sound_is_refused_or_stays_within_full_scale),
          cmocka_unit_test(with_no_device_every_call_does_nothing))
