//! Contract: a room that could break a tomb, or not fit one, is refused with the reason and the cell.

use tomb_core::*;
use tomb_plan::{CellFault::*, *};

use crate::{random_rooms::*, tombs::*};

/// 13 by 9, with doorways in the west and the east.
fn hall() -> Draft {
    let doorway = CellBox::new([0, 0, 3], [1, 3, 5]);
    Draft::new([13, 6, 9], 2).with_doorway(doorway).with_doorway(doorway.moved([12, 0, 0]))
}

fn cell(at: [i32; 3]) -> CellBox {
    CellBox::cell(at)
}

/// From wall to wall, between the doorways.
fn across(x: [i32; 2], y: [i32; 2]) -> CellBox {
    CellBox::new([x[0], y[0], 1], [x[1], y[1], 8])
}

/// A well of this depth round (6, 0, 2), with a vine up its outside.
fn well(depth: i32) -> Draft {
    let hole = cell([6, 0, 2]).layers(0, depth);
    let draft = hall().with(hole.grown([1, 0, 1]), "rock").with(hole, "air");
    draft.with(hole.moved([2, 0, 0]), "vine")
}

#[test]
fn each_fault_is_named_with_its_cell() {
    let (torch, trap) = (MarkerKind::Torch, MarkerKind::Trap);
    let trench = |material| hall().with(across([5, 8], [-1, 0]), material);
    for (draft, fault, at) in [
        (hall().with(across([6, 7], [0, 2]), "rock"), DoorwayCutOff, [12, 0, 3]),
        // One way only: up a step, and down two.
        (
            hall().with(across([5, 7], [0, 1]), "rock").with(across([6, 7], [1, 2]), "rock"),
            DoorwayCutOff,
            [12, 0, 3],
        ),
        (trench("lava"), DoorwayCutOff, [12, 0, 3]),
        (trench("cracked_slab"), ReliesOnSlab, [12, 0, 3]),
        (hall().with(across([6, 7], [0, 6]), "cracked_slab"), ReliesOnSlab, [12, 0, 3]),
        (well(2), NoWayBack, [6, 0, 2]),
        (well(3).with(cell([6, 2, 2]), "cracked_slab"), NoWayBack, [6, 0, 2]),
        (well(2).with(cell([6, -1, 2]), "lava"), FallIntoLava, [7, 2, 2]),
        (
            well(2).with(cell([6, 0, 2]), "lava").with(cell([6, 1, 2]), "cracked_slab"),
            FallIntoLava,
            [6, 1, 2],
        ),
        (hall().with(cell([3, 0, 2]), "water"), Leak, [3, 0, 2]),
        (hall().with(cell([3, -1, 2]), "lava").with(cell([4, -1, 2]), "urn"), Leak, [3, -1, 2]),
        (hall().with(cell([4, 2, 0]), "untouched"), Open, [4, 2, 0]),
        (hall().with(cell([4, 2, 0]), "cracked_slab"), Open, [4, 2, 0]),
        (hall().with(cell([4, -2, 4]), "water"), Open, [4, -2, 4]),
        (hall().with(cell([4, 2, 4]), "torch"), NoWall(torch), [4, 2, 4]),
        (hall().with_marker(trap, [4, 1, 4]), NoWall(trap), [4, 1, 4]),
        (hall().with_marker(altar(), [4, 1, 4]), Unreachable(altar()), [4, 1, 4]),
        (hall().with_marker(bell(), [4, 9, 4]), MarkerOutside(bell()), [4, 9, 4]),
        (
            hall().with_marker(MarkerKind::Vault, [4, 0, 4]),
            ReservedMarker(MarkerKind::Vault),
            [4, 0, 4],
        ),
        (hall().with(cell([4, 0, 4]), "offering_door"), Door, [4, 0, 4]),
        (hall().with(cell([4, -3, 4]), "rock").with(cell([4, -2, 4]), "rock"), TooDeep, [4, -3, 4]),
        (Draft::new([5, 15, 5], 1).with_doorway(cell([0, 0, 2]).layers(0, 2)), TooHigh, [1, 14, 1]),
        (hall().with_doorway(cell([4, 0, 4]).layers(0, 2)), MisplacedDoorway, [4, 0, 4]),
        (hall().with_doorway(cell([4, 0, 0])), MisplacedDoorway, [4, 0, 0]),
        (hall().with_doorway(cell([4, 0, 0]).layers(1, 3)), UnevenDoorway, [4, 1, 0]),
        (
            Draft::new([3, 3, 3], 2)
                .with_doorway(cell([0, 0, 1]).layers(0, 2))
                .with(cell([1, -1, 1]), "lava"),
            NoWayIn,
            [0, 0, 1],
        ),
    ] {
        match draft.room("hall").validate() {
            Err(RoomError::Cell { at: found_at, fault: found, .. }) => {
                assert_eq!((found, found_at), (fault, at.into()));
            }
            other => panic!("{other:?}, and not {fault:?}"),
        }
    }
}

