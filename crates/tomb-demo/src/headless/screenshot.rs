use std::path::Path;

use anyhow::Context;
use tomb_game::Game;
use tomb_io::Picture;
use tomb_render::{Gpu, Quality};

use super::Offscreen;
use crate::{
    args::Args,
    platform::{device, files, output},
    play::{Pilot, Play},
    views::View,
};

/// Renders one frame with no window, once all in sight is built.
pub(crate) fn take(mut play: Play, args: &Args, file: &Path) -> anyhow::Result<()> {
    let gpu = Offscreen::adapter(args)?;
    play_on(&mut play, args);
    let quality = Quality::for_picture(&gpu, args.megapixels);
    let picture = device::guard(&gpu, || {
        let mut screen = Offscreen::new(gpu.clone(), quality, args.hud, &mut play, args);
        let camera = if args.hud { play.scene.player_camera() } else { play.scene.camera() };
        let counts = screen.draw(&mut play, &camera);
        if args.counts {
            output::note(counts);
        }
        read_back(&gpu, &screen.frame)
    })?;
    files::write(file, |out| picture.write_png(out))?;
    files::save_recording(&play.scene.game, args.record.as_deref())?;
    // The picture shows where a replay went wrong.
    if let Pilot::Failed(error) = play.pilot { Err(error.into()) } else { Ok(()) }
}

/// Plays for `--wait`. By default, that is to the end of a replay, or for as long as the view needs
/// and on to the end of any explosion.
fn play_on(play: &mut Play, args: &Args) {
    if args.wait.is_none() && matches!(play.pilot, Pilot::Replay(_)) {
        while play.skip() {}
    }
    let wait = args.wait.or(args.view.map(View::seconds_to_wait)).unwrap_or(0.0);
    play.skip_seconds(wait);
    if args.wait.is_none() {
        (0..5 * Game::STEPS_PER_SECOND)
            .all(|_| !play.scene.effects.recent.is_empty() && play.skip());
    }
}

fn read_back(gpu: &Gpu, frame: &wgpu::Texture) -> anyhow::Result<Picture> {
    let mut encoder = gpu.device.create_command_encoder(&Default::default());
    let row_bytes = (4 * frame.width()).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
    let usage = wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ;
    let buffer = gpu.buffer((row_bytes * frame.height()) as usize, usage);
    let layout =
        wgpu::TexelCopyBufferLayout { bytes_per_row: Some(row_bytes), ..Default::default() };
    let destination = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
    encoder.copy_texture_to_buffer(frame.as_image_copy(), destination, frame.size());
    gpu.queue.submit([encoder.finish()]);

    // If mapping fails, asking for the range says so.
    buffer.map_async(wgpu::MapMode::Read, .., drop);
    gpu.device.poll(wgpu::PollType::wait_indefinitely())?;
    let bytes = buffer.get_mapped_range(..).context("cannot read the frame back")?;
    Ok(Picture::from_fn(frame.width(), frame.height(), |x, y| {
        std::array::from_fn(|channel| bytes[(y * row_bytes + 4 * x) as usize + channel])
    }))
}

#[cfg(test)]
mod tests {
    use clap::Parser;

    use super::*;
    use crate::{
        skip::skip,
        source::{Planner, first_game},
    };

    #[test]
    fn a_device_that_is_lost_or_fails_between_frames_is_a_plain_error() {
        let line = "tomb-demo --size 64x36 --view-distance 16 --set desert.enabled=false";
        let args = Args::parse_from(line.split(' '));
        let lose = |gpu: &Gpu| {
            gpu.device.destroy();
            _ = gpu.device.poll(wgpu::PollType::wait_indefinitely());
        };
        let overload = |gpu: &Gpu| _ = gpu.buffer(usize::MAX / 2, wgpu::BufferUsages::VERTEX);
        let harms: [(fn(&Gpu), _); 2] = [(lose, "device was lost"), (overload, "driver failed")];
        for (harm, cause) in harms {
            let Ok(gpu) = Offscreen::adapter(&args) else {
                return skip("no adapter");
            };
            let (loader, cast) = first_game(&args, &Planner::new(&args).unwrap()).unwrap();
            let mut play = Play::begin(loader.finish(), cast, None, &args).unwrap();
            let quality = Quality::for_play(&gpu, None);
            let mut screen = Offscreen::new(gpu.clone(), quality, true, &mut play, &args);
            let camera = play.camera();
            let mut frame = || {
                screen.draw(&mut play, &camera);
                read_back(&gpu, &screen.frame)
            };
            assert!(device::guard(&gpu, &mut frame).is_ok());
            harm(&gpu);
            let outcome = device::guard(&gpu, frame).map(drop).map_err(|error| error.to_string());
            assert!(outcome.as_ref().is_err_and(|error| error.contains(cause)), "{outcome:?}");
        }
    }
}
