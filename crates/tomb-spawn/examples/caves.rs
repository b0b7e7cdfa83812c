//! The spawner in a cave system with no pyramid. A player walks through, and the caves around them
//! come alive with kinds of our own.

use std::time::Duration;

use tomb_spawn::{
    Band, Entry, Nest, NestSettings, Scene, SpawnError, SpawnEvent, SpawnSettings, Spawner,
    tomb_core::{CellBox, Floor, IVec3, MaterialKind, Seed, Vec3},
};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Dweller {
    Rat,
    Troll,
    Hive,
    Wasp,
}

const STOREY: i32 = 8;

/// Three storeys of winding caves, whose roofs come down to the floor where the rock is thick.
fn caves(cell: IVec3) -> MaterialKind {
    let (storey, level) = (cell.y.div_euclid(STOREY), cell.y.rem_euclid(STOREY));
    let [x, z] = [cell.x as f32 / 7.0 + storey as f32, cell.z as f32 / 6.0];
    let roof = 2.0 + 2.5 * (libm::sinf(x + libm::sinf(z)) + libm::cosf(z));
    let is_hollow = (-3..0).contains(&storey) && level > 0 && (level as f32) < roof;
    if is_hollow { MaterialKind::Air } else { MaterialKind::Solid }
}

fn floor_of(cell: IVec3) -> Option<Floor> {
    u16::try_from(-1 - cell.y.div_euclid(STOREY)).ok().map(Floor)
}

fn main() -> Result<(), SpawnError> {
    use Dweller::*;
    let rats = Entry::new(Rat, 6).with_size(1, 1);
    let deep = [rats.clone(), Entry::new(Hive, 3), Entry::new(Troll, 2).with_size(2, 4)];
    let settings =
        SpawnSettings::new([Band::new(0..=0, [rats], 20, 1), Band::new(1..=2, deep, 50, 2)]);
    let (seed, bounds) = (Seed::from("caves"), CellBox::new([-64, -24, -24], [64, 0, 24]));
    let mut spawner = Spawner::new(seed.clone(), IVec3::ZERO, bounds, settings)?;
    let hive_settings = NestSettings::new(Wasp);
    hive_settings.validate()?;

    // Nothing dies here, so a hive's own are all that it has released.
    let (mut hives, mut alive) = (Vec::<Nest>::new(), 0);
    for frame in 0..300_u16 {
        let seconds = f32::from(frame) / 10.0;
        let players = [Vec3::new(seconds * 4.0 - 60.0, -15.0, 0.0)];
        spawner.search(&caves, floor_of, &players);
        for event in spawner.land(&caves, &players, alive) {
            let SpawnEvent::Landed(spot) = event else { continue };
            println!("{seconds:4.1} s  {:?} at {} on floor {}", spot.kind, spot.at, spot.floor);
            if spot.kind == Hive {
                hives.push(Nest::new(spot.at, hives.len() as u64));
            }
            alive += 1;
        }
        let scene = Scene::new(&seed, IVec3::ZERO, &caves, &players);
        for hive in &mut hives {
            let (delta, own) = (Duration::from_millis(100), hive.released as u32);
            for wasp in hive.tick(delta, &hive_settings, &scene, own, |_| false) {
                println!("{seconds:4.1} s  {:?} at {}, out of a hive", wasp.kind, wasp.at);
                alive += 1;
            }
        }
    }
    println!("{alive} are alive, and {} spots still wait", spawner.waiting().len());
    Ok(())
}

#[test]
fn it_runs() {
    main().unwrap();
}
