// Blocks, liquids and the boxes of models.

// Flags above the style.
const STYLE = 15u;
const MODEL = 16u;
const MOVING = 32u;

// `Instance` in instance.rs fills it.
struct Instance {
    @location(0) corner: vec3f,
    @location(1) first_edge: vec3f,
    @location(2) second_edge: vec3f,
    @location(3) finish: vec4u,
    @location(4) tint: vec4f,
    @location(5) shades: vec4u,
}

struct QuadPoint {
    @builtin(position) @invariant position: vec4f,
    @location(0) point: vec3f,
    @location(1) within: vec2f,
    @location(2) @interpolate(flat, either) normal: vec3f,
    @location(3) @interpolate(flat, either) finish: vec4u,
    @location(4) @interpolate(flat, either) tint: vec4f,
    @location(5) @interpolate(flat, either) shades: vec4u,
}

fn strip_corner(vertex: u32) -> vec2f {
    return vec2f(f32(vertex & 1u), f32(vertex >> 1u));
}

fn quad_point(quad: Instance, within: vec2f) -> vec3f {
    return quad.corner + quad.first_edge * within.x + quad.second_edge * within.y;
}

@vertex
fn place_quad(@builtin(vertex_index) vertex: u32, quad: Instance) -> QuadPoint {
    let within = strip_corner(vertex);
    let first = normalize(quad.first_edge);
    let second = normalize(quad.second_edge);
    var point = quad_point(quad, within);
    // Opaque quads overlap by a sliver of a pixel, which closes the cracks at T-junctions.
    let overlap = select(0.0, 0.0003 * length(point - frame.eye), quad.tint.a == 1.0);
    point += (first * (within.x - 0.5) + second * (within.y - 0.5)) * overlap;
    point.y -= select(0.0, WATER_SINK, quad.finish.w == LIQUID);
    // A moving face has one shade all over, so `within` is free to carry its place in the texture.
    let metres = within.yx * vec2f(length(quad.second_edge), length(quad.first_edge));
    let texture_place = quad.tint.rg + metres * quad.tint.b * (255.0 / 8.0) / CELLS_PER_TEXTURE;
    let carried = select(within, texture_place, (quad.finish.w & MOVING) != 0u && quad.finish.x != UNTEXTURED);
    return QuadPoint(project(point), point, carried, cross(first, second), quad.finish, quad.tint, quad.shades);
}

@vertex
fn place_quad_for_sun(@builtin(vertex_index) vertex: u32, quad: Instance) -> @builtin(position) vec4f {
    return vec4f(project_for_sun(quad_point(quad, strip_corner(vertex))), 1.0);
}

// An outline round the block in sight, and cracks as it takes damage.
fn mining_marks(point: vec3f, uv: vec2f) -> f32 {
    let offset = abs(point - frame.outlined);
    if frame.outlined_damage < 0.0 || any(offset > vec3f(0.502)) {
        return 1.0;
    }
    let near_edges = dot(step(vec3f(0.488), offset), vec3f(1.0));
    // The cracks spread from the middle of each face, and are widest there.
    let from_middle = sqrt(max(dot(offset, offset) - 0.25, 0.0));
    let width = 0.075 * saturate(1.9 * sqrt(frame.outlined_damage) - 1.8 * from_middle) * sqrt(frame.outlined_damage);
    let crack = abs(noise(uv * 20.0) + 0.3 * noise(uv * 70.0) - 0.65) < width;
    return select(select(1.0, 0.35, near_edges >= 2.0), 0.06, crack);
}

fn lit_from_within(colour: vec3f, point: vec3f, opacity: f32) -> vec4f {
    return vec4f(through_air(colour, point, 0.0) * exposure() * opacity, opacity);
}

