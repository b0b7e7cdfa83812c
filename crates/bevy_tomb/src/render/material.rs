//! The one material that all of a tomb is drawn with.

use bevy::{
    asset::embedded_asset,
    mesh::{MeshVertexAttribute, MeshVertexBufferLayoutRef, VertexFormat},
    pbr::{MaterialPipeline, MaterialPipelineKey},
    prelude::*,
    render::render_resource::{
        AsBindGroup, Face, RenderPipelineDescriptor, SpecializedMeshPipelineError,
    },
    shader::{ShaderRef, load_shader_library},
};

/// Chosen at random, so that no other crate's attributes have the same numbers.
const FIRST_ID: u64 = 7_305_118_642;
/// The sRGB colour where there is no texture, and the opacity.
pub(super) const TINT: MeshVertexAttribute =
    MeshVertexAttribute::new("Tomb_Tint", FIRST_ID, VertexFormat::Unorm8x4);
/// The voxel light, as `Corner::to_bits` packs it.
pub(super) const SHADE: MeshVertexAttribute =
    MeshVertexAttribute::new("Tomb_Shade", FIRST_ID + 1, VertexFormat::Uint32);
/// Texture layer, metalness, gloss and style.
pub(super) const FINISH: MeshVertexAttribute =
    MeshVertexAttribute::new("Tomb_Finish", FIRST_ID + 2, VertexFormat::Uint8x4);

const SHADER: &str = "embedded://bevy_tomb/render/surface.wgsl";

#[derive(Asset, TypePath, AsBindGroup, Clone)]
#[bind_group_data(Sides)]
pub(super) struct TombMaterial {
    #[texture(0, dimension = "2d_array")]
    #[sampler(1)]
    pub(super) textures: Handle<Image>,
    pub(super) is_translucent: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Sides {
    both: bool,
}

impl From<&TombMaterial> for Sides {
    fn from(material: &TombMaterial) -> Self {
        // Water is seen from below too.
        Self { both: material.is_translucent }
    }
}

pub(super) fn plugin(app: &mut App) {
    load_shader_library!(app, "light.wgsl");
    let art = format!("#define_import_path bevy_tomb::art\n{}", tomb_art::wgsl());
    let mut shaders = app.world_mut().resource_mut::<Assets<Shader>>();
    // As the macro does, so that it is never unloaded.
    std::mem::forget(shaders.add(Shader::from_wgsl(art, "bevy_tomb/art.wgsl")));
    embedded_asset!(app, "surface.wgsl");
    app.add_plugins(MaterialPlugin::<TombMaterial>::default());
}

impl Material for TombMaterial {
    fn vertex_shader() -> ShaderRef {
        SHADER.into()
    }

    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }

    fn alpha_mode(&self) -> AlphaMode {
        if self.is_translucent { AlphaMode::Blend } else { AlphaMode::Opaque }
    }

    fn specialize(
        _: &MaterialPipeline,
        descriptor: &mut RenderPipelineDescriptor,
        layout: &MeshVertexBufferLayoutRef,
        key: MaterialPipelineKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        // Added to Bevy's own attributes, which its shadow and depth passes go on using.
        let own = [(TINT, 8), (SHADE, 9), (FINISH, 10)]
            .map(|(attribute, at)| attribute.at_shader_location(at));
        let own = layout.0.get_layout(&own)?.attributes;
        let first = descriptor.vertex.buffers.iter_mut().take(1);
        first.for_each(|buffer| buffer.attributes.extend(&own));
        // Bevy's depth pass culls nothing unless told to, and would leave specks along edges.
        descriptor.primitive.cull_mode = (!key.bind_group_data.both).then_some(Face::Back);
        Ok(())
    }
}
