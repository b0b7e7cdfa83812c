//! Contract: a sound tomb passes, and each way to break a rule is caught by that rule, at that place.

use tomb_audit::{Brief, Rule, Voxels, VoxelsError, audit};
use tomb_core::{MaterialKind::*, *};

/// A small tomb made by hand, in side view. It is three cells deep, with rock before and behind.
///
/// From the left: stairs `S`, a pit, a cracked slab, a room `R` with gold, a torch `t`, a trap `a` and
/// a nest `N`, and the door `V` of a vault `I`. Below: a vine back up, a pool, and lava to leap.
const SOUND: [&str; 17] = [
    "E.....................................", // the first layer above ground
    "#S...#################################",
    "##.....###############################",
    "###....|.......................=======",
    "####...|....................$$$=....==",
    "#####..|..........t..a.........D....==",
    "######.|...............N..R...VD..I.==",
    "#######|###.###%###############=======",
    "#######|###.###.######################",
    "#######|......................########",
    "#######|......................########",
    "#######|...................B..########",
    "##########~~~#########^^##############",
    "##########~~~#########################",
    "######################################",
    "######################################",
    "######################################",
];

struct Tomb {
    voxels: Voxels,
    markers: Vec<Marker>,
    tribute: u32,
}

fn material(sign: char) -> Material {
    match sign {
        '#' => Material::solid("rock"),
        '=' => Material::solid("shell").with_hardness(None),
        '$' => Material::solid("gold"),
        '£' => Material::solid("gold").with_hardness(None),
        'D' => Material::new("door", Door),
        '%' => Material::new("slab", Crumbling),
        '~' => Material::new("water", Water),
        '^' => Material::new("lava", Lava),
        '|' => Material::new("vine", Climbable),
        '*' | 't' => Material::new("decor", Decor),
        ' ' => Material::new("untouched", Untouched),
        _ => Material::new("air", Air),
    }
}

/// The cell in a column and a row of the side view, in the middle of the tomb's depth.
fn at(column: i32, row: i32) -> IVec3 {
    IVec3::new(column, -row, 1)
}

impl Tomb {
    fn sound() -> Self {
        let bounds = CellBox::new([0, -16, -1], [38, 1, 4]);
        let rock = material('#');
        let mut tomb = Self {
            voxels: Voxels::from_fn(bounds, |_| &rock).unwrap(),
            markers: Vec::new(),
            tribute: 3,
        };
        for (row, column, sign) in (0..).zip(SOUND).flat_map(|(row, line)| {
            (0..).zip(line.chars()).map(move |(column, sign)| (row, column, sign))
        }) {
            tomb.paint(column..column + 1, row..row + 1, sign);
            let kinds = [
                MarkerKind::Entrance,
                MarkerKind::Room,
                MarkerKind::BurialChamber,
                MarkerKind::VaultDoor,
                MarkerKind::Vault,
                MarkerKind::Nest,
                MarkerKind::Torch,
                MarkerKind::Trap,
            ];
            if let Some(index) = "ERBVINta".find(sign) {
                let on_wall = IVec3::NEG_Z * i32::from(sign.is_lowercase());
                let cell = at(column, row) + on_wall;
                tomb.markers.push(Marker::new(kinds[index], cell, Facing::South, Floor(0)));
            }
        }
        for z in [-1, 3] {
            tomb.voxels.fill(CellBox::new([31, -7, z], [38, -2, z + 1]), &material('='));
        }
        tomb.markers.push(Marker::new(MarkerKind::Stairs, at(1, 1), Facing::East, Floor(0)));
        tomb
    }

    fn paint(&mut self, columns: std::ops::Range<i32>, rows: std::ops::Range<i32>, sign: char) {
        let cells =
            CellBox::new([columns.start, 1 - rows.end, 0], [columns.end, 1 - rows.start, 3]);
        self.voxels.fill(cells, &material(sign));
    }

    fn put(&mut self, cell: IVec3, sign: char) {
        self.voxels.fill(CellBox::cell(cell), &material(sign));
    }

    fn faults(&self) -> Vec<tomb_audit::Fault> {
        let mut brief = Brief::new(0, &self.markers);
        brief.tribute = self.tribute;
        audit(&self.voxels, &brief)
    }
}

