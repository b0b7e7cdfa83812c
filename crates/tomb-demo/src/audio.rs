//! The game's sounds, placed around the camera and mixed.

use std::collections::HashMap;

use kira::{
    AudioManager, Decibels, Frame, Tween,
    backend::Backend,
    sound::static_sound::{StaticSoundData, StaticSoundSettings},
};
use tomb_art::SoundEffect;
use tomb_core::{Material, Vec3};
use tomb_game::{Game, Player};

/// Metres within which a sound is at its loudest.
const NEAR: f32 = 3.0;
/// The share of a sound that comes through a wall.
const MUFFLED: f32 = 0.25;
/// Leaves room for several sounds at once.
const HEADROOM: f32 = 0.6;

pub(crate) struct Mixer<B: Backend> {
    manager: AudioManager<B>,
    /// Each with its range.
    sounds: HashMap<&'static str, (StaticSoundData, f32)>,
    is_muted: bool,
}

impl<B: Backend> Mixer<B> {
    pub(crate) fn new(manager: AudioManager<B>) -> Self {
        let sounds = SoundEffect::ALL.iter().map(|effect| {
            let data = StaticSoundData {
                sample_rate: SoundEffect::SAMPLE_RATE,
                frames: effect.samples().into_iter().map(Frame::from_mono).collect(),
                settings: StaticSoundSettings::default(),
                slice: None,
            };
            (effect.name(), (data, effect.range()))
        });
        Self { manager, sounds: sounds.collect(), is_muted: false }
    }

    /// Returns whether it is then muted.
    pub(crate) fn switch_mute(&mut self) -> bool {
        self.is_muted ^= true;
        let volume = if self.is_muted { Decibels::SILENCE } else { Decibels::IDENTITY };
        self.manager.main_track().set_volume(volume, Tween::default());
        self.is_muted
    }

    /// Starts the sounds of the step that the game has just made. One that it lacks is a thud.
    pub(crate) fn hear(&mut self, game: &Game, listener: &Player) {
        for sound in game.sounds() {
            let (data, range) = self.sounds.get(sound.name).unwrap_or(&self.sounds["thud"]);
            let (way, metres) =
                (sound.point - listener.eye(), sound.point.distance(listener.eye()));
            let fading = (1.0 - metres / range) * (NEAR / metres).sqrt().min(1.0);
            if fading > 0.0 {
                // Short of the block that makes it.
                let wall = game.world().raycast_where(
                    listener.eye(),
                    way,
                    metres - 1.0,
                    Material::is_opaque,
                );
                let gain = HEADROOM * fading * if wall.is_some() { MUFFLED } else { 1.0 };
                let placed = data.volume(20.0 * libm::log10f(gain)).panning(panning(way, listener));
                // So that no two footfalls are alike.
                let pitch = 0.95 + (game.steps() % 7) as f64 / 60.0;
                // With all voices in use, it is left out.
                self.manager.play(placed.playback_rate(pitch)).ok();
            }
        }
    }
}

/// From -1 at the left to 1 at the right. The far ear always hears a little.
fn panning(way: Vec3, listener: &Player) -> f32 {
    0.85 * way.dot(listener.gaze().right()) / way.length().max(1.0)
}

#[cfg(test)]
mod tests {
    use kira::{AudioManagerSettings, backend::Renderer};
    use tomb_core::{CellBox, Facing};
    use tomb_game::Rules;
    use tomb_plan::{Plan, Preset};

    use super::*;

    /// A device that is a buffer.
    struct Recorder(Option<Renderer>);

    impl Backend for Recorder {
        type Settings = ();
        type Error = ();

        fn setup((): (), _: usize) -> Result<(Self, u32), ()> {
            Ok((Self(None), 48_000))
        }

        fn start(&mut self, renderer: Renderer) -> Result<(), ()> {
            self.0 = Some(renderer);
            Ok(())
        }
    }

    /// How loud each ear hears a second of a blast so many metres to the right.
    fn blast_at(right: f32, prepare: impl Fn(&mut Game, &mut Mixer<Recorder>)) -> [f32; 2] {
        let mut settings = Preset::Tiny.settings();
        settings.desert.enabled = false;
        let mut game = Game::new(Plan::new(7, &settings).unwrap(), Rules::peaceful()).unwrap();
        let mut mixer = Mixer::new(AudioManager::new(AudioManagerSettings::default()).unwrap());
        let id = game.join();
        game.teleport(id, [0.5, 0.0, 200.5], Facing::North.into());
        (0..2).for_each(|_| _ = game.step(&[]));
        prepare(&mut game, &mut mixer);
        let mut mix = Vec::new();
        for step in 0..70 {
            if step == 10 {
                game.world_mut().crater([0.5 + right, 1.6, 200.5], 0.0, 0).unwrap();
            }
            game.step(&[]);
            mixer.hear(&game, &game.players()[0]);
            let (renderer, mut block) =
                (mixer.manager.backend_mut().0.as_mut().unwrap(), [0.0; 1600]);
            renderer.on_start_processing();
            renderer.process(&mut block, 2);
            assert!(step >= 10 || block == [0.0; 1600], "a sound before its cause");
            mix.extend(block);
        }
        assert!(mix.iter().all(|sample| sample.abs() < 1.0), "it clips");
        [0, 1].map(|ear| mix.iter().skip(ear).step_by(2).map(|it| it * it).sum::<f32>().sqrt())
    }

    #[test]
    fn a_sound_is_heard_on_its_side_and_fades_with_distance() {
        let [right, left, far, beyond] =
            [6.0, -6.0, 40.0, 90.0].map(|metres| blast_at(metres, |_, _| {}));
        assert!(right[1] > 2.0 * right[0] && right[0] > 1.0, "{right:?}");
        assert!((left[0] - right[1]).abs() < 0.01 && (left[1] - right[0]).abs() < 0.01, "{left:?}");
        assert!(far[1] > 0.0 && far[1] < right[1] / 3.0, "{far:?}");
        assert_eq!(beyond, [0.0; 2]);
    }

    #[test]
    fn a_wall_muffles_it_and_the_key_mutes_it() {
        let open = blast_at(6.0, |_, _| {});
        let walled = blast_at(6.0, |game, _| {
            let granite = game.world().materials().id("granite").unwrap();
            let wall = CellBox::new([3, 0, 199], [4, 4, 202]);
            wall.cells().for_each(|cell| game.world_mut().place(cell, granite).unwrap());
        });
        assert!((walled[1] / open[1] - MUFFLED).abs() < 0.01, "{walled:?}");
        assert_eq!(blast_at(6.0, |_, mixer| assert!(mixer.switch_mute())), [0.0; 2]);
        assert_eq!(
            blast_at(6.0, |_, mixer| assert!(mixer.switch_mute() && !mixer.switch_mute())),
            open
        );
    }
}
