/* Reading models. These calls need no GL context and keep no global state: any thread may call. */
#ifndef MOTER_LOAD_H
#define MOTER_LOAD_H

#include "model.h"

typedef void moter_visit_entry(void *context, const char *name, bool is_folder);

/* A file system of the host's own. Paths use "/". Calls come from the thread that loads. */
typedef struct moter_files {
    /* The bytes must stay valid until the load returns. `error` may be NULL. */
    bool (*read)(void *user, const char *path, moter_bytes *bytes, moter_error *error);
    /* Visits the folder's entries in any order. Returns false if there is no such folder. */
    bool (*list)(void *user, const char *folder, moter_visit_entry *visit, void *context);
    void *user;
} moter_files;

/* Zero means the default in every field. Options outrank the model's STEM.moter.json. */
typedef struct moter_load_options {
    const moter_files *files;  /* default: the disk, where a path may go on inside an archive */
    moter_strings roots;       /* more folders or archives to search for textures */
    moter_strings attachments; /* "FILE@TAG": other models to carry on this one's tags */
    const char *texture;       /* a picture that replaces the model's own */
    const char *skin;          /* a name or an index */
    double scale;
    double rate;         /* keyframes a second, in place of each clip's own */
    double bake_rate;    /* keyframes a second for glTF animation; default 30 */
    uint64_t max_memory; /* bytes of decoded data; default 4 GiB */
    bool outline;        /* to describe, not to draw or save: no normals, UVs or pixels */
    bool undecoded;      /* to save, not to draw: PNG and JPEG textures get no pixels */
    moter_progress progress;
} moter_load_options;

/* Reads a model and the files that it refers to. Release it with moter_model_free().
 * `options` may be NULL. On failure returns NULL. */
MOTER_API moter_model *moter_model_load(const char *path, const moter_load_options *options,
                                        moter_error *error);

/* The same for files in memory. The first is the model, and only the others can be its
 * neighbours. The result keeps no pointer into them. */
MOTER_API moter_model *moter_model_load_memory(const moter_file *files, size_t count,
                                               const moter_load_options *options,
                                               moter_error *error);

#endif
