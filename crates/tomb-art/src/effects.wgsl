// What all renderers share. Distances are in metres, `time` in seconds, and colours linear.

const RELIEF_DEPTH: f32 = 0.04;
// Added to the normal of a riser of sand, so that it is lit as the slope that it stands for.
const DRIFT_LEAN: vec3f = vec3f(0.0, 2.5, 0.0);
// The share of light that each opaque cell at a corner takes.
const OCCLUSION_STEP: f32 = 0.24;

fn random(place: vec3f) -> f32 {
    let whole = bitcast<vec3u>(vec3i(place));
    var word = (whole.x * 0x85ebca6bu) ^ (whole.y * 0xc2b2ae35u) ^ (whole.z * 0x27d4eb2fu);
    word = (word ^ (word >> 15u)) * 0x2c1b3c6du;
    word = (word ^ (word >> 12u)) * 0x297a2d39u;
    return f32(word >> 8u) / 16777216.0;
}

fn noise(at: vec2f) -> f32 {
    let corner = vec3f(floor(at), 0.0);
    let t = smoothstep(vec2f(0.0), vec2f(1.0), fract(at));
    return mix(
        mix(random(corner), random(corner + vec3f(1.0, 0.0, 0.0)), t.x),
        mix(random(corner + vec3f(0.0, 1.0, 0.0)), random(corner + vec3f(1.0, 1.0, 0.0)), t.x),
        t.y,
    );
}

// Like smoothstep, but `low` may be above `high`.
fn ramp(low: f32, high: f32, value: f32) -> f32 {
    return smoothstep(0.0, 1.0, (value - low) / (high - low));
}

// The layout is that of `Corner::to_bits`.
fn corner_light(corner: u32) -> vec4f {
    let sums = (vec4u(corner) >> vec4u(0u, 8u, 16u, 24u)) & vec4u(63u);
    return vec4f(sums) / (15.0 * f32(4u - (corner >> 30u)));
}

fn waves(at: vec2f, time: f32) -> f32 {
    return noise(at * 0.9 + time * vec2f(0.45, 0.2))
        + 0.45 * noise(at.yx * 2.1 - time * vec2f(0.3, 0.7))
        + 0.15 * noise(at * 5.3 + time * vec2f(-0.9, 0.8));
}

// The slope of the water's surface.
fn ripples(at: vec2f, time: f32) -> vec2f {
    const STEP = 0.04;
    return (vec2f(waves(at + vec2f(STEP, 0.0), time), waves(at + vec2f(0.0, STEP), time)) - waves(at, time)) * 0.07 / STEP;
}

// `at` is in metres, with y running down.
fn falling(at: vec2f, colour: vec3f, time: f32) -> vec4f {
    let ropes = noise(vec2f(at.x * 3.5, at.y * 0.3 - time * 1.6));
    let threads = noise(vec2f(at.x * 15.0, at.y * 0.8 - time * 5.5));
    let drops = noise(vec2f(at.x * 34.0, at.y * 5.0 - time * 38.0));
    let foam = ramp(0.3, 0.85, 0.5 * ropes + 0.35 * threads + 0.15 * drops);
    return vec4f(mix(0.28 * colour * colour * colour, 0.75 * colour, foam), 0.25 + 0.65 * foam);
}

// The crust drifts and kneads, which also hides how often its texture repeats.
fn creeping(uv: vec2f, time: f32) -> vec2f {
    let slow = uv * 0.9 + time * 0.015;
    return uv * 0.6 + 0.3 * vec2f(noise(slow), noise(slow + 17.0)) + time * 0.004;
}

fn molten(crust: f32, colour: vec3f, at: vec2f, time: f32) -> vec3f {
    let welling = noise(at * 0.22 + time * 0.05) + 0.25 * noise(at * 1.4 - time * 0.2);
    let heat = saturate(0.3 + 0.75 * welling - (1.25 - welling) * crust);
    // As it cools, its weaker channels die first.
    let hue = max(colour, vec3f(0.002));
    return 0.003 + 0.009 * hue + 1.5 * pow(hue, vec3f(0.68)) * pow(vec3f(max(heat, 1e-4)), 5.0 - 3.0 * pow(hue, vec3f(0.35)));
}

// A sprite's `within` runs from the middle of its foot. Both are premultiplied.
fn mist(within: vec2f, colour: vec3f, phase: f32, time: f32) -> vec4f {
    let rising = within * 4.0 + vec2f(phase, -time * 1.3);
    let billow = 0.6 * noise(rising) + 0.4 * noise(rising * 2.7);
    let cover = ramp(0.5, 0.0, length(within * vec2f(1.0, 0.55))) * ramp(0.0, 0.12, within.y) * (0.2 + billow * billow);
    return vec4f(1.3 * colour, 1.0) * saturate(cover);
}

fn fire(within: vec2f, colour: vec3f, phase: f32, time: f32) -> vec4f {
    let height = saturate(within.y);
    let rising = vec2f(within.x * 5.0 + phase, height * 3.5 - time * 4.0);
    let lick = 0.65 * noise(rising) + 0.35 * noise(rising * 2.3) - 0.5;
    let width = 0.42 * sqrt(min(height * 6.0 + 0.2, 1.0)) * (1.0 - height);
    let aside = abs(within.x + lick * 0.45 * height);
    let heat = saturate((width - aside) * 3.2 + lick * 0.7 * height) * ramp(0.5, 0.4, abs(within.x)) * ramp(1.0, 0.85, height);
    // The edge burns in the flame's deepest colour, and the heart almost white.
    let strongest = max(colour.r, max(colour.g, colour.b));
    let hue = pow(colour / max(strongest, 1e-4), vec3f(mix(2.6, 0.9, heat)));
    let cover = smoothstep(0.0, 0.2, heat);
    return vec4f(hue * cover * (2.5 + 16.0 * heat * heat) * sqrt(strongest), 0.7 * cover);
}
