use tomb_core::{
    Blueprint, CellBox, Facing, Floor, IVec3, Marker, MarkerKind, MaterialId, Materials, Stroke,
};

use super::{
    frame::{Frame, along},
    measure::Measure,
    palette::Palette,
    site::Site,
};
use crate::{Container, ContainerKind, Feature, FeatureKind};

/// A place that the torch pass may use.
pub(crate) struct Sconce {
    pub(crate) at: IVec3,
    pub(crate) facing: Facing,
    pub(crate) floor: Floor,
    /// In a gallery or a room, where light matters most.
    pub(crate) prominent: bool,
    /// Whether a trap here would be fair: its arrows fly across the way, and never along it.
    pub(crate) can_shoot: bool,
    /// Whether it is on the way to a key or a lever.
    pub(crate) guards: bool,
}

/// Takes strokes, markers and features in the tomb's own frame, and keeps them in world space.
///
/// Whatever order the passes run in, all stone is laid first, then all space is hollowed out, then
/// all furniture is placed. So one feature's lining can never wall up another's doorway.
pub(crate) struct Builder {
    pub(crate) palette: Palette,
    pub(crate) placement: Frame,
    pub(crate) sconces: Vec<Sconce>,
    /// Still empty, and in the tomb's own frame.
    pub(crate) containers: Vec<Container>,
    pub(crate) materials: Materials,
    stone: Vec<Stroke>,
    hollows: Vec<Stroke>,
    furniture: Vec<Stroke>,
    markers: Vec<Marker>,
    features: Vec<Feature>,
    /// Those of the stencil in hand, kept for their memory.
    boxes: Vec<CellBox>,
}

impl Builder {
    pub(crate) fn new(site: &Site) -> Self {
        let (palette, materials) = Palette::new();
        // Room for a usual tomb, so that little is copied. All strokes end up with the stone.
        let squares = site.grid.count() * site.settings.maze.floors as usize;
        let [stone, hollows, furniture] = [4, 1, 1].map(|each| Vec::with_capacity(each * squares));
        let (placement, sconces) = (site.placement(), Vec::with_capacity(2 * squares));
        let (containers, markers, features, boxes) = Default::default();
        Self {
            palette,
            placement,
            sconces,
            containers,
            materials,
            stone,
            hollows,
            furniture,
            markers,
            features,
            boxes,
        }
    }

    pub(crate) fn lay(&mut self, cells: CellBox, material: MaterialId) {
        self.stone.push(Stroke::cuboid(self.placement.cells(cells), material));
    }

    /// Lays many small boxes at once.
    pub(crate) fn lay_all(&mut self, boxes: impl Iterator<Item = CellBox>, material: MaterialId) {
        let stencil = self.stencil(boxes, material);
        self.stone.push(stencil);
    }

    /// Lays just the four sides of a box.
    pub(crate) fn band(&mut self, cells: CellBox, material: MaterialId) {
        Facing::ALL.into_iter().for_each(|side| self.lay(cells.side(side), material));
    }

    pub(crate) fn hollow(&mut self, cells: CellBox) {
        self.hollows.push(Stroke::cuboid(self.placement.cells(cells), MaterialId::AIR));
    }

    pub(crate) fn hollow_all(&mut self, boxes: impl Iterator<Item = CellBox>) {
        let stencil = self.stencil(boxes, MaterialId::AIR);
        self.hollows.push(stencil);
    }

    /// Hollows out a space over `footprint` and lines its walls, one course to a layer.
    pub(crate) fn excavate(&mut self, footprint: CellBox, walls: &[MaterialId]) {
        let mut height = 0;
        for run in walls.chunk_by(PartialEq::eq) {
            let top = height + run.len() as i32;
            self.lay(footprint.widened(1).courses(height, top), run[0]);
            height = top;
        }
        self.hollow(footprint.courses(0, height));
    }

    pub(crate) fn pave(&mut self, space: CellBox, material: MaterialId) {
        self.lay(space.courses(-1, 0), material);
    }

