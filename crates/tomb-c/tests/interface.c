// Contract: C gets what the command line gives, and a mistake gives an error and does no harm.
// It runs in a folder that has the command line's files for this seed and these settings.

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tomb.h"

#define CHECK(holds) \
    do { \
        if (!(holds)) { \
            fprintf(stderr, "line %d: %s\n  last error: %s\n", __LINE__, #holds, tomb_last_error()); \
            exit(1); \
        } \
    } while (0)
#define OK(call) CHECK((call) == TOMB_STATUS_OK)
#define FAILS(call, status, words) CHECK((call) == (status) && strstr(tomb_last_error(), (words)))

static const char *const SEED = "Kh\xc3\xa9ops";
static const char *const SETTINGS = "theme = 'ice'\n[vault]\ntribute = 3\n";

static uint8_t *read_file(const char *name, size_t *length) {
    FILE *file = fopen(name, "rb");
    CHECK(file && fseek(file, 0, SEEK_END) == 0);
    *length = (size_t)ftell(file);
    uint8_t *bytes = malloc(*length);
    rewind(file);
    CHECK(bytes && fread(bytes, 1, *length, file) == *length && fclose(file) == 0);
    return bytes;
}

static void check_equal_and_free(TombBytes bytes, const char *name) {
    size_t length;
    uint8_t *expected = read_file(name, &length);
    CHECK(bytes.length == length && memcmp(bytes.data, expected, length) == 0 && bytes.data[length] == 0);
    free(expected);
    OK(tomb_free(bytes.owner));
}

static void check_files(TombHandle tomb) {
    TombBytes bytes;
    OK(tomb_info(tomb, &bytes));
    check_equal_and_free(bytes, "info.json");
    const char *names[] = {"tomb.glb", "tomb.vox", "tomb.schem", "tomb.npy", "tomb.json"};
    for (size_t n = 0; n < 5; n++) {
        OK(tomb_export(tomb, names[n] + strlen("tomb."), 0, &bytes));
        check_equal_and_free(bytes, names[n]);
    }
    OK(tomb_export(tomb, "vox", TOMB_EXPORT_LAND, &bytes));
    check_equal_and_free(bytes, "land.vox");
}

static void check_blocks(TombHandle tomb) {
    TombBox box;
    OK(tomb_bounds(tomb, &box));
    size_t height = (size_t)(box.max.y - box.min.y), depth = (size_t)(box.max.z - box.min.z);
    size_t count = (size_t)(box.max.x - box.min.x) * height * depth, length;
    uint16_t *blocks = malloc(2 * count);
    OK(tomb_blocks(tomb, box, blocks, count));
    uint8_t *npy = read_file("tomb.npy", &length);
    CHECK(length == 128 + 2 * count && memcmp(npy + 128, blocks, 2 * count) == 0);

    // A box that sticks out at the bottom.
    uint16_t few[2][9][4];
    TombBox part = {{0, box.min.y - 1, 0}, {2, box.min.y + 8, 4}};
    OK(tomb_blocks(tomb, part, &few[0][0][0], 2 * 9 * 4));
    for (size_t y = 1; y < 9; y++) {
        size_t index = ((size_t)(1 - box.min.x) * height + y - 1) * depth + (size_t)(3 - box.min.z);
        CHECK(few[1][0][3] == 0 && few[1][y][3] == blocks[index]);
    }
    FAILS(tomb_blocks(tomb, box, blocks, count - 1), TOMB_STATUS_BAD_ARGUMENT, "`length`");
    FAILS(tomb_blocks(tomb, box, NULL, count), TOMB_STATUS_BAD_ARGUMENT, "`blocks` is null");
    TombBox reversed = {box.max, box.min};
    TombBox all = {{INT32_MIN, INT32_MIN, INT32_MIN}, {INT32_MAX, INT32_MAX, INT32_MAX}};
    FAILS(tomb_blocks(tomb, reversed, blocks, count), TOMB_STATUS_BAD_ARGUMENT, "ends before");
    FAILS(tomb_blocks(tomb, all, blocks, count), TOMB_STATUS_BAD_ARGUMENT, "`length`");
    free(npy);
    free(blocks);
}

static TombCell marker(const char *info, const char *start) {
    TombCell cell;
    const char *found = strstr(info, start);
    CHECK(found && sscanf(found + strlen(start), ",\"at\":[%d,%d,%d]", &cell.x, &cell.y, &cell.z) == 3);
    return cell;
}

static void check_paths_and_audit(TombHandle tomb) {
    TombBytes info;
    OK(tomb_info(tomb, &info));
    TombCell entrance = marker((const char *)info.data, "{\"kind\":\"entrance\"");
    TombCell vault = marker((const char *)info.data, "{\"kind\":\"vault\"");
    TombCell far = {INT32_MAX, INT32_MIN, 0};
    TombPath open, shut, lost;
    OK(tomb_path(tomb, entrance, vault, TOMB_PATH_GATES_OPEN, &open));
    OK(tomb_path(tomb, entrance, vault, 0, &shut));
    OK(tomb_path(tomb, entrance, far, 0, &lost));
    CHECK(open.outcome == TOMB_OUTCOME_REACHED && open.cost > 50 && open.waypoint_count > 5);
    CHECK(memcmp(&open.waypoints[open.waypoint_count - 1].cell, &vault, sizeof vault) == 0);
    CHECK(shut.outcome == TOMB_OUTCOME_UNREACHABLE && shut.waypoint_count == 0);
    CHECK(lost.outcome == TOMB_OUTCOME_GOAL_NOT_WALKABLE);
    FAILS(tomb_path(tomb, entrance, vault, 6, &lost), TOMB_STATUS_BAD_ARGUMENT, "`flags`");

    TombAudit audit;
    OK(tomb_audit(tomb, &audit));
    CHECK(audit.fault_count == 0 && audit.report.length == 0);
    TombHandle owners[] = {info.owner, open.owner, shut.owner, lost.owner, audit.report.owner};
    for (size_t n = 0; n < 5; n++) OK(tomb_free(owners[n]));
}

// Reads all of it, so that a memory checker sees any pointer that is wrong. Returns its triangles.
static size_t check_mesh(TombMesh mesh) {
    for (size_t n = 0; n < mesh.index_count; n++) {
        CHECK(mesh.indices[n] < mesh.vertex_count);
        float z = mesh.positions[3 * mesh.indices[n] + 2];
        CHECK(z > -40 && z < 40);
    }
    return mesh.index_count / 3;
}

typedef struct {
    TombHandle tomb;
    size_t drawn, solid;
} Meshing;

static void *mesh_chunks(void *argument) {
    Meshing *meshing = argument;
    TombCounts counts;
    OK(tomb_counts(meshing->tomb, &counts));
    for (size_t n = 0; n < counts.chunks; n++) {
        TombPiece piece;
        OK(tomb_chunk(meshing->tomb, n, &piece));
        CHECK(strncmp(piece.name, "chunk_", 6) == 0 && piece.facing[2] == 1);
        for (size_t s = 0; s < piece.surface_count; s++) {
            TombSurface surface = piece.surfaces[s];
            size_t last = surface.mesh.vertex_count - 1;
            CHECK(surface.material < counts.materials && surface.colours[3 * last + 2] <= 1);
            CHECK(surface.normals[3 * last + 2] <= 1 && (!surface.uvs || surface.uvs[2 * last + 1] < 10));
            meshing->drawn += check_mesh(surface.mesh);
        }
        meshing->solid += check_mesh(piece.collider);
        OK(tomb_free(piece.owner));
    }
    return NULL;
}

// It frees the tomb.
static void check_level(TombHandle tomb) {
    Meshing first = {tomb, 0, 0}, second = first;
    pthread_t thread;
    CHECK(pthread_create(&thread, NULL, mesh_chunks, &first) == 0);
    mesh_chunks(&second);
    CHECK(pthread_join(thread, NULL) == 0);
    CHECK(first.drawn == second.drawn && first.solid == second.solid);
    CHECK(first.drawn > first.solid && first.solid > 1000);

    TombCounts counts;
    TombPiece door = {0};
    OK(tomb_counts(tomb, &counts));
    for (size_t n = 0; n < counts.objects && (!door.name || strcmp(door.name, "door_0") != 0); n++) {
        OK(tomb_free(door.owner));
        OK(tomb_object(tomb, n, &door));
    }
    TombMaterial material;
    OK(tomb_material(tomb, door.surfaces[0].material, &material));
    FAILS(tomb_chunk(tomb, counts.chunks, &door), TOMB_STATUS_BAD_ARGUMENT, "no chunk");
    FAILS(tomb_object(tomb, counts.objects, &door), TOMB_STATUS_BAD_ARGUMENT, "no object");
    FAILS(tomb_material(tomb, SIZE_MAX, &material), TOMB_STATUS_BAD_ARGUMENT, "no material");
    FAILS(tomb_counts(door.owner, &counts), TOMB_STATUS_BAD_HANDLE, "not a tomb's");

    OK(tomb_free(tomb));
    CHECK(strcmp(door.name, "door_0") == 0 && check_mesh(door.collider) >= 12);
    size_t sum = 0, bytes = 3 * (size_t)material.texture_size * material.texture_size;
    for (size_t n = 0; n < bytes; n++) sum += material.texture[n];
    CHECK(sum > bytes && material.colour[3] == 1 && strlen(material.name) > 0);
    OK(tomb_free(door.owner));
    OK(tomb_free(material.owner));
}

static void check_mistakes(TombHandle tomb) {
    TombHandle none = 0;
    TombBytes bytes;
    FAILS(tomb_new(NULL, NULL, NULL, &none), TOMB_STATUS_BAD_ARGUMENT, "`seed` is null");
    FAILS(tomb_new("\xff", NULL, NULL, &none), TOMB_STATUS_BAD_ARGUMENT, "UTF-8");
    FAILS(tomb_new("1", NULL, NULL, NULL), TOMB_STATUS_BAD_ARGUMENT, "`out` is null");
    FAILS(tomb_new("1", "huge", NULL, &none), TOMB_STATUS_BAD_ARGUMENT, "vast");
    FAILS(tomb_new("1", NULL, "maze.flors = 2", &none), TOMB_STATUS_BAD_SETTINGS, "maze.floors");
    FAILS(tomb_export(tomb, "obj", 0, &bytes), TOMB_STATUS_BAD_ARGUMENT, "schem");
    FAILS(tomb_export(tomb, "vox", TOMB_EXPORT_ALL_LIGHTS, &bytes), TOMB_STATUS_BAD_ARGUMENT, ".vox");
    FAILS(tomb_info(none, &bytes), TOMB_STATUS_BAD_HANDLE, "never given out");

    OK(tomb_new("1", NULL, "maze.floors = 44", &none));
    FAILS(tomb_export(none, "schem", 0, &bytes), TOMB_STATUS_TOO_LARGE, "384");
    OK(tomb_free(none));
}

int main(int count, char **arguments) {
    TombHandle tomb;
    CHECK(count == 2 && strcmp(tomb_version(), arguments[1]) == 0);
    OK(tomb_new(SEED, "tiny", SETTINGS, &tomb));
    check_mistakes(tomb);
    check_blocks(tomb);
    check_files(tomb);
    check_paths_and_audit(tomb);
    check_level(tomb);
    FAILS(tomb_free(tomb), TOMB_STATUS_BAD_HANDLE, "freed");
    puts("the C interface gives what the command line gives");
    return 0;
}
