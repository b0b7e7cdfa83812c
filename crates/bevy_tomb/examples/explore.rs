//! Fly round a tomb in its desert, and dig.
//!
//! ```sh
//! cargo run --package bevy_tomb --features example --example explore -- --help
//! ```

use std::{
    env,
    path::{Path, PathBuf},
};

use bevy::{
    camera::Hdr,
    core_pipeline::tonemapping::Tonemapping,
    input::mouse::AccumulatedMouseMotion,
    light::CascadeShadowConfigBuilder,
    prelude::*,
    render::{
        RenderPlugin,
        view::screenshot::{Screenshot, ScreenshotCaptured},
    },
    window::PrimaryWindow,
};
use bevy_tomb::{
    Tomb, TombEvent, TombMarker, TombMessage, TombPlugin, TombViewer, TombWorld,
    tomb_core::{Blueprint, CellBox, Seed, Stroke},
    tomb_plan::{self, Desert, Plan, Settings},
    tomb_voxel::WorldEvent,
};

const USAGE: &str = "\
usage: explore [--seed SEED] [--at MARKER] [--distance METRES] [--screenshot FILE.png]

  --at MARKER   start at a marker, such as burial_chamber, lake or lava

  W A S D, Q E  fly; Shift is faster     left click  dig
  right drag    look                     N           the next seed";
const HAZE: Color = Color::srgb(0.72, 0.8, 0.9);

#[derive(Resource, Default)]
struct Options {
    seed: Option<String>,
    marker: Option<String>,
    distance: Option<f32>,
    screenshot: Option<PathBuf>,
}

fn main() -> AppExit {
    let (mut options, mut args) = (Options::default(), env::args().skip(1));
    while let Some(name) = args.next() {
        match (name.as_str(), args.next()) {
            ("--seed", Some(seed)) => options.seed = Some(seed),
            ("--at", Some(marker)) => options.marker = Some(marker),
            ("--distance", Some(text)) if let Ok(metres) = text.parse() => {
                options.distance = Some(metres);
            }
            ("--screenshot", Some(file)) => options.screenshot = Some(file.into()),
            _ => {
                eprintln!("{USAGE}");
                return AppExit::from_code(if name == "--help" { 0 } else { 2 });
            }
        }
    }
    // A screenshot must not be taken while shaders are still being compiled.
    let synchronous_pipeline_compilation = options.screenshot.is_some();
    let renderer = RenderPlugin { synchronous_pipeline_compilation, ..default() };
    App::new()
        .add_plugins((DefaultPlugins.set(renderer), TombPlugin))
        .insert_resource(options)
        .insert_resource(ClearColor(HAZE))
        .insert_resource(GlobalAmbientLight { color: HAZE, brightness: 420.0, ..default() })
        .add_systems(Startup, set_up)
        .add_systems(Update, (start_at_marker, fly, dig, next_seed, report, take_screenshot))
        .run()
}

/// `Tomb::new(seed)` would do for the tomb alone. This one stands in sand, with dunes round it.
fn tomb_in_desert(seed: Seed) -> Result<Tomb> {
    let plan = Plan::new(seed, &Settings::default())?;
    let desert = Desert::around(&plan).ok_or("the desert is switched off")?;
    let materials = tomb_plan::materials();
    let sand = materials.id("sand").ok_or("there is no sand")?;
    let slab = Stroke::cuboid(CellBox::new([-512, -32, -512], [512, 0, 512]), sand);
    let ground = Blueprint::new([0, 0, 0], materials, vec![slab])?;
    Ok(Tomb::from_plan(plan).with_ground(ground).with_ground(desert.blueprint().clone()))
}

fn set_up(mut commands: Commands, options: Res<Options>) -> Result {
    commands.spawn(tomb_in_desert(options.seed.as_deref().unwrap_or("7").into())?);
    let distance = options.distance.unwrap_or(300.0);
    commands.spawn((
        Camera3d::default(),
        Hdr,
        Camera { is_active: options.screenshot.is_none(), ..default() },
        Projection::from(PerspectiveProjection { fov: 1.0, ..default() }),
        Transform::from_xyz(62.0, 24.0, 128.0).looking_at(Vec3::new(0.0, 20.0, 0.0), Vec3::Y),
        TombViewer::new(distance),
        DistanceFog {
            color: HAZE,
            falloff: FogFalloff::Linear { start: 0.6 * distance, end: distance },
            ..default()
        },
        // The default needs Bevy's `tonemapping_luts` feature.
        Tonemapping::SomewhatBoringDisplayTransform,
    ));
    commands.spawn((
        DirectionalLight {
            color: Color::srgb(1.0, 0.93, 0.8),
            illuminance: 5500.0,
            shadow_maps_enabled: true,
            ..default()
        },
        CascadeShadowConfigBuilder {
            num_cascades: 2,
            first_cascade_far_bound: 50.0,
            maximum_distance: 260.0,
            ..default()
        }
        .build(),
        Transform::default().looking_to(Vec3::new(0.55, -0.55, -0.62), Vec3::Y),
    ));
    Ok(())
}