/// Breaks the tomb, and expects faults of just these rules; the first near `place`, saying `cause`.
#[track_caller]
fn caught(rules: &[Rule], place: IVec3, cause: &str, damage: impl FnOnce(&mut Tomb)) {
    let mut tomb = Tomb::sound();
    damage(&mut tomb);
    let faults = tomb.faults();
    let mut broken: Vec<_> = faults.iter().map(|fault| fault.rule).collect();
    broken.dedup();
    assert_eq!(broken, rules, "{faults:#?}");
    let is_expected = |fault: &tomb_audit::Fault| {
        fault.detail.contains(cause) && (fault.at - place).abs().max_element() <= 2
    };
    assert!(faults.iter().any(is_expected), "{faults:#?}");
}

#[test]
fn the_sound_tomb_passes() {
    assert_eq!(Tomb::sound().faults(), []);
}

#[test]
fn rule_1_a_place_is_cut_off() {
    use Rule::*;
    caught(&[Routes], at(27, 11), "no safe moves lead to this `burial_chamber`", |it| {
        it.paint(22..25, 12..13, '^')
    });
    caught(&[Routes], at(26, 6), "a body cannot stand at this `room`", |it| it.put(at(26, 5), '#'));
    caught(&[Routes], at(34, 6), "no safe moves lead to this `vault`", |it| {
        it.paint(32..33, 4..7, '=')
    });
    caught(&[Routes, Falls], at(27, 11), "no safe moves lead back from", |it| {
        it.paint(7..8, 7..12, '.')
    });
}

#[test]
fn rule_1_a_route_relies_on_a_slab() {
    caught(&[Rule::Routes, Rule::Falls], at(27, 11), "no safe moves lead to", |it| {
        it.paint(22..25, 12..13, '%')
    });
    caught(&[Rule::Routes, Rule::Falls], at(27, 11), "no safe moves lead to", |it| {
        it.paint(26..27, 9..12, '%')
    });
}

#[test]
fn rule_2_a_fall_ends_in_a_trap() {
    let cause = "has no way back";
    caught(&[Rule::Falls], at(18, 14), cause, |it| it.paint(18..19, 12..15, '.'));
    caught(&[Rule::Falls], at(18, 15), cause, |it| {
        it.paint(18..19, 12..16, '.');
        it.paint(18..19, 12..13, '%');
    });
    caught(&[Rule::Falls], at(33, 10), cause, |it| {
        it.voxels.fill(CellBox::new([32, -12, -1], [36, -7, 4]), &material('='));
        it.put(at(33, 7), '.');
        (8..11).for_each(|row| it.put(at(33, row), '.'));
    });
}

#[test]
fn rule_2_a_shut_door_or_another_slab_is_no_way_out() {
    let cause = "has no way back";
    // A well whose floor is a door, over water that leads back to the pool.
    caught(&[Rule::Falls], at(18, 13), cause, |it| {
        it.paint(12..19, 14..16, '~');
        it.paint(18..19, 12..14, '.');
        it.paint(18..19, 14..15, 'D');
    });
    // A slab that lies on rock is harmless, and so is any part of it.
    let mut tomb = Tomb::sound();
    tomb.paint(17..19, 12..13, '%');
    assert_eq!(tomb.faults(), []);
    // Under this one, the only way to the vine is through another.
    caught(&[Rule::Falls], at(18, 14), cause, |it| {
        it.put(at(18, 14), '.');
        it.put(at(18, 12), '%');
        it.put(at(18, 13), '%');
        (13..15).for_each(|row| it.put(at(19, row), '%'));
        (12..15).for_each(|row| it.put(at(20, row), '|'));
    });
}

/// Whether a body can be stranded on a post that stands `out` cells from the top of a ramp, 20 high.
fn is_stranded_on_post(out: i32, height: i32) -> bool {
    let [rock, air] = ['#', '.'].map(material);
    let is_rock =
        |cell: IVec3| cell.x < 20 && cell.y <= cell.x || cell.x == 19 + out && cell.y < height;
    let voxels = Voxels::from_fn(CellBox::new([0; 3], [30, 24, 1]), |cell| {
        if is_rock(cell) { &rock } else { &air }
    });
    let faults = audit(&voxels.unwrap(), &Brief::new(0, &[]));
    let expected = (Rule::Falls, IVec3::new(19 + out, height, 0));
    assert!(faults.iter().all(|fault| (fault.rule, fault.at) == expected));
    !faults.is_empty()
}

#[test]
fn rule_2_a_way_back_may_drop_eight_and_no_more() {
    assert_eq!([8, 9].map(|height| is_stranded_on_post(3, height)), [false, true]);
}

