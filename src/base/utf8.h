#pragma once

#include "base/arena.h"

/* The size of the character at `text`, or 0 if the bytes there are not UTF-8. */
size_t utf8_decode(const char *text, uint32_t *code);

/* A copy that JSON accepts. Old files hold raw bytes, and those are taken as Latin-1. */
char *utf8_repair(arena *memory, const char *text);
