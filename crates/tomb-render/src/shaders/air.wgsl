// What lies between the eye and a point: haze or water, and the beam in the shaft.

fn horizon_colour(direction: vec3f) -> vec3f {
    let toward_sun = 0.5 + 0.5 * dot(normalize(direction.xz + vec2f(1e-5)), normalize(frame.to_sun.xz));
    return mix(frame.weather.horizon, 1.9 * frame.weather.sunward, toward_sun * toward_sun);
}

// Daylight that the dust in the shaft scatters toward the eye.
fn beam(direction: vec3f, distance: f32) -> vec3f {
    const FEATHER = 0.4;
    const SAMPLES = 8;
    let margin = vec3f(FEATHER, 0.0, FEATHER);
    let inverse = 1.0 / select(direction, vec3f(1e-6), abs(direction) < vec3f(1e-6));
    let to_min = (frame.shaft_min - margin - frame.eye) * inverse;
    let to_max = (frame.shaft_max + margin - frame.eye) * inverse;
    let entries = min(to_min, to_max);
    let exits = max(to_min, to_max);
    let enter = max(max(entries.x, entries.y), max(entries.z, 0.0));
    let depth = min(min(exits.x, exits.y), min(exits.z, distance)) - enter;
    if depth <= 0.0 {
        return vec3f(0.0);
    }
    var dust = 0.0;
    for (var index = 0; index < SAMPLES; index++) {
        let point = frame.eye + direction * (enter + depth * (f32(index) + 0.5) / f32(SAMPLES));
        let rays = noise(point.xz * 1.3 + vec2f(frame.time * 0.12, point.y * 0.03));
        dust += in_beam(point, FEATHER) * (0.15 + 2.0 * rays * rays * rays);
    }
    return 0.5 * frame.weather.beam * (1.0 - exp(-0.045 * dust * depth / f32(SAMPLES)));
}

// The share of light that is left after some metres. What the water lacks is lost first.
fn clarity_under_water(distance: f32) -> vec3f {
    let water = frame.weather.water + 0.002;
    let hue = water / max(water.r, max(water.g, water.b));
    return pow(hue, vec3f(0.2)) * exp(-(0.055 + 0.12 * (1.0 - hue) * (1.0 - hue)) * distance);
}

// `daylight` is that of the point, so that the land's haze stays out of the tomb.
fn through_air(colour: vec3f, point: vec3f, daylight: f32) -> vec3f {
    let distance = length(point - frame.eye);
    let direction = (point - frame.eye) / distance;
    if frame.submerged > 0.5 {
        return mix(0.046 * frame.weather.water, colour, clarity_under_water(distance));
    }
    let outside = frame.outdoors * smoothstep(0.0, 0.6, daylight);
    let haze = mix(frame.weather.fog, horizon_colour(direction), outside);
    let density = mix(0.016 * frame.weather.fog_density, 0.035 * frame.weather.haze / max(frame.half_base, 64.0), outside);
    return mix(haze, colour, exp(-density * distance)) + beam(direction, distance);
}

// Slow changes of tone that hide how often a texture repeats.
fn weathering(point: vec3f) -> f32 {
    let along = point.xz + point.y * vec2f(0.7, -0.4);
    return 0.8 + 0.22 * noise(along * 0.045) + 0.14 * noise(along * 0.31);
}
