//! rerecast, set up for the standard body on the tomb's triangles.

use rerecast::{
    Aabb3d, BuildContoursFlags, CompactHeightfield, ContourSet, HeightfieldBuilder, PolygonNavmesh,
    RegionId, RegionVertexId, TriMesh,
};
use tomb_core::{Body, CellBox, IVec3, Vec3};
use tomb_voxel::{Face, Mesh, Mesher, World};

/// Recast's cells in a metre, along each axis.
const FINE: u16 = 4;
/// A tile's edge, in metres.
const TILE: i32 = 32;
/// In Recast's cells, as are the next three. One is the nearest to the body's 0.3 m.
const RADIUS: u16 = 1;
const BORDER: u16 = RADIUS + 3;
const HEIGHT: u16 = 8;
const CLIMB: u16 = Body::STANDARD.step as u16 * FINE;
const CORNERS: u16 = 6;

/// One tile's input: just the triangles that it needs, already merged and marked.
pub(crate) struct Tile {
    pub(crate) cells: CellBox,
    triangles: TriMesh,
    /// For each outline. rerecast gives up on a whole tile for one that it cannot triangulate, so
    /// those are left out.
    is_sound: Vec<bool>,
}

/// The cells of each tile that covers `bounds`.
pub(crate) fn tiles_of(bounds: CellBox) -> impl Iterator<Item = CellBox> {
    let counts = ((bounds.size() + TILE - 1) / TILE).with_y(1);
    CellBox::sized([0; 3], counts).cells().map(move |place| {
        let size = IVec3::splat(TILE).with_y(bounds.size().y);
        CellBox::sized(bounds.min + place * TILE, size).intersection(bounds)
    })
}

impl Tile {
    pub(crate) fn new(world: &World, cells: CellBox) -> Self {
        let (mut mesher, mut mesh) = (Mesher::new(), Mesh::default());
        let (around, mut triangles) = (cells.grown([2, 0, 2]), TriMesh::default());
        let mut add = |corners: [IVec3; 4]| {
            if CellBox::cell(corners[0]).union(CellBox::cell(corners[2])).meets(around) {
                let first = triangles.vertices.len() as u32;
                for corner in corners {
                    triangles.vertices.push(corner.as_vec3().to_array().into());
                }
                triangles.indices.push([first, first + 1, first + 2].into());
                triangles.indices.push([first, first + 2, first + 3].into());
            }
        };
        for chunk in world.chunks_in(around) {
            mesher.flat(world, chunk, &mut mesh);
            let offset = world.cells_of(chunk).min;
            let stops_bodies = |material| world.materials()[material].kind.blocks_bodies();
            let quads = mesh.opaque.quads.iter().chain(&mesh.translucent.quads);
            for quad in quads.filter(|quad| stops_bodies(quad.material)) {
                add(quad.corners().map(|corner| corner + offset));
            }
            for fixture in mesh.fixtures.iter().filter(|fixture| stops_bodies(fixture.material)) {
                let cell = offset + IVec3::from(fixture.cell.map(i32::from));
                Face::ALL.into_iter().for_each(|face| add(face_of(cell, face)));
            }
        }
        triangles.area_types.resize(triangles.indices.len(), Default::default());
        triangles.mark_walkable_triangles(45_f32.to_radians());
        let mut tile = Self { cells, triangles, is_sound: Vec::new() };
        let outlines = outlines_of(&tile.ground());
        let alone = |outline| ContourSet { contours: vec![outline], ..outlines.clone() };
        let each = outlines.contours.iter().cloned().map(alone);
        tile.is_sound = each.map(|it| it.into_polygon_mesh(CORNERS).is_ok()).collect();
        tile
    }

    /// All that Detour needs for paths. The detail mesh, which it can do without, is left out.
    pub(crate) fn bake(&self) -> (CompactHeightfield, PolygonNavmesh) {
        let (ground, mut is_sound) = (self.ground(), self.is_sound.iter());
        let mut outlines = outlines_of(&ground);
        outlines.contours.retain(|_| is_sound.next() == Some(&true));
        (ground, outlines.into_polygon_mesh(CORNERS).expect("the outlines are sound"))
    }

    fn ground(&self) -> CompactHeightfield {
        let cell_size = 1.0 / f32::from(FINE);
        let border = Vec3::new(1.0, 0.0, 1.0) * f32::from(BORDER) * cell_size;
        let [min, max] = [self.cells.min.as_vec3() - border, self.cells.max.as_vec3() + border]
            .map(|corner| corner.to_array().into());
        let builder =
            HeightfieldBuilder { aabb: Aabb3d { min, max }, cell_size, cell_height: cell_size };
        let mut spans = builder.build().expect("a tile is small");
        spans.rasterize_triangles(&self.triangles, CLIMB).expect("the triangles are sound");
        spans.filter_low_hanging_walkable_obstacles(CLIMB);
        spans.filter_ledge_spans(HEIGHT, CLIMB);
        spans.filter_walkable_low_height_spans(HEIGHT);
        let mut ground = spans.into_compact(HEIGHT, CLIMB).expect("a tomb has few storeys");
        ground.erode_walkable_area(RADIUS);
        ground.build_distance_field();
        ground.build_regions(BORDER, 8 * 8, 20 * 20).expect("a tile has few regions");
        ground
    }

    /// The cells of the feet where Recast finds ground at the middle of a block.
    pub(crate) fn walkable_cells(&self) -> Vec<IVec3> {
        let (ground, polygons) = self.bake();
        let mut cells = Vec::new();
        for column in self.cells.layers(self.cells.min.y, self.cells.min.y + 1).cells() {
            let middle = (column - self.cells.min) * i32::from(FINE) + i32::from(BORDER + FINE / 2);
            let spans =
                &ground.spans[ground.cell_at(middle.x as u16, middle.z as u16).index_range()];
            let meshed = spans.iter().filter(|span| {
                span.region != RegionId::NONE && polygons.regions.contains(&span.region)
            });
            cells.extend(meshed.map(|span| column + IVec3::Y * i32::from(span.y / FINE)));
        }
        cells
    }
}

fn outlines_of(ground: &CompactHeightfield) -> ContourSet {
    let mut outlines = ground.build_contours(1.3, 12 * FINE, BuildContoursFlags::default());
    // Removing spare vertices from a tile's border can hang rerecast 0.5, so it is spared that work.
    let vertices = outlines.contours.iter_mut().flat_map(|outline| &mut outline.vertices);
    vertices.for_each(|(_, flags)| *flags &= !RegionVertexId::BORDER_VERTEX.bits());
    outlines
}

fn face_of(cell: IVec3, face: Face) -> [IVec3; 4] {
    let (first, [across, up]) = (cell + face.normal().max(IVec3::ZERO), face.axes());
    let [across, up] = if across.cross(up) == face.normal() { [across, up] } else { [up, across] };
    [first, first + across, first + across + up, first + up]
}
