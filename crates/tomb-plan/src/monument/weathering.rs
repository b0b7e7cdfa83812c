//! What age does to the monument. None of it leaves a ledge without a way down.

use tomb_core::{CellBox, Facing, IVec3, MaterialId, Stream};

use super::{
    body::Stone,
    profile::{Profile, Tier},
};
use crate::{
    Age, Form,
    build::{Builder, Draw, FULL, Measure, Site, ValueNoise},
};

/// Cells along the side of the largest slump.
const LARGEST_SLUMP: i32 = 96;

/// How many marks of weather of one sort there are: none on a new monument, and more on a large one.
fn count(site: &Site, per_age: i32) -> i32 {
    per_age * site.design.age as i32 * site.base.size().x.min(384) / 128
}

/// The cells just inside one side of a tier, between two distances from the middle of that side.
fn stretch(tier: Tier, side: Facing, from: i32, to: i32) -> CellBox {
    let (face, along) = (tier.cells.side(side), side.turned(1).step());
    let ends = [from, to].map(|distance| CellBox::cell(face.centre() + along * distance));
    ends[0].union(ends[1]).layers(face.min.y, face.max.y).intersection(face)
}

/// Ragged patches where the core shows, or where casing is left on it.
pub(super) fn fallen_casing(site: &Site, profile: &Profile, stone: &Stone, builder: &mut Builder) {
    let stream = &mut site.stream("fallen casing");
    for _ in 0..count(site, 9) {
        let (side, height) = (stream.one_of(&Facing::ALL), stream.between(5, 14));
        let bottom = match stream.between(0, profile.apex() * 3 / 4) {
            // Half of them break up the edge of the casing.
            _ if stone.stripped > 0 && stream.chance(1, 2) => stone.stripped - height / 2,
            anywhere => anywhere,
        };
        let reach = profile.reach_at(bottom);
        let (middle, width) = (stream.between(-reach, reach), stream.between(4, 11));
        let is_remnant = bottom < stone.stripped && stream.chance(2, 3);
        let is_within = |&(tier, _): &(Tier, Tier)| (bottom..bottom + height).contains(&tier.top());
        for (tier, over) in profile.ledges().filter(is_within) {
            let half = width - (2 * (tier.top() - bottom) - height).abs() * width / (2 * height);
            let [from, to] = [-half, half].map(|end| middle + end + stream.between(-2, 2));
            let face = stretch(tier, side, from, to);
            let depth = (tier.reach - over.reach - 1).min(2);
            let patch = face.union(face.moved(-side.step() * depth));
            builder.lay(patch, if is_remnant { stone.facing } else { stone.core });
            if tier.rise() >= 3 {
                let lip = stretch(tier, side, from + 2, to - 2).layers(tier.top() - 1, tier.top());
                builder.lay(lip, MaterialId::AIR);
            }
        }
    }
}

