#include "base/number.h"
#include "support/check.h"
#include "support/fuzz.h"
#include "support/quake_fixture.h"

/* "run:1-3|x" stands for "run1|run2|run3|x". */
static const char *expand(arena *memory, const char *pattern)
{
    buffer out = {.memory = memory};
    for (span rest = span_of(pattern); !span_is_empty(rest);) {
        span range = span_take_until(&rest, '|');
        const span stem = span_take_until(&range, ':');
        int64_t first = -1, last = -1;
        span_to_integer(span_take_until(&range, '-'), &first);
        span_to_integer(range, &last);
        for (int64_t number = first; number <= last; number++) {
            buffer_bytes(&out, stem.begin, span_length(stem));
            buffer_printf(&out, number < 0 ? "|" : "%d|", (int)number);
        }
    }
    return arena_text(memory, (const char *)out.data, out.size - 1);
}

/* Lists the clips as "name first-last", with "!" after one that holds and "@" before a rate. */
static const char *describe(arena *memory, const moter_model *model)
{
    buffer out = {.memory = memory};
    for (const moter_clip *clip = model->clips; clip < model->clips + model->clip_count; clip++) {
        buffer_printf(&out, "%s%s %u-%u%s", out.size ? ", " : "", clip->name, clip->first_frame,
                      clip->first_frame + clip->frame_count - 1, clip->loop_count ? "" : "!");
        if (clip->rate != 10) {
            buffer_printf(&out, "@%g", clip->rate);
        }
    }
    for (uint32_t i = 0; i < model->warnings.count; i++) {
        buffer_printf(&out, "; %s", model->warnings.items[i]);
    }
    return arena_text(memory, (const char *)out.data, out.size);
}

static void expect_beside(const char *path, const char *frames, moter_file list, const char *clips)
{
    arena memory = {};
    const md2_fixture spec = {.frames = expand(&memory, frames), .skins = "skin"};
    const moter_file files[] = {built_file(path, md2_build(&memory, spec)), list,
                                picture_file(&memory, "skin.pcx", 1, 1)};
    moter_model *model = must_load(files, COUNT_OF(files), nullptr);
    assert_string_equal(describe(&memory, model), clips);
    moter_model_free(model);
    arena_free(&memory);
}

static void expect(const char *frames, const char *clips)
{
    expect_beside("a.md2", frames, text_file("readme", ""), clips);
}

TEST(a_new_stem_begins_a_clip)
{
    expect("stand01|stand02|Run:9-11|run12", "stand 0-1, Run 2-5");
    expect("attak1_:1-2|attak2_:1-2|stand_1|base", "attak1 0-1, attak2 2-3, stand 4-4, base 5-5");
    expect("paina:1-2|painb:1-2", "paina 0-1, painb 2-3");
    expect("idle|idle|jump|jump", "idle 0-1, jump 2-3");
}

TEST(the_hundreds_number_a_clip_unless_the_count_passes_through_them)
{
    expect("pain:101-104|pain:201-204|stand:101-102", "pain1 0-3, pain2 4-7, stand1 8-9");
    expect("stand:1-210", "stand 0-209");
    expect("pain:11-14|pain:21-24", "pain 0-3, pain_2 4-7");
}

TEST(a_count_that_starts_again_begins_a_clip_with_a_name_of_its_own)
{
    expect("walk:27-29|walk:1-3|run1|walk:1-2", "walk 0-2, walk_2 3-5, run 6-6, walk_3 7-8");
}

TEST(repeats_gaps_and_a_closing_copy_stay_in_the_clip)
{
    expect("hit1|hit1|hit2|hit4|hit6|hit31", "hit 0-5");
    expect("run180|run190|run200|run210", "run 0-3");
    expect("nod:1-3|nod2|nod1|run:1-4|run1", "nod 0-4, run 5-9");
}

TEST(suffixes_do_not_shatter_a_clip)
{
    expect("WC02|WC03F|WC04|SA00|SA01AL", "WC 0-2, SA 3-4");
    expect("WB006|WB7F000|WB000|WB001|WB14F000|WC000", "WB 0-4, WC 5-5");
    expect("walk1|walk2_step|walk3", "walk 0-2");
}

TEST(names_that_say_nothing_give_one_clip)
{
    expect("frame:1-143", "all 0-142");
    expect("FRAME:98-202|Frame 1", "all 0-105");
    expect("|||", "all 0-2");
    expect("MilkShape 3D|MilkShape 3D", "all 0-1");
    expect("\\my\\run1.3ds|\\my\\hit1.3ds", "all 0-1");
    expect("thin|big|frame:3-9", "all 0-8");
    expect("a|b|c|d|e|f|g|h|i|j", "all 0-9");
    expect("frame:1-4|run:1-3", "frames 0-3, run 4-6");
}

TEST(deaths_hold_their_last_frame)
{
    expect("deathb:1-2|axdeth:1-2|Die:1-2|KA00|soldier:1-2",
           "deathb 0-1!, axdeth 2-3!, Die 4-5!, KA 6-6!, soldier 7-8");
}

