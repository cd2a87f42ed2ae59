#pragma once

#include "app/view/viewer.h"

/* Saves what has been drawn so far in the working folder, under a name that no file has. */
void screenshot_save(viewer *view);
