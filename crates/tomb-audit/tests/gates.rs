//! Contract: each way to break a rule of the gates is caught by that rule, at that place.

use tomb_audit::{Brief, Rule, Voxels, audit};
use tomb_core::{MaterialKind::*, *};

/// The faults of a side view that is one cell deep, each with its column and its row.
///
/// The body starts at `S`, and the treasure is at `T`. `A` and `B` are required gates, `C` is another,
/// and their needs are in lower case. `%` is a slab, `|` a vine and `~` water.
fn faults_of(rows: &[&str], change: impl FnOnce(&mut Vec<Marker>)) -> Vec<(Rule, [i32; 2])> {
    let signs = Vec::from_iter((0..).zip(rows).flat_map(|(row, line)| {
        (0..).zip(line.chars()).map(move |(column, sign)| (IVec3::new(column, -row, 0), sign))
    }));
    let rock = Material::solid("rock");
    let mut voxels = Voxels::from_fn(CellBox::new([-1, -40, -1], [40, 2, 2]), |_| &rock).unwrap();
    for &(cell, sign) in &signs {
        let kind = match sign {
            '#' => Solid,
            'A'..='C' => Gate,
            '%' => Crumbling,
            '|' => Climbable,
            '~' => Water,
            _ => Air,
        };
        voxels.fill(CellBox::cell(cell), &Material::new("block", kind));
    }
    let marked = |kind, wanted| {
        let cells = signs.iter().filter(move |it| it.1 == wanted);
        cells.map(move |it| Marker::new(kind, it.0, Facing::West, Floor(0)))
    };
    let mut markers = Vec::from_iter(marked(MarkerKind::BurialChamber, 'T'));
    for (gate, kind) in
        [('A', MarkerKind::RequiredGate), ('B', MarkerKind::RequiredGate), ('C', MarkerKind::Gate)]
    {
        markers.extend(
            marked(kind, gate).take(1).chain(marked(MarkerKind::Key, gate.to_ascii_lowercase())),
        );
    }
    change(&mut markers);
    let mut brief = Brief::new(9, &markers);
    brief.start = marked(MarkerKind::Entrance, 'S').next().map(|marker| marker.at);
    audit(&voxels, &brief).iter().map(|fault| (fault.rule, [fault.at.x, -fault.at.y])).collect()
}

fn faults(rows: &[&str]) -> Vec<(Rule, [i32; 2])> {
    faults_of(rows, |_| {})
}

fn places(rule: Rule, rows: &[&str]) -> Vec<[i32; 2]> {
    faults(rows).into_iter().filter(|fault| fault.0 == rule).map(|fault| fault.1).collect()
}

const CHAIN: [&str; 2] = ["....A....B...", "aS.aA..b.B..T"];

#[test]
fn a_chain_passes_and_a_key_behind_its_own_door_does_not() {
    assert_eq!(faults(&CHAIN), []);
    assert_eq!(places(Rule::Gates, &["....A....B...", "aS..A....B.bT"]), [[9, 0]]);
    assert_eq!(places(Rule::Gates, &["....A....B...", "aS..A.ab.B..T"]), [[4, 0], [9, 0]][..1]);
}

#[test]
fn a_lever_that_is_walled_in_or_only_a_fall_away_opens_nothing() {
    assert_eq!(places(Rule::Gates, &[".#..A..", "a#S.A.T"]), [[4, 0]]);
    assert_eq!(
        places(Rule::Gates, &["....A..", "..S.A.T", ".######", ".######", ".######", "a######"]),
        [[4, 0]]
    );
}

#[test]
fn a_gate_needs_its_markers_a_doorway_and_dry_sides() {
    let first = |change: fn(&mut Vec<Marker>)| {
        faults_of(&CHAIN, change).into_iter().find(|it| it.0 == Rule::Gates)
    };
    assert_eq!(first(|markers| markers.truncate(4)), Some((Rule::Gates, [9, 1])));
    assert_eq!(first(|markers| markers.truncate(5)), Some((Rule::Gates, [9, 0])));
    assert_eq!(first(|markers| markers.swap(1, 2)), Some((Rule::Gates, [0, 1])));
    assert_eq!(first(|markers| markers[4].at.x += 1), Some((Rule::Gates, [10, 0])));
    assert_eq!(places(Rule::Gates, &["#####.#", "....A.#", "aS..A.T"]), [[0; 2]; 0]);
    assert_eq!(places(Rule::Gates, &["####.##", "....A..", "aS..A.T"]), [[4, 1]]);
    assert_eq!(places(Rule::Gates, &["....A..", "....A..", "aS..A.T", "###~A##"]), [[4, 0]]);
}

