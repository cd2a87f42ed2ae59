#include "image/gif.h"

#include <cgif.h>
#include <errno.h>
#include <math.h>
#include <string.h>

/* The cause alone, since the path may be a draft's. */
static bool fail_to_write(moter_error *error)
{
    return fail(error, MOTER_ERROR_FILE, "%s", strerror(errno));
}

bool gif_open(gif_writer *gif, moter_error *error)
{
    gif->memory.error = error;
    gif->indices = ARENA_NEW(&gif->memory, uint8_t, (size_t)gif->width * gif->height);
    /* Index 0 is for holes, and cgif wants another for what a frame leaves as it was. */
    if (!gif->indices || !quantizer_choose(gif->palette, PALETTE_COLORS - 2, error)) {
        return false;
    }
    uint8_t table[PALETTE_COLORS][3] = {};
    for (uint32_t i = 0; i < gif->palette->color_count; i++) {
        memcpy(table[i + 1], &gif->palette->colors[i], 3);
    }
    gif->encoder = cgif_newgif(&(CGIF_Config){
        .path = gif->path,
        .pGlobalPalette = table[0],
        .numGlobalPaletteEntries = (uint16_t)(gif->palette->color_count + 1),
        .width = (uint16_t)gif->width,
        .height = (uint16_t)gif->height,
        .attrFlags = CGIF_ATTR_IS_ANIMATED | (gif->has_holes ? CGIF_ATTR_HAS_TRANSPARENCY : 0),
        .numLoops = CGIF_INFINITE_LOOP});
    return gif->encoder || fail_to_write(error);
}

bool gif_add(gif_writer *gif, const moter_image *image, double seconds, moter_error *error)
{
    gif->seconds += seconds;
    const double due = round(gif->seconds * 100) - (double)gif->centiseconds;
    const uint16_t delay = (uint16_t)fmin(fmax(due, 100.0 / GIF_MOST_FPS), UINT16_MAX);
    gif->centiseconds += delay;
    quantizer_paint(gif->palette, image, gif->indices);
    const uint32_t changes_only = CGIF_FRAME_GEN_USE_TRANSPARENCY | CGIF_FRAME_GEN_USE_DIFF_WINDOW;
    CGIF_FrameConfig frame = {
        .pImageData = gif->indices, .delay = delay, .genFlags = gif->has_holes ? 0 : changes_only};
    return cgif_addframe(gif->encoder, &frame) == CGIF_OK || fail_to_write(error);
}

bool gif_close(gif_writer *gif, moter_error *error)
{
    const bool ok = gif->encoder && (cgif_close(gif->encoder) == CGIF_OK || fail_to_write(error));
    gif->encoder = nullptr;
    arena_free(&gif->memory);
    return ok;
}