TEST(a_quake_2_player_gets_the_games_own_table)
{
    static const char TABLE[] =
        "stand 0-39, run 40-45, attack 46-53, pain1 54-57, pain2 58-61, pain3 62-65, jump 66-71, "
        "flip 72-83, salute 84-94, taunt 95-111, wave 112-122, point 123-134, crstnd 135-153, "
        "crwalk 154-159, crattak 160-168, crpain 169-172, crdeath 173-177!, death1 178-183!, "
        "death2 184-189!, death3 190-197!";
    expect(
        "stand:1-40|run:1-6|attack:1-8|pain:1-12|jump:1-6|flip:1-12|salute:1-11|taunt:1-17|"
        "wave:1-11|point:1-12|crstnd:1-19|crwalk:1-6|crattak:1-9|crpain:1-4|crdeth:1-5|death:1-20",
        TABLE);
    expect_beside("players/x/tris.md2", "frame:1-198", text_file("readme", ""), TABLE);
    expect("frame:1-198", "all 0-197");
    expect("stand:1-40|swim:1-158", "stand 0-39, swim 40-197");
}

TEST(a_framegroups_file_outranks_the_names)
{
    const char *rows = "/* first\r\ncount */ 0 2 7.5 1 // idle\r\n\r\n2\t3 5 0 \"shoot\" // x\n5 1";
    expect_beside("a.md2", "run:1-6", text_file("A.md2.framegroups", rows),
                  "idle 0-1@7.5, shoot 2-4!@5, clip2 5-5@20");
}

TEST(an_anm_file_gives_names_ranges_and_rates)
{
    const char *rows =
        "\xef\xbb\xbf// name first last rate\ndeath1 0 3 18\ndead1 3 3 0\nwalk0 4 5 2,5";
    expect_beside("a.md2", "frame:1-6", text_file("a.anm", rows),
                  "death1 0-3!@18, dead1 3-3!, walk0 4-5@2.5");
}

TEST(a_row_that_cannot_be_used_is_a_warning_with_its_line)
{
    expect_beside(
        "a.md2", "run:1-6", text_file("a.anm", "a 0 x 1\nb 4 9 10\nc 6 7 10\n"),
        "b 4-5; a.anm:1: found 'a 0 x 1', but expected name, first frame, last frame, rate"
        "; a.anm:2: 'b 4 9 10' does not lie within frames 0 to 5"
        "; a.anm:3: 'c 6 7 10' does not lie within frames 0 to 5");
    expect_beside("a.md2", "run:1-6", text_file("a.anm", "// nothing yet"), "run 0-5");
}

TEST(a_damaged_list_seldom_stops_the_load)
{
    arena memory = {};
    const moter_file model = built_file("a.md2", md2_build(&memory, (md2_fixture){.frames = "||"}));
    const moter_file lists[] = {text_file("a.anm", "// c\nrun 0 1 10\n/* c */ die 1 2 5\n"),
                                text_file("a.md2.framegroups", "0 2 10 1 // run\n2 1 5 0 die\n")};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        assert_true(count_refused_mutants((moter_file[]){model, lists[i]}, 2, 1, i, 200) < 5);
    }
    arena_free(&memory);
}

TEST(a_weapons_name_is_no_action_code)
{
    expect("AK47fire:1-2|AK47idle:1-2|MP5_RUN:1-2|MG42hit:1-2",
           "AK47fire 0-1, AK47idle 2-3, MP5_RUN 4-5, MG42hit 6-7");
}

TEST(the_first_of_the_hundreds_may_go_unnumbered)
{
    expect("pain:1-3|pain:201-202|pain:301-302", "pain 0-2, pain2 3-4, pain3 5-6");
    expect("stand:99-100|run:101-102", "stand 0-1, run 2-3");
}

TEST(file_names_letters_and_exporters_remarks_are_seen_through)
{
    expect("run01.3ds|run02.3ds|jump01.3ds|jump02.3ds", "run 0-1, jump 2-3");
    expect("runa|runb|runc|hit_A|hit_B|hit_C", "run 0-2, hit 3-5");
    expect("(frame 0)|(frame 1)|(from ASE)", "all 0-2");
}

TEST(a_word_that_only_looks_deadly_loops)
{
    expect("undead_walk|diesel|birdie|undead_die|soldier_die|zombiedie",
           "undead_walk 0-0, diesel 1-1, birdie 2-2, undead_die 3-3!, soldier_die 4-4!, zombiedie "
           "5-5!");
}

RUN_TESTS(cmocka_unit_test(a_new_stem_begins_a_clip),
          cmocka_unit_test(the_hundreds_number_a_clip_unless_the_count_passes_through_them),
          cmocka_unit_test(a_count_that_starts_again_begins_a_clip_with_a_name_of_its_own),
          cmocka_unit_test(repeats_gaps_and_a_closing_copy_stay_in_the_clip),
          cmocka_unit_test(suffixes_do_not_shatter_a_clip),
          cmocka_unit_test(names_that_say_nothing_give_one_clip),
          cmocka_unit_test(deaths_hold_their_last_frame),
          cmocka_unit_test(a_quake_2_player_gets_the_games_own_table),
          cmocka_unit_test(a_framegroups_file_outranks_the_names),
          cmocka_unit_test(an_anm_file_gives_names_ranges_and_rates),
          cmocka_unit_test(a_row_that_cannot_be_used_is_a_warning_with_its_line),
          cmocka_unit_test(a_damaged_list_seldom_stops_the_load),
          cmocka_unit_test(a_weapons_name_is_no_action_code),
          cmocka_unit_test(the_first_of_the_hundreds_may_go_unnumbered),
          cmocka_unit_test(file_names_letters_and_exporters_remarks_are_seen_through),
          cmocka_unit_test(a_word_that_only_looks_deadly_loops))
