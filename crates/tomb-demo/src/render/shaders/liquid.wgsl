// Water, the cascade and lava. None of them flows: only their look moves.

// Metres by which water lies under the top of its blocks.
const WATER_SINK = 0.12;

fn swell(at: vec2f) -> f32 {
    return noise(at * 0.9 + frame.time * vec2f(0.45, 0.2))
        + 0.45 * noise(at.yx * 2.1 - frame.time * vec2f(0.3, 0.7))
        + 0.15 * noise(at * 5.3 + frame.time * vec2f(-0.9, 0.8));
}

// The slope of the water's surface.
fn ripples(at: vec2f) -> vec2f {
    const STEP = 0.04;
    return (vec2f(swell(at + vec2f(STEP, 0.0)), swell(at + vec2f(0.0, STEP))) - swell(at)) * 0.07 / STEP;
}

// The streaks that the lamps draw on water. They reach farther than the lamps' light.
fn glints(point: vec3f, mirrored: vec3f) -> vec3f {
    var sum = vec3f(0.0);
    for (var index = 0; index < 24; index++) {
        let lamp = frame.lamps[index];
        if lamp.reach == 0.0 {
            break;
        }
        let aligned = dot(normalize(lamp.at - point), mirrored);
        if aligned > 0.96 && !is_shadowed(point + vec3f(0.0, 0.2, 0.0), lamp.at) {
            sum += lamp.colour * pow(aligned, 260.0) * 2.2 / (1.0 + lamp.spread);
        }
    }
    return sum;
}

// Premultiplied. At a slant it mirrors more, and hides more of the bed.
fn still_water(surface: Surface, clarity: f32) -> vec4f {
    let to_eye = normalize(frame.eye - surface.point);
    let slant = 1.0 - abs(dot(surface.normal, to_eye));
    let mirroring = slant * slant * slant;
    let opacity = mix(clarity, 1.0, mirroring);
    let mirrored = reflect(-to_eye, surface.normal);
    let roof = vec3f(0.014, 0.045, 0.06) * (0.12 + 2.0 * pow(noise(mirrored.xz * 7.0 + mirrored.y * 9.0), 3.0));
    let own = 0.25 * shade(surface) + vec3f(0.001, 0.011, 0.016);
    let glint = glints(surface.point, mirrored) * (0.25 + mirroring) * (1.0 - frame.submerged);
    return vec4f(own * opacity + roof * mirroring + glint, opacity);
}

// `at` is in metres, with y running down.
fn falling(at: vec2f) -> vec4f {
    let ropes = noise(vec2f(at.x * 3.5, at.y * 0.3 - frame.time * 1.6));
    let threads = noise(vec2f(at.x * 15.0, at.y * 0.8 - frame.time * 5.5));
    let drops = noise(vec2f(at.x * 34.0, at.y * 5.0 - frame.time * 38.0));
    let foam = ramp(0.3, 0.85, 0.5 * ropes + 0.35 * threads + 0.15 * drops);
    return vec4f(mix(vec3f(0.03, 0.12, 0.18), vec3f(0.42, 0.56, 0.62), foam), 0.25 + 0.65 * foam);
}

// The crust drifts and kneads, which also hides how often its texture repeats.
fn creeping(uv: vec2f) -> vec2f {
    let slow = uv * 0.9 + frame.time * 0.015;
    return uv * 0.6 + 0.3 * vec2f(noise(slow), noise(slow + 17.0)) + frame.time * 0.004;
}

fn molten(crust: f32, point: vec3f) -> vec3f {
    let welling = noise(point.xz * 0.22 + frame.time * 0.05) + 0.25 * noise(point.xz * 1.4 - frame.time * 0.2);
    let heat = saturate(0.3 + 0.75 * welling - (1.25 - welling) * crust);
    return vec3f(0.012, 0.004, 0.003) + vec3f(1.5, 0.42, 0.05) * pow(vec3f(heat), vec3f(2.0, 3.4, 5.0));
}