#[test]
fn a_pit_past_a_lock_is_a_soft_lock_unless_the_lock_opens_from_there() {
    let tomb = |ledge: &'static str, floor: &'static str, bottom: &'static str| {
        faults(&["...........", "...........", ledge, floor, "##.######|#", "##....C..|#", bottom])
    };
    let (open, slab) = ("##.######|#", "##%######|#");
    for floor in [open, slab] {
        assert_eq!(tomb("cS.......|T", floor, "##....C..|#"), [(Rule::SoftLocks, [2, 6])]);
        assert_eq!(
            tomb(".S.......|T", floor, "##...cC..|#"),
            [(Rule::Routes, [5, 6]), (Rule::Gates, [6, 5])]
        );
    }
    // A pit that does no harm, with a door that opens from within.
    let barred =
        ["...........", "...........", ".S.......|T", "##.######|#", "##....C..|#", "##...cC..|#"];
    assert_eq!(faults(&barred), []);
}

#[test]
fn a_required_gate_is_passed_by_a_leap_by_a_deadly_fall_and_by_steering() {
    let leap = |gap: &str| {
        let [air, ledge] = ['.', '#'].map(|sign| format!("..{sign}{gap}{sign}{sign}{sign}."));
        let width = gap.len();
        let pit = format!("|.#{}###|", "~".repeat(width));
        let rows = [
            &air,
            &air,
            &air,
            &ledge.replacen('.', "|", 1),
            &pit,
            &format!("|.#{}###|", "#".repeat(width)),
        ];
        let low =
            [format!("|..A{}..|", ".".repeat(width)), format!("|SaA{}.T|", ".".repeat(width))];
        places(Rule::Bypass, &Vec::from_iter(rows.into_iter().chain(&low).map(String::as_str)))
    };
    assert_eq!((leap(".."), leap("..........")), (vec![[3, 6]], vec![]));

    let tower = |window: &'static str, cap: &'static str| {
        let shaft = std::iter::repeat_n("###...#####|", 20);
        let top = [".......A...|", ".......A...|", "aS.....A...|", cap];
        let side = [window, window, "###...#####|"];
        let rows =
            Vec::from_iter(top.into_iter().chain(shaft).chain(side).chain(["###...#####|"; 6]));
        let goal = Marker::new(MarkerKind::BurialChamber, [10, -2, 0], Facing::West, Floor(0));
        faults_of(&rows, |markers| markers.push(goal)).contains(&(Rule::Bypass, [7, 0]))
    };
    let (hole, window) = ("###...#####|", "###........|");
    assert_eq!(
        [tower(window, hole), tower(hole, hole), tower(window, "###########|")],
        [true, false, false]
    );
}

#[test]
fn a_planned_tomb_is_passed_by_once_its_grates_are_gone() {
    let plan = tomb_plan::Plan::new(7, &Default::default()).unwrap();
    let air = Material::new("grate", Air);
    let voxels = Voxels::carve(plan.clone().with_materials(&[air]).blueprint()).unwrap();
    let faults = audit(&voxels, &Brief::new(0, plan.markers()));
    assert_eq!(
        faults.iter().filter(|fault| fault.rule == Rule::Bypass).count(),
        plan.solution().count()
    );
    assert!(faults.iter().any(|fault| fault.rule == Rule::SoftLocks));
}

#[test]
fn gates_that_open_in_too_many_ways_are_a_fault_and_no_hang() {
    let (rock, [air, gate]) =
        (Material::solid("rock"), [Air, Gate].map(|kind| Material::new("block", kind)));
    let mut voxels = Voxels::from_fn(CellBox::new([-1; 3], [62, 3, 4]), |_| &rock).unwrap();
    let mut markers = Vec::new();
    for x in (0..60).step_by(2) {
        voxels.fill(CellBox::sized([x, 0, 0], [1, 2, 3]), &air);
        for z in [0, 2] {
            voxels.fill(CellBox::sized([x + 1, 0, z], [1, 2, 1]), &gate);
            let pair = [(MarkerKind::Gate, x + 1), (MarkerKind::Lever, x)];
            markers
                .extend(pair.map(|(kind, x)| Marker::new(kind, [x, 0, z], Facing::West, Floor(0))));
        }
    }
    let mut brief = Brief::new(9, &markers);
    brief.start = Some(IVec3::Z);
    assert!(audit(&voxels, &brief).iter().any(|fault| fault.detail.contains("too many ways")));
}
