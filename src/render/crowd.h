/* Decides what to draw, with no GL: culls instances, picks their detail, and groups them so that
 * each group can be one instanced call. */
#pragma once

#include "base/arena.h"

#include <moter/gl.h>

/* One part of one instance, as the vertex shader takes it. */
typedef struct crowd_member {
    float to_eye[3][4];
    float phase;
} crowd_member;

/* What the members of a group have in common. */
typedef struct crowd_key {
    uint16_t frame_a, frame_b, level;
    uint8_t part;
    bool mirrored;
} crowd_key;

typedef struct crowd_group {
    crowd_key key;
    float blend; /* the first member's */
    uint32_t first_member, member_count;
} crowd_group;

/* The error of each of a part's detail levels, rising from 0. */
typedef struct level_errors {
    float *items;
    uint32_t count;
} level_errors;

/* Start from a zeroed one, and free `memory` at the end. */
typedef struct crowd {
    arena memory;
    crowd_member *members; /* group after group */
    crowd_group *groups;
    uint32_t member_count, group_count;

    size_t capacity;
    struct crowd_entry *entries;
    struct crowd_slot *slots;
    uint32_t slot_mask;
} crowd;

/* `levels` has one entry a part. */
bool crowd_arrange(crowd *plan, const moter_model *model, const level_errors *levels,
                   const moter_view *view, const moter_instance *instances, size_t count,
                   moter_error *error);