#[test]
fn hazards_that_are_fair_are_accepted() {
    for (number, draft) in [
        hall().with(across([5, 7], [-1, 0]), "lava"),
        hall().with(across([3, 10], [-1, 0]), "water"),
        hall().with(CellBox::new([4, -1, 2], [9, 0, 7]), "cracked_slab"),
        well(1),
        well(3).with(cell([6, 0, 2]).layers(0, 3), "vine"),
        // Nothing can get into it.
        well(3).with(cell([8, 0, 2]).layers(0, 3), "air"),
        hall().with(cell([1, 2, 1]), "torch").with_marker(bell(), [4, 4, 4]),
    ]
    .iter()
    .enumerate()
    {
        assert_eq!(draft.room("hall").validate(), Ok(()), "{number}");
    }
}

fn refusal(change: impl FnOnce(&mut Settings)) -> String {
    let mut settings = changed(&Settings::default(), |it| it.rooms.push(hall().room("hall")));
    change(&mut settings);
    Plan::new(1, &settings).unwrap_err().to_string()
}

#[test]
fn a_room_that_does_not_suit_the_other_settings_says_what_to_change() {
    let wide = Draft::new([44, 3, 5], 1).with_doorway(cell([0, 0, 2]).layers(0, 2)).room("nave");
    assert_eq!(
        refusal(|it| it.rooms.push(wide)),
        "the room `nave`: it is 44 cells across, but this maze has room for 43; \
         raise `monument.base_size` to 139"
    );
    // Three caverns can reach floor 2, and the fourth quarter has two plots by two.
    let crowded = refusal(|it| (it.rooms[0].least, it.rooms[0].floors) = (5, 2..=2));
    assert!(
        crowded.contains("5 are required on floors 2 to 2") && crowded.contains("just 4;"),
        "{crowded}"
    );
    let deep = refusal(|it| (it.rooms[0].least, it.rooms[0].floors) = (1, 6..=9));
    assert!(deep.ends_with("on floor 6 or lower, but the tomb's last floor is 5"), "{deep}");
    assert!(refusal(|it| it.rooms.push(hall().room("hall"))).ends_with("the same name"));
    assert!(refusal(|it| it.rooms[0].doorways.clear()).contains("number of doorways is 0"));

    let mut tall =
        Draft::new([5, 7, 5], 1).with_doorway(cell([0, 0, 2]).layers(0, 2)).room("tower");
    let mut blind = tall.clone();
    blind.on_route = true;
    assert!(refusal(|it| it.rooms.push(blind)).contains("doorways in two different walls"));
    tall.floors = 0..=0;
    assert!(refusal(|it| it.rooms.push(tall)).ends_with("floor 0 has none"));
    let counts = refusal(|it| (it.rooms[0].least, it.rooms[0].most) = (3, 2));
    assert!(counts.ends_with("its `most` is 2, but must be from 3 to 4096"), "{counts}");
}

#[test]
fn materials_cannot_clash() {
    let made_of = |material: Material| {
        let mut materials = Materials::new();
        let id = materials.add(material).unwrap();
        let strokes = hall()
            .room("hall")
            .map
            .strokes()
            .iter()
            .map(|stroke| {
                let mut stroke = stroke.clone();
                stroke.material = id;
                stroke
            })
            .collect();
        let mut room = hall().room("other");
        room.map = Blueprint::new([0; 3], materials, strokes).unwrap();
        refusal(|it| it.rooms.push(room))
    };
    assert!(made_of(Material::solid("gold")).ends_with("already named `gold`"));
    assert!(
        made_of(Material::solid("mygame:ice").with_hardness(1)).ends_with("named `mygame:ice`")
    );
    assert!(made_of(Material::solid("marble")).contains("`marble` needs a prefix"));
}

#[test]
fn absurd_cells_are_refused() {
    let (materials, rock) = (materials(), materials().id("rock").unwrap());
    for far in [IVec3::MIN, IVec3::MAX, IVec3::X * 64] {
        assert!(
            AuthoredRoom::from_voxels("far", &materials, [(IVec3::ZERO, rock), (far, rock)])
                .is_err()
        );
        for doorway in
            [CellBox::cell(far), CellBox::new(far, IVec3::ONE), CellBox::new(IVec3::ONE, far)]
        {
            let mut room = hall().room("far");
            room.doorways.push(doorway);
            assert!(room.validate().is_err());
        }
        assert!(hall().with_marker(altar(), far).room("far").validate().is_err());
    }
}