#[test]
fn rule_2_a_jump_carries_further_the_longer_it_falls() {
    for (out, highest_in_reach) in [(3, 21), (4, 19), (5, 16), (6, 12)] {
        let stranded = [0, 1].map(|higher| is_stranded_on_post(out, highest_in_reach + higher));
        assert_eq!(stranded, [true, false], "{out} cells out");
    }
}

#[test]
fn rule_2_a_hole_drops_into_lava() {
    caught(&[Rule::Falls], at(11, 6), "this pit drops into lava", |it| it.put(at(11, 12), '^'));
    caught(&[Rule::Falls], at(18, 11), "this pit drops into lava", |it| {
        it.paint(18..19, 12..14, '.');
        it.paint(18..19, 14..15, '^');
    });
    caught(&[Rule::Falls], at(15, 7), "this cracked slab drops into lava", |it| {
        it.paint(15..16, 12..13, '^')
    });
}

#[test]
fn rule_2_lava_two_cells_down_is_a_pool_even_between_walls() {
    let sunk = |tomb: &mut Tomb, depth: i32| {
        tomb.paint(22..24, 12..11 + depth, '.');
        tomb.paint(22..24, 11 + depth..12 + depth, '^');
    };
    let mut tomb = Tomb::sound();
    sunk(&mut tomb, 2);
    assert_eq!(tomb.faults(), []);
    caught(&[Rule::Falls], at(22, 11), "this pit drops into lava", |it| sunk(it, 3));
}

#[test]
fn rule_3_the_vault_has_a_weak_spot() {
    caught(&[Rule::Seal], at(34, 3), "dug or blasted", |it| it.put(at(34, 3), '#'));
    caught(&[Rule::Seal], at(30, 6), "entered without the door", |it| it.put(at(31, 6), '.'));
    caught(&[Rule::Seal], at(31, 6), "dug or blasted", |it| {
        it.voxels.fill(CellBox::cell(at(31, 6)), &material('D').with_hardness(9999));
    });
}

#[test]
fn rule_3_does_not_apply_without_a_door() {
    let mut tomb = Tomb::sound();
    tomb.paint(31..32, 5..7, '.');
    assert_eq!(tomb.faults(), []);
}

#[test]
fn rule_4_too_little_gold_is_in_reach() {
    let outside = IVec3::new(-4, 0, -5);
    let only = |cells: &[(IVec3, char)]| {
        let cells = cells.to_vec();
        move |tomb: &mut Tomb| {
            tomb.paint(28..31, 4..5, '#');
            tomb.tribute = 1;
            tomb.put(at(28, 4), '$');
            cells.into_iter().for_each(|(cell, sign)| tomb.put(cell, sign));
        }
    };
    for unusable in [(at(29, 4), '£'), (at(34, 4), '$'), (at(20, 15), '$')] {
        let words = "1 gold blocks are in reach, but twice the tribute is 2";
        caught(&[Rule::Gold], outside, words, only(&[unusable]));
    }
    // At the end of a crawlway, four cells from the head are in reach and five are not.
    let crawlway = |length: i32| {
        let open = (30..30 + length).map(|column| (at(column, 10), '.'));
        only(&open.chain([(at(30 + length, 10), '$')]).collect::<Vec<_>>())
    };
    let mut tomb = Tomb::sound();
    crawlway(3)(&mut tomb);
    assert_eq!(tomb.faults(), []);
    caught(&[Rule::Gold], outside, "1 gold", crawlway(4));
}

#[test]
fn rule_5_a_liquid_would_flow() {
    caught(&[Rule::Liquids], at(12, 13), "this water would flow", |it| it.put(at(13, 13), '*'));
    caught(&[Rule::Liquids], at(22, 12), "this lava would flow", |it| it.put(at(22, 13), '.'));
}

#[test]
fn rule_6_a_hollow_is_open_to_the_hosts_world() {
    let cause = "touches an untouched cell";
    caught(&[Rule::OwnRock], at(20, 9), cause, |it| it.put(at(20, 8), ' '));
    caught(&[Rule::OwnRock], at(37, 14), cause, |it| it.put(at(37, 14), '.'));
    caught(&[Rule::OwnRock], at(0, 14), cause, |it| it.put(at(0, 14), '*'));
    caught(&[Rule::OwnRock], at(9, 16), cause, |it| it.put(at(9, 16), '~'));
}

