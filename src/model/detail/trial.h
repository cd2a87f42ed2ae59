/* One collapse, while it is being decided on. */
#pragma once

#include "model/detail/mesh.h"

constexpr int LARGEST_FAN = 32; /* a point with more faces waits until its neighbours have merged */
constexpr int MOST_SEATS = LARGEST_FAN + 8;
constexpr int PROBES_A_FACE = 6;

typedef struct collapse_pass {
    detail_mesh *mesh;
    float tolerance;
    bool dense; /* the vertices alone pin the shape down, so edges get no probes */
} collapse_pass;

/* The points from `first` to `last`. A thread changes only faces that lie wholly in its region. */
typedef struct region {
    uint32_t first, last;
} region;

typedef struct neighbour {
    uint32_t point;
    float distance;
} neighbour;

/* A collapse on trial. Its seats are the faces that can take probes, as they would be after it. */
typedef struct trial {
    const collapse_pass *pass;
    region within;
    uint32_t from, to;
    face *fan[LARGEST_FAN];
    uint32_t fan_size;
    neighbour neighbours[LARGEST_FAN * 2]; /* nearest first */
    uint32_t neighbour_count;

    face seats[MOST_SEATS], *seat_faces[MOST_SEATS];
    uint32_t seat_count;
    uint8_t fan_seats[LARGEST_FAN]; /* the seat that each face of the fan became, or a near one */

    probe fresh[LARGEST_FAN * PROBES_A_FACE];
    uint32_t fresh_count;
    probe *objector; /* the probe that stopped the last trial of this point */
} trial;

static inline bool region_holds(region within, const face *of)
{
    const uint32_t size = within.last - within.first;
    return of->points[0] - within.first <= size && of->points[1] - within.first <= size &&
           of->points[2] - within.first <= size;
}

static inline bool is_doomed(const trial *move, const face *of)
{
    return face_holds(of, move->to);
}

/* Returns 0 if `from` may move to `to`, and then the seats and probes say how. Otherwise returns a
 * tolerance below which it may not. */
float trial_weigh(trial *move);
