// All that lies beyond the chunks: the sky, far hills, and the ground out to the horizon.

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

fn stars(direction: vec3f) -> f32 {
    let at = direction * 150.0;
    let luck = random(floor(at));
    return ramp(0.42, 0.1, length(fract(at) - 0.5)) * ramp(0.975, 1.0, luck) * 2.0;
}

// Curtains all round the sky. Each has a bright hem that winds, and rays that fade upward.
fn aurora(direction: vec3f) -> vec3f {
    let around = normalize(direction.xz + vec2f(1e-5));
    let tint = frame.weather.aurora;
    var sum = vec3f(0.0);
    for (var curtain = 0.0; curtain < 3.0; curtain += 1.0) {
        let at = around + curtain * 7.3 + frame.time * 0.004;
        let hem = 0.02 + 0.1 * curtain + (0.2 + 0.1 * curtain) * noise(at * 1.9) + 0.05 * noise(at * 7.0);
        let leaning = at + around.yx * vec2f(0.25, -0.25) * direction.y;
        let rays = 0.6 * noise(leaning * 70.0 + frame.time * 0.3) + 0.4 * noise(leaning * 23.0);
        let up = (direction.y - hem) / (0.07 + 0.035 * curtain + 0.12 * rays);
        let glow = smoothstep(-0.12, 0.1, up) * exp(-1.7 * max(up, 0.0)) * (0.4 + rays);
        let colour = mix(tint, tint.grg * vec3f(0.7, 0.5, 1.1), smoothstep(0.4, 1.8, up));
        sum += colour * glow * ramp(0.3, 0.75, noise(at * 2.6 + 31.0));
    }
    return 0.6 * sum * smoothstep(0.02, 0.12, direction.y) * ramp(0.98, 0.8, direction.y);
}

fn sky_colour(direction: vec3f) -> vec3f {
    let weather = frame.weather;
    let height = max(direction.y, 0.0);
    let low = mix(horizon_colour(direction), weather.middle, 1.0 - exp(-7.0 * height));
    var colour = mix(low, weather.zenith, smoothstep(0.08, 0.8, height));
    colour += weather.stars * stars(direction) * smoothstep(0.03, 0.25, height);
    if direction.y > 0.0 && any(weather.aurora > vec3f(0.0)) {
        colour += aurora(direction);
    }

    let overhead = direction.xz / (height + 0.12) * vec2f(0.8, 2.0) + frame.time * 0.004;
    let wisps = 0.5 * noise(overhead) + 0.28 * noise(overhead * 2.3) + 0.14 * noise(overhead * 5.1) + 0.08 * noise(overhead * 12.7);
    let clear = 0.86 - 0.85 * weather.cloud_cover;
    let cloud = ramp(clear, clear + 0.33, wisps) * smoothstep(0.02, 0.2, height);
    colour = mix(colour, 1.3 * weather.cloud, 0.75 * cloud);

    let to_sun = max(dot(direction, frame.to_sun), 0.0);
    return colour + sunlight() * (0.12 * pow(to_sun, 24.0) + 12.0 * smoothstep(0.9993, 0.9996, to_sun));
}

fn with_hills(sky: vec3f, direction: vec3f) -> vec3f {
    let around = normalize(direction.xz + vec2f(1e-5));
    let height = frame.weather.hill_height;
    var colour = sky;
    for (var ridge = 0; ridge < 3; ridge++) {
        let nearness = f32(ridge);
        let wave = noise(around * (5.0 + 3.0 * nearness) + 17.0 * nearness);
        // High ones are rugged.
        let crags = 0.003 * max(height - 1.0, 0.0) * (noise(around * 40.0 + nearness) + 0.4 * noise(around * 130.0));
        let crest = crags + height * (0.034 - 0.01 * nearness) * (1.0 - abs(2.0 * wave - 1.0)) * noise(around * 3.0 + 5.0 * nearness);
        let lit = frame.weather.hills * (0.75 + 0.5 * wave) * min(frame.weather.sun_strength + 0.15, 1.0);
        colour = mix(colour, mix(horizon_colour(direction), lit, 0.3 + 0.14 * nearness), ramp(crest + 0.0008, crest, direction.y));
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
            let ground = Surface(point, up, up, 0.96 * frame.ground * weathering(point), 0.0, 0.04, vec4f(0.0, 0.0, 0.0, 1.0), 1.0);
            colour = mix(through_air(shade(ground), point, 1.0), with_hills(colour, direction), ramp(-0.004, -1e-4, direction.y));
        }
    } else if frame.eye.y > 0.0 || direction.y > 0.7 || frame.outdoors > 0.5 {
        // From underground, only the sky overhead is real. The rest is tomb that is not built yet.
        colour = with_hills(sky_colour(direction), direction) + beam(direction, 1e4);
    }
    return vec4f(colour * exposure(), 1.0);
}
