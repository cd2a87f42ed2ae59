#include "app/view/screenshot.h"

#include "base/file.h"
#include "image/image.h"
#include "render/target.h"

void screenshot_save(viewer *view)
{
    char name[32];
    uint32_t number = 0;
    do {
        snprintf(name, sizeof name, "moter-%03u.png", ++number);
    } while (file_kind_of(name) != FILE_ABSENT);

    moter_error error;
    arena memory = {.error = &error};
    buffer png = {.memory = &memory};
    moter_image image;
    bool ok = image_allocate(&memory, &image, view->shape.width, view->shape.height);
    if (ok) {
        framebuffer_read(&image);
        ok = png_encode_drawing(&image, &png) &&
             file_write_all(&(moter_file){name, buffer_contents(&png)}, 1, FOLDERS_MUST_EXIST,
                            &error);
    }
    arena_free(&memory);
    if (ok) {
        viewer_notice(view, "Saved %s", name);
    } else {
        viewer_complain(view, error.message);
    }
}
