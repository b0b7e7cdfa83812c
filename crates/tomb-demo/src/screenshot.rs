use std::path::Path;

use anyhow::{Context, ensure};
use tomb_game::Game;
use tomb_io::Picture;

use crate::{
    args::Args,
    files,
    hud::{Attention, Hud},
    overlay::Overlay,
    play::{Pilot, Play},
    render::{Gpu, Renderer},
    views::View,
};

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

/// Renders one frame with no window, once all in sight is built.
pub(crate) fn take(mut play: Play, args: &Args, file: &Path) -> anyhow::Result<()> {
    let instance =
        wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    let gpu = Gpu::new(&instance, None)?;
    let most = gpu.device.limits().max_texture_dimension_2d;
    ensure!(args.size.max_element() <= most, "this adapter draws at most {most} pixels a side");

    play_on(&mut play, args);
    let scene = &mut play.scene;
    let mut renderer =
        Renderer::new(&gpu, scene.game.world().materials(), FORMAT, gpu.most_samples());
    scene.load(&mut renderer);
    renderer.catch_up(scene.game.world(), scene.camera().eye, usize::MAX);

    let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC;
    let frame = gpu.texture(FORMAT, args.size.extend(1), usage, |_| {});
    let mut encoder = gpu.device.create_command_encoder(&Default::default());
    scene.look(scene.camera().sight(args.size));
    let camera = if args.hud { scene.player_camera() } else { scene.camera() };
    let counts = renderer.draw(&mut encoder, &frame, scene, &camera);
    if args.counts {
        eprintln!("{counts}");
    }
    if args.hud {
        let mut hud = Hud::new(args.counts);
        hud.counts = counts;
        let (mut overlay, size) =
            (Overlay::new(&gpu, FORMAT), egui::vec2(args.size.x as f32, args.size.y as f32));
        let screen = egui::Rect::from_min_size(egui::Pos2::ZERO, size / overlay.fit(size));
        let input = egui::RawInput { screen_rect: Some(screen), ..Default::default() };
        overlay.draw(&gpu, encoder, &frame, input, |context| {
            _ = hud.show(context, &play, Attention::World)
        });
    } else {
        gpu.queue.submit([encoder.finish()]);
    }
    let picture = read_back(&gpu, &frame)?;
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
    (0..(wait * Game::STEPS_PER_SECOND as f32) as u32).all(|_| play.skip());
    if args.wait.is_none() {
        (0..5 * Game::STEPS_PER_SECOND)
            .all(|_| !play.scene.bursts.recent.is_empty() && play.skip());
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
