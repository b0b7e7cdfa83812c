//! Draws a well with strokes, and asks where the standard body can go in it.

use std::{collections::HashSet, error::Error};

use tomb_core::*;

fn main() -> Result<(), Box<dyn Error>> {
    let mut materials = Materials::new();
    let stone = materials.add(Material::solid("stone"))?;
    let water = materials.add(Material::new("water", MaterialKind::Water))?;
    let vine = materials.add(Material::new("vine", MaterialKind::Climbable))?;

    // Later strokes paint over earlier ones. The seed says how deep the well is.
    let depth = Seed::from("Siwa").stream("well").between(6, 9);
    let shaft = CellBox::new([4, -depth, 0], [7, 0, 1]);
    let mut strokes = vec![
        Stroke::cuboid(CellBox::new([0, -depth - 1, -1], [11, 0, 2]), stone),
        Stroke::cuboid(shaft, MaterialId::AIR),
        Stroke::cuboid(shaft.layers(-depth, 2 - depth), water),
    ];
    let bare = Blueprint::new(IVec3::ZERO, materials.clone(), strokes.clone())?;
    strokes.push(Stroke::cuboid(CellBox::new([6, 2 - depth, 0], [7, 0, 1]), vine));
    let overgrown = Blueprint::new(IVec3::ZERO, materials, strokes)?;

    let (bottom, rim) = (IVec3::new(4, -depth, 0), IVec3::new(9, 0, 0));
    for (well, has_way_out) in [(bare, false), (overgrown, true)] {
        // Any closure from a cell to its kind is a `Terrain`.
        let terrain = |cell| well.materials()[well.block_at(cell)].kind;
        let reached = reachable(&terrain, bottom);
        for y in (-depth - 1..=0).rev() {
            let sign = |cell: IVec3| match terrain(cell) {
                _ if reached.contains(&cell) => 'o',
                MaterialKind::Solid => '#',
                _ => ' ',
            };
            println!("{}", (0..11).map(|x| sign(IVec3::new(x, y, 0))).collect::<String>());
        }
        assert_eq!(reached.contains(&rim), has_way_out);
    }
    Ok(())
}

fn reachable(terrain: &impl Terrain, start: IVec3) -> HashSet<IVec3> {
    let (mut reached, mut open) = (HashSet::from([start]), vec![start]);
    while let Some(cell) = open.pop() {
        let onward = Body::STANDARD.safe_moves(terrain, cell).into_iter().map(|step| step.to);
        open.extend(onward.filter(|&to| reached.insert(to)));
    }
    reached
}

#[test]
fn it_runs() {
    main().unwrap();
}
