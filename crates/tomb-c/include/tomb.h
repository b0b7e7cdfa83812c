// The tomb generator's C interface. This file is generated from the crate tomb-c.
//
// Errors. Each call but the two that return text gives a TombStatus. On any but TOMB_STATUS_OK,
// tomb_last_error has the cause, there is nothing to free, and `out` is as it was. No panic leaves a
// call. A null pointer is an error wherever it is not said to be allowed.
//
// Memory. What you pass in stays yours, and is not kept. What comes back has a TombHandle: a tomb is
// one, and each result has one as its `owner`. Pass that to tomb_free once. A result's pointers are
// valid until then, even if its tomb is freed first. Never pass them to free().
//
// Handles. No number is given out twice, and 0 never. So one that is freed, made up or of the wrong
// kind gives TOMB_STATUS_BAD_HANDLE, and does no harm.
//
// Threads. Any thread may make any call at any time, also on one tomb at once. A tomb that is freed
// during a call lasts until that returns. Only tomb_export starts threads, and it joins them.
//
// Space. Cells are in world space, and a box includes `min` but not `max`. Points are in metres from
// the cell at the setting monument.base_position. Y is up, the axes are right-handed, and triangles
// run anticlockwise seen from outside. Text is UTF-8, and ends in a zero byte.

#ifndef TOMB_H
#define TOMB_H

#include <stddef.h>
#include <stdint.h>

// A flag of `tomb_export`: add the ground, the desert and its props.
#define TOMB_EXPORT_LAND 1

// A flag of `tomb_export`: in a `.glb`, give every flame a real light, and bake none.
#define TOMB_EXPORT_ALL_LIGHTS 2

// A flag of `tomb_path`: lead through the gates and the vault's door.
#define TOMB_PATH_GATES_OPEN 1

// How a call ended.
enum TombStatus
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // It did what was asked.
  TOMB_STATUS_OK = 0,
  // A pointer is null, text is not UTF-8, or a name, an index or a size is wrong.
  TOMB_STATUS_BAD_ARGUMENT = 1,
  // The handle is freed, made up, or of another kind.
  TOMB_STATUS_BAD_HANDLE = 2,
  // The settings cannot be read, or make no tomb.
  TOMB_STATUS_BAD_SETTINGS = 3,
  // The tomb is too large for what was asked.
  TOMB_STATUS_TOO_LARGE = 4,
  // A bug in this library, or the system refused it a thread. The library goes on working.
  TOMB_STATUS_INTERNAL = 5,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum TombStatus TombStatus;
#else
typedef int32_t TombStatus;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// How a search ended.
enum TombOutcome
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // The waypoints lead to the goal. With any other outcome there are none.
  TOMB_OUTCOME_REACHED = 0,
  // No safe moves lead there.
  TOMB_OUTCOME_UNREACHABLE = 1,
  // A body has no footing at the start.
  TOMB_OUTCOME_START_NOT_WALKABLE = 2,
  // It has none at the goal.
  TOMB_OUTCOME_GOAL_NOT_WALKABLE = 3,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum TombOutcome TombOutcome;
#else
typedef int32_t TombOutcome;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// How a waypoint is reached from the one before.
enum TombMove
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // In a straight line, which may go up and down steps.
  TOMB_MOVE_WALK = 0,
  // Up one block.
  TOMB_MOVE_STEP = 1,
  // Off an edge.
  TOMB_MOVE_DROP = 2,
  // Over a gap.
  TOMB_MOVE_LEAP = 3,
  // Within water.
  TOMB_MOVE_SWIM = 4,
  // Along vines.
  TOMB_MOVE_CLIMB = 5,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum TombMove TombMove;
#else
typedef int32_t TombMove;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// A tomb, or the memory of a result.
typedef uint64_t TombHandle;

// How many indices each of the three calls below takes.
typedef struct TombCounts {
  // Cubes of 32 cells. Some have nothing in them.
  size_t chunks;
  // Gates, slabs, containers, keys and levers, the door and the treasure.
  size_t objects;
  // The looks that a surface may have. A tomb uses only some.
  size_t materials;
} TombCounts;

// Triangles.
typedef struct TombMesh {
  // Three floats for each vertex.
  const float *positions;
  // How many vertices there are.
  size_t vertex_count;
  // Three for each triangle.
  const uint32_t *indices;
  // How many indices there are.
  size_t index_count;
} TombMesh;

// What is drawn with one material. Draw it unlit: the material's colour, times its texture, times
// the vertex colours.
typedef struct TombSurface {
  // For `tomb_material`.
  size_t material;
  // Its triangles.
  struct TombMesh mesh;
  // Three floats for each vertex.
  const float *normals;
  // Two for each, which run right and down. Null if the material has no texture.
  const float *uvs;
  // Three for each: the baked light, in linear red, green and blue.
  const float *colours;
} TombSurface;

// A chunk or an object.
typedef struct TombPiece {
  // To pass to `tomb_free`.
  TombHandle owner;
  // As in the `.glb`, such as `chunk_0_-1_2` or `key_door_3`.
  const char *name;
  // The point that its vertices are counted from.
  float origin[3];
  // The way that its +z points. A chunk is not turned.
  float facing[3];
  // What there is to see.
  const struct TombSurface *surfaces;
  // How many there are.
  size_t surface_count;
  // What stops a body, with a ramp at each step. It may have no triangles.
  struct TombMesh collider;
} TombPiece;

