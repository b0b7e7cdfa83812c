//! The pieces, and plain values.

use std::{fmt::Debug, time::Duration};

use tomb_game::pieces::*;
use tomb_voxel::World;

use super::*;

const ALL: CellBox = CellBox { min: IVec3::MIN, max: IVec3::MAX };

#[track_caller]
fn reloaded<T: Saved>(value: &T) -> T {
    let world = World::new([-5000, 77, 900]);
    let mut out = Writer::new(&world);
    out.put(value);
    Reader::new(&out.finish(), &world).unwrap().take().unwrap()
}

#[track_caller]
fn assert_survives<T: Saved + PartialEq + Debug>(value: &T) {
    assert_eq!(&reloaded(value), value);
}

#[test]
fn whatever_is_written_can_be_read() {
    assert_eq!(reloaded(&f32::NAN), 0.0);
    assert_survives(&(f32::INFINITY, (i32::MIN, u64::MAX)));
    let vector = Vec3::new(f32::NAN, f32::INFINITY, f32::MIN);
    assert_eq!(reloaded(&vector), Vec3::new(0.0, 1e9, -1e9));
    let (least, most) = (CellBox::SPACE.min, CellBox::SPACE.max - 1);
    assert_eq!(reloaded(&(IVec3::MIN, IVec3::MAX)), (least, most));
    assert!(reloaded(&CellBox::new(IVec3::MAX, IVec3::MIN)).is_empty());
    assert_eq!(reloaded(&Duration::MAX), Duration::from_nanos(u64::MAX));
    assert_survives(&Stack { item: Item::Pickaxe, count: 0 });
}

#[test]
fn any_gaze_has_directions_of_unit_length() {
    for real in reals() {
        let along = Gaze::along([real, real, 1.0]);
        assert_eq!(along, along.normalised(), "{real}");
        let gaze = Gaze { yaw: real, pitch: real };
        assert!([gaze.direction(), gaze.ahead(), gaze.right()].iter().all(|it| it.is_normalized()));
    }
}

#[test]
fn a_pile_stops_a_thousand_kilometres_out() {
    let stack = Stack { item: Item::Pickaxe, count: u32::MAX };
    for kind in [MaterialKind::Air, MaterialKind::Solid] {
        let mut piles = Piles::default();
        reals().for_each(|real| piles.add(stack, Vec3::splat(real), Duration::ZERO));
        let before = piles.clone();
        piles.add(Stack { count: 0, ..stack }, Vec3::ZERO, Duration::MAX);
        assert_eq!(piles, before);
        FAR_CELLS.iter().for_each(|&origin| piles.step(Duration::MAX, &|_| kind, origin));
        assert!(piles.iter().all(|pile| pile.point.abs().max_element() <= 1e6));
        for real in NOT_FINITE {
            piles.collect(Vec3::splat(real), &mut Inventory::new(1, 1), |_| panic!("{real}"));
        }
        assert_survives(&piles);
    }
}

#[test]
fn nothing_is_seen_from_beyond_space() {
    let open = |_| MaterialKind::Air;
    for real in NOT_FINITE.into_iter().chain([f32::MAX, f32::MIN, 9e8]) {
        let mut map = Exploration::new([3, 0, 3]);
        map.look_round(&open, Vec3::splat(real));
        assert_eq!(map.cells_in(ALL).count(), 0, "{real}");
    }
    for far in FAR_CELLS {
        let mut map = Exploration::new(far);
        map.look_round(&open, Vec3::ZERO);
        map.look_round(&open, far.signum().as_vec3() * -1000.0);
        assert!(!map.contains(far) && !map.contains(!far) && map.cells_in(ALL).count() > 99);
        assert_eq!(map.cells_in(CellBox::new(IVec3::MAX, far)).count(), 0);
        assert_survives(&map);
    }
}

#[test]
fn slabs_doors_and_vitals_take_any_time_and_place() {
    let cracked = |_| MaterialKind::Crumbling;
    for (warning, origin) in [Duration::ZERO, Duration::MAX].into_iter().cycle().zip(FAR_CELLS) {
        let mut slabs = Slabs::new(warning);
        assert_eq!(slabs.step(Duration::MAX, &cracked, origin, NOT_FINITE.map(Vec3::splat)), []);
        assert_ne!(slabs.step(Duration::MAX, &cracked, origin, HUGE.map(Vec3::splat)), []);
        assert_eq!(reloaded(&slabs).decaying().len(), slabs.decaying().len());
        slabs.step(Duration::MAX / 2, &cracked, origin, []);
        assert_eq!(reloaded(&slabs).decaying().len(), 0);
    }

    let mut door = OfferingDoor::new(ALL, u32::MAX);
    assert!(FAR_CELLS.iter().all(|&far| door.strike(far, u32::MAX).is_none()));
    assert_eq!(door.strike([0; 3], u32::MAX), Some(Offering::Accepted { paid: u32::MAX }));
    assert!(reloaded(&door).is_paid());
    assert_eq!(door.step(Duration::MAX), CellBox::SPACE);
    assert!(reloaded(&OfferingDoor::new(CellBox::new(IVec3::MAX, IVec3::MIN), 0)).is_open());

    let mut vitals = Vitals::default();
    for real in reals() {
        let mut changes = vitals.step(Duration::MAX, &VitalSettings::default(), Some(real), false);
        assert_eq!(changes.any(|change| matches!(change, VitalChange::Hurt(..))), real > 4.0);
    }
}

#[test]
fn an_inventory_may_have_any_size() {
    for (slots, limit) in [(0, 0), (0, u16::MAX), (9, 0), (u16::MAX, u16::MAX)] {
        let (mut bag, item) = (Inventory::new(slots, limit), Item::Custom(u32::MAX));
        let room = u32::from(slots) * u32::from(limit);
        assert_eq!((bag.add(item, u32::MAX), bag.count(item)), (u32::MAX - room, room));
        let beyond = Slot(u16::MAX);
        assert_eq!((bag.get(beyond), bag.take_from(beyond, u32::MAX)), (None, None));
        assert!(!bag.transfer(Transfer::all(Slot(0), beyond)) && !bag.take(item, u32::MAX));
        assert_survives(&bag);
        assert!(bag.take(item, room) && bag.find(item).is_none());
    }
}
