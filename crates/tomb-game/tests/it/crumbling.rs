//! Contract: a cracked slab warns, and then falls away whole.

use tomb_core::*;
use tomb_game::{pieces::*, *};
use tomb_plan::{Plan, Settings};

use crate::rig::*;

fn slab_events(rig: &Rig) -> Vec<SlabEvent> {
    let slab = |event: &Event| if let Event::Slab(it) = event { Some(*it) } else { None };
    rig.events.iter().filter_map(slab).collect()
}

#[test]
fn a_run_gets_over_a_slab_and_a_walk_does_not() {
    for (runs, height) in [(true, 3), (false, 0)] {
        let mut rig =
            Rig::in_yard(&["@...........", "####....####", "####....####", "####....####"]);
        let slab = CellBox::sized(YARD + IVec3::new(4, 2, -1), [4, 1, 3]);
        slab.cells().for_each(|cell| rig.place(cell, "cracked_slab"));
        while rig.in_view()[0] < 9 && rig.game.steps() < 200 {
            rig.hold(1, |input| (input.forward, input.run) = (1.0, runs));
        }
        rig.hold(45, |_| {});
        assert_eq!(slab_events(&rig), [SlabEvent::Cracked(slab), SlabEvent::Fell(slab)]);
        assert!(slab.cells().all(|cell| rig.game.world().block_at(cell) == MaterialId::AIR));
        assert_eq!(rig.in_view()[1], height);
    }
}

#[test]
fn a_tomb_s_slab_warns_and_drops_a_player_alive_onto_the_next_floor() {
    let plan = Plan::new(7, &Settings::default()).unwrap();
    let layer = plan.floors()[0].grid().level() - 1;
    let mut cells = plan.bounds().layers(layer, layer + 1).cells();
    let corner =
        cells.find(|&cell| plan.material_at(cell).kind == MaterialKind::Crumbling).unwrap();
    for holds in [false, true] {
        let mut rules = Rules::peaceful();
        rules.slab_warning = rules.slab_warning.filter(|_| !holds);
        let mut rig = Rig::with_rules(plan.clone(), rules);
        rig.game.teleport(rig.id, soles(&rig.game, corner + IVec3::ONE), Gaze::default());
        rig.hold(30, |_| {});
        let decay = rig.game.slabs().map(|slab| slab.decaying().next().unwrap().1);
        assert_eq!(decay.map(|it| (0.5..0.7).contains(&it)), (!holds).then_some(true));
        assert_eq!(rig.player().floor(), Some(Floor(0)));
        rig.hold(90, |_| {});
        assert_eq!(rig.player().floor(), Some(Floor(u16::from(!holds))));
        assert_eq!(rig.player().hit_points() < 100, !holds);
        assert!(!rig.player().is_defeated());
    }
}
