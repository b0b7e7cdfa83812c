#![doc = include_str!("../README.md")]

mod atlas;
mod camera;
mod counts;
mod culling;
mod draw_list;
mod frame;
mod geometry;
mod gpu;
mod instance;
mod lamps;
mod occluders;
mod passes;
mod post;
mod quality;
mod renderer;
mod transform;
mod weather;

pub use camera::Camera;
pub use counts::{Counts, Tally};
pub use draw_list::DrawList;
pub use frame::Environment;
pub use gpu::{Gpu, GpuError, attachment, begin_pass};
pub use quality::Quality;
pub use renderer::{MeshId, Renderer};
pub use tomb_art;
pub use tomb_voxel;
pub use transform::Transform;
pub use wgpu;
