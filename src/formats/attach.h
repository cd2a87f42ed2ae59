/* Other models, carried on the tags of the one that is being loaded. */
#pragma once

#include "formats/loader.h"

/* Adds the model that "FILE@TAG" names to one that is otherwise complete. */
bool attach_model(loader *load, const char *request);
