//! A tomb in someone else's world: their blocks, their chunks and their hills. It is founded on a
//! slope, carved, audited, and its slabs and door are run, with no `Game` and no `World`.
//!
//! `cargo run -p tomb-game --example host_world`

use std::{collections::HashMap, error::Error, time::Duration};

use tomb_audit::{Brief, Ground, Voxels, audit};
use tomb_core::{Body, CellBox, IVec3, MarkerKind, Material, MaterialKind, Terrain, Vec3};
use tomb_game::pieces::{Offering, OfferingDoor, SlabEvent, Slabs};
use tomb_nav::{NavGraph, PathOutcome, Pathfinder};
use tomb_plan::{Plan, Settings};
use tomb_voxel::{CarveError, Carver};

const TICK: Duration = Duration::from_millis(50);

// The host's engine, which knows nothing of tombs.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Block {
    Air,
    Soil,
    Brick,
    Bedrock,
    Gold,
    Cracked,
    Door,
    Gate,
    Water,
    Lava,
    Ladder,
    Ornament,
}

/// The first layer above the ground: a hillside that falls to the south, with ridges across it.
fn height(x: i32, z: i32) -> i32 {
    64 - z.div_euclid(3) + (x.rem_euclid(40) - 20).abs() / 4
}

fn wild_block(cell: IVec3) -> Block {
    if cell.y < height(cell.x, cell.z) { Block::Soil } else { Block::Air }
}

/// Chunks of 16 cells a side, in which y runs fastest, then z, then x.
#[derive(Default)]
struct Store(HashMap<IVec3, Vec<Block>>);

impl Store {
    const STRIDES: [usize; 3] = [256, 1, 16];

    fn index(cell: IVec3) -> usize {
        (0..3).map(|axis| (cell[axis] & 15) as usize * Self::STRIDES[axis]).sum()
    }

    fn get(&self, cell: IVec3) -> Block {
        self.0.get(&(cell >> 4)).map_or_else(|| wild_block(cell), |chunk| chunk[Self::index(cell)])
    }

    /// Turns the blocks of one type in a box into air.
    fn clear(&mut self, cells: CellBox, block: Block) {
        for cell in cells.cells() {
            let slot = self.0.get_mut(&(cell >> 4)).map(|chunk| &mut chunk[Self::index(cell)]);
            if let Some(slot) = slot.filter(|slot| **slot == block) {
                *slot = Block::Air;
            }
        }
    }

    /// The host's generator, with one new line: the tomb paints over the hills.
    fn generate(&mut self, position: IVec3, tomb: &Carver<Block>) -> Result<(), CarveError> {
        let (cells, mut chunk) = (CellBox::sized(position * 16, [16; 3]), vec![Block::Air; 4096]);
        cells.cells().for_each(|cell| chunk[Self::index(cell)] = wild_block(cell));
        tomb.carve(cells, &mut chunk, Self::STRIDES)?;
        self.0.insert(position, chunk);
        Ok(())
    }
}

// The glue: from the tomb's materials to the host's blocks, and from those to what the rules ask.

fn block_for(material: &Material) -> Option<Block> {
    Some(match material.kind {
        MaterialKind::Solid if material.name == "gold" => Block::Gold,
        MaterialKind::Solid if material.hardness.is_none() => Block::Bedrock,
        MaterialKind::Solid => Block::Brick,
        MaterialKind::Air => Block::Air,
        MaterialKind::Crumbling => Block::Cracked,
        MaterialKind::Door => Block::Door,
        MaterialKind::Gate => Block::Gate,
        MaterialKind::Water => Block::Water,
        MaterialKind::Lava => Block::Lava,
        MaterialKind::Climbable => Block::Ladder,
        MaterialKind::Decor => Block::Ornament,
        _ => return None,
    })
}

