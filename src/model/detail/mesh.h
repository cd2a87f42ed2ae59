/* A part while it is being simplified.
 *
 * A collapse moves one point onto a neighbour, so every level indexes the part's own vertices.
 * Whatever a collapse removes stays behind as probes, and each probe belongs to a face that is
 * within the tolerance of it in every keyframe. A collapse is made only if the probes of the faces
 * that it changes all find such a face again. So the error is measured, and does not add up. */
#pragma once

#include "base/vector.h"
#include "model/model.h"

#include <stdatomic.h>

/* The surface of an open edge. It is kept as a face (a, b, b), and so behaves like any seam. */
#define RIM UINT32_MAX

/* Faces that join with no jump in surface, texture coordinates or colour. */
typedef struct chart {
    uint32_t surface;
    float uv_scale; /* model units for one unit of texture coordinates */
    float reach;    /* the farthest that it ever extends from one of its points */
} chart;

typedef struct face {
    uint32_t points[3], vertices[3];
    uint32_t chart;
    uint32_t probes; /* the first of a list that ends with 0 */
} face;

/* A place on the way from one vertex to another, which may be the same. */
typedef struct probe {
    uint32_t points[2], vertices[2];
    float along;
    uint32_t chart, next;
    uint8_t seat; /* which face takes it if the collapse on trial is made */
} probe;

/* Vertices that lie together in every keyframe. Points that are near in space are near in number.
 */
typedef struct point {
    uint32_t first_face, face_count; /* its fan, a run of `fans` */
    float resistance;                /* no lower tolerance will move it, as its fan stands */
    bool pinned;                     /* its fan has changed since the fans were listed */
} point;

typedef struct detail_mesh {
    const moter_part *part;
    arena *memory;
    float radius;

    moter_vec3 *tracks; /* [point * frame_count + frame] */
    uint32_t *vertex_points;
    point *points;
    uint32_t *live_points, live_count; /* those that have faces, rising */

    face *faces; /* surface after surface, and then the rims */
    uint32_t face_count, triangle_count;
    uint32_t *fans;
    chart *charts;

    probe *probes;        /* oldest first */
    uint32_t first_probe; /* those before it are forgotten */
    atomic_uint probe_count;
} detail_mesh;

static inline const moter_vec3 *point_track(const detail_mesh *mesh, uint32_t index)
{
    return mesh->tracks + (size_t)index * mesh->part->frame_count;
}

static inline bool face_holds(const face *of, uint32_t index)
{
    return of->points[0] == index || of->points[1] == index || of->points[2] == index;
}

/* The first corner that lies on the point, which the face must hold. */
static inline int face_corner(const face *of, uint32_t index)
{
    return of->points[0] == index ? 0 : of->points[1] == index ? 1 : 2;
}

static inline bool face_is_gone(const face *of)
{
    return of->points[0] == of->points[1];
}

static inline bool face_is_rim(const face *of)
{
    return of->points[1] == of->points[2];
}

/* mesh.c: fills a mesh whose `part` and `memory` are set, from the triangles in that order. */
bool mesh_open(detail_mesh *mesh, const uint32_t *indices);

/* Drops the faces that are gone, lists the fans anew and unpins every point. */
void mesh_refresh(detail_mesh *mesh);

/* charts.c: until this call, the `chart` of each face holds its surface. */
bool mesh_find_charts(detail_mesh *mesh);

bool vertices_look_alike(const moter_part *part, uint32_t a, uint32_t b);

/* probe.c: how far the face strays from the probe. The answer is exact only in which side of the
 * tolerance it is on; beyond the tolerance it is a lower bound. */
float probe_strain(const detail_mesh *mesh, const probe *at, const face *on, float tolerance);

/* collapse.c: tries once to move each point. Returns false if memory runs out. */
bool mesh_collapse(detail_mesh *mesh, float tolerance);
