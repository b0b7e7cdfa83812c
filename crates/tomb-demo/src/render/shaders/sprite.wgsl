// Flames and mist: upright sprites that turn to face the camera.

struct SpritePoint {
    @builtin(position) position: vec4f,
    @location(0) within: vec2f,
    @location(1) @interpolate(flat, either) colour: vec3f,
    @location(2) @interpolate(flat, either) phase: f32,
    @location(3) @interpolate(flat, either) style: u32,
    @location(4) @interpolate(flat, either) clarity: vec4f,
}

@vertex
fn place_sprite(@builtin(vertex_index) vertex: u32, tile: Tile) -> SpritePoint {
    let within = strip_corner(vertex) - vec2f(0.5, 0.0);
    let upward = normalize(frame.up + vec3f(0.0, 1.5, 0.0));
    let point = tile.corner + frame.right * tile.first_edge.x * within.x + upward * tile.second_edge.y * within.y;
    let squared = tile.tint.rgb * tile.tint.rgb;
    let colour = squared * squared * exp(-0.016 * length(point - frame.eye));
    let clarity = mix(vec4f(1.0), clarity_under_water(length(point - frame.eye)).rgbg * 0.5, frame.submerged);
    return SpritePoint(project(point), within, colour, 50.0 * random(floor(tile.corner)), tile.finish.w, clarity);
}

@fragment
fn shade_sprite(sprite: SpritePoint) -> @location(0) vec4f {
    if sprite.style == MIST {
        return mist(sprite) * sprite.clarity;
    }
    return fire(sprite) * sprite.clarity;
}

fn mist(cloud: SpritePoint) -> vec4f {
    let rising = cloud.within * 4.0 + vec2f(cloud.phase, -frame.time * 1.3);
    let billow = 0.6 * noise(rising) + 0.4 * noise(rising * 2.7);
    let cover = ramp(0.5, 0.0, length(cloud.within * vec2f(1.0, 0.55))) * ramp(0.0, 0.12, cloud.within.y) * (0.2 + billow * billow);
    return vec4f(1.3 * cloud.colour, 1.0) * saturate(cover);
}

fn fire(flame: SpritePoint) -> vec4f {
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
