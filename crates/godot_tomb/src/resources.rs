//! Meshes, materials and shapes as Godot's resources. Its triangles run clockwise, and ours do not.

use godot::{
    classes::{
        ArrayMesh, ConcavePolygonShape3D, Image, ImageTexture, NavigationMesh, StandardMaterial3D,
        base_material_3d::{
            CullMode, Flags, ShadingMode, TextureFilter, TextureParam, Transparency,
        },
        image::Format,
        mesh::{ArrayType, PrimitiveType},
    },
    obj::IndexEnum,
    prelude::*,
};
use tomb_art::Texture;
use tomb_embed::tomb_scene::{Batch, SceneMaterial, Triangles};

pub(crate) fn vector(point: impl Into<[f32; 3]>) -> Vector3 {
    Vector3::from_array(point.into())
}

/// Godot keeps a vertex colour in 8 bits, which are enough only in sRGB.
fn srgb(linear: [f32; 3], alpha: f32) -> Color {
    let [red, green, blue] = linear.map(|light| match light {
        ..0.003_130_8 => 12.92 * light,
        #[expect(clippy::disallowed_methods, reason = "only a look depends on it")]
        _ => 1.055 * light.powf(1.0 / 2.4) - 0.055,
    });
    Color::from_rgba(red, green, blue, alpha)
}

fn clockwise(indices: &[u32]) -> impl Iterator<Item = [u32; 3]> {
    indices.as_chunks().0.iter().map(|&[a, b, c]| [a, c, b])
}

pub(crate) fn material(look: &SceneMaterial, texture: Option<Texture>) -> Gd<StandardMaterial3D> {
    let mut material = StandardMaterial3D::new_gd();
    material.set_name(&look.name);
    material.set_shading_mode(ShadingMode::UNSHADED);
    material.set_flag(Flags::ALBEDO_FROM_VERTEX_COLOR, true);
    material.set_flag(Flags::SRGB_VERTEX_COLOR, true);
    material.set_albedo(srgb(look.colour, look.opacity));
    material.set_texture_filter(TextureFilter::LINEAR_WITH_MIPMAPS_ANISOTROPIC);
    if look.opacity < 1.0 {
        material.set_transparency(Transparency::ALPHA);
    }
    if look.is_double_sided {
        material.set_cull_mode(CullMode::DISABLED);
    }
    let picture = texture.and_then(|Texture { size, colour, .. }| {
        let (size, bytes) = (size as i32, PackedByteArray::from(colour.as_flattened()));
        let mut image = Image::create_from_data(size, size, false, Format::RGB8, &bytes)?;
        image.generate_mipmaps();
        ImageTexture::create_from_image(&image)
    });
    material.set_texture(TextureParam::ALBEDO, picture.as_ref());
    material
}

pub(crate) fn add_surface(mesh: &mut Gd<ArrayMesh>, batch: &Batch) {
    let mut arrays = vec![Variant::nil(); ArrayType::ENUMERATOR_COUNT];
    let vectors = |list: &[[f32; 3]]| {
        PackedVector3Array::from(Vec::from_iter(list.iter().copied().map(vector))).to_variant()
    };
    arrays[ArrayType::VERTEX.to_index()] = vectors(&batch.positions);
    arrays[ArrayType::NORMAL.to_index()] = vectors(&batch.normals);
    let colours = Vec::from_iter(batch.colours.iter().map(|&colour| srgb(colour, 1.0)));
    arrays[ArrayType::COLOR.to_index()] = PackedColorArray::from(colours).to_variant();
    if !batch.uvs.is_empty() {
        let uvs = Vec::from_iter(batch.uvs.iter().copied().map(Vector2::from_array));
        arrays[ArrayType::TEX_UV.to_index()] = PackedVector2Array::from(uvs).to_variant();
    }
    let indices = Vec::from_iter(Batch::indices(batch.positions.len() / 4));
    let indices = Vec::from_iter(clockwise(&indices).flatten().map(|index| index as i32));
    arrays[ArrayType::INDEX.to_index()] = PackedInt32Array::from(indices).to_variant();
    mesh.add_surface_from_arrays(PrimitiveType::TRIANGLES, &VarArray::from_iter(arrays));
}

pub(crate) fn shape(triangles: &Triangles) -> Gd<ConcavePolygonShape3D> {
    let corners = clockwise(&triangles.indices).flatten();
    let corners = Vec::from_iter(corners.map(|index| vector(triangles.positions[index as usize])));
    let mut shape = ConcavePolygonShape3D::new_gd();
    shape.set_faces(&corners.into());
    shape
}

pub(crate) fn navigation_mesh(triangles: &Triangles) -> Gd<NavigationMesh> {
    let mut mesh = NavigationMesh::new_gd();
    mesh.set_vertices(&Vec::from_iter(triangles.positions.iter().copied().map(vector)).into());
    for triangle in clockwise(&triangles.indices) {
        mesh.add_polygon(&triangle.map(|index| index as i32).into());
    }
    mesh
}
