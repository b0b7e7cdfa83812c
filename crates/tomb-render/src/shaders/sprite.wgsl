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
fn place_sprite(@builtin(vertex_index) vertex: u32, quad: Instance) -> SpritePoint {
    let within = strip_corner(vertex) - vec2f(0.5, 0.0);
    let upward = normalize(frame.up + vec3f(0.0, 1.5, 0.0));
    let point = quad.corner + frame.right * quad.first_edge.x * within.x + upward * quad.second_edge.y * within.y;
    let squared = quad.tint.rgb * quad.tint.rgb;
    let colour = squared * squared * exp(-0.016 * frame.weather.fog_density * length(point - frame.eye));
    let clarity = mix(vec4f(1.0), clarity_under_water(length(point - frame.eye)).rgbg * 0.5, frame.submerged);
    return SpritePoint(project(point), within, colour, 50.0 * random(floor(quad.corner)), quad.finish.w & STYLE, clarity);
}

@fragment
fn shade_sprite(sprite: SpritePoint) -> @location(0) vec4f {
    if sprite.style == MIST {
        return mist(sprite.within, sprite.colour, sprite.phase, frame.time) * sprite.clarity;
    }
    return fire(sprite.within, sprite.colour, sprite.phase, frame.time) * sprite.clarity;
}