    pub(crate) fn roof(&mut self, space: CellBox, material: MaterialId) {
        self.lay(space.layers(space.max.y, space.max.y + 1), material);
    }

    pub(crate) fn place(&mut self, cells: CellBox, material: MaterialId) {
        self.furniture.push(Stroke::cuboid(self.placement.cells(cells), material));
    }

    pub(crate) fn place_all(&mut self, boxes: impl Iterator<Item = CellBox>, material: MaterialId) {
        let stencil = self.stencil(boxes, material);
        self.furniture.push(stencil);
    }

    pub(crate) fn place_round(&mut self, cells: CellBox, material: MaterialId) {
        self.furniture.push(Stroke::ellipsoid(self.placement.cells(cells), material));
    }

    /// Places strokes that are already turned as in the world, moved by `offset`.
    pub(crate) fn place_strokes(&mut self, strokes: &[Stroke], offset: IVec3) {
        for mut stroke in strokes.iter().cloned() {
            stroke.bounds = stroke.bounds.moved(offset);
            self.furniture.push(stroke);
        }
    }

    pub(crate) fn put(&mut self, cell: IVec3, material: MaterialId) {
        self.place(CellBox::cell(cell), material);
    }

    /// Places blocks one on another, from `foot` up.
    pub(crate) fn stack(&mut self, foot: IVec3, materials: &[MaterialId]) {
        (0..).zip(materials).for_each(|(up, &material)| self.put(foot + IVec3::Y * up, material));
    }

    pub(crate) fn brazier(&mut self, at: IVec3, facing: Facing, floor: Floor) {
        self.put(at, self.palette.brazier);
        self.mark(MarkerKind::Brazier, at, facing, floor);
    }

    /// Places a container. Safe moves have to lead to `front`, which is beside it.
    pub(crate) fn container(&mut self, kind: ContainerKind, at: IVec3, front: IVec3, floor: Floor) {
        self.put(at, self.material(kind.material()));
        self.mark(MarkerKind::Loot, front, along(at - front), floor);
        self.containers.push(Container::new(kind, at, front, floor));
    }

    /// One of the palette's.
    pub(crate) fn material(&self, name: &str) -> MaterialId {
        self.materials.id(name).expect("the palette has it")
    }

    /// Offers the middle of the wall on one side of `space` for a torch.
    pub(crate) fn sconce(
        &mut self,
        space: CellBox,
        wall: Facing,
        floor: Floor,
        prominent: bool,
    ) -> &mut Sconce {
        let at = space.side(wall).courses(2, 3).centre();
        let facing = wall.opposite();
        self.sconces.push_mut(Sconce {
            at,
            facing,
            floor,
            prominent,
            can_shoot: false,
            guards: false,
        })
    }

    pub(crate) fn mark(&mut self, kind: MarkerKind, at: IVec3, facing: Facing, floor: Floor) {
        self.markers.push(self.placement.marker(Marker::new(kind, at, facing, floor)));
    }

    pub(crate) fn record(&mut self, kind: FeatureKind, cells: CellBox, floor: Floor) {
        self.features.push(Feature { kind, bounds: self.placement.cells(cells), floor });
    }

    fn stencil(&mut self, boxes: impl Iterator<Item = CellBox>, material: MaterialId) -> Stroke {
        self.boxes.clear();
        boxes.for_each(|cells| self.boxes.push(self.placement.cells(cells)));
        Stroke::stencil(&self.boxes, material).expect("the largest cave is far within the limit")
    }

    pub(crate) fn finish(self) -> (Blueprint, Vec<Marker>, Vec<Feature>) {
        let Self { placement, stone: mut strokes, hollows, furniture, mut markers, .. } = self;
        strokes.extend(hollows);
        strokes.extend(furniture);
        markers.shrink_to_fit();
        strokes.retain(|stroke| !stroke.bounds.is_empty());
        strokes.shrink_to_fit();
        let blueprint = Blueprint::new(placement.cell(IVec3::ZERO), self.materials, strokes);
        let blueprint = blueprint.expect("valid settings keep a tomb within a blueprint's limits");
        (blueprint, markers, self.features)
    }
}