/// Cuts one corner back to a slope of rubble, which falls all the way to the ground. Returns the
/// columns that it may have changed.
pub(super) fn slumped_corner(
    site: &Site,
    profile: &Profile,
    gatehouse: i32,
    builder: &mut Builder,
) -> CellBox {
    let (p, stream) = (builder.palette, &mut site.stream("slump"));
    let percent = match site.design.age {
        Age::New | Age::Worn => return CellBox::EMPTY,
        Age::Old => stream.between(55, 75),
        Age::Ruined => stream.between(85, 100),
    };
    // It keeps off the hall, the gatehouse and a ziggurat's flights.
    let is_in_front = stream.chance(2, 3) && site.design.form != Form::Ziggurat;
    let hall = site.grid.cells(site.entrance_hall()).size().z / 2 + 4;
    let kept = if is_in_front { hall.max(gatehouse + site.shaft.size().x) } else { hall };
    let size = (site.base.size().x / 2 - kept).min(LARGEST_SLUMP) * percent / 100;
    let corner = site.base.corners()[2 * usize::from(is_in_front) + stream.below(2) as usize];
    let inward = -corner.signum();
    let area = CellBox::cell(corner).union(CellBox::cell(corner + inward * (size - 1)));
    let (top, lumps) =
        (profile.height_at(corner + inward * size), ValueNoise::new(area, 3, stream));

    let (mut gone, mut rubble, mut stones) = (Vec::new(), [Vec::new(), Vec::new()], Vec::new());
    for at in area.cells() {
        let from_edges = (at - corner).abs();
        // The curve sags under the monument's edge, and meets it again at the top.
        // It rises at most 1.05 times as fast as a face does, so each step down it is harmless.
        let [along, whole] = [from_edges.x + from_edges.z, 2 * size.max(1)].map(i64::from);
        let sag = i64::from(top) * (45 * along * whole * whole + 55 * along.pow(3))
            / (100 * whole.pow(3));
        let over_caverns = (from_edges.x.min(from_edges.z) + 1).min(5);
        let lump = lumps.at(at);
        let height = (sag as i32 + i32::from(lump > FULL / 2)).max(over_caverns);
        let (before, column) = (profile.height_at(at), CellBox::cell(at));
        if height < before {
            gone.push(column.layers(height, before));
            rubble[usize::from(lump > FULL * 2 / 5)]
                .push(column.layers((height - 3).max(0), height));
            stones.extend(stream.chance(1, 9).then(|| column.layers(height, height + 1)));
        }
    }
    let [gravel, boulders] = rubble;
    let parts =
        [(gone, MaterialId::AIR), (gravel, p.gravel), (boulders, p.boulder), (stones, p.stones)];
    parts.into_iter().for_each(|(cells, material)| builder.lay_all(cells.into_iter(), material));
    area
}

/// Drifts and fallen blocks on the lower ledges. They leave the edge of each ledge free.
pub(super) fn sand_and_rubble(
    site: &Site,
    profile: &Profile,
    scar: CellBox,
    builder: &mut Builder,
) {
    let (p, stream) = (builder.palette, &mut site.stream("drifts"));
    let windward = [Facing::South, stream.one_of(&[Facing::East, Facing::West])];
    let low: Vec<_> = profile.ledges().take_while(|(under, _)| under.top() < 24).collect();
    let scar = scar.widened(1).layers(0, profile.apex());
    for _ in 0..count(site, 10) {
        // The lower of two, since sand gathers near the ground.
        let index = stream.below(low.len() as u32).min(stream.below(low.len() as u32));
        let (under, over) = low[index as usize];
        let (side, half) = (stream.one_of(&windward), stream.between(6, 16));
        let middle = stream.between(-over.reach, over.reach);
        let wall = |less: i32| stretch(over, side, middle - half + less, middle + half - less);
        let out = |less: i32, depth: i32| {
            wall(less).moved(side.step()).union(wall(less).moved(side.step() * depth))
        };
        let ledge = (under.reach - over.reach).min(9);
        if wall(0).is_empty() || out(0, ledge).meets(scar) {
            continue;
        }
        builder.pave(out(0, ledge), p.sand);
        let layers = (ledge / 2).min(over.rise() - 1).min(half / 3);
        (0..layers).for_each(|up| {
            builder.lay(out(3 * up + 2, ledge - 1 - 2 * up).courses(up, up + 1), p.sand)
        });
    }
    for _ in 0..count(site, 25) * i32::from(site.design.age >= Age::Old) {
        let (under, over) = stream.one_of(&low);
        let at = fallen_block(under, over, stream);
        if under.reach - over.reach >= 3 && !scar.contains(at) {
            builder.lay(CellBox::cell(at), if stream.chance(1, 2) { p.boulder } else { p.stones });
        }
    }
}

/// A cell on a ledge, off its edge and off the back, where the steps are.
fn fallen_block(under: Tier, over: Tier, stream: &mut Stream) -> IVec3 {
    let side = stream.one_of(&[Facing::East, Facing::South, Facing::West]);
    let along = stream.between(-over.reach, over.reach);
    let out = stream.between(1, (under.reach - over.reach - 1).min(4));
    stretch(over, side, along, along).min + side.step() * out
}
