//! Meshes, colliders and materials.

use std::ffi::c_char;

use tomb_embed::{
    tomb_core::{Facing, Vec3},
    tomb_scene::{Batch, SceneMesh, Triangles, chunk_name, tomb_voxel::Mesher},
};

use crate::{
    call::{Failure, TombStatus, answer, bad_argument, c_text},
    handles::{TombHandle, keep, tomb_of},
};

const PIXELS_PER_CELL: u32 = 64;

/// How many indices each of the three calls below takes.
#[repr(C)]
#[derive(Debug)]
pub struct TombCounts {
    /// Cubes of 32 cells. Some have nothing in them.
    pub chunks: usize,
    /// Gates, slabs, containers, keys and levers, the door and the treasure.
    pub objects: usize,
    /// The looks that a surface may have. A tomb uses only some.
    pub materials: usize,
}

/// Triangles.
#[repr(C)]
#[derive(Debug)]
pub struct TombMesh {
    /// Three floats for each vertex.
    pub positions: *const f32,
    /// How many vertices there are.
    pub vertex_count: usize,
    /// Three for each triangle.
    pub indices: *const u32,
    /// How many indices there are.
    pub index_count: usize,
}

/// What is drawn with one material. Draw it unlit: the material's colour, times its texture, times
/// the vertex colours.
#[repr(C)]
#[derive(Debug)]
pub struct TombSurface {
    /// For `tomb_material`.
    pub material: usize,
    /// Its triangles.
    pub mesh: TombMesh,
    /// Three floats for each vertex.
    pub normals: *const f32,
    /// Two for each, which run right and down. Null if the material has no texture.
    pub uvs: *const f32,
    /// Three for each: the baked light, in linear red, green and blue.
    pub colours: *const f32,
}

// SAFETY: It owns nothing, and is never changed. Its pointers are to what its piece's owner keeps.
unsafe impl Send for TombSurface {}
// SAFETY: As above.
unsafe impl Sync for TombSurface {}

/// A chunk or an object.
#[repr(C)]
#[derive(Debug)]
pub struct TombPiece {
    /// To pass to `tomb_free`.
    pub owner: TombHandle,
    /// As in the `.glb`, such as `chunk_0_-1_2` or `key_door_3`.
    pub name: *const c_char,
    /// The point that its vertices are counted from.
    pub origin: [f32; 3],
    /// The way that its +z points. A chunk is not turned.
    pub facing: [f32; 3],
    /// What there is to see.
    pub surfaces: *const TombSurface,
    /// How many there are.
    pub surface_count: usize,
    /// What stops a body, with a ramp at each step. It may have no triangles.
    pub collider: TombMesh,
}

/// The look of a surface.
#[repr(C)]
#[derive(Debug)]
pub struct TombMaterial {
    /// To pass to `tomb_free`.
    pub owner: TombHandle,
    /// Such as `sandstone` or `model matte`.
    pub name: *const c_char,
    /// Linear red, green and blue, and the opacity.
    pub colour: [f32; 4],
    /// 1 if its back is seen too, and otherwise 0.
    pub is_double_sided: u32,
    /// Pixels along each edge of its texture, which tiles. 0 if it has none.
    pub texture_size: u32,
    /// Three bytes of sRGB for each pixel, from the top row down. Null if it has none.
    pub texture: *const u8,
}

fn item<'a, T>(what: &str, all: &'a [T], index: usize) -> Result<&'a T, Failure> {
    let cause = || format!("there is no {what} {index}; the tomb has {}", all.len());
    all.get(index).ok_or_else(|| bad_argument(cause()))
}

fn first_of<T, const N: usize>(items: &[[T; N]]) -> *const T {
    if items.is_empty() { std::ptr::null() } else { items.as_flattened().as_ptr() }
}

fn mesh_of(positions: &[[f32; 3]], indices: &[u32]) -> TombMesh {
    TombMesh {
        positions: first_of(positions),
        vertex_count: positions.len(),
        indices: indices.as_ptr(),
        index_count: indices.len(),
    }
}

