// Bloom and tone mapping.

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var smoothly: sampler;
@group(1) @binding(0) var bloom: texture_2d<f32>;

struct ScreenPoint {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
}

@vertex
fn whole_screen(@builtin(vertex_index) vertex: u32) -> ScreenPoint {
    let uv = vec2f(f32(vertex & 1u), f32(vertex >> 1u)) * 2.0;
    return ScreenPoint(vec4f(uv * vec2f(2.0, -2.0) + vec2f(-1.0, 1.0), 0.0, 1.0), uv);
}

fn blurred(uv: vec2f) -> vec3f {
    let texel = 1.0 / vec2f(textureDimensions(source));
    var sum = vec3f(0.0);
    for (var tap = 0; tap < 4; tap++) {
        let aside = (vec2f(f32(tap & 1), f32(tap >> 1u)) - 0.5) * 1.6;
        sum += textureSampleLevel(source, smoothly, uv + aside * texel, 0.0).rgb;
    }
    return sum / 4.0;
}

@fragment
fn shrink(screen: ScreenPoint) -> @location(0) vec4f {
    return vec4f(blurred(screen.uv), 1.0);
}

// Blended over the next larger level, so that each adds a wider glow.
@fragment
fn spread(screen: ScreenPoint) -> @location(0) vec4f {
    return vec4f(blurred(screen.uv), 1.0) * 0.7;
}

fn toned(uv: vec2f) -> vec3f {
    let sharp = textureSampleLevel(source, smoothly, uv, 0.0).rgb;
    let glow = textureSampleLevel(bloom, smoothly, uv, 0.0).rgb;
    let light = mix(sharp, glow, 0.11) * (1.0 - 0.55 * dot(uv - 0.5, uv - 0.5));
    // An S-curve: shadows stay deep and highlights roll off.
    let contrast = pow(max(light, vec3f(0.0)), vec3f(1.25));
    return contrast / (contrast + 0.42) * 1.03;
}

@fragment
fn tone_map_linear(screen: ScreenPoint) -> @location(0) vec4f {
    return vec4f(toned(screen.uv), 1.0);
}

@fragment
fn tone_map_srgb(screen: ScreenPoint) -> @location(0) vec4f {
    let linear = toned(screen.uv);
    let encoded = select(1.055 * pow(linear, vec3f(1.0 / 2.4)) - 0.055, 12.92 * linear, linear < vec3f(0.0031308));
    // Dither keeps the sky and the dark from banding.
    let dither = fract(dot(screen.position.xy, vec2f(0.7548777, 0.5698403))) - 0.5;
    return vec4f(encoded + dither / 255.0, 1.0);
}
