//! Contract: each built-in theme is whole, and has a look of its own.

use std::collections::BTreeSet;

use tomb_art::{Atlas, BuiltIn, check_theme, completed};
use tomb_core::{Facing, Materials, Theme, Vec3, theme::ShortName};

fn as_written(ours: BuiltIn) -> Theme {
    toml::from_str(ours.toml()).unwrap()
}

#[test]
fn each_is_valid_and_says_all_that_egypt_does() {
    let egypt = as_written(BuiltIn::Egypt);
    for &ours in BuiltIn::ALL {
        let theme = as_written(ours);
        assert_eq!((theme.validate(), check_theme(&theme)), (Ok(()), Ok(())));
        assert_eq!(BuiltIn::of(&theme), Some(ours));
        assert!(egypt.materials.keys().all(|name| theme.materials.contains_key(name)), "{ours:?}");
        assert!(
            theme.creatures.keys().eq(egypt.creatures.keys())
                && theme.items.keys().eq(egypt.items.keys())
        );
        assert!(theme.paints.keys().eq(egypt.paints.keys()));
        let whole = completed(&theme);
        assert_eq!(
            (whole.sun, whole.sky, whole.fog, whole.land),
            (theme.sun, theme.sky, theme.fog, theme.land)
        );
    }
}

#[test]
fn nothing_egyptian_is_left_in_the_others() {
    let egyptian = "glyphs reeds seals frieze stars statue jackal mummy effigy idol papyrus pyramidion \
                    palm_trunk fronds burning_mummy wrapped_leg scribe";
    for ours in [BuiltIn::Jungle, BuiltIn::Ice] {
        let theme = ours.theme();
        let art =
            theme.skins().flat_map(|(_, skin)| [skin.pattern, skin.top, skin.model, skin.legs]);
        let used: BTreeSet<_> = art.flatten().collect();
        for name in egyptian.split_whitespace() {
            assert!(!used.contains(&ShortName::of(name)), "{ours:?} has {name}");
        }
        assert_eq!(theme.props[&ShortName::of("palm")].weight, Some(0));
    }
}

#[test]
fn every_creature_and_item_has_a_figure_that_stands_on_the_ground() {
    for &ours in BuiltIn::ALL {
        let atlas = Atlas::new(&Materials::new(), &ours.theme());
        assert!(atlas.theme().items.keys().all(|name| !atlas.item(name).unwrap().body.is_empty()));
        for name in atlas.theme().creatures.keys().filter(|&name| name != "portal") {
            let figure = atlas.creature(name).unwrap();
            let legs = figure.leg.iter().map(|part| part.min.y + figure.hip.y);
            let lowest = figure.body.iter().map(|part| part.min.y).chain(legs).fold(9.0, f32::min);
            assert!(lowest.abs() < 0.01, "{name} of {ours:?} is at {lowest}");
        }
    }
}

#[test]
fn the_sun_turns_with_the_entrance_and_words_fall_back_on_names() {
    let theme =
        toml::from_str("sun = { height = 30, bearing = 0 }\nmaterials.gold.word = 'jade'").unwrap();
    let atlas = Atlas::new(&Materials::new(), &theme);
    for front in Facing::ALL {
        let expected = front.step().as_vec3() * 0.75_f32.sqrt() + Vec3::Y / 2.0;
        assert!(atlas.to_sun(front).abs_diff_eq(expected, 1e-6));
    }
    assert_eq!(["gold", "cracked_slab"].map(|name| atlas.word(name)), ["jade", "cracked slab"]);
}
