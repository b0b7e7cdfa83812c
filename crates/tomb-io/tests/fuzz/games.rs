//! Damage to the sections of saves and replays, sealed again as `docs/saves.md` says.

use std::io::{Read as _, Write};

use flate2::{Compression, Crc, read::DeflateDecoder, write::DeflateEncoder};
use tomb_core::Stream;
use tomb_game::{Bot, Game, Loader, Rules};

use crate::{
    json,
    readers::{Outcome, Read, Reader, Use, blows, damage_bytes, plans},
};

/// The mark and the version, and then the body's length and checksum.
const HEAD: usize = 12;
const BODY: usize = HEAD + 12;
/// A replay that is shorter than a second has no hash on the way, so all its damage is played.
const STEPS: usize = 50;

pub(crate) struct Games {
    /// Each file's head and sections.
    files: Vec<(Vec<u8>, Vec<Vec<u8>>)>,
    /// The sections to damage, each as often as it is listed.
    targets: &'static [usize],
    read: fn(&[u8]) -> Outcome,
}

impl Games {
    pub(crate) fn saves() -> Self {
        let write = |game: &Game, file: &mut _| tomb_io::write_save(&game.snapshot(), file);
        let mut files = played(write);
        // It is from the middle of a fight, deep in a tomb.
        files.push(opened(include_bytes!("../../../../fixtures/save-v1.save")));
        let read = |file: &[u8]| {
            let loader = Loader::resume(tomb_io::save_from_bytes("save", file)?, Rules::default())?;
            Ok(Box::new(|_: &mut _| play_on(loader.finish())) as Use)
        };
        Self { files, targets: &[0, 1, 1], read }
    }

    pub(crate) fn replays() -> Self {
        let files = played(|game, file| tomb_io::write_replay(&game.replay().unwrap(), file));
        let read = |file: &[u8]| {
            let replay = tomb_io::replay_from_bytes("replay", file)?;
            let loader = Loader::resume(replay.start().clone(), Rules::default())?;
            Ok(Box::new(move |_: &mut _| {
                let mut game = loader.finish();
                while replay.advance(&mut game) == Ok(true) {}
                play_on(game);
            }) as Use)
        };
        Self { files, targets: &[0, 1, 1, 2, 3, 3, 3, 3, 3, 3, 3, 3], read }
    }
}

impl Reader for Games {
    fn case(&mut self, stream: &mut Stream) -> (String, Read) {
        let index = stream.below(self.files.len() as u32) as usize;
        let (head, mut sections) = self.files[index].clone();
        let mut damage = blows(stream, |stream| {
            let target = *stream.pick(self.targets).unwrap();
            let section = &mut sections[target];
            let Ok(mut plans @ serde_json::Value::Object(_)) = serde_json::from_slice(section)
            else {
                return format!(
                    "file {index}, section {target}: {}",
                    damage_bytes(section, stream)
                );
            };
            let damage = json::damage_or_graft(&mut plans, stream);
            *section = serde_json::to_vec(&plans).unwrap();
            format!("file {index}: {damage}")
        });
        let file = sealed(&head, &sections, |stage, bytes| {
            if stream.chance(1, 32) {
                damage += &format!("; {stage}: {}", damage_bytes(bytes, stream));
            }
        });
        let read = self.read;
        (damage, Box::new(move || read(&file)))
    }
}

/// A file of each plan's game, in which players have come and gone and the bot has played a while.
fn played(write: fn(&Game, &mut Vec<u8>) -> std::io::Result<()>) -> Vec<(Vec<u8>, Vec<Vec<u8>>)> {
    let file_of = |plan| {
        let (mut game, mut file) = (Game::new(plan, Rules::default()).unwrap(), Vec::new());
        let first = game.join();
        step_bots(&mut game, 400);
        game.record();
        let (second, feet) = (game.join(), game.players()[0].feet());
        game.teleport(second, feet, Default::default());
        step_bots(&mut game, STEPS);
        game.leave(first);
        write(&game, &mut file).unwrap();
        opened(&file)
    };
    plans().map(file_of).into()
}

/// `meddle` gets the bytes at each stage.
pub(crate) fn sealed(
    head: &[u8],
    sections: &[Vec<u8>],
    mut meddle: impl FnMut(&str, &mut Vec<u8>),
) -> Vec<u8> {
    let with_length = |it: &Vec<u8>| [&(it.len() as u64).to_le_bytes(), &it[..]].concat();
    let mut body = sections.iter().map(with_length).collect::<Vec<_>>().concat();
    meddle("unpacked", &mut body);
    let mut packer = DeflateEncoder::new(Vec::new(), Compression::fast());
    packer.write_all(&body).unwrap();
    let (mut body, mut crc) = (packer.finish().unwrap(), Crc::new());
    meddle("packed", &mut body);
    crc.update(&body);
    let (length, sum) = ((body.len() as u64).to_le_bytes(), crc.sum().to_le_bytes());
    let mut file = [head, &length, &sum, &body].concat();
    meddle("sealed", &mut file);
    file
}

fn opened(file: &[u8]) -> (Vec<u8>, Vec<Vec<u8>>) {
    let (mut body, mut sections) = (Vec::new(), Vec::new());
    DeflateDecoder::new(&file[BODY..]).read_to_end(&mut body).unwrap();
    let mut rest = &body[..];
    while let Some((length, after)) = rest.split_first_chunk() {
        let section;
        (section, rest) = after.split_at(u64::from_le_bytes(*length) as usize);
        sections.push(section.into());
    }
    (file[..HEAD].into(), sections)
}

/// What was loaded can be played, and saved again.
fn play_on(mut game: Game) {
    game.join();
    step_bots(&mut game, STEPS);
    let mut file = Vec::new();
    tomb_io::write_save(&game.snapshot(), &mut file).unwrap();
    assert!(tomb_io::save_from_bytes("again", &file).unwrap() == game.snapshot());
}

fn step_bots(game: &mut Game, steps: usize) {
    let mut bots: Vec<_> =
        game.players().iter().map(|player| (player.id(), Bot::new(player.id()))).collect();
    for _ in 0..steps {
        let inputs: Vec<_> = bots.iter_mut().map(|(id, bot)| (*id, bot.input(game))).collect();
        game.step(&inputs);
    }
}