impl Terrain for Store {
    fn kind_at(&self, cell: IVec3) -> MaterialKind {
        match self.get(cell) {
            Block::Air => MaterialKind::Air,
            Block::Soil | Block::Brick | Block::Bedrock | Block::Gold => MaterialKind::Solid,
            Block::Cracked => MaterialKind::Crumbling,
            Block::Door => MaterialKind::Door,
            Block::Gate => MaterialKind::Gate,
            Block::Water => MaterialKind::Water,
            Block::Lava => MaterialKind::Lava,
            Block::Ladder => MaterialKind::Climbable,
            Block::Ornament => MaterialKind::Decor,
        }
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut settings = Settings::default();
    settings.monument.base_position = IVec3::new(200, height(200, -100), -100);
    (settings.monument.base_size, settings.maze.corridor_width, settings.maze.floors) = (72, 2, 3);
    [settings.caverns.enabled, settings.lake.enabled, settings.lava.enabled] = [false; 3];

    // With no door on a terrace, the entrance is the only way in.
    settings.monument.upper_rooms = false;

    let bare = Plan::new("Hillside", &settings)?;
    let door = bare.entrance().at;
    println!("The entrance would hang {} cells over the slope.", door.y - height(door.x, door.z));
    assert!(faults_in(&store_with(&bare)?, &bare)? > 0);

    let plan = bare.with_foundation(height)?;
    let foot = plan.approach().ok_or("a foundation has an approach")?.at;
    println!("With a foundation, a stair climbs {} cells to it from {foot}.", door.y - foot.y);
    let mut store = store_with(&plan)?;
    assert_eq!(faults_in(&store, &plan)?, 0);
    assert_eq!(store.get(foot - IVec3::Y), Block::Soil);

    tread_on_a_slab(&mut store, &plan)?;
    open_the_gates(&mut store, &plan, foot)?;
    pay_the_door(&mut store, &plan, foot)
}

fn store_with(plan: &Plan) -> Result<Store, CarveError> {
    // A material with no block is an error here, before any chunk is touched.
    let (carver, mut store) = (Carver::new(plan.blueprint(), block_for)?, Store::default());
    let CellBox { min, max } = plan.bounds();
    for position in CellBox::new(min >> 4, ((max - 1) >> 4) + 1).cells() {
        store.generate(position, &carver)?;
    }
    Ok(store)
}

/// Audits the blocks that are in the store, so a mistake in the glue would show too.
fn faults_in(store: &Store, plan: &Plan) -> Result<usize, Box<dyn Error>> {
    let material = |cell| match store.get(cell) {
        // The audit takes these from the heights, and does not blame the tomb for them.
        Block::Soil => Material::new("soil", MaterialKind::Untouched),
        Block::Gold => Material::solid("gold"),
        Block::Bedrock => Material::solid("bedrock").with_hardness(None),
        _ => Material::new("other", store.kind_at(cell)),
    };
    let mut materials = HashMap::new();
    for cell in plan.bounds().cells() {
        materials.entry(store.get(cell)).or_insert_with(|| material(cell));
    }
    let voxels = Voxels::from_fn(plan.bounds(), |cell| &materials[&store.get(cell)])?;

    let mut brief = Brief::new(Ground::Heights(&height), plan.markers());
    brief.tribute = plan.tribute();
    let faults = audit(&voxels, &brief);
    match faults.first() {
        Some(first) => println!("The audit finds {} faults, such as {first}.", faults.len()),
        None => println!("The audit finds no fault."),
    }
    Ok(faults.len())
}

fn tread_on_a_slab(store: &mut Store, plan: &Plan) -> Result<(), Box<dyn Error>> {
    let cracked = plan.bounds().cells().find(|&cell| store.get(cell) == Block::Cracked);
    let feet = cracked.ok_or("this tomb has no cracked slab")? + IVec3::Y;
    let soles = feet.as_vec3() + Vec3::new(0.5, 0.0, 0.5);
    let drop = |store: &Store| feet.y - Body::STANDARD.fall(store, feet, 100).0.y;

    let mut slabs = Slabs::new(Duration::from_secs(1));
    for tick in 0..=20 {
        assert_eq!(drop(store), 0, "the slab holds for a second");
        for event in slabs.step(TICK, store, IVec3::ZERO, [soles]) {
            match *event {
                SlabEvent::Cracked(_) => println!("Tick {tick}: the slab under {feet} cracks."),
                SlabEvent::Fell(cells) => {
                    store.clear(cells, Block::Cracked);
                    println!("Tick {tick}: it gives way, and we fall {} cells.", drop(store));
                }
                _ => {}
            }
        }
    }
    assert_eq!(drop(store), 8, "to the floor below");
    Ok(())
}

fn open_the_gates(store: &mut Store, plan: &Plan, foot: IVec3) -> Result<(), Box<dyn Error>> {
    let mut graph = NavGraph::new(Body::STANDARD, IVec3::ZERO, plan.bounds().grown([2; 3]))?;
    for (_, gate) in plan.solution() {
        graph.bake(store, u32::MAX);
        for &need in &gate.needs {
            assert_eq!(
                Pathfinder::new().find(&graph, foot, need, u32::MAX).outcome,
                PathOutcome::Reached
            );
        }
        store.clear(gate.bounds, Block::Gate);
        graph.changed(gate.bounds);
        println!(
            "Paths lead to all that the {} on floor {} needs, so it opens.",
            gate.kind.name(),
            gate.floor
        );
    }
    Ok(())
}

fn pay_the_door(store: &mut Store, plan: &Plan, foot: IVec3) -> Result<(), Box<dyn Error>> {
    let cells = plan.vault_door().ok_or("this tomb has no sealed vault")?;
    let vault = plan.markers_of(MarkerKind::Vault).next().ok_or("a door has a vault")?.at;
    let mut graph = NavGraph::new(Body::STANDARD, IVec3::ZERO, plan.bounds().grown([2; 3]))?;
    let mut walk_in = |store: &Store| {
        graph.changed(cells);
        graph.bake(store, u32::MAX);
        Pathfinder::new().find(&graph, foot, vault, u32::MAX).outcome
    };
    assert_ne!(walk_in(store), PathOutcome::Reached);

    let (tribute, mut door) = (plan.tribute(), OfferingDoor::new(cells, plan.tribute()));
    for (gold, expected) in [
        (tribute - 5, Offering::Refused { missing: 5 }),
        (99, Offering::Accepted { paid: tribute }),
    ] {
        let answer = door.strike(cells.centre(), gold).ok_or("the door does not answer")?;
        println!("Struck with {gold} gold in hand, the door answers {answer:?}.");
        assert_eq!(answer, expected);
    }
    let mut ticks = 0;
    while !door.is_open() {
        store.clear(door.step(TICK), Block::Door);
        ticks += 1;
    }
    assert_eq!(walk_in(store), PathOutcome::Reached);
    println!("After {ticks} ticks it is gone, and a path leads from the hillside into the vault.");
    Ok(())
}

#[test]
fn the_example_runs() {
    main().unwrap();
}
