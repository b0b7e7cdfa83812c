//! Contract: the rooms in `fixtures/rooms/` are what this code builds.

use std::fs;

use crate::{plan_file::fixture, vox_writer::Vox};

/// A room that is the same in the east as in the west.
struct Drawing {
    file: &'static str,
    /// From palette index 1 on: a letter, and a material or a colour.
    palette: &'static [(char, &'static str)],
    /// For each sign of the plan, its column from the bottom up.
    columns: &'static [(char, &'static str)],
    /// The west half and the middle, from north to south.
    plan: &'static [&'static str],
}

#[rustfmt::skip]
const LOTUS_COURT: Drawing = Drawing {
    file: "rooms/lotus-court.vox",
    palette: &[
        ('D', "ff00ff"), ('1', "00ff00"), ('2', "00ffff"), ('l', "limestone"), ('g', "glyphs"),
        ('f', "frieze"), ('t', "faience"), ('b', "lapis"), ('c', "column"), ('$', "gold"),
        ('*', "stars"), ('~', "water"), ('|', "cascade"), ('%', "spray"), ('p', "papyrus"),
        ('v', "vine"), ('!', "torch"), ('u', "urn"), ('m', "3c9678"),
    ],
    columns: &[
        ('#', "llmgggfll"), ('D', "llDDDD$ll"), ('J', "llm$$$$ll"), ('.', "ll     ll"),
        ('!', "ll  !  ll"), ('u', "llu    ll"), ('-', "lt     fl"), ('C', "lmmccc$fl"),
        ('~', "b~      *"), ('p', "b~p     *"), ('v', "b~   vvv*"), ('|', "b~||||||$"),
        ('%', "b~%     $"), ('+', "b~      $"), ('2', "b~2     $"), ('1', "lt1    fl"),
    ],
    plan: &[
        "###########",
        "#u...!....u",
        "#..........",
        "#..C---C---",
        "#!.-pv~p~~~",
        "#..-p~~~~~~",
        "J..C~~~~~+2",
        "D..-~~~~~%|",
        "D..-~~~~~++",
        "D..-~~~~~~~",
        "J..C~~~~~~~",
        "#..-v~~~~~~",
        "#!.-pp~v~~~",
        "#..C---C--1",
        "#..........",
        "#u...!.....",
        "########JDD",
    ],
};

/// A model turns away from the block behind it, so the jackals lie against columns.
#[rustfmt::skip]
const HALL_OF_JUDGEMENT: Drawing = Drawing {
    file: "rooms/hall-of-judgement.vox",
    palette: &[
        ('D', "ff00ff"), ('1', "00ff00"), ('k', "basalt"), ('r', "granite"), ('g', "glyphs"),
        ('f', "frieze"), ('o', "ochre"), ('b', "lapis"), ('c', "column"), ('$', "gold"),
        ('*', "stars"), ('^', "lava"), ('B', "brazier"), ('j', "jackal"), ('I', "idol"),
        ('S', "statue"), ('h', "coins"), ('l', "limestone"),
    ],
    columns: &[
        ('#', "kkkoggfkk"), ('D', "kkDDDD$kk"), ('J', "kkk$$$$kk"), ('.', "kk     kk"),
        (',', "kr      *"), (':', "kl      *"), ('^', "k^      *"), ('C', "kkkccc$fk"),
        ('-', "kk     fk"), ('j', "k$j     *"), ('=', "kkl     *"), ('B', "kklB    *"),
        ('h', "kklh    *"), ('I', "kk$I    *"), ('1', "kkl1    *"), ('b', "kkbbbbb$k"),
        ('G', "kk$$$$$$k"), ('S', "kkS    kk"), ('i', "kkB    kk"),
    ],
    plan: &[
        "#####Gbbb",
        "#i.-=hh=I",
        "#..C=B=h=",
        "#S.-=====",
        "#..-====1",
        "#..C,,,::",
        "#S.-,^^::",
        "#..-,^^::",
        "#..Cj^^::",
        "#S.-,^^::",
        "#..-,^^::",
        "#..Cj^^::",
        "#S.-,^^::",
        "J..-,^^::",
        "D..C,,,::",
        "D..-,,,::",
        "J..-,,,::",
        "#i.C,,,::",
        "######JDD",
    ],
};

impl Drawing {
    fn vox(&self) -> Vec<u8> {
        let size = [2 * self.plan[0].len() - 1, self.plan.len(), self.columns[0].1.len()];
        let mut voxels = Vec::new();
        for (y, half) in (0..).zip(self.plan.iter().rev()) {
            for (x, sign) in (0..).zip(half.chars().chain(half.chars().rev().skip(1))) {
                let (_, column) = self.columns.iter().find(|column| column.0 == sign).unwrap();
                for (z, letter) in (0..).zip(column.chars()).filter(|it| it.1 != ' ') {
                    let index = self.palette.iter().position(|it| it.0 == letter).unwrap();
                    voxels.push([x, y, z, 1 + index as u8]);
                }
            }
        }
        let materials = tomb_plan::materials();
        let colour = |&(_, name): &(char, &str)| match materials.id(name) {
            Some(id) => materials[id].colour,
            None => [0, 2, 4].map(|at| u8::from_str_radix(&name[at..at + 2], 16).unwrap()),
        };
        let colours: Vec<_> = self.palette.iter().map(colour).collect();
        Vox::default().model(size.map(|it| it as u32), &voxels).palette(&colours).bytes()
    }
}

#[test]
fn the_shipped_rooms_are_current() {
    let drawings = [LOTUS_COURT, HALL_OF_JUDGEMENT];
    for drawing in &drawings {
        if std::env::var_os("TOMB_BLESS").is_some() {
            fs::write(fixture(drawing.file), drawing.vox()).unwrap();
        }
        let kept = fs::read(fixture(drawing.file)).unwrap();
        assert!(kept == drawing.vox(), "{} is out of date; run with TOMB_BLESS=1", drawing.file);
    }
    let settings = tomb_io::SettingsReader::read(Some(&fixture("rooms.toml")), &[]).unwrap();
    for (drawing, room) in drawings.iter().zip(&settings.rooms) {
        let names = drawing.palette.iter().map(|it| it.1);
        let mut ours = names.filter(|name| tomb_plan::materials().id(name).is_some());
        assert!(ours.all(|name| room.map.materials().id(name).is_some()), "{}", room.name);
    }
}
