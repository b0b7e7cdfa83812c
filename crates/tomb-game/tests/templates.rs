//! Contract: our creatures use the public API alone. Here they are compiled as a user's copy would be,
//! and play the same game as the originals.

#[expect(unreachable_pub)]
#[path = "../src/creatures/kinds/mod.rs"]
mod copies;

use tomb_game::{tomb_plan::*, *};

#[test]
fn copies_of_our_creatures_play_the_same_game() {
    let mut copied = Rules::default();
    copied.kinds = vec![
        copies::Nest::kind(),
        copies::Portal::kind(),
        copies::Blob::kind(),
        copies::Kamikaze::kind(),
        copies::Kamikaze::stalker(),
        copies::Guardian::kind(),
    ];
    let [ours, theirs] = [Rules::default(), copied].map(|rules| {
        let mut game = Game::new(Plan::new(7, &Settings::default()).unwrap(), rules).unwrap();
        let id = game.join();
        let feet = game.player(id).unwrap().feet();
        for (kind, offset) in [
            ("guardian", [-9.0, 0.0, 0.0]),
            ("nest", [4.0, 0.0, 0.0]),
            ("portal", [0.0, 7.0, -9.0]),
        ] {
            game.spawn(kind, feet + tomb_core::Vec3::from(offset)).unwrap();
        }
        (0..900).for_each(|_| _ = game.step(&[]));
        assert!(game.player(id).unwrap().hit_points() < 60);
        let is_enraged =
            |it: CreatureState| game.creature_as(it.id).is_some_and(copies::Guardian::is_enraged);
        assert!(!game.creatures().any(is_enraged));
        game.state_hash()
    });
    assert_eq!(ours, theirs);
}
