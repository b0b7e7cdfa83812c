//! Our vines hang anywhere. Minecraft has a plant for walls, one for ceilings and one for floors, and
//! each can be climbed.

use tomb_core::{Facing, IVec3};

use super::{
    blocks::Block,
    neighbours::{Around, State},
};

/// Each plant's tip, at the age when it stops growing, and its stem.
const FROM_CEILING: [&str; 2] =
    ["cave_vines[age=25,berries=false]", "cave_vines_plant[berries=false]"];
const FROM_FLOOR: [&str; 2] = ["twisting_vines[age=25]", "twisting_vines_plant"];

/// The states of the vine whose lowest cell is `foot`, from its top down.
pub(super) fn states(around: Around, foot: IVec3) -> Vec<State> {
    let column = (foot.y..).map(|y| foot.with_y(y));
    let length = column.take_while(|&cell| matches!(around.block(cell), Block::Vine)).count();
    let top = foot + IVec3::Y * (length as i32 - 1);
    let walls = |cell: IVec3| Facing::ALL.map(|way| around.holds(cell + way.step()));
    let plant = |[tip, stem]: [&'static str; 2], tip_at: usize| {
        (0..length).map(|n| if n == tip_at { tip } else { stem }.into()).collect()
    };
    if !walls(top).contains(&true) {
        if around.holds(top + IVec3::Y) {
            return plant(FROM_CEILING, length - 1);
        } else if around.holds(foot - IVec3::Y) {
            return plant(FROM_FLOOR, 0);
        }
    }
    // A side holds on to a wall, or to the same side of the vine above.
    let mut sides = [false; 4];
    let state = |y| {
        sides.iter_mut().zip(walls(foot.with_y(y))).for_each(|(side, wall)| *side |= wall);
        let held = Facing::ALL.into_iter().filter(|&way| sides[way as usize]);
        let held: Vec<_> = held.map(|way| format!("{}=true", way.name())).collect();
        // With nothing at all to hold it, it lasts until a block beside it changes.
        if held.is_empty() {
            FROM_CEILING[1].into()
        } else {
            format!("vine[{}]", held.join(",")).into()
        }
    };
    (foot.y..=top.y).rev().map(state).collect()
}
