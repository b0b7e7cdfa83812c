//! Fly round a tomb on its land, and dig.
//!
//! ```sh
//! cargo run --package bevy_tomb --features example --example explore -- --help
//! ```

use std::{
    env,
    path::{Path, PathBuf},
    sync::Arc,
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
    tomb_art::{Atlas, BuiltIn},
    tomb_core::{Blueprint, CellBox, Seed, Stroke, Theme, theme::Colour},
    tomb_plan::{self, Desert, Plan, Settings},
    tomb_voxel::WorldEvent,
};

const USAGE: &str = "\
usage: explore [--seed SEED] [--theme NAME] [--at MARKER] [--distance METRES] [--screenshot FILE.png]

  --theme NAME  egypt, jungle or ice
  --at MARKER   start at a marker, such as burial_chamber, lake or lava

  W A S D, Q E  fly; Shift is faster     left click  dig
  right drag    look                     N           the next seed";

#[derive(Resource, Default)]
struct Options {
    seed: Option<String>,
    theme: Arc<Theme>,
    marker: Option<String>,
    distance: Option<f32>,
    screenshot: Option<PathBuf>,
}

fn main() -> AppExit {
    let (mut options, mut args) = (Options::default(), env::args().skip(1));
    while let Some(name) = args.next() {
        match (name.as_str(), args.next()) {
            ("--seed", Some(seed)) => options.seed = Some(seed),
            ("--theme", Some(name))
                if let Some(ours) = BuiltIn::ALL.iter().find(|it| it.name() == name) =>
            {
                options.theme = ours.theme();
            }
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
        .add_systems(Startup, set_up)
        .add_systems(Update, (start_at_marker, fly, dig, next_seed, report, take_screenshot))
        .run()
}

/// `Tomb::new(seed)` would do for the tomb alone. This one stands on level ground, with hills round it.
fn tomb_on_land(seed: Seed, theme: &Arc<Theme>) -> Result<Tomb> {
    let mut settings = Settings::default();
    settings.theme = theme.clone();
    let plan = Plan::new(seed, &settings)?;
    let desert = Desert::around(&plan).ok_or("the desert is switched off")?;
    let materials = tomb_plan::materials().changed(|material| theme.apply(material));
    let sand = materials.id("sand").ok_or("there is no sand")?;
    let slab = Stroke::cuboid(CellBox::new([-512, -32, -512], [512, 0, 512]), sand);
    let ground = Blueprint::new([0, 0, 0], materials, vec![slab])?;
    Ok(Tomb::from_plan(plan).with_ground(ground).with_ground(desert.blueprint().clone()))
}

fn set_up(mut commands: Commands, options: Res<Options>) -> Result {
    commands.spawn(tomb_on_land(options.seed.as_deref().unwrap_or("7").into(), &options.theme)?);
    // The plugin draws the blocks. The sky and the sun are the app's, here in the theme's colours.
    let atlas = Atlas::new(&default(), &options.theme);
    let Theme { sky, sun, .. } = atlas.theme();
    let [haze, shade, sunlight] = [sky.middle, sky.light, sun.colour].map(|colour| {
        let Colour([red, green, blue]) = colour.unwrap_or_default();
        Color::srgb_u8(red, green, blue)
    });
    commands.insert_resource(ClearColor(haze));
    commands.insert_resource(GlobalAmbientLight { color: shade, brightness: 1100.0, ..default() });
    let to_sun = Vec3::from(atlas.to_sun(Settings::default().monument.facing).to_array());
    let distance = options.distance.unwrap_or(300.0);
    commands.spawn((
        Camera3d::default(),
        Hdr,
        Camera { is_active: options.screenshot.is_none(), ..default() },
        Projection::from(PerspectiveProjection { fov: 1.0, ..default() }),
        Transform::from_xyz(62.0, 24.0, 128.0).looking_at(Vec3::new(0.0, 20.0, 0.0), Vec3::Y),
        TombViewer::new(distance),
        DistanceFog {
            color: haze,
            falloff: FogFalloff::Linear { start: 0.6 * distance, end: distance },
            ..default()
        },
        // The default needs Bevy's `tonemapping_luts` feature.
        Tonemapping::SomewhatBoringDisplayTransform,
    ));
    commands.spawn((
        DirectionalLight {
            color: sunlight,
            illuminance: 7000.0 * sun.strength.unwrap_or(1.0),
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
        Transform::default().looking_to(-to_sun, Vec3::Y),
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

fn next_seed(
    mut tomb: Single<&mut Tomb>,
    keys: Res<ButtonInput<KeyCode>>,
    options: Res<Options>,
) -> Result {
    if keys.just_pressed(KeyCode::KeyN) {
        let number = tomb.seed.to_string().parse().map_or(0, |it: u64| it.wrapping_add(1));
        **tomb = tomb_on_land(number.into(), &options.theme)?;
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