@fragment
fn shade_quad(quad: QuadPoint) -> @location(0) vec4f {
    let level = abs(quad.normal.y) > 0.5;
    let across = select(cross(vec3f(0.0, 1.0, 0.0), quad.normal), vec3f(1.0, 0.0, 0.0), level);
    let down = select(vec3f(0.0, -1.0, 0.0), vec3f(0.0, 0.0, 1.0), level);
    var uv = vec2f(dot(quad.point, across), dot(quad.point, down)) / CELLS_PER_TEXTURE;
    let style = quad.finish.w & STYLE;
    let is_moving = (quad.finish.w & MOVING) != 0u;
    if style == LAVA {
        uv = creeping(uv, frame.time);
    } else if is_moving {
        uv = quad.within;
    }

    let reach = max(1.0 / 512.0, 0.5 * length(fwidth(uv)));
    let texel = textureSample(atlas, tiling, uv, quad.finish.x);
    let beside = vec2f(
        textureSample(atlas, tiling, uv + vec2f(reach, 0.0), quad.finish.x).a,
        textureSample(atlas, tiling, uv + vec2f(0.0, reach), quad.finish.x).a,
    );
    var slope = (beside - texel.a) * RELIEF_DEPTH / (reach * CELLS_PER_TEXTURE);
    var albedo = texel.rgb * weathering(quad.point);
    if quad.finish.x == UNTEXTURED {
        slope = vec2f(0.0);
        // A grain that is fixed in space would flicker on what moves.
        let grain = 0.85 + 0.3 * noise(select(uv * 60.0, quad.within * 5.0, is_moving));
        albedo = pow(quad.tint.rgb, vec3f(2.2)) * select(weathering(quad.point), grain, (quad.finish.w & MODEL) != 0u);
    } else if is_moving {
        albedo = texel.rgb;
    }

    if style == LIQUID {
        slope = ripples(quad.point.xz, frame.time);
    } else if style == LAVA {
        return lit_from_within(molten(texel.a, pow(quad.tint.rgb, vec3f(2.2)), quad.point.xz, frame.time), quad.point, 1.0);
    } else if style == FALLING {
        let water = falling(uv * CELLS_PER_TEXTURE, pow(quad.tint.rgb, vec3f(2.2)), frame.time);
        return lit_from_within(water.rgb, quad.point, water.a);
    } else if style == GLOWING {
        let facet = 0.5 + 0.25 * dot(quad.normal, vec3f(0.7, 1.0, -0.4));
        return lit_from_within(pow(quad.tint.rgb, vec3f(4.0)) * facet * facet * f32(quad.finish.y) / (9.0 * exposure()), quad.point, 1.0);
    }

    let within = saturate(quad.within);
    let weights = vec4f(1.0 - within.x, within.x, within.x, 1.0 - within.x) * vec4f(vec2f(1.0 - within.y), within.yy);
    let glow = mat4x4f(
        corner_light(quad.shades.x),
        corner_light(quad.shades.y),
        corner_light(quad.shades.z),
        corner_light(quad.shades.w),
    ) * weights;
    let openness = 1.0 - OCCLUSION_STEP * dot(vec4f(quad.shades >> vec4u(30u)), weights);

    let lean = select(vec3f(0.0), DRIFT_LEAN, style == DRIFT && !level);
    let normal = normalize(quad.normal - across * slope.x - down * slope.y + lean);
    let finish = vec2f(quad.finish.yz) / 255.0;
    albedo *= mining_marks(quad.point, uv);
    let surface = Surface(quad.point, normalize(quad.normal + lean), normal, albedo, finish.x, finish.y, glow, openness);
    if style == LIQUID {
        let water = still_water(surface, quad.tint.a);
        return vec4f(through_air(water.rgb / water.a, quad.point, glow.a) * exposure() * water.a, water.a);
    }
    // A clear surface hides more of what is behind it when seen at a slant.
    let slant = 1.0 - abs(dot(normal, normalize(frame.eye - quad.point)));
    let opacity = mix(quad.tint.a, 1.0, slant * slant * slant);
    return vec4f(through_air(shade(surface), quad.point, glow.a) * exposure() * opacity, opacity);
}
