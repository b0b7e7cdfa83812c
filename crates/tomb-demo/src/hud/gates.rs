//! The signs of gates and keys, and what is said of them.

use egui::{Color32, Painter, Pos2, Rect, Shape, Vec2, vec2};
use tomb_core::MarkerKind;
use tomb_game::GateState;
use tomb_plan::{Gate, GateKind, Sign};

use crate::{
    scene::Scene,
    style::{BASALT, BRONZE, FAIENCE, GOLD, PARCHMENT},
};

/// A key door's sign, in the colour that the theme gives its keys. Any other gate is some bars.
pub(super) fn mark(painter: &Painter, middle: Pos2, radius: f32, gate: &Gate, scene: &Scene) {
    let polygon = |corners: &[Vec2], colour| {
        let corners = corners.iter().map(|&corner| middle + corner * radius).collect();
        _ = painter.add(Shape::convex_polygon(corners, colour, (1.0, BASALT)));
    };
    let bar = |offset: f32, size: Vec2, colour| {
        _ = painter.rect_filled(
            Rect::from_center_size(middle + Vec2::X * offset * radius, size * radius),
            0,
            colour,
        );
    };
    let Some(sign) = gate.sign else {
        bar(0.0, Vec2::splat(2.0), BASALT);
        let colour = if gate.kind == GateKind::LeverGate { FAIENCE } else { BRONZE };
        return [-0.6, 0.0, 0.6].into_iter().for_each(|offset| bar(offset, vec2(0.3, 1.7), colour));
    };
    let key = scene
        .atlas
        .materials()
        .id(sign.key_material())
        .map(|id| scene.atlas.variants(id)[0].colour);
    let colour = key.map_or(PARCHMENT, |[red, green, blue]| Color32::from_rgb(red, green, blue));
    match sign {
        Sign::Triangle => polygon(&[vec2(0.0, -1.1), vec2(1.1, 0.85), vec2(-1.1, 0.85)], colour),
        Sign::Diamond => {
            polygon(&[vec2(0.0, -1.2), vec2(0.9, 0.0), vec2(0.0, 1.2), vec2(-0.9, 0.0)], colour)
        }
        Sign::Cross => {
            [vec2(2.0, 0.66), vec2(0.66, 2.0)].into_iter().for_each(|size| bar(0.0, size, colour))
        }
        _ => _ = painter.circle(middle, radius, colour, (1.0, BASALT)),
    }
}

/// The door of each key that the party holds, until that door is open.
pub(super) fn keys_held(scene: &Scene) -> Vec<&Gate> {
    let doors = scene.game.gates().filter(|it| it.gate.kind == GateKind::KeyDoor && !it.is_open);
    doors
        .flat_map(|it| std::iter::repeat_n(it.gate, it.gate.needs.len() - it.missing().count()))
        .collect()
}

/// A key that lies with its bow at `at`, about 34 points long.
pub(super) fn key(painter: &Painter, at: Pos2, door: &Gate, scene: &Scene) {
    for (corner, size) in
        [([0.0, -1.5], [26.0, 3.0]), ([17.0, 0.0], [3.0, 5.0]), ([23.0, 0.0], [3.0, 7.0])]
    {
        painter.rect_filled(Rect::from_min_size(at + Vec2::from(corner), size.into()), 0, GOLD);
    }
    mark(painter, at, 8.0, door, scene);
}

/// What a gate waits for. It never says where that is.
pub(super) fn wants(state: GateState) -> String {
    let (count, missing) = (state.gate.needs.len(), state.missing().count());
    let sign = state.gate.sign.map_or("", Sign::name);
    match (state.gate.kind, state.gate.need_kind()) {
        (GateKind::BarredDoor, _) => "It is barred from the other side".into(),
        (GateKind::SecretWall, _) => "The stone here is cracked, and there is a draught".into(),
        (_, MarkerKind::Lever) => "A lever opens it".into(),
        (_, MarkerKind::Plate) => format!("{count} plates open it: {missing} to find"),
        _ if missing == 0 => format!("You hold what opens the door with the {sign}"),
        _ if count > 1 => format!("It takes {count} keys with a {sign}: {missing} to find"),
        _ => format!("It takes the key with a {sign}"),
    }
}
