// Still water.

// Metres by which water lies under the top of its blocks.
const WATER_SINK = 0.12;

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
    let roof = (0.01 + 0.105 * frame.weather.water) * (0.12 + 2.0 * pow(noise(mirrored.xz * 7.0 + mirrored.y * 9.0), 3.0));
    let own = 0.25 * shade(surface) + 0.033 * frame.weather.water;
    let glint = glints(surface.point, mirrored) * (0.25 + mirroring) * (1.0 - frame.submerged);
    return vec4f(own * opacity + roof * mirroring + glint, opacity);
}
