//! The device that plays sound.

use kira::{AudioManager, AudioManagerSettings, DefaultBackend};

pub(crate) type Speakers = crate::audio::Mixer<DefaultBackend>;

/// The error says how to get sound.
pub(crate) fn open() -> Result<Speakers, String> {
    if !cfg!(any(feature = "alsa", windows, target_os = "macos", target_family = "wasm")) {
        return Err("this build has no sound: install ALSA's headers and pkg-config (on Debian, \
            `libasound2-dev` and `pkg-config`), and then run `cargo xtask demo` again or build with \
            `--features alsa`"
            .into());
    }
    let manager = AudioManager::new(AudioManagerSettings::default());
    manager.map(Speakers::new).map_err(|cause| {
        format!("there is no sound: connect a device to play it on, and start again ({cause:?})")
    })
}
