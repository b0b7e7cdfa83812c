//! Extreme, empty and foreign values get the documented answer, and no panic or hang.

use tomb_core::*;

const ENDS: [i32; 6] = [i32::MIN, -(1 << 28), 0, 3, 1 << 28, i32::MAX];
const ALL: CellBox = CellBox { min: IVec3::MIN, max: IVec3::MAX };
const INSIDE_OUT: CellBox = CellBox { min: IVec3::MAX, max: IVec3::MIN };
const CUBE: CellBox = CellBox { min: IVec3::ZERO, max: IVec3::splat(3) };

fn cells() -> impl Iterator<Item = IVec3> {
    ENDS.into_iter().flat_map(|n| [[n; 3], [n, 1, 1], [1, n, 1], [1, 1, n]]).map(IVec3::from)
}

fn boxes() -> impl Iterator<Item = CellBox> {
    cells().flat_map(|min| cells().map(move |max| CellBox::new(min, max)))
}

fn air_in(strokes: Vec<Stroke>) -> Result<Blueprint, BlueprintError> {
    Blueprint::new([0; 3], Materials::new(), strokes)
}

#[test]
fn any_box_can_be_measured_moved_and_walked() {
    for it in boxes() {
        assert_eq!(it.volume() == 0, it.is_empty());
        assert_eq!(it.size() == IVec3::ZERO, it.is_empty());
        assert_eq!(it.contains(it.centre()), !it.is_empty());
        assert_eq!(it.cells().size_hint().0 == 0, it.is_empty());
        assert_eq!(it.row_starts().next(), it.cells().next());
        assert!(it.cells().take(9).all(|cell| it.index_of(cell).is_some()));
        assert!(ALL.encloses(it.union(CUBE)) && it.encloses(it.intersection(CUBE)));
        assert_eq!(it.meets(ALL), !it.is_empty());
        for by in cells() {
            assert!(!it.is_empty() || it.moved(by).is_empty() && it.grown(by).is_empty());
            assert!(it.layers(by.y, by.y).is_empty());
            assert_eq!(CellBox::sized(it.min, by).min, it.min);
        }
    }
    assert!(CellBox::cell(IVec3::MAX).is_empty());
}

#[test]
fn the_widest_box_has_its_centre_in_the_middle() {
    assert_eq!(ALL.centre(), IVec3::NEG_ONE);
}

#[test]
fn empty_boxes_leave_no_corners_behind() {
    for it in boxes().filter(|cuboid| cuboid.is_empty()) {
        assert_eq!(INSIDE_OUT.union(it), CellBox::EMPTY);
        let blueprint = air_in(vec![Stroke::ellipsoid(it, MaterialId::AIR)]).unwrap();
        assert_eq!((blueprint.bounds(), blueprint.top(ALL)), (CellBox::EMPTY, None));
    }
}

#[test]
fn a_stroke_of_any_box_is_refused_or_paints_what_it_says() {
    let stencil = Stencil::from_fn([2; 3], |_| true).unwrap();
    let field = HeightField::from_fn([2; 2], |_| u16::MAX).unwrap();
    let shapes =
        [Shape::Cuboid, Shape::Ellipsoid, Shape::Stencil(stencil), Shape::HeightField(field)];
    for (bounds, shape) in boxes().flat_map(|cuboid| shapes.clone().map(|shape| (cuboid, shape))) {
        let is_small = bounds.size().max_element() <= Blueprint::MAX_SIZE;
        assert_eq!(Stroke::height_field(bounds, |at| at.x, MaterialId::AIR).is_ok(), is_small);
        assert_eq!(Stroke::stencil(&[bounds, INSIDE_OUT], MaterialId::AIR).is_ok(), is_small);

        let mut stroke = Stroke::cuboid(bounds, MaterialId::AIR);
        stroke.shape = shape;
        let made = air_in(vec![stroke]);
        assert_eq!(made.is_ok(), is_small, "{bounds:?}");
        let Ok(blueprint) = made else { continue };
        let mut painted = 0;
        blueprint.runs(ALL, |run, _| painted += run.volume());
        let asked = bounds.cells().filter(|&at| blueprint.block_at(at) == MaterialId::AIR);
        assert_eq!(asked.count() as u64, painted);
    }
}

#[test]
fn a_blueprint_answers_for_any_cell_box_and_origin() {
    let strokes = vec![Stroke::cuboid(CUBE, MaterialId::AIR)];
    let blueprint = air_in(strokes.clone()).unwrap();
    for cell in cells() {
        assert_eq!(blueprint.block_at(cell) == MaterialId::AIR, CUBE.contains(cell));
        let moved = Blueprint::new(cell, Materials::new(), strokes.clone());
        assert_eq!(
            moved.ok().map(|it| it.top(ALL)),
            CellBox::SPACE.contains(cell).then_some(Some(3))
        );
    }
    for region in boxes() {
        let mut painted = 0;
        blueprint.runs(region, |run, _| painted += run.volume());
        assert_eq!(painted, region.intersection(CUBE).volume());
        assert_eq!(blueprint.top(region), region.layers(0, 1).meets(CUBE).then_some(3));
    }
}

