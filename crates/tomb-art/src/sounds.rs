//! Short sounds, made of tones and filtered noise.

use std::f32::consts::TAU;

use tomb_core::Seed;

/// A sound that the game can name.
///
/// ```
/// let samples = tomb_art::SoundEffect::named("blast").unwrap().samples();
/// assert!(samples.len() > tomb_art::SoundEffect::SAMPLE_RATE as usize);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct SoundEffect {
    name: &'static str,
    range: f32,
    layers: &'static [Layer],
}

#[derive(Clone, Copy, Debug)]
enum Wave {
    Sine,
    Saw,
    /// White noise through a band-pass filter at the layer's pitch.
    Noise,
}

/// A wave, its loudness, its pitch in hertz at the start and at the end, and the seconds at which it
/// starts, is loudest and ends.
type Layer = (Wave, f32, [f32; 2], [f32; 3]);

const fn sound(name: &'static str, range: f32, layers: &'static [Layer]) -> SoundEffect {
    SoundEffect { name, range, layers }
}

impl SoundEffect {
    /// Samples a second.
    pub const SAMPLE_RATE: u32 = 22_050;

    /// Every one.
    #[rustfmt::skip]
    pub const ALL: &[Self] = {
        use Wave::*;
        &[
            sound("step", 12., &[(Noise, 0.22, [900., 350.], [0., 0.008, 0.11]), (Sine, 0.12, [95., 60.], [0., 0.004, 0.07])]),
            sound("thud", 20., &[(Noise, 0.4, [420., 140.], [0., 0.004, 0.2]), (Sine, 0.45, [110., 50.], [0., 0.004, 0.22])]),
            sound("swing", 10., &[(Noise, 0.16, [500., 1700.], [0., 0.07, 0.17])]),
            sound("blow", 24., &[(Noise, 0.45, [1500., 400.], [0., 0.002, 0.12]), (Sine, 0.45, [190., 70.], [0., 0.003, 0.16])]),
            sound("chip", 20., &[(Noise, 0.3, [3200., 1500.], [0., 0.001, 0.07]), (Sine, 0.14, [1750., 1700.], [0., 0.001, 0.13])]),
            sound("break", 24., &[(Noise, 0.45, [1400., 300.], [0., 0.003, 0.3]), (Noise, 0.2, [2400., 900.], [0.09, 0.1, 0.26])]),
            sound("tell", 18., &[(Noise, 0.35, [2600., 2200.], [0., 0.001, 0.04]), (Saw, 0.12, [70., 150.], [0.02, 0.3, 0.42])]),
            sound("shot", 24., &[(Saw, 0.3, [330., 110.], [0., 0.002, 0.16]), (Noise, 0.3, [3400., 900.], [0., 0.02, 0.28])]),
            sound("fuse", 24., &[(Noise, 0.35, [3800., 6000.], [0., 0.5, 1.5]), (Sine, 0.08, [600., 1500.], [0., 0.9, 1.3])]),
            sound("blast", 80., &[(Noise, 0.6, [900., 50.], [0., 0.004, 1.5]), (Sine, 0.55, [85., 28.], [0., 0.006, 0.9])]),
            sound("crack", 24., &[(Noise, 0.5, [2200., 900.], [0., 0.001, 0.09]), (Noise, 0.45, [1500., 600.], [0.17, 0.172, 0.3]), (Noise, 0.3, [160., 260.], [0., 0.55, 0.8])]),
            sound("collapse", 48., &[(Noise, 0.6, [500., 80.], [0., 0.02, 1.2]), (Sine, 0.4, [70., 35.], [0.25, 0.26, 0.9])]),
            sound("door", 48., &[(Noise, 0.4, [110., 190.], [0., 0.8, 2.4]), (Sine, 0.25, [196., 196.], [0., 0.01, 2.4]), (Sine, 0.15, [293.7, 293.7], [0., 0.01, 2.])]),
            sound("key", 16., &[(Sine, 0.22, [1047., 1047.], [0., 0.003, 0.5]), (Sine, 0.2, [1568., 1568.], [0.1, 0.103, 0.7]), (Sine, 0.15, [2093., 2093.], [0.2, 0.203, 0.9])]),
            sound("lever", 24., &[(Noise, 0.3, [700., 1400.], [0., 0.1, 0.22]), (Sine, 0.45, [150., 70.], [0.2, 0.204, 0.45]), (Noise, 0.35, [2400., 1200.], [0.2, 0.202, 0.3])]),
            sound("gate", 120., &[(Noise, 0.5, [140., 260.], [0., 0.25, 1.5]), (Saw, 0.15, [46., 58.], [0., 0.3, 1.4]), (Sine, 0.45, [90., 40.], [1.3, 1.305, 1.9])]),
            sound("lid", 16., &[(Saw, 0.1, [170., 290.], [0., 0.12, 0.3]), (Noise, 0.3, [600., 250.], [0.26, 0.263, 0.42])]),
            sound("pickup", 10., &[(Sine, 0.2, [880., 880.], [0., 0.003, 0.1]), (Sine, 0.2, [1319., 1319.], [0.06, 0.063, 0.24])]),
            sound("drink", 10., &[(Sine, 0.3, [170., 380.], [0., 0.03, 0.14]), (Sine, 0.3, [200., 460.], [0.18, 0.21, 0.33]), (Sine, 0.15, [660., 990.], [0.3, 0.4, 0.75])]),
            sound("win", 48., &[(Sine, 0.25, [523., 523.], [0., 0.005, 0.9]), (Sine, 0.25, [659., 659.], [0.13, 0.135, 1.1]), (Sine, 0.25, [784., 784.], [0.26, 0.265, 1.6])]),
            sound("growl", 40., &[(Saw, 0.35, [55., 95.], [0., 0.7, 0.95]), (Noise, 0.2, [200., 500.], [0., 0.7, 0.95])]),
            sound("charge", 40., &[(Sine, 0.3, [260., 1040.], [0., 0.75, 0.95]), (Sine, 0.15, [395., 1570.], [0., 0.75, 0.95])]),
            sound("slam", 60., &[(Sine, 0.6, [100., 32.], [0., 0.004, 0.7]), (Noise, 0.5, [600., 90.], [0., 0.003, 0.6])]),
            sound("roar", 60., &[(Saw, 0.35, [120., 62.], [0., 0.2, 1.6]), (Saw, 0.25, [127., 67.], [0., 0.2, 1.6]), (Noise, 0.3, [700., 250.], [0., 0.25, 1.5])]),
        ]
    };