// The look of a surface.
typedef struct TombMaterial {
  // To pass to `tomb_free`.
  TombHandle owner;
  // Such as `sandstone` or `model matte`.
  const char *name;
  // Linear red, green and blue, and the opacity.
  float colour[4];
  // 1 if its back is seen too, and otherwise 0.
  uint32_t is_double_sided;
  // Pixels along each edge of its texture, which tiles. 0 if it has none.
  uint32_t texture_size;
  // Three bytes of sRGB for each pixel, from the top row down. Null if it has none.
  const uint8_t *texture;
} TombMaterial;

// A file, or text.
typedef struct TombBytes {
  // To pass to `tomb_free`.
  TombHandle owner;
  // A zero follows them.
  const uint8_t *data;
  // Without that zero.
  size_t length;
} TombBytes;

// A cube of 1 m.
typedef struct TombCell {
  int32_t x;
  int32_t y;
  int32_t z;
} TombCell;

// Some cells.
typedef struct TombBox {
  // The lowest.
  struct TombCell min;
  // The one past the highest, along each axis.
  struct TombCell max;
} TombBox;

// A place to head for.
typedef struct TombWaypoint {
  // The cell of the feet.
  struct TombCell cell;
  // The middle of the soles.
  float point[3];
  // How to get here.
  TombMove kind;
} TombWaypoint;

// The answer to a search.
typedef struct TombPath {
  // To pass to `tomb_free`.
  TombHandle owner;
  // How it ended.
  TombOutcome outcome;
  // In metres of walking.
  float cost;
  // The start is not one of them.
  const struct TombWaypoint *waypoints;
  // How many there are.
  size_t waypoint_count;
} TombPath;

// The audit's verdict.
typedef struct TombAudit {
  // With none, the tomb is proved playable.
  size_t fault_count;
  // A line for each, with its rule and its place. Free its `owner`.
  struct TombBytes report;
} TombAudit;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Why the last call that failed on this thread did, or empty text. It is the library's, and is valid
// until the next one fails there.
const char *tomb_last_error(void);

// The library's version, such as `0.2.0`. A seed gives the same tomb wherever this is the same.
const char *tomb_version(void);

// Frees a tomb, or the `owner` of a result. 0 is allowed, and does nothing.
TombStatus tomb_free(TombHandle handle);

// Counts the pieces of its level. The first call that needs the level carves it.
//
// # Safety
// `out` can be written.
TombStatus tomb_counts(TombHandle tomb, struct TombCounts *out);

// Meshes a chunk, without its objects. The first call also works out the light and the ramps.
//
// # Safety
// `out` can be written.
TombStatus tomb_chunk(TombHandle tomb, size_t index, struct TombPiece *out);

// Meshes an object. To open a gate or the door, remove it.
//
// # Safety
// `out` can be written.
TombStatus tomb_object(TombHandle tomb, size_t index, struct TombPiece *out);

// Describes a material, and paints its texture.
//
// # Safety
// `out` can be written.
TombStatus tomb_material(TombHandle tomb, size_t index, struct TombMaterial *out);

// Plans a tomb. `seed` is a number or any text. `preset` is `tiny`, `small`, `default` or `vast`, and
// `settings` is the TOML of a settings file, which may name a theme. Those two may be null.
//
// # Safety
// Each text ends in a zero, and `out` can be written.
TombStatus tomb_new(const char *seed,
                    const char *preset,
                    const char *settings,
                    TombHandle *out);

// What `tomb info --json` prints: materials, markers, rooms, gates, loot and measures.
//
// # Safety
// `out` can be written.
TombStatus tomb_info(TombHandle tomb, struct TombBytes *out);

// The box around all of its blocks.
//
// # Safety
// `out` can be written.
TombStatus tomb_bounds(TombHandle tomb, struct TombBox *out);

// Fills the start of `blocks` with any box's cells, as indices into the info's `materials`. 0 is
// untouched and 1 is air. Z runs fastest, then y, then x. `length` is how many it has room for.
//
// # Safety
// `blocks` has room for `length` items, which no other thread uses meanwhile.
TombStatus tomb_blocks(TombHandle tomb, struct TombBox cells, uint16_t *blocks, size_t length);

// The way of a body of 0.6 by 1.8 m between two cells of its feet. The first call with each value of
// `flags` builds a walk graph, and takes far longer than the rest.
//
// # Safety
// `out` can be written.
TombStatus tomb_path(TombHandle tomb,
                     struct TombCell from,
                     struct TombCell to,
                     uint32_t flags,
                     struct TombPath *out);

// Audits it, as `tomb check` does.
//
// # Safety
// `out` can be written.
TombStatus tomb_audit(TombHandle tomb, struct TombAudit *out);

// The bytes that `tomb export` writes. `format` is `glb`, `vox`, `schem`, `npy` or `json`.
//
// # Safety
// `format` ends in a zero, and `out` can be written.
TombStatus tomb_export(TombHandle tomb, const char *format, uint32_t flags, struct TombBytes *out);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* TOMB_H */
