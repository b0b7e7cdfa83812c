//! Seats a map in the ground.

use tomb_core::{Blueprint, CellBox, Facing, IVec3, Material, MaterialId, Stroke};

use super::{Level, LevelError, check_size, foot_of};

impl Level {
    /// The same level with `depth` more layers of its map under the ground, as for one that is built on
    /// a thick base. Its cells and spawn points stay where they are in its own space.
    ///
    /// In each of those layers the ground fills what is open to the side. What the map encloses, such
    /// as a cellar or a pool, becomes air, with rock where the ground would be its floor or ceiling.
    pub fn sunk(&self, depth: u32) -> Result<Self, LevelError> {
        let (bounds, old) = (self.map.bounds(), self.ground_level());
        check_size(bounds)?;
        let height = old.abs_diff(bounds.max.y);
        if depth > height {
            return Err(LevelError::TooDeep { depth, height });
        }
        if depth == 0 {
            return Ok(self.clone());
        }
        let (ground, mut materials) = (old + depth as i32, self.map.materials().clone());
        let (mut lining, mut hollows) = (Vec::new(), Vec::new());
        for y in old..ground {
            let runs = enclosed(&self.map, bounds.layers(y, y + 1));
            if runs.is_empty() {
                continue;
            }
            let rock = materials.id("rock");
            let rock = rock.map_or_else(|| materials.add(Material::solid("rock")), Ok)?;
            let air = Stroke::stencil(&runs, MaterialId::AIR)?;
            for up in [-1, 1].into_iter().filter(|up| y + up < ground) {
                let mut stroke = air.clone();
                (stroke.bounds, stroke.material) = (air.bounds.moved([0, up, 0]), rock);
                lining.push(stroke);
            }
            hollows.push(air);
        }
        let strokes = [&lining, &hollows, self.map.strokes()].concat();
        let map = Blueprint::new(foot_of(bounds), materials, strokes)?;
        check_size(map.bounds())?;
        Ok(Self { map, ground: Some(ground), ..self.clone() })
    }
}

/// The untouched cells of one layer from which no others lead to its edge, as runs along x.
fn enclosed(map: &Blueprint, layer: CellBox) -> Vec<CellBox> {
    let area = layer.grown([1, 0, 1]);
    let mut is_hollow = vec![true; area.volume() as usize];
    map.runs(layer, |run, _| {
        for first in run.row_starts().filter_map(|start| area.index_of(start)) {
            is_hollow[first..][..run.size().x as usize].fill(false);
        }
    });
    let mut open = vec![area.min];
    while let Some(cell) = open.pop() {
        for next in Facing::ALL.map(|way| cell + way.step()) {
            if area.index_of(next).is_some_and(|index| std::mem::take(&mut is_hollow[index])) {
                open.push(next);
            }
        }
    }
    let mut runs = Vec::new();
    for (mut start, row) in area.row_starts().zip(is_hollow.chunks(area.size().x as usize)) {
        for run in row.chunk_by(bool::eq) {
            runs.extend(run[0].then(|| CellBox::sized(start, [run.len() as i32, 1, 1])));
            start += IVec3::X * run.len() as i32;
        }
    }
    runs
}
