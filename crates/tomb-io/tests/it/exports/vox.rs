//! Contract: a `.vox` has every voxel in its place and colour, unmirrored.

use std::collections::HashMap;

use tomb_core::{CellBox, IVec3, Look, Material, MaterialId, Materials, Pattern, Stroke};
use tomb_plan::{Plan, Settings};

use super::{
    VOX, exported, plans,
    readers::{self, from_hex, items, vector},
    refusal,
};

/// Each voxel's colour by its cell, which is counted from the lowest layer under the base.
fn voxels_of(plan: &Plan) -> HashMap<IVec3, [u8; 3]> {
    let origin = plan.settings().monument.base_position.with_y(plan.bounds().min.y);
    // A level may be mostly empty, and the strokes of a tomb overlap.
    let boxes = match plan.is_level() {
        true => plan.blueprint().strokes().iter().map(|stroke| stroke.bounds).collect(),
        false => vec![plan.bounds()],
    };
    let all = boxes.into_iter().flat_map(CellBox::cells).map(|cell| (cell, plan.material_at(cell)));
    let seen = all.filter(|(_, material)| material.look != Look::Invisible);
    let art = plans::Art::of(plan);
    seen.map(|(cell, material)| (cell - origin, art.variant(material, cell).1.colour)).collect()
}

fn assert_both_readers_find(plan: &Plan, objects: usize) {
    let (file, expected) = (exported(VOX, plan), voxels_of(plan));

    let level = tomb_io::level_from_vox("exported", &file).unwrap();
    let imported = voxels_of(&Plan::from_level(0, &Settings::default(), &level).unwrap());
    let corner = |voxels: &HashMap<IVec3, _>| voxels.keys().copied().reduce(IVec3::min).unwrap();
    let shift = corner(&imported) - corner(&expected);
    assert_eq!(imported.len(), expected.len());
    assert!(expected.iter().all(|(&cell, colour)| imported.get(&(cell + shift)) == Some(colour)));

    let Some(scene) = readers::read("vox.mjs", &file) else { return };
    let mut found = HashMap::new();
    for object in items(&scene["objects"]) {
        let (size, first) = (vector(&object["size"]), vector(&object["firstCell"]));
        assert!(size.max_element() <= 256.0 && first == first.round());
        let mut around = CellBox::EMPTY;
        for &[x, y, z, slot] in from_hex(&object["voxels"]).as_chunks().0 {
            let [x, y, z] = [x, y, z].map(i32::from);
            assert!(IVec3::new(x, y, z).cmplt(size.as_ivec3()).all());
            let cell = first.as_ivec3() + IVec3::new(x, z, -y);
            let [red, green, blue, ..] =
                scene["palette"][usize::from(slot)].as_u64().unwrap().to_le_bytes();
            assert_eq!(found.insert(cell, [red, green, blue]), None);
            around = around.union(CellBox::cell(cell));
        }
        let drawn = [0, 1].map(|end| vector(&object["box"][end]));
        assert_eq!(drawn, [around.min, around.max].map(|end| end.as_vec3()));
    }
    assert!(found == expected);
    assert_eq!(items(&scene["objects"]).len(), objects);
}

#[test]
fn a_tomb_is_one_object() {
    assert_both_readers_find(&plans::tomb(), 1);
}

#[test]
fn each_theme_gives_its_variants_their_colours() {
    plans::themed_tombs().iter().for_each(|plan| assert_both_readers_find(plan, 1));
}

#[test]
fn a_level_keeps_the_colours_of_its_own_materials() {
    assert_both_readers_find(&plans::sampler(), 1);
}

#[test]
fn what_passes_256_cells_is_a_scene_without_seams_or_empty_objects() {
    let materials = tomb_plan::materials();
    let arms = [([259, 2, 3], "gold"), ([1, 257, 2], "lapis"), ([3, 1, 515], "moss")];
    let arm =
        |(size, name)| Stroke::cuboid(CellBox::sized([0; 3], size), materials.id(name).unwrap());
    assert_both_readers_find(&plans::level(materials.clone(), arms.map(arm).into()), 5);
}

/// A row that uses the last of 300 materials.
fn row_of(count: usize) -> Plan {
    let mut materials = Materials::new();
    let mut add = |n: u16| {
        let [low, high] = n.to_le_bytes();
        materials.add(Material::solid(n.to_string()).with_pattern(Pattern::Plain, [low, high, 9]))
    };
    let ids: Vec<_> = (0..300).map(|n| add(n).unwrap()).collect();
    let cells = CellBox::new([0; 3], [20, 1, 20]).cells();
    let strokes =
        cells.zip(&ids[300 - count..]).map(|(at, &id)| Stroke::cuboid(CellBox::cell(at), id));
    plans::level(materials, strokes.collect())
}

#[test]
fn the_palette_holds_255_materials_from_a_table_of_any_size() {
    assert_both_readers_find(&row_of(255), 1);
    let message = "a .vox file holds at most 255 materials, and this needs 256 or more";
    assert_eq!(refusal(VOX, &row_of(256)).to_string(), message);
}

#[test]
fn a_level_of_air_is_one_empty_object() {
    let hollow = Stroke::cuboid(CellBox::sized([0; 3], [2, 2, 300]), MaterialId::AIR);
    let file = exported(VOX, &plans::level(Materials::new(), vec![hollow]));
    let models = dot_vox::load_bytes(&file).unwrap().models;
    assert_eq!(models.iter().map(|model| model.voxels.len()).collect::<Vec<_>>(), [0]);
}

#[test]
fn a_slot_is_the_index_of_its_material_and_has_its_finish() {
    let materials = tomb_plan::materials();
    let file = dot_vox::load_bytes(&exported(VOX, &plans::tomb())).unwrap();
    let finish = |name| {
        let slot = materials.id(name).unwrap().index();
        let colour = file.palette[usize::from(slot) - 1];
        assert_eq!([colour.r, colour.g, colour.b], materials[materials.id(name).unwrap()].colour);
        file.materials.iter().find(|material| material.id == u32::from(slot))?.material_type()
    };
    let expected = [Some("_emit"), Some("_glass"), Some("_metal"), None];
    assert_eq!(["lava", "water", "gold", "rock"].map(finish), expected);
}

#[test]
fn what_would_pass_the_editors_range_is_shifted_into_it() {
    let mut materials = Materials::new();
    let stone = materials.add(Material::solid("stone")).unwrap();
    for size in [[2, 1100, 2], [3, 2000, 3], [2000, 1, 1], [1, 1, 2000], [1999, 1, 1999]] {
        let ends =
            [IVec3::ZERO, IVec3::from(size) - 1].map(|it| Stroke::cuboid(CellBox::cell(it), stone));
        let plan = plans::level(materials.clone(), ends.into());
        let map = tomb_io::level_from_vox("far", &exported(VOX, &plan)).unwrap().map.bounds();
        // The editor's y is our -z.
        let range = CellBox::new([-1000, -1000, -999], [1000, 1000, 1001]);
        assert!(range.encloses(map) && map.size() == size.into(), "{map:?}");
        assert_eq!(map.min.y, 0.min(1000 - size[1]));
    }
}
