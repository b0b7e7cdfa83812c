// All that lies beyond the chunks: the sky, far dunes, and the sand out to the horizon.

// The mean colour of the sand's texture, in linear light.
const SAND = vec3f(0.745, 0.46, 0.2);

struct SkyPoint {
    @builtin(position) position: vec4f,
    @location(0) ray: vec3f,
}

@vertex
fn place_sky(@builtin(vertex_index) vertex: u32) -> SkyPoint {
    let screen = strip_corner(vertex) * 4.0 - 1.0;
    let ray = frame.forward + frame.right * frame.half_width * screen.x + frame.up * frame.half_height * screen.y;
    return SkyPoint(vec4f(screen, 0.0, 1.0), ray);
}

fn sky_colour(direction: vec3f) -> vec3f {
    let height = max(direction.y, 0.0);
    let low = mix(horizon_colour(direction), vec3f(0.3, 0.46, 0.72), 1.0 - exp(-7.0 * height));
    var colour = mix(low, vec3f(0.06, 0.17, 0.46), smoothstep(0.08, 0.8, height));

    let overhead = direction.xz / (height + 0.12) * vec2f(0.8, 2.0) + frame.time * 0.004;
    let wisps = 0.5 * noise(overhead) + 0.28 * noise(overhead * 2.3) + 0.14 * noise(overhead * 5.1) + 0.08 * noise(overhead * 12.7);
    let cloud = smoothstep(0.52, 0.85, wisps) * smoothstep(0.02, 0.2, height);
    colour = mix(colour, vec3f(1.3, 1.02, 0.82), 0.75 * cloud);

    let to_sun = max(dot(direction, frame.to_sun), 0.0);
    return colour + SUN * (0.12 * pow(to_sun, 24.0) + 12.0 * smoothstep(0.9993, 0.9996, to_sun));
}

fn with_dunes(sky: vec3f, direction: vec3f) -> vec3f {
    let around = normalize(direction.xz + vec2f(1e-5));
    var colour = sky;
    for (var ridge = 0; ridge < 3; ridge++) {
        let nearness = f32(ridge);
        let wave = noise(around * (5.0 + 3.0 * nearness) + 17.0 * nearness);
        let crest = (0.034 - 0.01 * nearness) * (1.0 - abs(2.0 * wave - 1.0)) * noise(around * 3.0 + 5.0 * nearness);
        let sand = mix(horizon_colour(direction), SAND * (0.75 + 0.5 * wave), 0.3 + 0.14 * nearness);
        colour = mix(colour, sand, ramp(crest + 0.0008, crest, direction.y));
    }
    return colour;
}

@fragment
fn shade_sky(sky: SkyPoint) -> @location(0) vec4f {
    let direction = normalize(sky.ray);
    var colour = vec3f(0.0);
    if direction.y < -1e-4 && frame.eye.y > 0.0 {
        let point = frame.eye - direction * frame.eye.y / direction.y;
        if any(abs(point.xz) > vec2f(frame.half_base)) {
            let up = vec3f(0.0, 1.0, 0.0);
            let sand = Surface(point, up, up, SAND * weathering(point), 0.0, 0.04, vec4f(0.0, 0.0, 0.0, 1.0), 1.0);
            colour = mix(through_air(shade(sand), point, 1.0), with_dunes(colour, direction), ramp(-0.004, -1e-4, direction.y));
        }
    } else if frame.eye.y > 0.0 || direction.y > 0.7 || frame.outdoors > 0.5 {
        // From underground, only the sky overhead is real. The rest is tomb that is not built yet.
        colour = with_dunes(sky_colour(direction), direction) + beam(direction, 1e4);
    }
    return vec4f(colour * exposure(), 1.0);
}