fn start_at_marker(
    markers: Query<(&TombMarker, &Transform), Added<TombMarker>>,
    mut camera: Single<&mut Transform, (With<TombViewer>, Without<TombMarker>)>,
    world: Single<&TombWorld>,
    options: Res<Options>,
    mut exit: MessageWriter<AppExit>,
) {
    let Some(name) = options.marker.as_deref().filter(|_| !markers.is_empty()) else { return };
    if let Some((_, place)) = markers.iter().find(|(marker, _)| marker.0.kind.name() == name) {
        // Over the shoulder of someone who stands there, as far back as the walls allow.
        let (head, back) = (place.translation + Vec3::Y * 1.6, *place.back() + Vec3::Y * 0.35);
        let wall = world.raycast(head.to_array(), back.to_array(), 5.0);
        let eye = head + back.normalize() * (wall.map_or(5.0, |hit| hit.distance) - 1.0).max(0.0);
        **camera = place.with_translation(eye).looking_at(head + place.forward() * 8.0, Vec3::Y);
    } else {
        error!("this tomb has no marker named `{name}`");
        exit.write(AppExit::from_code(2));
    }
}

fn fly(
    mut camera: Single<&mut Transform, With<TombViewer>>,
    keys: Res<ButtonInput<KeyCode>>,
    buttons: Res<ButtonInput<MouseButton>>,
    motion: Res<AccumulatedMouseMotion>,
    time: Res<Time>,
) {
    if buttons.pressed(MouseButton::Right) {
        let (yaw, pitch, _) = camera.rotation.to_euler(EulerRot::YXZ);
        let turned = Vec2::new(yaw, pitch) - motion.delta * 0.003;
        camera.rotation = Quat::from_euler(EulerRot::YXZ, turned.x, turned.y.clamp(-1.5, 1.5), 0.0);
    }
    let axis = |less, more| f32::from(keys.pressed(more)) - f32::from(keys.pressed(less));
    let way = camera.right() * axis(KeyCode::KeyA, KeyCode::KeyD)
        + camera.forward() * axis(KeyCode::KeyS, KeyCode::KeyW)
        + Vec3::Y * axis(KeyCode::KeyQ, KeyCode::KeyE);
    let speed = if keys.pressed(KeyCode::ShiftLeft) { 40.0 } else { 10.0 };
    camera.translation += way * speed * time.delta_secs();
}

fn dig(
    tomb: Single<(&mut TombWorld, &GlobalTransform)>,
    camera: Single<(&Camera, &GlobalTransform)>,
    window: Single<&Window, With<PrimaryWindow>>,
    buttons: Res<ButtonInput<MouseButton>>,
) {
    let ((mut world, placed), (camera, eye)) = (tomb.into_inner(), *camera);
    if buttons.just_pressed(MouseButton::Left)
        && let Some(cursor) = window.cursor_position()
        && let Ok(ray) = camera.viewport_to_world(eye, cursor)
        && let Some(hit) = world.raycast_global(placed, ray, 200.0, |it| it.hardness.is_some())
    {
        world.destroy(hit.cell);
    }
}

fn next_seed(mut tomb: Single<&mut Tomb>, keys: Res<ButtonInput<KeyCode>>) -> Result {
    if keys.just_pressed(KeyCode::KeyN) {
        let number = tomb.seed.to_string().parse().map_or(0, |it: u64| it.wrapping_add(1));
        **tomb = tomb_in_desert(number.into())?;
    }
    Ok(())
}

fn report(mut messages: MessageReader<TombMessage>, world: Single<&TombWorld>) {
    for message in messages.read() {
        match message.event {
            TombEvent::Planned => info!("seed {}", world.plan().seed()),
            TombEvent::World(WorldEvent::Destroyed { cell, material, .. }) => {
                info!("dug {} at {cell}", world.materials()[material].name);
            }
            _ => {}
        }
    }
}

/// Turns the camera on once the tomb has loaded, and gives the renderer some frames to catch up.
fn take_screenshot(
    mut commands: Commands,
    mut messages: MessageReader<TombMessage>,
    mut camera: Single<&mut Camera, With<TombViewer>>,
    options: Res<Options>,
    mut frames: Local<u32>,
) {
    let Some(file) = options.screenshot.clone() else { return };
    camera.is_active |= messages.read().any(|message| message.event == TombEvent::Loaded);
    *frames += u32::from(camera.is_active);
    if *frames == 3 {
        let save = move |shot: On<ScreenshotCaptured>, mut exit: MessageWriter<AppExit>| {
            let saved = write_picture(shot.image.clone(), &file);
            let saved = saved.inspect_err(|cause| error!("{}: {cause}", file.display()));
            exit.write(AppExit::from_code(saved.is_err().into()));
        };
        commands.spawn(Screenshot::primary_window()).observe(save);
    }
}

fn write_picture(image: Image, file: &Path) -> Result<(), Box<dyn std::error::Error>> {
    Ok(image.try_into_dynamic()?.to_rgb8().save(file)?)
}
