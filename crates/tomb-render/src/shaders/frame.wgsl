// What every scene shader knows. `Frame` in frame.rs fills it.

struct Lamp {
    at: vec3f,
    // Zero for an unused slot. Those come last.
    reach: f32,
    colour: vec3f,
    // Softens the light of a wide source, in square metres.
    spread: f32,
}

// `Weather` in weather.rs fills it. Colours are linear.
struct Weather {
    sun: vec3f,
    sun_strength: f32,
    beam: vec3f,
    zenith: vec3f,
    stars: f32,
    middle: vec3f,
    horizon: vec3f,
    haze: f32,
    sunward: vec3f,
    sky_light: vec3f,
    bounce: vec3f,
    cloud: vec3f,
    cloud_cover: f32,
    aurora: vec3f,
    hills: vec3f,
    hill_height: f32,
    fog: vec3f,
    fog_density: f32,
    gloom: vec3f,
    water: vec3f,
}

struct Frame {
    eye: vec3f,
    time: f32,
    right: vec3f,
    half_width: f32,
    up: vec3f,
    half_height: f32,
    forward: vec3f,
    outdoors: f32,
    to_sun: vec3f,
    // 1 when the eye is under water.
    submerged: f32,
    sun_right: vec3f,
    @align(16) sun_up: vec3f,
    @align(16) monument_middle: vec3f,
    monument_radius: f32,
    shaft_min: vec3f,
    half_base: f32,
    shaft_max: vec3f,
    lamp_range: f32,
    outlined: vec3f,
    // Negative when no block is outlined.
    outlined_damage: f32,
    ground: vec3f,
    weather: Weather,
    lamps: array<Lamp, 24>,
}

@group(0) @binding(0) var<uniform> frame: Frame;
@group(1) @binding(0) var atlas: texture_2d_array<f32>;
@group(1) @binding(1) var tiling: sampler;
@group(1) @binding(2) var sun_map: texture_depth_2d;
@group(1) @binding(3) var nearer: sampler_comparison;
@group(1) @binding(4) var occluders: texture_3d<u32>;

const NEAR = 0.05;

// Depth is reversed and has no far plane.
fn project(point: vec3f) -> vec4f {
    let offset = point - frame.eye;
    return vec4f(
        dot(offset, frame.right) / frame.half_width,
        dot(offset, frame.up) / frame.half_height,
        NEAR,
        dot(offset, frame.forward),
    );
}

fn project_for_sun(point: vec3f) -> vec3f {
    let offset = (point - frame.monument_middle) / frame.monument_radius;
    return vec3f(dot(offset, frame.sun_right), dot(offset, frame.sun_up), 0.5 + 0.5 * dot(offset, frame.to_sun));
}

fn sunlight() -> vec3f {
    return 3.1 * frame.weather.sun_strength * frame.weather.sun;
}

fn exposure() -> f32 {
    return mix(2.8, 0.85, frame.outdoors);
}