fn piece(
    name: &str,
    (origin, facing): (Vec3, Facing),
    mesh: SceneMesh,
    collider: Triangles,
) -> TombPiece {
    let quads = |batch: &Batch| batch.positions.len() / 4;
    let indices = Vec::from_iter(Batch::indices(mesh.batches.iter().map(quads).max().unwrap_or(0)));
    let surfaces = Vec::from_iter(mesh.batches.iter().map(|batch| TombSurface {
        material: batch.material,
        mesh: mesh_of(&batch.positions, &indices[..6 * quads(batch)]),
        normals: first_of(&batch.normals),
        uvs: first_of(&batch.uvs),
        colours: first_of(&batch.colours),
    }));
    let name = c_text(name).into_bytes_with_nul();
    TombPiece {
        name: name.as_ptr().cast(),
        origin: origin.into(),
        facing: facing.step().as_vec3().into(),
        surfaces: surfaces.as_ptr(),
        surface_count: surfaces.len(),
        collider: mesh_of(&collider.positions, &collider.indices),
        owner: keep((name, surfaces, indices, mesh, collider)),
    }
}

/// Counts the pieces of its level. The first call that needs the level carves it.
///
/// # Safety
/// `out` can be written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tomb_counts(tomb: TombHandle, out: *mut TombCounts) -> TombStatus {
    let count = || {
        let tomb = tomb_of(tomb)?;
        let scene = tomb.scene()?;
        let (chunks, objects) = (scene.chunks().len(), scene.objects().len());
        Ok(TombCounts { chunks, objects, materials: scene.materials().len() })
    };
    // SAFETY: The caller vouches for `out`.
    unsafe { answer(out, count) }
}

/// Meshes a chunk, without its objects. The first call also works out the light and the ramps.
///
/// # Safety
/// `out` can be written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tomb_chunk(
    tomb: TombHandle,
    index: usize,
    out: *mut TombPiece,
) -> TombStatus {
    let mesh = || {
        let (tomb, mut mesher) = (tomb_of(tomb)?, Mesher::new());
        let scene = tomb.scene()?;
        let chunk = *item("chunk", &scene.chunks(), index)?;
        let (mesh, collider) = (scene.mesh(chunk, &mut mesher), scene.collider(chunk, &mut mesher));
        let place = (chunk.offset().as_vec3(), Facing::South);
        Ok(piece(&chunk_name(chunk), place, mesh, collider))
    };
    // SAFETY: The caller vouches for `out`.
    unsafe { answer(out, mesh) }
}

/// Meshes an object. To open a gate or the door, remove it.
///
/// # Safety
/// `out` can be written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tomb_object(
    tomb: TombHandle,
    index: usize,
    out: *mut TombPiece,
) -> TombStatus {
    let mesh = || {
        let tomb = tomb_of(tomb)?;
        let scene = tomb.scene()?;
        let object = item("object", scene.objects(), index)?;
        let mesh = scene.object_mesh(object, &mut Mesher::new());
        Ok(piece(&object.name, (object.origin, object.facing), mesh, scene.object_collider(object)))
    };
    // SAFETY: The caller vouches for `out`.
    unsafe { answer(out, mesh) }
}

/// Describes a material, and paints its texture.
///
/// # Safety
/// `out` can be written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tomb_material(
    tomb: TombHandle,
    index: usize,
    out: *mut TombMaterial,
) -> TombStatus {
    let paint = || {
        let tomb = tomb_of(tomb)?;
        let scene = tomb.scene()?;
        let material = item("material", scene.materials(), index)?;
        let texture = scene.texture(material, PIXELS_PER_CELL);
        let (name, [red, green, blue]) =
            (c_text(&material.name).into_bytes_with_nul(), material.colour);
        Ok(TombMaterial {
            name: name.as_ptr().cast(),
            colour: [red, green, blue, material.opacity],
            is_double_sided: material.is_double_sided.into(),
            texture_size: texture.as_ref().map_or(0, |texture| texture.size),
            texture: first_of(texture.as_ref().map_or(&[], |texture| &texture.colour)),
            owner: keep((name, texture)),
        })
    };
    // SAFETY: The caller vouches for `out`.
    unsafe { answer(out, paint) }
}
