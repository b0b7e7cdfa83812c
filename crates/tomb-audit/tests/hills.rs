//! Contract: on a host's hills, the audit blames a tomb for the traps that it makes, and not for
//! those that the hills had.

use tomb_audit::{Brief, Fault, Ground, Rule, Voxels, audit};
use tomb_core::*;

const BOUNDS: CellBox = CellBox { min: IVec3::new(0, -30, 0), max: IVec3::new(20, 20, 20) };

/// The faults of boxes painted in order, each `#` rock, `.` air or `|` vines.
fn faults(
    ground: impl Fn(i32, i32) -> i32,
    boxes: &[([i32; 3], [i32; 3], char)],
    markers: &[Marker],
) -> Vec<Fault> {
    let untouched = Material::new("untouched", MaterialKind::Untouched);
    let mut voxels = Voxels::from_fn(BOUNDS, |_| &untouched).unwrap();
    for &(min, max, sign) in boxes {
        let kinds = [MaterialKind::Solid, MaterialKind::Air, MaterialKind::Climbable];
        let kind = kinds["#.|".find(sign).unwrap()];
        voxels.fill(CellBox::new(min, max), &Material::new(kind.name(), kind));
    }
    audit(&voxels, &Brief::new(Ground::Heights(&ground), markers))
}

fn rules(faults: Vec<Fault>) -> Vec<Rule> {
    let mut rules: Vec<_> = faults.iter().map(|fault| fault.rule).collect();
    rules.dedup();
    rules
}

fn marker(kind: MarkerKind, at: [i32; 3]) -> Marker {
    Marker::new(kind, at, Facing::South, Floor(0))
}

#[test]
fn a_door_that_is_buried_or_hangs_cannot_be_reached() {
    let platform = [([5, -1, 5], [15, 0, 15], '#')];
    let door = [marker(MarkerKind::Entrance, [10, 0, 10])];
    assert_eq!(faults(|x, _| (x - 5) / 2 - 2, &platform, &door), []);
    let detail = |height| faults(move |_, _| height, &platform, &door).remove(0).detail;
    assert_eq!(detail(3), "a body cannot stand at this `entrance` marker");
    assert_eq!(detail(-6), "no safe moves lead to this `entrance` marker");
}

#[test]
fn the_body_starts_at_the_approach() {
    let mesa = |x, _| if x < 3 { -20 } else { 0 };
    let door = marker(MarkerKind::Entrance, [10, 0, 10]);
    assert_eq!(rules(faults(mesa, &[], &[door])), [Rule::Routes]);
    let from = |x| faults(mesa, &[], &[door, marker(MarkerKind::Approach, [x, 0, 10])]);
    assert_eq!([from(18), from(51)], [[], []]);
    assert_eq!(from(i32::MAX)[0].detail, "the body has no footing at the start");
}

#[test]
fn the_hosts_own_pit_is_no_fault_until_the_tomb_paves_it() {
    let pit = |x, z| if (x, z) == (9, 9) { -5 } else { 0 };
    assert_eq!(faults(pit, &[], &[]), []);
    assert_eq!(rules(faults(pit, &[([9, -6, 9], [10, -5, 10], '#')], &[])), [Rule::Falls]);
}

#[test]
fn a_wall_must_not_dam_a_gully() {
    // One gully climbs back to the start's level. The other only leads away.
    let rising = |x: i32, z| if z == 9 && x > 2 { (x - 18).clamp(-4, 0) } else { 0 };
    let leaving = |x: i32, z| if z == 9 && x > 2 { -4 } else { 0 };
    let (dam, vine) = (([10, -4, 9], [11, 0, 10], '#'), ([9, -4, 9], [10, 0, 10], '|'));
    for gully in [&rising as &dyn Fn(i32, i32) -> i32, &leaving] {
        assert_eq!(faults(gully, &[], &[]), []);
        let dammed = faults(gully, &[dam], &[]);
        assert!(dammed.iter().all(|fault| fault.at.x < 10), "{dammed:?}");
        assert_eq!(rules(dammed), [Rule::Falls]);
        assert_eq!(faults(gully, &[dam, vine], &[]), []);
    }
}

#[test]
fn a_hollow_needs_its_own_rock_just_where_the_hill_covers_it() {
    // The slope passes the tunnel's floor at x = 12.
    let tunnel_to = |end| faults(|x, _| x / 2, &[([2, 5, 9], [end, 7, 10], '.')], &[]);
    assert_eq!(tunnel_to(12), []);
    let bare = tunnel_to(13);
    assert!(matches!(bare[..], [Fault { rule: Rule::OwnRock, at: IVec3 { x: 12, .. }, .. }]));

    // Lined where it is covered, it may open to the sky at the edge of the voxels.
    let lined = [([11, 4, 8], [15, 8, 11], '#'), ([0, 5, 9], [14, 7, 10], '.')];
    assert_eq!(faults(|x, _| x / 2, &lined, &[]), []);
}

#[test]
fn absurd_heights_are_cut_short() {
    assert_eq!(faults(|x, _| if x < 9 { i32::MAX } else { i32::MIN }, &[], &[]), []);
}
