/* Undoing splits, for formats that store a position once however many UVs it has. */
#pragma once

#include "base/distinct.h"
#include "model/model.h"

typedef enum merge_rule {
    MERGE_COPIES = 0,         /* the copies of one vertex of the file */
    MERGE_COINCIDENT = 1,     /* any vertices that lie together in every keyframe */
    MERGE_KEEPING_CREASES = 2 /* with either: only those that always have the same normal too */
} merge_rule;

/* Gives one number to the vertices that the rules merge. */
bool part_merge_vertices(arena *memory, const moter_part *part, unsigned rules, numbering *merged);
