// What moves: fire, mist, water and lava. A texture's `uv` spans four cells, and a sprite's runs
// from the middle of its foot.

#define_import_path bevy_tomb::effects

#import bevy_pbr::mesh_view_bindings::globals

fn random(at: vec2f) -> f32 {
    let cell = bitcast<vec2u>(vec2i(at));
    var bits = (cell.x * 0x9e3779b1u) ^ (cell.y * 0x85ebca77u);
    bits = (bits ^ (bits >> 15u)) * 0x2c1b3c6du;
    return f32((bits ^ (bits >> 13u)) & 0xffffu) / 65535.0;
}

// Smooth, from 0 to 1.
fn noise(at: vec2f) -> f32 {
    let cell = floor(at);
    let blend = smoothstep(vec2f(0.0), vec2f(1.0), at - cell);
    let low = mix(random(cell), random(cell + vec2f(1.0, 0.0)), blend.x);
    let high = mix(random(cell + vec2f(0.0, 1.0)), random(cell + 1.0), blend.x);
    return mix(low, high, blend.y);
}

// The slope of still water.
fn ripples(uv: vec2f) -> vec2f {
    let drift = globals.time * vec2f(0.5, 0.3);
    return 0.3 * (vec2f(noise(uv * 7.0 + drift), noise(uv * 9.0 - drift)) - 0.5);
}

fn cascade(uv: vec2f) -> vec4f {
    let ropes = noise(uv * vec2f(14.0, 1.2) - vec2f(0.0, 1.6 * globals.time));
    let threads = noise(uv * vec2f(60.0, 4.0) - vec2f(0.0, 6.0 * globals.time));
    let foam = smoothstep(0.3, 0.85, 0.6 * ropes + 0.4 * threads);
    return vec4f(mix(vec3f(0.04, 0.16, 0.24), vec3f(0.6, 0.78, 0.86), foam), 0.2 + 0.5 * foam);
}

// The crust drifts and kneads, which also hides how often its texture repeats.
fn creeping(uv: vec2f) -> vec2f {
    let slow = uv + 0.015 * globals.time;
    return 0.6 * uv + 0.3 * vec2f(noise(slow), noise(slow + 17.0));
}

fn lava(crust: f32, uv: vec2f) -> vec3f {
    let welling = noise(uv + 0.05 * globals.time) + 0.25 * noise(6.0 * uv - 0.2 * globals.time);
    let heat = saturate(0.35 + 0.75 * welling - (1.25 - welling) * crust);
    return vec3f(0.03, 0.008, 0.005) + vec3f(2.6, 0.62, 0.06) * pow(vec3f(heat), vec3f(2.0, 3.4, 5.0));
}

fn flame(uv: vec2f, phase: f32, tint: vec3f) -> vec4f {
    let height = saturate(uv.y);
    let lick = noise(vec2f(6.0 * uv.x + phase, 4.0 * (height - globals.time))) - 0.5;
    let width = 0.42 * sqrt(min(6.0 * height + 0.2, 1.0)) * (1.0 - height);
    let heat = saturate(3.2 * (width - abs(uv.x + 0.35 * lick * height)));
    // The edge burns in the flame's deepest colour, and the heart almost white.
    let hue = tint / max(max(tint.r, tint.g), max(tint.b, 0.0001));
    return vec4f(pow(hue, vec3f(mix(4.5, 1.6, heat))) * (1.6 + 3.0 * heat * heat), smoothstep(0.0, 0.2, heat));
}

fn mist(uv: vec2f, phase: f32, tint: vec3f) -> vec4f {
    let billow = noise(5.0 * uv + vec2f(phase, -1.3 * globals.time));
    let cloud = (1.0 - smoothstep(0.0, 0.5, length(uv * vec2f(1.0, 0.55)))) * smoothstep(0.0, 0.12, uv.y);
    return vec4f(0.8 * tint, cloud * (0.15 + 0.6 * billow * billow));
}