#[test]
fn rule_7_a_torch_trap_or_nest_is_misplaced() {
    let rules = &[Rule::Mountings];
    let (torch, trap, nest) = (at(18, 5).with_z(0), at(21, 5).with_z(0), at(23, 6));
    caught(rules, torch, "this torch is inside a block", |it| it.put(torch, '#'));
    caught(&[Rule::Liquids, Rule::Mountings], torch, "this torch is inside", |it| {
        it.put(torch, '^')
    });
    caught(rules, trap, "this trap has no wall behind it", |it| {
        it.markers.iter_mut().for_each(|marker| {
            if marker.kind == MarkerKind::Trap {
                marker.facing = Facing::North;
            }
        })
    });
    caught(rules, nest, "this nest has no floor", |it| it.put(nest - IVec3::Y, '~'));
    caught(rules, nest, "in its place", |it| it.put(nest + IVec3::Y, '#'));
    caught(rules, nest, "on a side", |it| it.put(nest + IVec3::Y + IVec3::Z, '#'));
}

#[test]
fn absurd_input_gets_an_error_or_a_fault() {
    let rock = material('#');
    assert!(matches!(Voxels::from_fn(CellBox::SPACE, |_| &rock), Err(VoxelsError::TooLarge(_))));
    assert!(matches!(
        Voxels::from_fn(CellBox::cell(IVec3::MIN), |_| &rock),
        Err(VoxelsError::OutOfSpace(_))
    ));

    let mut tomb = Tomb::sound();
    for kind in [MarkerKind::Vault, MarkerKind::Nest, MarkerKind::Torch] {
        tomb.markers.extend(
            [IVec3::MIN, IVec3::MAX].map(|cell| Marker::new(kind, cell, Facing::West, Floor(0))),
        );
    }
    // One for each marker, and one for each vault that has a nest on it.
    assert_eq!(tomb.faults().len(), 6 + 2);
    let faults = audit(&tomb.voxels, &Brief::new(i32::MAX, &[]));
    assert_eq!(faults[0].detail, "the body has no footing at the start");
}

#[test]
fn rule_7_a_nest_is_in_the_way() {
    let nest = |cell| Marker::new(MarkerKind::Nest, cell, Facing::South, Floor(0));
    caught(&[Rule::Mountings], at(23, 6), "another nest", |it| it.markers.push(nest(at(24, 6))));
    caught(&[Rule::Mountings], at(26, 6), "room has a nest on it", |it| {
        it.markers.push(nest(at(26, 6)))
    });
}

#[test]
fn the_treasure_must_be_in_reach_and_the_gold_soft_enough() {
    let plan = tomb_plan::Plan::new(7, &Default::default()).unwrap();
    let mut brief = Brief::new(0, plan.markers());
    brief.tribute = plan.tribute();
    let details = |voxels: &Voxels| -> Vec<_> {
        audit(voxels, &brief).into_iter().map(|it| (it.rule, it.detail)).collect()
    };
    let sound = Voxels::carve(plan.blueprint()).unwrap();
    let vault = plan.feature(tomb_plan::FeatureKind::Vault).unwrap().bounds;
    let idol = vault.cells().find(|&cell| plan.material_at(cell).name == "idol").unwrap();

    // Through a wall of one block, it would be near enough.
    let mut walled = sound.clone();
    walled.fill(CellBox::cell(idol).grown([1; 3]), &material('='));
    walled.fill(CellBox::cell(idol), plan.material_at(idol));
    assert!(matches!(&details(&walled)[..], [(Rule::Routes, it)] if it.contains("the treasure")));

    for (hardness, passes) in [(Voxels::HARDEST_GOLD, true), (Voxels::HARDEST_GOLD + 1, false)] {
        let gold = Material::solid("gold").with_hardness(hardness);
        let block =
            |cell| Some(plan.material_at(cell)).filter(|it| it.name != "gold").unwrap_or(&gold);
        let found = details(&Voxels::from_fn(plan.bounds(), block).unwrap());
        assert_eq!(found.iter().map(|it| it.0).eq([Rule::Gold]), !passes, "{found:?}");
    }
}

#[test]
fn gold_is_whatever_has_the_role_of_tribute() {
    use tomb_core::Role;
    let plan = tomb_plan::Plan::new(7, &Default::default()).unwrap();
    let mut brief = Brief::new(0, plan.markers());
    brief.tribute = plan.tribute();
    for (tribute, is_enough) in [("paving", true), ("nest_fire", false)] {
        let role_of = |it: &Material| if it.name == tribute { Role::Tribute } else { Role::None };
        let faults = audit(&Voxels::carve_with_roles(plan.blueprint(), role_of).unwrap(), &brief);
        assert_eq!(faults.iter().all(|fault| fault.rule != Rule::Gold), is_enough);
    }
}
