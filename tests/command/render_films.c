/* Numbered frames, GIF and video. ffmpeg decodes what was written. */
#include "support/wedge.h"

#include <signal.h>

static moter_image numbered(sandbox *box, const char *stem, int number)
{
    return sandbox_picture(box, arena_printf(&box->memory, "%s%d.png", stem, number));
}

static const char *probe(sandbox *box, const char *entries, const char *name)
{
    return must_run(box,
                    "ffprobe -v error -count_frames -show_entries %s -of csv=p=0 file:%s | xargs",
                    entries, name)
        .output;
}

#define DECODE(name) "ffmpeg -v error " name " -vsync 0 -start_number 0 -pix_fmt rgba d%%d.png"

TEST(frames_cover_a_loop_once_and_match_stills_of_their_moments)
{
    sandbox box = wedge_sandbox();
    must_run(&box, WEDGE "--fps 4 -o new/f%%02d.png");
    assert_string_equal(files_written(&box), "new/f00.png new/f01.png new/f02.png new/f03.png\n");
    must_run(&box,
             WEDGE "--time 0.75 -o a.png && cmp a.png new/f03.png && ! cmp a.png new/f00.png");
    sandbox_close(&box);
}

TEST(a_clip_that_plays_once_ends_on_its_last_pose_and_other_percents_are_text)
{
    sandbox box = wedge_sandbox();
    must_run(&box, WEDGE "--clip grow --fps 8 -o %%s%%n%%20d-%%d.png");
    assert_string_equal(files_written(&box), "%s%n%20d-0.png %s%n%20d-1.png %s%n%20d-2.png\n");
    must_run(&box, WEDGE "--clip grow --time 9 -o a.png && cmp a.png *-2.png");
    sandbox_close(&box);
}

TEST(a_gif_loops_with_delays_that_add_up_and_looks_like_its_frames)
{
    sandbox box = wedge_sandbox();
    must_run(&box, WEDGE "--fps 6 -o a.gif && " WEDGE "--fps 6 -o f%%d.png && " DECODE("-i a.gif"));
    assert_string_equal(probe(&box, "packet=duration", "a.gif"), "17 16 17 17 16 17\n");
    const moter_bytes gif = sandbox_read(&box, "a.gif");
    assert_non_null(memmem(gif.data, gif.size, "NETSCAPE2.0\3\1\0\0", 15));
    for (int i = 0; i < 6; i++) {
        const moter_image decoded = numbered(&box, "d", i), drawn = numbered(&box, "f", i);
        assert_in_range(picture_gap(&decoded, &drawn), 0, 6);
        assert_color(pixel_at(&decoded, 0, 0), 0x28, 0x28, 0x28, 255, 0);
    }
    sandbox_close(&box);
}

TEST(what_stands_still_in_a_gif_does_not_flicker)
{
    sandbox box = sandbox_open();
    must_run(&box,
             "moter render --clip rotor --scroll 0,0 --size 160x120 --fps 10 -o a.gif && " DECODE(
                 "-i a.gif"));
    moter_image first = numbered(&box, "d", 0), later = numbered(&box, "d", 1);
    assert_true(picture_gap(&first, &later) > 50);
    assert_memory_equal(first.pixels + 80 * 160, later.pixels + 80 * 160,
                        40 * 160 * sizeof(moter_color));
    sandbox_close(&box);
}

TEST(a_transparent_gif_leaves_no_trail)
{
    sandbox box = wedge_sandbox();
    must_run(&box, "for out in a.gif f%%d.png; do " WEDGE
                   "--fps 4 --background none -o $out; done && " DECODE("-i a.gif"));
    for (int frame = 0; frame < 4; frame++) {
        const moter_image decoded = numbered(&box, "d", frame), drawn = numbered(&box, "f", frame);
        for (int i = 0; i < 48 * 48; i++) {
            assert_int_equal(decoded.pixels[i].a, drawn.pixels[i].a >= 128 ? 255 : 0);
        }
    }
    sandbox_close(&box);
}

TEST(a_turntable_goes_once_around_in_whole_loops_and_crops_nothing)
{
    sandbox box = wedge_sandbox();
    must_run(&box, WEDGE "--turntable --yaw 90 --fps 1 --unlit --background none -o f%%d.png");
    assert_string_equal(files_written(&box), "f0.png f1.png f2.png f3.png\n");
    const moter_image right = numbered(&box, "f", 0), left = numbered(&box, "f", 2);
    const rectangle a = covered_part(&right, (rectangle){0, 0, 48, 48}),
                    b = covered_part(&left, (rectangle){0, 0, 48, 48});
    assert_true(picture_gap(&right, &left) == 255);
    assert_near(a.left, 48 - b.right, 1);
    assert_in_range(a.left, 2, 10);
    sandbox_close(&box);
}

