//! Contract: a host's array of any layout gets its own blocks where the point query has any, or it
//! gets an error and stays as it was.

use std::collections::BTreeSet;

use proptest::prelude::*;
use tomb_core::*;
use tomb_voxel::*;

use crate::scene::*;

/// The item of each cell of a region, in the order of its cells.
fn items(region: CellBox, first: usize, steps: [isize; 3]) -> Vec<isize> {
    let along = |cell: IVec3, axis: usize| (cell - region.min)[axis] as isize * steps[axis];
    let item = |cell| first as isize + (0..3).map(|axis| along(cell, axis)).sum::<isize>();
    region.cells().map(item).collect()
}

proptest! {
    #![proptest_config(cases(24))]

    #[test]
    fn any_axis_order_padding_offset_and_direction_gives_the_point_query(seed: u64) {
        let Scene { mut stream, origin, blueprint } = Scene::new(seed);
        let region = CellBox::sized(origin + draw(&mut stream, -40, 0), draw(&mut stream, 1, 45));
        let mut axes = [0, 1, 2];
        stream.shuffle(&mut axes);
        let offset = stream.between(0, 9) as isize;
        let (mut steps, mut first, mut span) = ([0; 3], offset, stream.between(1, 2) as isize);
        for axis in axes {
            let (size, backward) = (region.size()[axis] as isize, stream.chance(1, 3));
            steps[axis] = if backward { -span } else { span };
            first += isize::from(backward) * (size - 1) * span;
            span = span * size + stream.between(0, 3) as isize;
        }

        // Not `Copy`, and each item starts out different.
        let mut array: Vec<_> = (0..offset + span).map(|item| item.to_string()).collect();
        let mut expected = array.clone();
        for (cell, item) in region.cells().zip(items(region, first as usize, steps)) {
            let id = blueprint.block_at(cell);
            if id != MaterialId::UNTOUCHED {
                expected[item as usize] = blueprint.materials()[id].name.clone();
            }
        }
        let carver = Carver::new(&blueprint, |material| Some(material.name.clone())).unwrap();
        carver.carve(region, &mut array, Strides::new(first as usize, steps)).unwrap();
        assert!(array == expected);
    }
}

#[test]
fn strides_are_refused_just_when_a_cell_has_no_item_of_its_own() {
    let carver = Carver::by_name(&blueprint(&[([0; 3], [4; 3], "stone")]), [("stone", 1)]).unwrap();
    let (mut stream, mut outcomes) = (Seed::from(1).stream("strides"), [0; 3]);
    for _ in 0..20_000 {
        let region = CellBox::sized([0; 3], draw(&mut stream, 1, 4));
        let steps = draw(&mut stream, -9, 9).to_array().map(|step| step as isize);
        let (first, mut array) = (stream.between(0, 49) as usize, [0; 50]);
        let wanted = BTreeSet::from_iter(items(region, first, steps));
        let fits = wanted.iter().all(|item| (0..50).contains(item));
        let is_distinct = wanted.len() as u64 == region.volume();

        let result = carver.carve(region, &mut array, Strides::new(first, steps));
        outcomes[match result {
            Ok(()) if fits && is_distinct => 0,
            Err(CarveError::OutsideArray { .. }) if !fits => 1,
            Err(CarveError::StridesOverlap { .. }) if fits && !is_distinct => 2,
            _ => panic!("{result:?} for {region:?} from {first} by {steps:?}"),
        }] += 1;
        let written: BTreeSet<_> = (0..50).filter(|&item| array[item as usize] == 1).collect();
        assert_eq!(written, if result.is_ok() { wanted } else { BTreeSet::new() });
    }
    assert!(outcomes.iter().all(|&count| count > 2000), "{outcomes:?}");
}

#[test]
fn extreme_strides_and_regions_are_errors_that_say_why() {
    let carver = Carver::by_name(&blueprint(&[([0; 3], [2; 3], "stone")]), [("stone", 1)]).unwrap();
    let (cube, all) = (CellBox::sized([0; 3], [2; 3]), CellBox::new(IVec3::MIN, IVec3::MAX));
    let mut array = [0; 7];
    let mut error = |region, strides| carver.carve(region, &mut array, strides).unwrap_err();
    assert_eq!(
        error(cube, Strides::from([1, 2, 4])).to_string(),
        "the strides put a region of [2, 2, 2] cells at item 7 of an array of 7"
    );
    assert_eq!(
        error(cube, Strides::from([1, 2, 2])).to_string(),
        "the strides [1, 2, 2] put two cells of a region of [2, 2, 2] in one item"
    );
    for step in [isize::MIN, -1, 0, isize::MAX] {
        for (region, first) in [(cube, 0), (all, 0), (all, usize::MAX)] {
            error(region, Strides::new(first, [step; 3]));
        }
    }
    assert_eq!(carver.carve(CellBox::EMPTY, &mut array, [usize::MAX; 3]), Ok(()));
    assert_eq!(array, [0; 7]);
    assert_eq!(carver.carve(CellBox::cell([1; 3]), &mut array, [usize::MAX; 3]), Ok(()));
    assert_eq!(array, [1, 0, 0, 0, 0, 0, 0]);
}

#[test]
fn just_the_materials_that_are_painted_must_be_mapped() {
    let hut = blueprint(&[
        ([0; 3], [3; 3], "stone"),
        ([1; 3], [2; 3], "air"),
        ([90; 3], [91; 3], "torch"),
        ([5; 3], [5; 3], "lava"),
    ]);
    let error = Carver::by_name(&hut, [("stone", 1), ("marble", 2)]).unwrap_err();
    assert_eq!(error.to_string(), "the material map has no block for `air`, `torch`");

    let mut asked = Vec::new();
    Carver::new(&hut, |material| Some(asked.push_mut(material.name.clone()).len())).unwrap();
    assert_eq!(asked, ["air", "stone", "torch"]);

    let blocks = [("stone", 1), ("air", 2), ("torch", 3), ("stone", 4)];
    let (mut row, cells) = ([0; 4], CellBox::new([0, 1, 1], [4, 2, 2]));
    Carver::by_name(&hut, blocks).unwrap().carve(cells, &mut row, [1, 0, 0]).unwrap();
    assert_eq!(row, [4, 2, 4, 0]);
}

#[test]
fn a_box_gives_the_strides_of_its_own_order() {
    assert_eq!(Strides::from(CellBox::sized([9, -4, 1], [2, 3, 5])), Strides::from([1, 10, 2]));
}
