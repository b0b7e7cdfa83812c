// The voxel light, and Bevy's lights on top of it.
//
// Bevy's own `apply_pbr_lighting` would let the sun and the ambient light into the deepest floor.
// Here they count only as far as voxel daylight reaches.

#define_import_path bevy_tomb::light

#import bevy_pbr::{
    clustered_forward,
    lighting,
    lighting::LAYER_BASE,
    mesh_types::MESH_FLAGS_SHADOW_RECEIVER_BIT,
    mesh_view_bindings::{clustered_lights, lights, view},
    mesh_view_types::{DIRECTIONAL_LIGHT_FLAGS_SHADOWS_ENABLED_BIT, POINT_LIGHT_FLAGS_SHADOWS_ENABLED_BIT},
    shadows,
}
#import bevy_tomb::art

// Like Bevy's emissive colours, these two do not depend on the camera's exposure.
const FULL_GLOW = 1.5;
const GLOOM = vec3f(0.014, 0.017, 0.026);

struct Surface {
    pixel: vec2f,
    position: vec4f,
    // Of the flat face, and with its relief.
    flat_normal: vec3f,
    normal: vec3f,
    to_eye: vec3f,
    albedo: vec3f,
    metal: f32,
    gloss: f32,
    // The voxel light: red, green, blue and daylight.
    glow: vec4f,
    openness: f32,
    flags: u32,
}

fn shade(surface: Surface) -> vec3f {
    let levels = surface.glow.rgb;
    let brightest = max(levels.r, max(levels.g, levels.b));
    let hue = (levels + 0.3) / (brightest + 0.3);
    let baked = GLOOM + FULL_GLOW * hue * hue * hue * brightest * brightest * sqrt(brightest);
    let sky = lights.ambient_color.rgb * view.exposure * surface.glow.a * surface.glow.a * surface.glow.a;

    // Neither has a direction. Lending them one brings out edges and relief.
    let key = normalize(surface.to_eye + vec3f(0.3, 0.8, 0.2));
    let modelling = 0.65 + 0.4 * dot(surface.normal, key);
    let sheen = pow(saturate(dot(surface.normal, normalize(key + surface.to_eye))), 16.0);
    let shine = sheen * mix(vec3f(0.12 * surface.gloss * surface.gloss), surface.albedo, surface.metal);
    let indirect = (baked + sky) * (surface.albedo * modelling + shine) * surface.openness;
    return indirect + direct(surface) * view.exposure * mix(0.6, 1.0, surface.openness);
}

fn direct(surface: Surface) -> vec3f {
    let perceptual_roughness = mix(1.0, art::LEAST_ROUGH, surface.gloss);
    let facing = max(dot(surface.normal, surface.to_eye), 0.0001);
    let metal = art::MOST_METALLIC * surface.metal;
    var input: lighting::LightingInput;
    input.layers[LAYER_BASE].N = surface.normal;
    input.layers[LAYER_BASE].R = reflect(-surface.to_eye, surface.normal);
    input.layers[LAYER_BASE].NdotV = facing;
    input.layers[LAYER_BASE].perceptual_roughness = perceptual_roughness;
    input.layers[LAYER_BASE].roughness = lighting::perceptualRoughnessToRoughness(perceptual_roughness);
    input.P = surface.position.xyz;
    input.V = surface.to_eye;
    input.diffuse_color = surface.albedo * (1.0 - metal);
    input.metallic = metal;
    input.F0_dielectric = vec3f(0.04);
    input.F0_metallic = surface.albedo;
    input.F_ab = lighting::F_AB(perceptual_roughness, facing);

    let depth = (view.view_from_world * surface.position).z;
    let takes_shadows = (surface.flags & MESH_FLAGS_SHADOW_RECEIVER_BIT) != 0u;
    var sum = vec3f(0.0);

    let cluster = clustered_forward::view_fragment_cluster_index(surface.pixel, depth, view.clip_from_view[3].w == 1.0);
    let ranges = clustered_forward::unpack_clusterable_object_index_ranges(cluster);
    for (var n = ranges.first_point_light_index_offset; n < ranges.first_reflection_probe_index_offset; n++) {
        let id = clustered_forward::get_clusterable_object_id(n);
        let has_shadows = takes_shadows && (clustered_lights.data[id].flags & POINT_LIGHT_FLAGS_SHADOWS_ENABLED_BIT) != 0u;
        var seen = 1.0;
        if n < ranges.first_spot_light_index_offset {
            if has_shadows {
                seen = shadows::fetch_point_shadow(id, surface.position, surface.flat_normal, surface.pixel);
            }
            sum += seen * lighting::point_light(id, &input, true, true);
        } else {
            if has_shadows {
                let near = clustered_lights.data[id].shadow_map_near_z;
                seen = shadows::fetch_spot_shadow(id, surface.position, surface.flat_normal, near, surface.pixel);
            }
            sum += seen * lighting::spot_light(id, &input, true);
        }
    }

    let outdoors = smoothstep(0.4, 0.95, surface.glow.a);
    for (var id = 0u; id < lights.n_directional_lights && outdoors > 0.0; id++) {
        var seen = outdoors;
        if takes_shadows && (lights.directional_lights[id].flags & DIRECTIONAL_LIGHT_FLAGS_SHADOWS_ENABLED_BIT) != 0u {
            seen *= shadows::fetch_directional_shadow(id, surface.position, surface.flat_normal, depth, surface.pixel);
        }
        sum += seen * lighting::directional_light(id, &input, true);
    }
    return sum;
}
