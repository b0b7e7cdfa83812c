#![doc = include_str!("../README.md")]

mod blocks;
mod collider;
mod mesh;
mod navmesh;
mod objects;
mod ramps;
mod scene;
mod slope;
mod volumes;

pub use collider::Triangles;
pub use mesh::{
    SceneMesh, batch::Batch, lighting::LightMode, lights::PointLight, materials::SceneMaterial,
};
pub use navmesh::{
    NavMesh, NavRegion,
    links::{NavLink, NavLinkKind},
};
pub use objects::{ObjectKind, SceneObject};
pub use scene::{SceneError, TombScene, chunk_name};
pub use tomb_plan;
pub use tomb_voxel;
pub use volumes::Volume;
