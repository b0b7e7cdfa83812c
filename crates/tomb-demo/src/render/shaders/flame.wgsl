// Flames: upright sprites that turn to face the camera.

struct FlamePoint {
    @builtin(position) position: vec4f,
    @location(0) within: vec2f,
    @location(1) @interpolate(flat, either) colour: vec3f,
    @location(2) @interpolate(flat, either) phase: f32,
}

@vertex
fn place_flame(@builtin(vertex_index) vertex: u32, tile: Tile) -> FlamePoint {
    let within = strip_corner(vertex) - vec2f(0.5, 0.0);
    let upward = normalize(frame.up + vec3f(0.0, 1.5, 0.0));
    let point = tile.corner + frame.right * tile.first_edge.x * within.x + upward * tile.second_edge.y * within.y;
    let squared = tile.tint.rgb * tile.tint.rgb;
    let colour = squared * squared * exp(-0.016 * length(point - frame.eye));
    return FlamePoint(project(point), within, colour, 50.0 * random(floor(tile.corner)));
}

@fragment
fn shade_flame(flame: FlamePoint) -> @location(0) vec4f {
    let height = saturate(flame.within.y);
    let rising = vec2f(flame.within.x * 5.0 + flame.phase, height * 3.5 - frame.time * 4.0);
    let lick = 0.65 * noise(rising) + 0.35 * noise(rising * 2.3) - 0.5;
    let width = 0.42 * sqrt(min(height * 6.0 + 0.2, 1.0)) * (1.0 - height);
    let aside = abs(flame.within.x + lick * 0.45 * height);
    let heat = saturate((width - aside) * 3.2 + lick * 0.7 * height) * ramp(0.5, 0.4, abs(flame.within.x)) * ramp(1.0, 0.85, height);
    // The edge burns in the flame's deepest colour, and the heart almost white.
    let strongest = max(flame.colour.r, max(flame.colour.g, flame.colour.b));
    let hue = pow(flame.colour / max(strongest, 1e-4), vec3f(mix(2.6, 0.9, heat)));
    let cover = smoothstep(0.0, 0.2, heat);
    return vec4f(hue * cover * (2.5 + 16.0 * heat * heat) * sqrt(strongest), 0.7 * cover);
}