#[test]
fn vast_strokes_by_the_thousand_are_refused() {
    let vast = Stroke::cuboid(CellBox::sized([0; 3], [Blueprint::MAX_SIZE; 3]), MaterialId::AIR);
    assert_eq!(air_in(vec![vast; 100_000]).unwrap_err(), BlueprintError::TooIntricate);
}

#[test]
fn shapes_of_any_size_are_refused_or_answer_for_any_offset() {
    for size in cells() {
        let stencil = Stencil::from_fn(size, |_| true);
        let whole = CellBox::sized([0; 3], size);
        assert_eq!(stencil.is_ok(), whole.volume() <= Stencil::MAX_VOLUME);
        let field = HeightField::from_fn([size.x, size.z], |_| 7);
        let columns = whole.layers(0, 1);
        assert_eq!(field.is_ok(), columns.size().max_element() <= Blueprint::MAX_SIZE);
        for at in cells() {
            assert!(stencil.iter().all(|it| it.contains(at) == whole.contains(at)));
            assert!(field.iter().all(|it| (it.height(at) == 7) == columns.contains(at.with_y(0))));
        }
    }
}

#[test]
fn a_body_of_any_size_takes_up_cells_and_has_no_moves_out_of_space() {
    let plain = |at: IVec3| if at.y < 0 { MaterialKind::Solid } else { MaterialKind::Air };
    for metres in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, 1e30, 1e-42, 0.0, -1.0] {
        let mut body = Body::STANDARD;
        (body.width, body.height, body.step, body.leap, body.drop) =
            (metres, metres, 255, 255, 65_535);
        assert_eq!(body.validate().unwrap_err().field, "width");
        assert_eq!(body.cells(), IVec3::splat(if metres > 8.0 { 8 } else { 1 }));
        for feet in cells() {
            let fits = CellBox::SPACE.contains(feet) && feet.y >= 0;
            assert_eq!(body.fits(&plain, feet), fits);
            assert_eq!(body.footing(&plain, feet).is_some(), fits && feet.y == 0);
            assert_eq!(body.safe_moves(&plain, feet).is_empty(), !fits || feet.y != 0);
            assert!(feet.y.abs_diff(body.fall(&plain, feet, 9).0.y) <= 9);
        }
    }
}

#[test]
fn a_region_too_large_to_list_reads_as_nothing() {
    let rock = |_| MaterialKind::Solid;
    for region in boxes() {
        let (mut kinds, mut rows) = (vec![MaterialKind::Air], vec![0]);
        let is_small = region.volume() < 1000;
        rock.read(region, &mut kinds);
        assert_eq!(kinds.len() as u64, if is_small { region.volume() } else { 0 });
        rock.read_rows(region, &[KindSet::matching(|_| true)], &mut rows);
        let count = i64::from(region.size().y) * i64::from(region.size().z);
        assert_eq!(rows.len() as i64, if count < 1000 { count } else { 0 });
    }
}

#[test]
fn an_id_of_another_table_is_untouched_or_refused() {
    let foreign = Materials::new().add(Material::solid("stone")).unwrap();
    assert_eq!(Materials::new().get(foreign), None);
    assert_eq!(Materials::new()[foreign].kind, MaterialKind::Untouched);
    let made = air_in(vec![Stroke::cuboid(CUBE, foreign)]);
    assert_eq!(made, Err(BlueprintError::UnknownMaterial(CUBE)));
}

#[test]
fn draws_names_and_hashes_take_anything() {
    let mut stream = Seed::from("-").numbered_stream("", u64::MAX);
    for (low, high) in ENDS.into_iter().flat_map(|low| ENDS.map(|high| (low, high))) {
        assert!((low..=high.max(low)).contains(&stream.between(low, high)));
    }
    assert_eq!((stream.below(0), stream.chance(0, 0), stream.pick::<u8>(&[])), (0, false, None));
    stream.shuffle::<u8>(&mut []);
    assert_eq!(Facing::West.turned(u8::MAX), Facing::South);
    assert!(["", ":", "é:é", &"a:".repeat(99)].iter().all(|it| it.parse::<MarkerName>().is_err()));
    let hash = |float| Digest::default().floats(&[float]).cell(IVec3::MIN).finish();
    assert_ne!(hash(f32::NAN), hash(f32::INFINITY));
}
