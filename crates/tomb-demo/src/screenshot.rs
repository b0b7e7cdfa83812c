use std::path::Path;

use anyhow::{Context, ensure};
use tomb_game::{Game, Input};
use tomb_io::Picture;

use crate::{
    args::Args,
    render::{Gpu, Renderer},
    scene::Scene,
    views::View,
};

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

/// Renders one frame with no window, once all in sight is built.
pub(crate) fn take(game: Game, args: &Args, file: &Path) -> anyhow::Result<()> {
    let instance =
        wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    let gpu = Gpu::new(&instance, None)?;
    let most = gpu.device.limits().max_texture_dimension_2d;
    ensure!(args.size.max_element() <= most, "this adapter draws at most {most} pixels a side");

    let (mut scene, mut input) = (Scene::new(game, args), Input::default());
    input.fly = args.view.map_or(Ok(false), |view| scene.jump_to(view))?;
    let wait = args.wait.or(args.view.map(View::seconds_to_wait)).unwrap_or(0.0);
    (0..(wait * Game::STEPS_PER_SECOND as f32) as u32).for_each(|_| _ = scene.step(input));
    // By default, not in the middle of an explosion.
    let latest = scene.game.steps() + 5 * u64::from(Game::STEPS_PER_SECOND);
    while args.wait.is_none() && !scene.bursts.is_empty() && scene.game.steps() < latest {
        scene.step(input);
    }
    let mut renderer =
        Renderer::new(&gpu, scene.game.world().materials(), FORMAT, gpu.most_samples());
    scene.load(&mut renderer);
    renderer.catch_up(scene.game.world(), scene.camera().eye, usize::MAX);

    let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC;
    let frame = gpu.texture(FORMAT, args.size.extend(1), usage, |_| {});
    let mut encoder = gpu.device.create_command_encoder(&Default::default());
    scene.look(scene.camera().sight(args.size));
    let counts = renderer.draw(&mut encoder, &frame, &scene, &scene.camera());
    if args.counts {
        eprintln!("{counts}");
    }
    let picture = read_back(&gpu, encoder, &frame)?;
    tomb_io::write_atomically(file, |out| picture.write_png(out))
        .with_context(|| format!("cannot write {}", file.display()))
}

fn read_back(
    gpu: &Gpu,
    mut encoder: wgpu::CommandEncoder,
    frame: &wgpu::Texture,
) -> anyhow::Result<Picture> {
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
