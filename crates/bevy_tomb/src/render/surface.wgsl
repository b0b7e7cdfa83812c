// Blocks, liquids, models and sprites. `meshes.rs` fills the vertices.

#import bevy_pbr::{
    mesh_bindings::mesh,
    mesh_functions,
    mesh_view_bindings::{globals, view},
    pbr_functions::{calculate_view, main_pass_post_lighting_processing},
    pbr_types,
    view_transformations::position_world_to_clip,
}
#import bevy_tomb::{art, light}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var textures: texture_2d_array<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var tiling: sampler;

// The effects are made for a camera that has adapted to the dark.
const EFFECT_GAIN = 1.7;
const FLAME_GAIN = 0.35;

struct Vertex {
    @builtin(instance_index) instance: u32,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
    @location(8) tint: vec4f,
    @location(9) shade: u32,
    @location(10) finish: vec4u,
}

struct Point {
    @builtin(position) clip: vec4f,
    @location(0) position: vec4f,
    @location(1) uv: vec2f,
    @location(2) glow: vec4f,
    @location(3) openness: f32,
    @location(4) normal: vec3f,
    // The ways in which `uv` grows.
    @location(5) across: vec3f,
    @location(6) down: vec3f,
    @location(7) @interpolate(flat) tint: vec4f,
    @location(8) @interpolate(flat) finish: vec4u,
    @location(9) @interpolate(flat) flags: u32,
}

@vertex
fn vertex(in: Vertex) -> Point {
    let placed = mesh_functions::get_world_from_local(in.instance);
    var out: Point;
    out.position = mesh_functions::mesh_position_local_to_world(placed, vec4f(in.position, 1.0));
    if in.finish.w == art::FLAME || in.finish.w == art::MIST {
        let foot = placed * vec4f(in.position - in.normal, 1.0);
        let up = normalize(view.world_from_view[1].xyz + 1.5 * normalize(placed[1].xyz));
        let spread = normalize(view.world_from_view[0].xyz) * in.normal.x + up * in.normal.y;
        out.position = foot + vec4f(spread * length(placed[1].xyz), 0.0);
        // No two flicker alike.
        out.across = vec3f(50.0 * art::noise(3.7 * (in.position - in.normal).xz));
    } else {
        let is_level = abs(in.normal.y) > 0.5;
        let across = select(cross(vec3f(0.0, 1.0, 0.0), in.normal), vec3f(1.0, 0.0, 0.0), is_level);
        let down = select(vec3f(0.0, -1.0, 0.0), vec3f(0.0, 0.0, 1.0), is_level);
        let lean = select(vec3f(0.0), art::DRIFT_LEAN, in.finish.w == art::DRIFT && !is_level);
        out.normal = mesh_functions::mesh_normal_local_to_world(in.normal + lean, in.instance);
        out.across = normalize((placed * vec4f(across, 0.0)).xyz);
        out.down = normalize((placed * vec4f(down, 0.0)).xyz);
    }
    out.clip = position_world_to_clip(out.position.xyz);
    out.uv = in.uv;

    out.glow = art::corner_light(in.shade);
    out.openness = 1.0 - art::OCCLUSION_STEP * f32(in.shade >> 30u);
    out.tint = vec4f(pow(in.tint.rgb, vec3f(2.2)), in.tint.a);
    out.finish = in.finish;
    out.flags = mesh[in.instance].flags;
    return out;
}

@fragment
fn fragment(in: Point, @builtin(front_facing) is_front: bool) -> @location(0) vec4f {
    let style = in.finish.w;
    var uv = in.uv;
    if style == art::LAVA {
        uv = art::creeping(uv, globals.time);
    }
    let pitch = max(1.0 / f32(textureDimensions(textures).x), 0.5 * length(fwidth(uv)));
    let texel = textureSample(textures, tiling, uv, in.finish.x);
    let beside = vec2f(
        textureSample(textures, tiling, uv + vec2f(pitch, 0.0), in.finish.x).a,
        textureSample(textures, tiling, uv + vec2f(0.0, pitch), in.finish.x).a,
    );

    var colour: vec4f;
    if style == art::LAVA {
        colour = vec4f(EFFECT_GAIN * art::molten(texel.a, in.tint.rgb, in.uv * art::CELLS_PER_TEXTURE, globals.time), 1.0);
    } else if style == art::FALLING {
        colour = art::falling(uv * art::CELLS_PER_TEXTURE, in.tint.rgb, globals.time) * vec4f(vec3f(EFFECT_GAIN), 1.0);
    } else if style == art::GLOWING {
        colour = vec4f(in.tint.rgb * in.tint.rgb * (1.0 + 0.5 * dot(in.normal, vec3f(0.6, 0.8, -0.3))), 1.0);
    } else if style == art::FLAME {
        let fire = art::fire(uv, in.tint.rgb * in.tint.rgb, in.across.x, globals.time);
        colour = vec4f(FLAME_GAIN * fire.rgb / max(fire.a, 0.001), fire.a);
    } else if style == art::MIST {
        let mist = art::mist(uv, in.tint.rgb * in.tint.rgb, in.across.x, globals.time);
        colour = vec4f(mist.rgb / max(mist.a, 0.001), mist.a);
    } else {
        var albedo = texel.rgb;
        var slope = (beside - texel.a) * art::RELIEF_DEPTH / (pitch * art::CELLS_PER_TEXTURE);
        if in.finish.x == art::UNTEXTURED {
            albedo = in.tint.rgb * (0.92 + 0.16 * art::noise(uv * 90.0));
            slope = vec2f(0.0);
        } else if style == art::LIQUID {
            slope = art::ripples(uv * art::CELLS_PER_TEXTURE, globals.time);
            albedo *= 1.0 + 2.5 * (slope.x + slope.y);
        }
        let flat_normal = normalize(in.normal) * select(-1.0, 1.0, is_front);
        let normal = normalize(flat_normal - in.across * slope.x - in.down * slope.y);
        let to_eye = calculate_view(in.position, view.clip_from_view[3].w == 1.0);
        let finish = vec2f(in.finish.yz) / 255.0;
        // With multisampling, a pixel's middle can lie outside its triangle.
        let glow = saturate(in.glow);
        let openness = saturate(in.openness);
        let lit = light::shade(light::Surface(
            in.clip.xy, in.position, flat_normal, normal, to_eye, albedo, finish.x, finish.y, glow, openness, in.flags,
        ));
        // A clear surface hides more of what is behind it when seen at a slant.
        let slant = 1.0 - abs(dot(normal, to_eye));
        colour = vec4f(lit, mix(in.tint.a, 1.0, slant * slant * slant));
    }

    // Bevy's fog and tone mapping.
    var input = pbr_types::pbr_input_new();
    input.material.flags = pbr_types::STANDARD_MATERIAL_FLAGS_FOG_ENABLED_BIT;
    input.frag_coord = in.clip;
    input.world_position = in.position;
    return main_pass_post_lighting_processing(input, colour);
}
