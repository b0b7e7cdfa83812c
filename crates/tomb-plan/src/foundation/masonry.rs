//! Turns the finished heights into strokes and markers.

use std::collections::BTreeMap;

use tomb_core::{
    CellBox, Floor, IVec3, Marker, MarkerKind, MaterialId, Materials, Stroke, glam::ivec3,
};

use super::{
    FoundationError,
    approach::Approach,
    earthworks::Earthworks,
    pads::{Column, Role},
    vines::Vine,
};
use crate::build::{Frame, Palette};

/// Cells across the squares of the site that get a stencil of each material.
const TILE: i32 = 64;

/// Adds the materials that the table lacks. Those that it has, by name, are used as they are.
pub(super) fn build(
    works: &Earthworks,
    approach: &Approach,
    vines: &[Vine],
    frame: Frame,
    materials: &mut Materials,
) -> Result<(Vec<Stroke>, Vec<Marker>), FoundationError> {
    let (p, palette) = Palette::new();
    let (mut courses, mut markers) = (Courses { frame, boxes: BTreeMap::new() }, Vec::new());
    for at in works.site.cells() {
        build_column(works, at, &p, &mut courses);
    }
    for &Vine { column, wall } in vines {
        let behind = column + wall.step();
        let [foot, top] = [column, behind].map(|at| works.column(at).top);
        if works.column(behind).role == Role::Land {
            // So that it holds in a world whose blocks need support, or in a file with no ground.
            courses.lay(Stage::Stone, behind, foot - 1..top, p.sandstone);
        }
        courses.lay(Stage::Fittings, column, foot..top, p.vine);
        markers.push((MarkerKind::Vine, column.with_y(foot), wall.opposite()));
    }
    for newel in approach.newels() {
        let top = works.column(newel).top;
        if vines.iter().all(|vine| vine.column != newel) {
            courses.lay(Stage::Fittings, newel, top - 1..top, p.granite);
            courses.lay(Stage::Fittings, newel, top..top + 1, p.brazier);
            markers.push((MarkerKind::Brazier, newel.with_y(top), approach.foot.facing.opposite()));
        }
    }

    let mut strokes = Vec::new();
    for ((_, id, _), boxes) in courses.boxes {
        let known = materials.id(&palette[id].name);
        let id = known.map_or_else(|| materials.add(palette[id].clone()), Ok)?;
        strokes.push(Stroke::stencil(&boxes, id)?);
    }
    let placed = |(kind, at, facing)| frame.marker(Marker::new(kind, at, facing, Floor(0)));
    Ok((strokes, markers.into_iter().map(placed).collect()))
}

fn build_column(works: &Earthworks, at: IVec3, p: &Palette, courses: &mut Courses) {
    let Column { top, role, .. } = works.column(at);
    let cuttings = || works.around(at).filter(|column| column.top < column.ground);
    // A cutting brings its own walls and its own sky, so that it touches nothing of the host's.
    if let Some(sky) = cuttings().map(|column| column.ground + 1).max() {
        courses.lay(Stage::Clearing, at, top..sky, MaterialId::AIR);
    }
    let lowest = match role {
        Role::Land => cuttings().map(|column| column.top).filter(|&floor| floor < top).min(),
        // Down to the lowest neighbour, so that no wall stands on a bare face of the host's soil.
        _ => works.around(at).map(|column| column.top.min(column.ground)).min(),
    };
    let Some(lowest) = lowest else { return };

    let (wall, dressing): (_, &[_]) = match role {
        Role::Terrace => (p.sandstone, &[p.paving]),
        Role::Stair => (p.sandstone, &[p.limestone]),
        Role::Parapet => (p.sandstone, &[p.limestone, p.frieze]),
        Role::Buttress => (p.limestone, &[]),
        Role::Land | Role::Ledge => (p.sandstone, &[p.limestone]),
    };
    courses.lay(Stage::Stone, at, lowest - 1..top, wall);
    for (depth, &material) in (0..).zip(dressing) {
        courses.lay(Stage::Dressing, at, top - depth - 1..top - depth, material);
    }
}

/// Later stages paint over earlier ones.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    Clearing,
    Stone,
    Dressing,
    Fittings,
}

/// Boxes in world space, by stage, the palette's id and tile.
struct Courses {
    frame: Frame,
    boxes: BTreeMap<(Stage, MaterialId, [i32; 3]), Vec<CellBox>>,
}

impl Courses {
    fn lay(&mut self, stage: Stage, at: IVec3, layers: std::ops::Range<i32>, id: MaterialId) {
        if !layers.is_empty() {
            let tile = at.div_euclid(ivec3(TILE, 1, TILE)).to_array();
            let cells = self.frame.cells(CellBox::cell(at).layers(layers.start, layers.end));
            self.boxes.entry((stage, id, tile)).or_default().push(cells);
        }
    }
}