    /// The one of this name.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|sound| sound.name == name)
    }

    /// What the game calls it.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// Metres at which it has faded away.
    pub fn range(self) -> f32 {
        self.range
    }

    /// One channel, from -1 to 1.
    pub fn samples(self) -> Vec<f32> {
        let rate = Self::SAMPLE_RATE as f32;
        let length = self.layers.iter().fold(0.0, |longest, layer| layer.3[2].max(longest));
        let (mut samples, mut noise) =
            (vec![0.0; (length * rate) as usize], Seed::from(0).stream(self.name));
        for &(wave, loudness, [first, last], [start, peak, end]) in self.layers {
            let (mut phase, mut low, mut band) = (0.0_f32, 0.0, 0.0);
            let span = samples
                .iter_mut()
                .enumerate()
                .take((end * rate) as usize)
                .skip((start * rate) as usize);
            for (index, sample) in span {
                let time = index as f32 / rate;
                let pitch = first * libm::powf(last / first, (time - start) / (end - start));
                phase = (phase + pitch / rate).fract();
                let value = match wave {
                    Wave::Sine => libm::sinf(TAU * phase),
                    Wave::Saw => 2.0 * phase - 1.0,
                    Wave::Noise => {
                        // A state-variable filter. A low band is narrow, and so is made up for.
                        let step = (TAU * pitch / rate).min(1.0);
                        low += step * band;
                        band += step * (noise.between(-1000, 1000) as f32 / 1000.0 - low - band);
                        band / step.sqrt()
                    }
                };
                let fall = (end - time) / (end - peak);
                let envelope =
                    if time < peak { (time - start) / (peak - start) } else { fall * fall * fall };
                *sample += value * loudness * envelope.max(0.0);
            }
        }
        samples.into_iter().map(libm::tanhf).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_is_heard_and_starts_and_ends_without_a_click() {
        for sound in SoundEffect::ALL {
            let samples = sound.samples();
            let peak = samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak));
            let ends = [samples[0], samples[samples.len() - 1]];
            assert!((0.05..1.0).contains(&peak), "{}: {peak}", sound.name);
            assert!(ends.iter().all(|end| end.abs() < 0.001), "{}: {ends:?}", sound.name);
        }
    }
}
