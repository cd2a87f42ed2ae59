/* The scene with no display: a context, a target, and a model that loads while they start. */
#pragma once

#include "app/pictures/storyboard.h"
#include "app/scene.h"
#include "app/shader_folder.h"
#include "base/system.h"
#include "platform/headless.h"
#include "render/target.h"

/* A load on another thread. */
typedef struct arrival {
    const char *path;
    moter_load_options how;
    thread *worker;
    moter_model *model;
    moter_error error;
} arrival;

/* A null path stands for the built-in MoTer. */
void arrival_start(arrival *load, const char *path, const moter_load_options *how);

/* Waits for the model, which is then the caller's. */
moter_model *arrival_wait(arrival *load, moter_error *error);

/* Start from a zeroed one. */
typedef struct studio {
    const order *asked;
    headless gl;
    scene stage;
    target canvas;
    shader_folder shaders;
    arena memory;
    moter_image pictures[2]; /* one is drawn while the other is encoded */
} studio;

/* Call studio_close() even if this fails. */
bool studio_open(studio *room, const order *asked, moter_error *error);
void studio_close(studio *room);

/* Draws the model at the moment that the options choose, and writes it as a PNG file. */
bool studio_write_still(studio *room, const moter_model *model, const char *path,
                        moter_error *error);

/* Puts the model on the stage, and plans and frames its shots. */
bool studio_prepare(studio *room, const moter_model *model, storyboard *board, moter_error *error);

typedef bool picture_consumer(void *context, uint32_t shot, const moter_image *picture,
                              moter_error *error);

/* Draws `count` of the shots, evenly spread. Each is consumed, in order and on another thread,
 * while the next is drawn. `doing` is shown with the progress. */
bool studio_shoot(studio *room, const storyboard *board, uint32_t count, const char *doing,
                  picture_consumer *consume, void *context, moter_error *error);
