//! Dynamic resolution: trades the scene's pixels for frame rate.

/// The seconds that a frame should take, and those from which it is slow.
const GOAL: f32 = 1.0 / 60.0;
const SLOW: f32 = 1.0 / 48.0;
/// The smallest share of the pixels: a third of each side.
const LEAST: f32 = 1.0 / 9.0;
/// Frames are judged by their median, in batches of at least so many seconds and frames.
const BATCH: (f32, usize) = (0.75, 3);

pub(super) struct Resolution {
    share: f32,
    batch: Vec<f32>,
    /// Over `SLOW` where fewer pixels have been found not to help, as on a screen of 30 Hz.
    slow: f32,
    /// The share and the seconds of a frame when the frames last became slow.
    descent: Option<(f32, f32)>,
    /// Quick batches in a row, and how many it takes to try more pixels. Vsync hides how much time
    /// is to spare, so only a try can tell.
    quick: u32,
    patience: u32,
}

impl Default for Resolution {
    fn default() -> Self {
        Self { share: 1.0, batch: Vec::new(), slow: SLOW, descent: None, quick: 0, patience: 2 }
    }
}

impl Resolution {
    /// Takes the seconds of the last frame, and gives the share of the pixels for the next.
    pub(super) fn after_frame(&mut self, seconds: f32) -> f32 {
        self.batch.push(seconds);
        if self.batch.iter().sum::<f32>() >= BATCH.0 && self.batch.len() >= BATCH.1 {
            self.batch.sort_by(f32::total_cmp);
            let median = self.batch[self.batch.len() / 2];
            self.batch.clear();
            if median > self.slow { self.lower(median) } else { self.raise(median) }
        }
        self.share
    }

    fn lower(&mut self, seconds: f32) {
        if self.descent.is_none() {
            // Each failed try is a stutter, so they get rarer.
            (self.quick, self.patience) = (0, (2 * self.patience).min(32));
        }
        let (share, before) = *self.descent.get_or_insert((self.share, seconds));
        if self.share == LEAST && share > LEAST && seconds > 0.9 * before {
            (self.share, self.slow, self.descent) = (share, 1.2 * seconds, None);
        } else {
            self.share = (self.share * (GOAL / seconds).max(0.4)).max(LEAST);
        }
    }

    fn raise(&mut self, seconds: f32) {
        (self.descent, self.quick) = (None, self.quick + 1);
        self.slow = self.slow.min(1.2 * seconds).max(SLOW);
        if self.quick >= self.patience {
            self.share = (1.15 * self.share).min(1.0);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Two minutes on a screen of 60 Hz, where a frame has a cost for its share of the pixels.
    /// Returns the last share, and how much of the second minute was spent in slow frames.
    fn play(resolution: &mut Resolution, cost: impl Fn(f32) -> f32) -> (f32, f32) {
        let (mut time, mut slow) = (0.0, 0.0);
        while time < 120.0 {
            let seconds = (cost(resolution.share) / GOAL).ceil() * GOAL;
            resolution.after_frame(seconds);
            time += seconds;
            slow += if time > 60.0 && seconds > SLOW { seconds } else { 0.0 };
        }
        (resolution.share, slow / 60.0)
    }

    #[test]
    fn a_slow_device_holds_its_frame_rate_and_gets_its_pixels_back_in_a_simple_scene() {
        let mut resolution = Resolution::default();
        let (share, slow) = play(&mut resolution, |share| 0.002 + 0.04 * share);
        assert!((0.15..0.45).contains(&share) && slow < 0.06, "{share}, {slow}");
        assert_eq!(play(&mut resolution, |share| 0.01 * share), (1.0, 0.0));
    }

    #[test]
    fn a_hopeless_device_keeps_a_third_of_each_side() {
        assert_eq!(play(&mut Resolution::default(), |share| 0.05 + share).0, LEAST);
    }

    #[test]
    fn pixels_stay_where_they_are_not_the_cause() {
        let mut resolution = Resolution::default();
        assert_eq!(play(&mut resolution, |_| 0.03).0, 1.0);
        // Once that has passed, it is as strict as before.
        play(&mut resolution, |_| 0.01);
        assert!(play(&mut resolution, |share| 0.03 * share).1 < 0.06);
    }

    #[test]
    fn one_long_frame_changes_nothing() {
        let mut resolution = Resolution::default();
        let frames = [GOAL, 600.0].into_iter().chain([GOAL; 100]);
        assert!(frames.map(|seconds| resolution.after_frame(seconds)).all(|share| share == 1.0));
    }
}
