// How a point on a surface is lit.

const LAMP_REACH = 15.0;
const LAMP_POWER = 2.9;

struct Surface {
    point: vec3f,
    // Of the flat face, and with its relief.
    flat_normal: vec3f,
    normal: vec3f,
    albedo: vec3f,
    metal: f32,
    gloss: f32,
    // The voxel light: red, green, blue and daylight.
    glow: vec4f,
    openness: f32,
}

fn reflected(surface: Surface, to_light: vec3f) -> vec3f {
    let facing = max(dot(surface.normal, to_light), 0.0);
    let half_way = normalize(to_light + normalize(frame.eye - surface.point));
    let tightness = mix(6.0, 60.0, surface.gloss * surface.gloss) * (1.0 - 0.7 * surface.metal);
    let shine = pow(max(dot(surface.normal, half_way), 0.0), tightness) * (tightness + 8.0) / 8.0;
    let tint = mix(vec3f(0.05 * surface.gloss), 0.5 * surface.albedo, surface.metal);
    return facing * (surface.albedo * (1.0 - 0.6 * surface.metal) + tint * shine);
}

fn sun_visibility(surface: Surface) -> f32 {
    let texel = 1.0 / f32(textureDimensions(sun_map).x);
    let lifted = surface.point + surface.flat_normal * 5.0 * texel * frame.monument_radius;
    let seen = project_for_sun(lifted);
    if any(abs(seen.xy) > vec2f(1.0)) {
        return 1.0;
    }
    var lit = 0.0;
    for (var tap = 0; tap < 4; tap++) {
        let aside = (vec2f(f32(tap & 1), f32(tap >> 1u)) - 0.5) * texel;
        lit += textureSampleCompareLevel(sun_map, nearer, seen.xy * vec2f(0.5, -0.5) + 0.5 + aside, max(seen.z, 0.0));
    }
    return lit / 4.0;
}

fn is_occluder(cell: vec3i) -> bool {
    let wrapped = vec3u(cell & vec3i(127));
    let row = textureLoad(occluders, vec3u(wrapped.x >> 5u, wrapped.yz), 0).r;
    return ((row >> (wrapped.x & 31u)) & 1u) == 1u;
}

// A DDA over the cells between two points.
fn is_shadowed(start: vec3f, end: vec3f) -> bool {
    let span = end - start;
    let stride = vec3i(sign(span));
    let pitch = 1.0 / max(abs(span), vec3f(1e-5));
    var cell = vec3i(floor(start));
    var next = select(fract(start), 1.0 - fract(start), span >= vec3f(0.0)) * pitch;
    for (var walked = 0; walked < 28; walked++) {
        let nearest = min(next.x, min(next.y, next.z));
        if nearest >= 1.0 {
            break;
        }
        let crossed = next == vec3f(nearest);
        // WebGL2 has no `select` between vectors of integers.
        cell += stride * vec3i(crossed);
        next += select(vec3f(0.0), pitch, crossed);
        if is_occluder(cell) {
            return true;
        }
    }
    return false;
}

fn lamplight(surface: Surface) -> vec3f {
    var sum = vec3f(0.0);
    for (var index = 0; index < 24; index++) {
        let lamp = frame.lamps[index];
        if lamp.reach == 0.0 {
            break;
        }
        let offset = lamp.at - surface.point;
        let squared = dot(offset, offset);
        let window = 1.0 - squared / (lamp.reach * lamp.reach);
        if window > 0.0 && dot(offset, surface.flat_normal) > 0.0 {
            if !is_shadowed(surface.point + surface.flat_normal * 0.02, lamp.at) {
                let falloff = window * window / (1.2 + lamp.spread + 0.8 * squared);
                sum += lamp.colour * falloff * reflected(surface, offset * inverseSqrt(squared));
            }
        }
    }
    return sum * LAMP_POWER;
}

// 1 in the middle of the shaft's columns, falling to 0 at `feather` outside them.
fn in_beam(point: vec3f, feather: f32) -> f32 {
    let inside = min(point.xz - frame.shaft_min.xz, frame.shaft_max.xz - point.xz);
    let soft = smoothstep(vec2f(-feather), vec2f(1.0), inside);
    return soft.x * soft.y;
}

fn caustics(point: vec3f) -> f32 {
    let along = (point.xz + point.y * vec2f(0.6, -0.45)) * 1.1;
    let first = noise(along + frame.time * vec2f(0.3, 0.17));
    let second = noise(along * 1.3 + 7.0 - frame.time * vec2f(0.21, 0.33));
    return pow(1.0 - abs(first - second), 9.0);
}

fn shade(surface: Surface) -> vec3f {
    let distance = length(surface.point - frame.eye);
    let daylight = surface.glow.a;
    let from_above = 0.5 + 0.5 * surface.normal.y;

    // Near the camera the voxel light stands for what flames bounce around, and far off for all of it.
    let far = smoothstep(0.5 * frame.lamp_range, 1.1 * frame.lamp_range, distance);
    let levels = surface.glow.rgb;
    let brightest = max(levels.r, max(levels.g, levels.b));
    let hue = (levels + 0.3) / (brightest + 0.3);
    var ambient = hue * hue * hue * brightest * brightest * mix(0.11, 0.3, far);
    // Water throws its light back in a moving net.
    let watery = saturate(3.0 * (levels.b - levels.r)) * ramp(0.1, 0.4, levels.b) * (1.0 - daylight);
    if watery > 0.0 {
        ambient += 0.18 * frame.weather.water * watery * (0.3 + caustics(surface.point));
    }
    ambient += mix(frame.weather.bounce, frame.weather.sky_light, from_above) * pow(daylight, 4.0) * mix(0.55, 1.0, frame.outdoors);
    // Just enough to feel one's way by.
    ambient += frame.weather.gloom * (0.002 + 0.028 / (1.0 + 0.04 * distance * distance));

    // Metal has nothing real to mirror, so it mirrors bright and dark bands.
    let mirrored = reflect(normalize(surface.point - frame.eye), surface.normal);
    let bands = noise(mirrored.xy * 3.0 + mirrored.z * 2.0 + surface.point.xz * 0.05);
    let sheen = surface.metal * bands * bands;
    let sunlit_ground = sunlight() * 0.3 * daylight * daylight * frame.outdoors;
    var colour = surface.albedo * surface.openness * (ambient * (1.0 - 0.6 * surface.metal) + (3.0 * ambient + sunlit_ground) * sheen);
    if distance < frame.lamp_range + LAMP_REACH {
        colour += lamplight(surface) * mix(0.6, 1.0, surface.openness);
    }
    // The sun's shadows are cast by the monument alone, so the ground has to shade the maze.
    let buried = surface.point.y < -0.5 && all(abs(surface.point.xz) < vec2f(frame.half_base));
    if daylight > 0.2 && !buried && dot(surface.flat_normal, frame.to_sun) > 0.0 {
        colour += sunlight() * reflected(surface, frame.to_sun) * sun_visibility(surface) * smoothstep(0.2, 0.6, daylight);
    }
    if daylight > 0.5 && surface.point.y < frame.shaft_max.y - 0.5 {
        colour += 0.42 * frame.weather.beam * in_beam(surface.point, 0.6) * reflected(surface, vec3f(0.0, 1.0, 0.0));
    }
    return colour;
}
