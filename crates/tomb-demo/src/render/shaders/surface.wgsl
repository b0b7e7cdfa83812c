// Blocks, liquids and the boxes of models.

const MODEL = 1u;
const LIQUID = 2u;
const LAVA = 4u;
const FALLING = 5u;
const GLOWING = 6u;
const MIST = 7u;
const DRIFT = 8u;
const LOOSE = 9u;
const SMOOTH = 10u;
const CELLS_PER_TEXTURE = 4.0;
const RELIEF_DEPTH = 0.04;

// `Tile` in tile.rs fills it.
struct Tile {
    @location(0) corner: vec3f,
    @location(1) first_edge: vec3f,
    @location(2) second_edge: vec3f,
    @location(3) finish: vec4u,
    @location(4) tint: vec4f,
    @location(5) shades: vec4u,
}

struct TilePoint {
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

fn tile_point(tile: Tile, within: vec2f) -> vec3f {
    return tile.corner + tile.first_edge * within.x + tile.second_edge * within.y;
}

@vertex
fn place_tile(@builtin(vertex_index) vertex: u32, tile: Tile) -> TilePoint {
    let within = strip_corner(vertex);
    let first = normalize(tile.first_edge);
    let second = normalize(tile.second_edge);
    var point = tile_point(tile, within);
    // Opaque tiles overlap by a sliver of a pixel, which closes the cracks at T-junctions.
    let overlap = select(0.0, 0.0003 * length(point - frame.eye), tile.tint.a == 1.0);
    point += (first * (within.x - 0.5) + second * (within.y - 0.5)) * overlap;
    point.y -= select(0.0, WATER_SINK, tile.finish.w == LIQUID);
    // A loose tile has one shade all over, so `within` is free to carry its place in the texture.
    let metres = within.yx * vec2f(length(tile.second_edge), length(tile.first_edge));
    let texture_place = tile.tint.rg + metres * tile.tint.b * (255.0 / 8.0) / CELLS_PER_TEXTURE;
    let carried = select(within, texture_place, tile.finish.w == LOOSE);
    return TilePoint(project(point), point, carried, cross(first, second), tile.finish, tile.tint, tile.shades);
}

@vertex
fn place_tile_for_sun(@builtin(vertex_index) vertex: u32, tile: Tile) -> @builtin(position) vec4f {
    return vec4f(project_for_sun(tile_point(tile, strip_corner(vertex))), 1.0);
}

// The layout is that of `Corner::to_bits`.
fn corner_light(corner: u32) -> vec4f {
    let sums = (vec4u(corner) >> vec4u(0u, 8u, 16u, 24u)) & vec4u(63u);
    return vec4f(sums) / (15.0 * f32(4u - (corner >> 30u)));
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
fn shade_tile(tile: TilePoint) -> @location(0) vec4f {
    let level = abs(tile.normal.y) > 0.5;
    let across = select(cross(vec3f(0.0, 1.0, 0.0), tile.normal), vec3f(1.0, 0.0, 0.0), level);
    let down = select(vec3f(0.0, -1.0, 0.0), vec3f(0.0, 0.0, 1.0), level);
    var uv = vec2f(dot(tile.point, across), dot(tile.point, down)) / CELLS_PER_TEXTURE;
    if tile.finish.w == LAVA {
        uv = creeping(uv);
    } else if tile.finish.w == LOOSE {
        uv = tile.within;
    }

    let reach = max(1.0 / 512.0, 0.5 * length(fwidth(uv)));
    let texel = textureSample(atlas, tiling, uv, tile.finish.x);
    let beside = vec2f(
        textureSample(atlas, tiling, uv + vec2f(reach, 0.0), tile.finish.x).a,
        textureSample(atlas, tiling, uv + vec2f(0.0, reach), tile.finish.x).a,
    );
    var slope = (beside - texel.a) * RELIEF_DEPTH / (reach * CELLS_PER_TEXTURE);
    var albedo = texel.rgb * weathering(tile.point);
    if tile.finish.w == MODEL {
        slope = vec2f(0.0);
        albedo = pow(tile.tint.rgb, vec3f(2.2)) * (0.85 + 0.3 * noise(uv * 60.0));
    } else if tile.finish.w == SMOOTH {
        slope = vec2f(0.0);
        albedo = pow(tile.tint.rgb, vec3f(2.2)) * (0.85 + 0.3 * noise(tile.within * 5.0));
    } else if tile.finish.w == LOOSE {
        albedo = texel.rgb;
    }

    if tile.finish.w == LIQUID {
        slope = ripples(tile.point.xz);
    } else if tile.finish.w == LAVA {
        return lit_from_within(molten(texel.a, tile.point), tile.point, 1.0);
    } else if tile.finish.w == FALLING {
        let water = falling(uv * CELLS_PER_TEXTURE);
        return lit_from_within(water.rgb, tile.point, water.a);
    } else if tile.finish.w == GLOWING {
        let facet = 0.5 + 0.25 * dot(tile.normal, vec3f(0.7, 1.0, -0.4));
        return lit_from_within(pow(tile.tint.rgb, vec3f(4.0)) * facet * facet * f32(tile.finish.y) / (9.0 * exposure()), tile.point, 1.0);
    }

    let within = saturate(tile.within);
    let weights = vec4f(1.0 - within.x, within.x, within.x, 1.0 - within.x) * vec4f(vec2f(1.0 - within.y), within.yy);
    let glow = mat4x4f(
        corner_light(tile.shades.x),
        corner_light(tile.shades.y),
        corner_light(tile.shades.z),
        corner_light(tile.shades.w),
    ) * weights;
    let openness = 1.0 - 0.24 * dot(vec4f(tile.shades >> vec4u(30u)), weights);

    // The risers of sand are lit as the slope that they stand for.
    let lean = select(vec3f(0.0), vec3f(0.0, 2.5, 0.0), tile.finish.w == DRIFT && !level);
    let normal = normalize(tile.normal - across * slope.x - down * slope.y + lean);
    let finish = vec2f(tile.finish.yz) / 255.0;
    albedo *= mining_marks(tile.point, uv);
    let surface = Surface(tile.point, normalize(tile.normal + lean), normal, albedo, finish.x, finish.y, glow, openness);
    if tile.finish.w == LIQUID {
        let water = still_water(surface, tile.tint.a);
        return vec4f(through_air(water.rgb / water.a, tile.point, glow.a) * exposure() * water.a, water.a);
    }
    // A clear surface hides more of what is behind it when seen at a slant.
    let slant = 1.0 - abs(dot(normal, normalize(frame.eye - tile.point)));
    let opacity = mix(tile.tint.a, 1.0, slant * slant * slant);
    return vec4f(through_air(shade(surface), tile.point, glow.a) * exposure() * opacity, opacity);
}
