use std::{fmt, ops::Range};

/// What some passes have asked of the GPU.
#[derive(Clone, Copy, Default)]
#[non_exhaustive]
pub struct Tally {
    /// Draw calls.
    pub calls: u32,
    /// Triangles in them.
    pub triangles: u32,
}

impl Tally {
    /// Draws instances of a triangle strip. All of the renderer's drawing goes through this.
    pub(super) fn draw(&mut self, pass: &mut wgpu::RenderPass, corners: u32, strips: Range<u32>) {
        self.calls += 1;
        self.triangles += (corners - 2) * strips.len() as u32;
        pass.draw(0..corners, strips);
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} draw calls, {} triangles", self.calls, self.triangles)
    }
}

/// How much a frame has drawn.
#[derive(Clone, Copy, Default)]
pub struct Counts {
    /// How many were in the frustum, and how many of those were drawn.
    pub(super) chunks: [u32; 2],
    pub(super) faces: [u32; 2],
    /// Depth, colour, sky, bloom and tone mapping.
    pub scene: Tally,
    /// Only in a frame after the surface has changed.
    pub sun_map: Tally,
}

impl fmt::Display for Counts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ([chunks, drawn_chunks], [faces, drawn_faces]) = (self.chunks, self.faces);
        let skipped = 100 * u64::from(faces - drawn_faces) / u64::from(faces.max(1));
        writeln!(f, "chunks: {drawn_chunks} drawn of {chunks} in the frustum")?;
        writeln!(f, "faces: {drawn_faces} drawn of {faces}, {skipped}% skipped")?;
        write!(f, "scene: {}\nsun map: {}", self.scene, self.sun_map)
    }
}
