//! Which blocks and needs make each gate, and the first part of rule 8: that opening one only adds moves.

use std::collections::BTreeSet;

use tomb_core::{CellBox, IVec3, Marker, MarkerKind, MaterialKind, Terrain};

use crate::{
    Rule, cells::Cells, dead_ends::spread, fault::Faults, moves::LEAP, site::Site, tiles::Patch,
    vault::AXES,
};

/// Some gates, by their numbers.
pub(crate) type Open = BTreeSet<usize>;

pub(crate) struct Gate {
    /// Its marker's cell.
    pub(crate) at: IVec3,
    pub(crate) is_required: bool,
    pub(crate) needs: Vec<IVec3>,
    blocks: Vec<Patch>,
    /// Both ends of a safe move through it are in here, and the start of any jump or fall through it.
    pub(crate) surroundings: CellBox,
}

pub(crate) struct Gates(Vec<Gate>);

impl Gates {
    /// All their blocks are taken for rock afterwards. One that has no need is left out.
    pub(crate) fn find(site: &mut Site, markers: &[Marker], faults: &mut Faults) -> Self {
        let all = site.gates.iter().flat_map(|&patch| site.grid.cells_of(patch));
        let mut unmarked: BTreeSet<_> = all.map(<[i32; 3]>::from).collect();
        let mut gates = Vec::new();
        for &Marker { kind, at, .. } in markers {
            if matches!(kind, MarkerKind::Gate | MarkerKind::RequiredGate) {
                let is_block = |cell: &IVec3| unmarked.contains(&cell.to_array());
                let touching =
                    |cell: IVec3| AXES.map(|way| cell + way).into_iter().filter(is_block);
                let cells = Vec::from_iter(spread([at].into_iter().filter(is_block), touching));
                cells.iter().for_each(|cell| _ = unmarked.remove(&cell.to_array()));
                check_doorway(site, at, &cells, faults);
                gates.push(Gate {
                    at,
                    is_required: kind == MarkerKind::RequiredGate,
                    needs: Vec::new(),
                    blocks: cells.iter().filter_map(|&cell| site.patch_of(cell)).collect(),
                    surroundings: surroundings(site, &cells),
                });
            } else if kind.is_need() {
                match gates.last_mut() {
                    Some(gate) => gate.needs.push(at),
                    None => {
                        faults.report(Rule::Gates, at, "no gate's marker comes before this need's")
                    }
                }
            }
        }
        let unmarked = unmarked.into_iter().map(IVec3::from).collect();
        faults.report_all(Rule::Gates, unmarked, "this gate has no marker");
        for gate in gates.extract_if(.., |gate| gate.needs.is_empty()) {
            faults.report(Rule::Gates, gate.at, "no need's marker follows this gate's");
        }
        site.paint(&site.gates.clone(), MaterialKind::Solid);
        Self(gates)
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (usize, &Gate)> {
        self.0.iter().enumerate()
    }

    pub(crate) fn needs(&self) -> impl Iterator<Item = IVec3> {
        self.0.iter().flat_map(|gate| gate.needs.iter().copied())
    }

    pub(crate) fn needs_of(&self, open: &Open) -> BTreeSet<[i32; 3]> {
        open.iter().flat_map(|&number| &self.0[number].needs).map(IVec3::to_array).collect()
    }

    pub(crate) fn opened_by(&self, is_visited: impl Fn(IVec3) -> bool) -> Open {
        let met = self.iter().filter(|(_, gate)| gate.needs.iter().all(|&need| is_visited(need)));
        met.map(|(number, _)| number).collect()
    }

    pub(crate) fn set_open(&self, site: &mut Site, open: &Open) {
        for (number, gate) in self.iter() {
            let kind = if open.contains(&number) { MaterialKind::Air } else { MaterialKind::Solid };
            site.paint(&gate.blocks, kind);
        }
    }

    /// Those of some cells that may have more moves with these gates open.
    pub(crate) fn near(&self, open: &Open, cells: &Cells) -> Vec<Patch> {
        open.iter().flat_map(|&number| cells.within(self.0[number].surroundings)).collect()
    }
}

/// The cells whose moves, in or out, may change with the vault's door. Unlike a gate, it may be
/// fallen through.
pub(crate) fn near_doors(site: &Site) -> CellBox {
    let cells = Vec::from_iter(site.doors.iter().flat_map(|&patch| site.grid.cells_of(patch)));
    let near = surroundings(site, &cells);
    near.layers(site.grid.bounds().min.y, near.max.y)
}

fn check_doorway(site: &Site, at: IVec3, cells: &[IVec3], faults: &mut Faults) {
    let own: BTreeSet<_> = cells.iter().map(IVec3::to_array).collect();
    let beside = |ways: &[IVec3], is_wrong: fn(MaterialKind) -> bool| {
        let mut around = cells.iter().flat_map(|&cell| ways.iter().map(move |&way| cell + way));
        around.any(|cell| !own.contains(&cell.to_array()) && is_wrong(site.view.kind_at(cell)))
    };
    let trouble = if cells.is_empty() {
        "this marker is not in a gate of its own"
    } else if beside(&[IVec3::Y, IVec3::NEG_Y], |kind| kind != MaterialKind::Solid) {
        "this gate lacks a solid block over or under it"
    } else if beside(&AXES, |kind| matches!(kind, MaterialKind::Water | MaterialKind::Lava)) {
        "this gate touches a liquid"
    } else {
        return;
    };
    faults.report(Rule::Gates, at, trouble);
}

/// A falling body comes at most one cell nearer in each layer, so this follows the open cells upward.
fn surroundings(site: &Site, cells: &[IVec3]) -> CellBox {
    let around = |cells: &mut dyn Iterator<Item = IVec3>| {
        cells.map(CellBox::cell).fold(CellBox::EMPTY, CellBox::union)
    };
    let gate = around(&mut cells.iter().copied());
    let (mut all, mut layer) = (gate, CellBox::EMPTY);
    for y in gate.min.y.. {
        if y <= gate.max.y {
            layer = layer.union(gate.grown([1, 0, 1]).layers(y - 1, y));
        } else if layer.is_empty() {
            break;
        }
        let above = layer.grown([1, 0, 1]).moved(IVec3::Y).intersection(site.view.land.region);
        let is_open = |&cell: &IVec3| site.view.kind_at(cell) != MaterialKind::Solid;
        layer = around(&mut above.cells().filter(is_open));
        all = all.union(layer);
    }
    all.grown([LEAP + 3, 3, LEAP + 3])
}
