//! What items look like and are called, for the HUD and the picture alike.

use tomb_core::{Facing, Look, Material, MaterialId, Materials, Model, Vec3};
use tomb_game::Item;
use tomb_voxel::art::{self, PartKind};

/// One box of a model.
#[derive(Clone, Copy)]
pub(crate) struct Part {
    pub(crate) min: Vec3,
    pub(crate) max: Vec3,
    pub(crate) colour: [u8; 3],
    pub(crate) kind: PartKind,
}

impl Part {
    /// From and to along x, y and z, in sixteenths.
    pub(crate) fn new(colour: [u8; 3], kind: PartKind, ranges: [[f32; 2]; 3]) -> Self {
        let [min, max] = [0, 1].map(|end| Vec3::from(ranges.map(|range| range[end])) / 16.0);
        Self { min, max, colour, kind }
    }

    pub(crate) fn moved(self, offset: Vec3) -> Self {
        Self { min: self.min + offset, max: self.max + offset, ..self }
    }
}

impl From<art::Part> for Part {
    fn from(art::Part { min, max, colour, kind, .. }: art::Part) -> Self {
        Self { min, max, colour, kind }
    }
}

/// An item's shape, which just fits a unit cube around the origin.
pub(crate) enum Shape {
    Block(MaterialId),
    Parts(Vec<Part>),
}

impl Shape {
    pub(crate) fn of(item: Item, materials: &Materials) -> Self {
        let parts = match item {
            Item::Pickaxe => pickaxe(),
            Item::Block(id) => match materials[id].look {
                Look::Block(_) => return Self::Block(id),
                Look::Model(Model::Torch) => bare_torch(&materials[id]).collect(),
                _ => art::model(&materials[id], Facing::South).map(Part::from).collect(),
            },
            _ => Vec::new(),
        };
        Self::Parts(fitted(if parts.is_empty() { parcel() } else { parts }))
    }
}

pub(crate) fn name(item: Item, materials: &Materials) -> String {
    item.name(materials).replace('_', " ")
}

/// Whether it is held by its lower end.
pub(crate) fn has_handle(item: Item, materials: &Materials) -> bool {
    match item {
        Item::Block(id) => materials[id].look == Look::Model(Model::Torch),
        _ => item == Item::Pickaxe,
    }
}

/// A torch out of its wall bracket, in the middle of its cell.
pub(crate) fn bare_torch(material: &Material) -> impl Iterator<Item = Part> + use<> {
    let parts: Vec<Part> = art::model(material, Facing::South).map(Part::from).collect();
    let flame = parts.iter().find(|part| part.kind == PartKind::Flame);
    let offset = Vec3::Z * flame.map_or(0.0, |it| 0.5 - it.min.z.midpoint(it.max.z));
    parts.into_iter().filter(|part| part.min.z > 0.01).map(move |part| part.moved(offset))
}

/// Its head lies along x.
fn pickaxe() -> Vec<Part> {
    use PartKind::{Matte, Metal};
    let (wood, grip, gold) = ([128, 84, 50], [44, 66, 140], [240, 178, 62]);
    let mut parts = vec![
        Part::new(wood, Matte, [[-0.45, 0.45], [0., 16.], [-0.45, 0.45]]),
        Part::new(grip, Matte, [[-0.55, 0.55], [1., 6.], [-0.55, 0.55]]),
        Part::new(gold, Metal, [[-0.65, 0.65], [6., 6.6], [-0.65, 0.65]]),
        Part::new(gold, Metal, [[-0.9, 0.9], [13.2, 15.5], [-0.8, 0.8]]),
    ];
    // Each arm droops, thins and brightens toward its point.
    for n in 0..12_u8 {
        let share = f32::from(n) / 11.0;
        let (from, top) = (0.9 + 5.5 * share, 15.2 - 2.6 * share * share);
        let (y, half) = ([top - 1.6 + 0.9 * share, top], 0.6 - 0.45 * share);
        let iron = [104, 118, 146].map(|channel| channel + 8 * n);
        for x in [[from, from + 0.5], [-from - 0.5, -from]] {
            parts.push(Part::new(iron, Matte, [x, y, [-half, half]]));
        }
    }
    parts
}

/// For an item that the viewer does not know.
fn parcel() -> Vec<Part> {
    vec![
        Part::new([214, 200, 168], PartKind::Matte, [[-6., 6.], [0., 9.], [-6., 6.]]),
        Part::new([160, 56, 40], PartKind::Matte, [[-1., 1.], [-0.2, 9.2], [-6.2, 6.2]]),
    ]
}

fn fitted(parts: Vec<Part>) -> Vec<Part> {
    let low = parts.iter().fold(Vec3::MAX, |low, part| low.min(part.min));
    let high = parts.iter().fold(Vec3::MIN, |high, part| high.max(part.max));
    let fit = |point: Vec3| (point - low.midpoint(high)) / (high - low).max_element();
    parts.into_iter().map(|part| Part { min: fit(part.min), max: fit(part.max), ..part }).collect()
}