TEST(video_has_the_frames_and_colours_at_odd_sizes_and_odd_names)
{
    sandbox box = wedge_sandbox();
    must_run(&box, WEDGE "--size 65x33 --fps 5 --background '#c03010' -o '-a:$(touch x).mp4' && mv "
                         "./-a* a.mp4 && " DECODE("-i a.mp4"));
    assert_string_equal(probe(&box, "stream=width,height,duration,nb_read_frames", "a.mp4"),
                        "66,34,1.000000,5\n");
    const moter_image mp4 = numbered(&box, "d", 4);
    assert_color(pixel_at(&mp4, 65, 0), 0xc0, 0x30, 0x10, 255, 6);

    must_run(&box,
             "rm d?.png; " WEDGE "--size 65x33 --fps 3 --background none -o a.webm && " DECODE(
                 "-c:v libvpx-vp9 -i a.webm"));
    assert_string_equal(files_written(&box), "a.mp4 a.webm d0.png d1.png d2.png\n");
    const moter_image webm = numbered(&box, "d", 0);
    assert_int_equal(webm.width, 65);
    assert_in_range(pixel_at(&webm, 0, 0).a, 0, 4);
    assert_in_range(pixel_at(&webm, 32, 20).a, 250, 255);
    sandbox_close(&box);
}

TEST(a_missing_or_failing_ffmpeg_is_named_and_the_old_file_stays)
{
    sandbox box = wedge_sandbox();
    sandbox_write(&box, text_file("a.mp4", "old"));
    must_fail(&box, "PATH=${PATH%%:*} " WEDGE "-o a.mp4", 1,
              "needs ffmpeg, which is not installed");
    must_run(&box, "mkdir bin && ln -s /bin/false bin/ffmpeg");
    must_fail(&box, "PATH=$PWD/bin:$PATH " WEDGE "-o a.mp4", 1, "a.mp4: ffmpeg failed");
    assert_string_equal(files_written(&box), "a.mp4\n");
    assert_string_equal((const char *)sandbox_read(&box, "a.mp4").data, "old");
    sandbox_close(&box);
}

TEST(an_interrupted_film_leaves_no_file)
{
    static const char *const OUTPUTS[] = {"a.gif", "a.mp4", "f%d.png"};
    sandbox box = wedge_sandbox();
    for (size_t i = 0; i < COUNT_OF(OUTPUTS); i++) {
        const outcome result = sandbox_run(
            &box,
            "env --default-signal=INT " WEDGE "--rate 0.001 -o %s & "
            "until [ -s .moter-*-0 ] || ! kill -0 $!; do sleep 0.02; done; kill -INT $!; wait $!",
            OUTPUTS[i]);
        assert_int_equal(result.status, 128 + SIGINT);
        assert_string_equal(files_written(&box), "\n");
    }
    sandbox_close(&box);
}

TEST(a_disk_that_fills_up_leaves_no_file)
{
    sandbox box = sandbox_open();
    must_fail(&box,
              "export MESA_SHADER_CACHE_DISABLE=true; ulimit -f 8; moter render --clip rotor "
              "--size 160x120 -o a.gif",
              1, "a.gif: File too large");
    must_fail(&box,
              "export MESA_SHADER_CACHE_DISABLE=true; ulimit -f 8; moter render --clip 1 --size "
              "160x120 -o a.mp4",
              1, "a.mp4: ffmpeg failed");
    assert_string_equal(files_written(&box), "\n");
    sandbox_close(&box);
}

TEST(a_shorter_film_replaces_all_of_an_earlier_one_but_no_other_picture)
{
    sandbox box = wedge_sandbox();
    must_run(&box,
             WEDGE "--fps 4 -o f%%d.png && echo mine >f4.png && " WEDGE "--fps 2 -o f%%d.png");
    assert_string_equal(files_written(&box), "f0.png f1.png f4.png\n");
    sandbox_close(&box);
}

TEST(progress_shows_on_a_terminal_and_is_wiped_at_the_end)
{
    sandbox box = wedge_sandbox();
    const outcome result =
        must_run(&box, "script -qec '" WEDGE "--fps 9 -o f%%d.png' /dev/null </dev/null");
    assert_contains(result.output, "0/9 drawing\r");
    assert_string_equal(strrchr(result.output, '\r'), "\r\033[K");
    sandbox_close(&box);
}

RUN_TESTS(
    cmocka_unit_test(frames_cover_a_loop_once_and_match_stills_of_their_moments),
    cmocka_unit_test(a_clip_that_plays_once_ends_on_its_last_pose_and_other_percents_are_text),
    cmocka_unit_test(a_gif_loops_with_delays_that_add_up_and_looks_like_its_frames),
    cmocka_unit_test(what_stands_still_in_a_gif_does_not_flicker),
    cmocka_unit_test(a_transparent_gif_leaves_no_trail),
    cmocka_unit_test(a_turntable_goes_once_around_in_whole_loops_and_crops_nothing),
    cmocka_unit_test(video_has_the_frames_and_colours_at_odd_sizes_and_odd_names),
    cmocka_unit_test(a_missing_or_failing_ffmpeg_is_named_and_the_old_file_stays),
    cmocka_unit_test(an_interrupted_film_leaves_no_file),
    cmocka_unit_test(a_disk_that_fills_up_leaves_no_file),
    cmocka_unit_test(a_shorter_film_replaces_all_of_an_earlier_one_but_no_other_picture),
    cmocka_unit_test(progress_shows_on_a_terminal_and_is_wiped_at_the_end))
