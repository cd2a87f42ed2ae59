/* One function a command, each in a file of its name. They return the exit status. */
#pragma once

#include "app/options.h"

typedef enum exit_status { EXIT_DONE, EXIT_FAILED, EXIT_USAGE } exit_status;

typedef exit_status command_function(const options *given);

command_function run_view;
command_function run_render;
command_function run_info;
command_function run_convert;
command_function run_shaders;
command_function run_bench;

#define NAME_THE_FOLDER "to read numbered OBJ files, name their folder"
