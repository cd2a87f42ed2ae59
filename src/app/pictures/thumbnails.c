/* One picture a model, in folders that mirror the models' own. */
#include "app/pictures/outputs.h"
#include "app/report.h"
#include "base/path.h"
#include "base/text.h"
#include "formats/search.h"
#include "platform/process.h"

#include <string.h>

typedef struct gallery {
    arena memory;
    disk files;
    moter_strings models;
    const char *here;
    span root; /* the deepest folder that holds everything, with its last "/" */
} gallery;

/* The path from the top, with no "." or "..", and with a "/" after every name. */
static char *full_path(const gallery *all, arena *memory, const char *path)
{
    char *full = arena_printf(memory, "/%s/%s/", path[0] == '/' ? "" : all->here, path);
    if (!full) {
        return nullptr;
    }
    char *end = full + 1;
    for (span rest = span_of(end); !span_is_empty(rest);) {
        const span name = span_take_until(&rest, '/');
        if (span_equals(name, "..")) {
            end = end > full + 1 ? (char *)memrchr(full, '/', (size_t)(end - 1 - full)) + 1 : end;
        } else if (!span_is_empty(name) && !span_equals(name, ".")) {
            memmove(end, name.begin, span_length(name) + 1);
            end += span_length(name) + 1;
        }
    }
    *end = '\0';
    return full;
}

/* Draws the root back until it holds the path, or, for a folder that was searched, is the path. */
static bool widen_root(gallery *all, const char *path, bool is_model)
{
    const char *full = full_path(all, &all->memory, path);
    if (!full) {
        return false;
    }
    const span held = {full, full + MAX(strlen(full) - is_model, 1)};
    const span root = all->root.begin ? all->root : held;
    size_t shared = 0;
    for (size_t i = 0; i < MIN(span_length(root), span_length(held)) && root.begin[i] == full[i];
         i++) {
        shared = full[i] == '/' ? i + 1 : shared;
    }
    all->root = (span){full, full + shared};
    return true;
}

static bool gather(gallery *all, const char *operand)
{
    const uint32_t first = all->models.count;
    bool ok = model_search(&all->memory, &all->files, operand, &all->models) &&
              widen_root(all, operand, false);
    for (uint32_t i = first; ok && i < all->models.count; i++) {
        ok = widen_root(all, all->models.items[i], true);
    }
    all->models.count = ok ? all->models.count : first;
    return ok;
}

/* The extension stays, so that tris.md2 meets neither tris.md3 nor a skin named tris.png. */
static const char *thumbnail_path(const gallery *all, arena *memory, const char *folder,
                                  const char *model)
{
    char *full = full_path(all, memory, model);
    if (!full) {
        return nullptr;
    }
    full[strlen(full) - 1] = '\0';
    char *below = full + MIN(span_length(all->root), strlen(full));
    for (char *c = below; *c; c++) {
        *c = (char)((unsigned char)*c < ' ' || *c == '\\' || *c == '\x7f' ? '_' : *c);
    }
    const char *name = arena_printf(memory, "%s.png", below);
    return name ? path_join(memory, folder, name) : nullptr;
}

static bool write_one(studio *room, const gallery *all, const char *model_path,
                      const moter_model *model, moter_error *error)
{
    arena scratch = {.error = error};
    const char *path = thumbnail_path(all, &scratch, room->asked->given.output, model_path);
    const char *folder = path ? path_folder(&scratch, path) : nullptr;
    const bool ok =
        folder && file_make_folder(folder, error) && studio_write_still(room, model, path, error);
    arena_free(&scratch);
    return ok;
}

/* Each model loads while the one before it is drawn, and the first while the context starts. */
static bool write_all(studio *room, const order *asked, gallery *all)
{
    const moter_files files = disk_files(&all->files);
    moter_load_options how = asked->given.load;
    how.files = &files;
    arrival next;
    arrival_start(&next, all->models.items[0], &how);
    moter_error error;
    const bool is_open =
        studio_open(room, asked, &error) && file_make_folder(asked->given.output, &error);
    if (!is_open) {
        report("%s", error.message);
    }
    bool ok = is_open;
    for (uint32_t i = 0; is_open && i < all->models.count && !stop_is_requested(); i++) {
        report_progress("drawing", i, all->models.count);
        moter_model *model = arrival_wait(&next, &error);
        if (i + 1 < all->models.count) {
            arrival_start(&next, all->models.items[i + 1], &how);
        }
        const bool written = model && write_one(room, all, all->models.items[i], model, &error);
        if (model) {
            report_warnings(model);
        }
        if (!written && !stop_is_requested()) {
            report("%s", error.message);
        }
        ok &= written;
        moter_model_free(model);
    }
    report_progress_end();
    moter_model_free(arrival_wait(&next, nullptr));
    return ok;
}

bool write_thumbnails(studio *room, const order *asked)
{
    moter_error error;
    gallery all = {.memory = {.error = &error}};
    const char *here = file_full_path(&all.memory, ".");
    all.here = here ? here : "";
    bool ok = true;
    for (uint32_t i = 0; i < asked->given.operands.count; i++) {
        if (!gather(&all, asked->given.operands.items[i])) {
            report("%s", error.message);
            ok = false;
        }
    }
    ok &= all.models.count > 0 && write_all(room, asked, &all);
    disk_close(&all.files);
    arena_free(&all.memory);
    return ok;
}
