/* Numbered frames, GIF and video. */
#include "app/pictures/outputs.h"
#include "base/path.h"
#include "image/gif.h"
#include "image/image.h"
#include "platform/process.h"

/* A palette needs the colours before the first frame is written, so some shots are drawn twice. */
constexpr int PALETTE_SHOTS = 16;

typedef struct frame_writer {
    const char *pattern;
    drafts *files;
} frame_writer;

typedef struct gif_film {
    const storyboard *board;
    quantizer palette;
    gif_writer gif;
} gif_film;

static bool add_frame(void *context, uint32_t index, const moter_image *picture, moter_error *error)
{
    const frame_writer *writer = context;
    arena scratch = {.error = error};
    buffer png = {.memory = &scratch};
    const char *path = path_numbered(&scratch, writer->pattern, index);
    writer->files->memory.error = error;
    const bool ok = path && png_encode_drawing(picture, &png) &&
                    drafts_write(writer->files, (moter_file){path, buffer_contents(&png)});
    arena_free(&scratch);
    return ok;
}

static bool is_drawing(const char *path)
{
    moter_bytes bytes;
    if (!file_map(path, &bytes, nullptr)) {
        return false;
    }
    const bool drawn = png_is_drawing(bytes);
    file_unmap(bytes);
    return drawn;
}

/* The rest of an earlier, longer film would pass for the end of this one. */
static bool remove_old_frames(const char *pattern, const storyboard *board, drafts *files)
{
    for (uint32_t number = board->shot_count;; number++) {
        const char *path = path_numbered(&files->memory, pattern, number);
        if (!path || !is_drawing(path) || !output_may_replace(path, board->inputs, nullptr)) {
            return path;
        }
        if (!drafts_remove(files, path)) {
            return false;
        }
    }
}

bool write_frames(studio *room, const storyboard *board, drafts *files, moter_error *error)
{
    arena scratch = {.error = error};
    const char *pattern = room->asked->given.output, *folder = path_folder(&scratch, pattern);
    bool ok = folder;
    for (uint32_t i = 0; ok && i < board->shot_count; i++) {
        const char *path = path_numbered(&scratch, pattern, i);
        ok = path && output_may_replace(path, board->inputs, error);
    }
    ok = ok && drafts_make_folder(files, folder) &&
         studio_shoot(room, board, board->shot_count, "drawing", add_frame,
                      &(frame_writer){pattern, files}, error);
    files->memory.error = error;
    arena_free(&scratch);
    return ok && remove_old_frames(pattern, board, files);
}

static bool study_colors(void *context, uint32_t, const moter_image *picture, moter_error *)
{
    quantizer_study(context, picture);
    return true;
}

static bool add_to_gif(void *context, uint32_t index, const moter_image *picture,
                       moter_error *error)
{
    gif_film *film = context;
    return gif_add(&film->gif, picture, film->board->shots[index].take->seconds, error);
}

bool write_gif(studio *room, const storyboard *board, drafts *files, moter_error *error)
{
    const char *path = room->asked->given.output;
    gif_film film = {.board = board,
                     .gif = {.path = drafts_add(files, path),
                             .palette = &film.palette,
                             .width = room->canvas.width,
                             .height = room->canvas.height,
                             .has_holes = room->stage.plain_color.a == 0}};
    const uint32_t samples = MIN(board->shot_count, MAX(PALETTE_SHOTS, 2 * board->take_count));
    bool ok = film.gif.path && quantizer_open(&film.palette, &files->memory) &&
              studio_shoot(room, board, samples, "choosing colours", study_colors, &film.palette,
                           error) &&
              gif_open(&film.gif, error) &&
              studio_shoot(room, board, board->shot_count, "drawing", add_to_gif, &film, error);
    ok = gif_close(&film.gif, ok ? error : nullptr) && ok;
    return ok || fail_within(error, path);
}

static bool add_to_video(void *context, uint32_t, const moter_image *picture, moter_error *error)
{
    const size_t size = (size_t)picture->width * picture->height * sizeof *picture->pixels;
    return child_write(context, (moter_bytes){(const uint8_t *)picture->pixels, size}, error);
}

static bool start_ffmpeg(child *ffmpeg, const studio *room, const char *draft, arena *memory)
{
    const bool is_mp4 = room->asked->kind == OUTPUT_MP4;
    const char *size = arena_printf(memory, "%ux%u", room->canvas.width, room->canvas.height);
    const char *rate = arena_printf(memory, "%.9g", room->asked->given.fps);
    const char *file = arena_printf(memory, "file:%s", draft); /* never an option or an address */

    /* The H.264 that players know has even sides, so an odd one repeats its last pixel. */
    const char *filters = arena_printf(
        memory, "pad=%u:%u,fillborders=right=%u:bottom=%u,scale=out_color_matrix=bt709",
        room->canvas.width + (is_mp4 & room->canvas.width),
        room->canvas.height + (is_mp4 & room->canvas.height), is_mp4 & room->canvas.width,
        is_mp4 & room->canvas.height);
    /* clang-format off */
    const char *const arguments[] = {
        "ffmpeg", "-v", "error", "-xerror", "-y",
        "-f", "rawvideo", "-pixel_format", "rgba", "-video_size", size, "-framerate", rate,
        "-i", "pipe:0",
        "-vf", filters, "-pix_fmt", room->stage.plain_color.a ? "yuv420p" : "yuva420p",
        "-colorspace", "bt709", "-color_primaries", "bt709", "-color_trc", "iec61966-2-1",
        "-crf", is_mp4 ? "18" : "24",
        is_mp4 ? "-movflags" : "-cpu-used", is_mp4 ? "+faststart" : "4",
        "-fflags", "+bitexact", "-f", is_mp4 ? "mp4" : "webm", file, nullptr};
    /* clang-format on */
    return size && rate && file && filters && child_start(ffmpeg, arguments, memory->error);
}

bool write_video(studio *room, const storyboard *board, drafts *files, moter_error *error)
{
    const char *path = room->asked->given.output, *draft = drafts_add(files, path);
    child ffmpeg = {};
    const bool sent =
        draft && start_ffmpeg(&ffmpeg, room, draft, &files->memory) &&
        studio_shoot(room, board, board->shot_count, "drawing", add_to_video, &ffmpeg, error);
    return child_finish(&ffmpeg, !sent, error) || fail_within(error, path);
}
