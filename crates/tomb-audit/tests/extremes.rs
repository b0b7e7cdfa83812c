//! Extreme and empty values get the documented answer, and no panic or hang.

use tomb_audit::{Brief, Ground, Rule, Voxels, audit, tomb_core::*};

const ENDS: [i32; 6] = [i32::MIN, -(1 << 28), 0, 3, 1 << 28, i32::MAX];

fn cells() -> impl Iterator<Item = IVec3> {
    ENDS.into_iter().flat_map(|n| [[n; 3], [n, 1, 1], [1, n, 1]]).map(IVec3::from)
}

fn boxes() -> impl Iterator<Item = CellBox> {
    cells().flat_map(|min| cells().map(move |max| CellBox::new(min, max)))
}

/// A cube in which each kind of block lies against the edge.
fn jumble(corner: IVec3) -> Voxels {
    let kinds: Vec<_> = MaterialKind::ALL.iter().map(|&kind| Material::new("gold", kind)).collect();
    let kind_at = |at: IVec3| &kinds[(at - corner).dot([1, 2, 4].into()) as usize % kinds.len()];
    Voxels::from_fn(CellBox::sized(corner, [5; 3]), kind_at).unwrap()
}

#[test]
fn any_bounds_are_refused_or_can_be_filled_and_audited() {
    let stone = Material::solid("stone");
    for bounds in boxes() {
        let made = Voxels::from_fn(bounds, |_| &stone);
        assert!(made.is_ok() || bounds.volume() > 0, "{bounds:?}");
        let Ok(mut voxels) = made else { continue };
        assert_eq!(voxels.bounds(), if bounds.is_empty() { CellBox::EMPTY } else { bounds });
        boxes().for_each(|cells| voxels.fill(cells, &stone));
        assert_eq!(audit(&voxels, &Brief::new(voxels.bounds().min.y, &[])), []);
    }
}

#[test]
fn a_blueprint_of_one_empty_stroke_has_no_faults() {
    let stroke = Stroke::cuboid(CellBox::new(IVec3::MAX, IVec3::MIN), MaterialId::AIR);
    let blueprint = Blueprint::new([0; 3], Materials::new(), vec![stroke]).unwrap();
    assert_eq!(audit(&Voxels::carve(&blueprint).unwrap(), &Brief::new(0, &[])), []);
}

#[test]
fn any_ground_start_marker_and_tribute_give_faults() {
    let marked =
        |at| MarkerKind::ALL.iter().map(move |&kind| Marker::new(kind, at, Facing::West, Floor(9)));
    let markers: Vec<_> = cells().flat_map(marked).collect();
    let crags = |x: i32, z: i32| ENDS[(x ^ z).rem_euclid(6) as usize];
    let grounds = ENDS.map(Ground::Level).into_iter().chain([Ground::Heights(&crags)]);
    let edge = IVec3::splat((1 << 28) - Voxels::MAX_SIZE);
    for (ground, corner) in
        grounds.flat_map(|ground| [IVec3::ZERO, -edge, edge - 5].map(|at| (ground, at)))
    {
        let voxels = jumble(corner);
        for start in cells().chain([corner]).map(Some).chain([None]) {
            let mut brief = Brief::new(ground, &markers);
            (brief.start, brief.tribute) = (start, u32::MAX);
            let faults = audit(&voxels, &brief);
            for rule in [Rule::Routes, Rule::Gold, Rule::Mountings] {
                assert!(
                    (1..=16).contains(&faults.iter().filter(|fault| fault.rule == rule).count())
                );
            }
        }
    }
}
