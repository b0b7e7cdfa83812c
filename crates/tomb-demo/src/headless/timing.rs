//! `--frames`: how long frames take on this machine.

use std::time::Duration;

use tomb_game::Game;
use tomb_render::Quality;

use super::Offscreen;
use crate::{
    args::Args,
    platform::{Instant, device, files, output::print},
    play::{Pilot, Play},
    views::View,
};

/// Frames that do not count, in which the driver compiles shaders and the sun map is drawn.
const WARM_UP: usize = 3;

struct Sample {
    /// Until the frame is submitted.
    cpu: Duration,
    /// From then until the GPU has finished it.
    gpu: Duration,
    calls: u32,
    triangles: u32,
}

/// Plays a step and draws a frame as the window would, again and again, with no display to wait for.
pub(crate) fn report(mut play: Play, args: &Args, frames: u32) -> anyhow::Result<()> {
    let gpu = Offscreen::adapter(args)?;
    let wait = args.wait.or(args.view.map(View::seconds_to_wait)).unwrap_or(0.0);
    play.skip_seconds(wait);
    let (adapter, quality) = (gpu.adapter.get_info(), Quality::for_play(&gpu, args.megapixels));
    let samples: Vec<_> = device::guard(&gpu, || {
        let mut screen = Offscreen::new(gpu.clone(), quality, true, &mut play, args);
        (0..WARM_UP + frames as usize).map(|_| sample(&mut screen, &mut play)).collect()
    })?;

    let (samples, scene) = (&samples[WARM_UP..], quality.scene_size(args.size));
    let remark = if gpu.is_software() { ", in software: not a GPU's times" } else { "" };
    print(format_args!("{} ({}){remark}", adapter.name, adapter.backend))?;
    print(format_args!(
        "{frames} frames, scene {}x{}, MSAA {}x",
        scene.x, scene.y, quality.samples
    ))?;
    print(format_args!("{:<12}{:>10}{:>10}", "", "median", "worst"))?;
    let row = |name: &str, decimals: usize, value: fn(&Sample) -> f64| {
        let mut values: Vec<_> = samples.iter().map(value).collect();
        values.sort_by(f64::total_cmp);
        let [median, worst] = [values[values.len() / 2], values[values.len() - 1]];
        print(format_args!("{name:<12}{median:>10.decimals$}{worst:>10.decimals$}"))
    };
    row("frame, ms", 2, |sample| (sample.cpu + sample.gpu).as_secs_f64() * 1e3)?;
    row("CPU, ms", 2, |sample| sample.cpu.as_secs_f64() * 1e3)?;
    row("GPU, ms", 2, |sample| sample.gpu.as_secs_f64() * 1e3)?;
    row("draw calls", 0, |sample| sample.calls.into())?;
    row("triangles", 0, |sample| sample.triangles.into())?;

    files::save_recording(&play.scene.game, args.record.as_deref())?;
    if let Pilot::Failed(error) = play.pilot { Err(error.into()) } else { Ok(()) }
}

fn sample(screen: &mut Offscreen, play: &mut Play) -> anyhow::Result<Sample> {
    let start = Instant::now();
    play.advance(Game::STEP.as_secs_f32(), true, |_| {});
    let camera = play.camera();
    let counts = screen.draw(play, &camera);
    let cpu = start.elapsed();
    screen.gpu.device.poll(wgpu::PollType::wait_indefinitely())?;
    let hud = screen.hud.as_ref().map(|(_, overlay)| overlay.tally).unwrap_or_default();
    let passes = [counts.scene, counts.sun_map, hud];
    Ok(Sample {
        cpu,
        gpu: start.elapsed() - cpu,
        calls: passes.iter().map(|pass| pass.calls).sum(),
        triangles: passes.iter().map(|pass| pass.triangles).sum(),
    })
}
