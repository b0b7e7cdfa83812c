//! Contract: each view shows what it is named for. The bounds are loose enough for any adapter.

use std::{fs::File, io::BufReader, ops::Range};

use crate::{UNAVAILABLE, demo, skip};

const WIDTH: usize = 320;
const HEIGHT: usize = 180;

/// The pixels, and what the viewer wrote to standard error.
struct Shot(Vec<u8>, String);

impl Shot {
    fn take(args: &str) -> Option<Self> {
        Self::with(&args.split(' ').collect::<Vec<_>>())
    }

    fn with(args: &[&str]) -> Option<Self> {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("shot.png");
        let mut command = demo();
        command.args(args).args(["--size", &format!("{WIDTH}x{HEIGHT}"), "--screenshot"]);
        let output = command.arg(&file).output().unwrap();
        let errors = String::from_utf8_lossy(&output.stderr);
        if output.status.code() == Some(UNAVAILABLE) {
            skip(&errors);
            return None;
        }
        assert!(output.status.success(), "{errors}");
        let mut pixels = vec![0; 3 * WIDTH * HEIGHT];
        let mut reader =
            png::Decoder::new(BufReader::new(File::open(file).unwrap())).read_info().unwrap();
        let frame = reader.next_frame(&mut pixels).unwrap();
        assert_eq!([frame.width, frame.height], [WIDTH as u32, HEIGHT as u32]);
        Some(Self(pixels, errors.into_owned()))
    }

    /// The mean red, green and blue of a part, given in percent from the top left.
    fn mean(&self, across: Range<usize>, down: Range<usize>) -> [usize; 3] {
        let columns = across.start * WIDTH / 100..across.end * WIDTH / 100;
        let rows = down.start * HEIGHT / 100..down.end * HEIGHT / 100;
        let pixels: Vec<_> =
            rows.flat_map(|y| columns.clone().map(move |x| 3 * (y * WIDTH + x))).collect();
        [0, 1, 2].map(|channel| {
            pixels.iter().map(|at| usize::from(self.0[at + channel])).sum::<usize>() / pixels.len()
        })
    }
}

#[test]
fn the_exterior_is_a_sunlit_pyramid_under_a_blue_sky_at_any_position_and_facing() {
    let Some(home) = Shot::take("--view exterior") else { return };
    let [sky, monument] = [home.mean(85..100, 0..10), home.mean(42..55, 35..55)];
    assert!(sky[2] > sky[0] + 40, "{sky:?}");
    assert!(monument[0] > monument[2] + 40 && monument[0] > 150, "{monument:?}");

    let Some(far) =
        Shot::take("--view exterior --set monument.base_position=[1000000,-999999,-1000000]")
    else {
        return;
    };
    assert!(far.0 == home.0, "the picture depends on the base position");
    let Some(turned) = Shot::take("--view exterior --set monument.facing=west") else { return };
    assert!(turned.mean(42..55, 35..55)[0].abs_diff(monument[0]) < 15);
}

#[test]
fn torches_are_warm_and_without_them_the_gallery_is_dark() {
    let Some(lit) = Shot::take("--view gallery") else { return };
    let Some(dark) =
        Shot::take("--view gallery --set lights.torch_density=0 --set lights.brazier_share=0")
    else {
        return;
    };
    let [lit, dark] = [lit, dark].map(|shot| shot.mean(0..100, 0..100));
    assert!(lit[0] > 70 && lit[0] > 2 * lit[2], "{lit:?}");
    assert!(dark.iter().all(|&channel| channel < 35), "{dark:?}");
}

#[test]
fn the_beam_stands_out_against_the_hall() {
    let Some(shot) = Shot::take("--view shaft") else { return };
    let [beam, beside] = [shot.mean(45..55, 25..45), shot.mean(20..30, 25..45)];
    assert!(beam[2] > 2 * beside[2] + 30, "{beam:?} against {beside:?}");
}

#[test]
fn lava_glows_and_lights_the_roof_of_its_cavern() {
    let Some(shot) = Shot::take("--seed 2 --view lava") else { return };
    let [lava, roof] = [shot.mean(0..100, 65..100), shot.mean(0..100, 0..30)];
    assert!(lava[0] > 120 && lava[0] > 3 * lava[2], "{lava:?}");
    assert!(roof[0] > 45 && roof[0] > 3 * roof[2], "{roof:?}");
}

#[test]
fn the_lake_is_blue_and_under_it_all_is_tinted() {
    let Some(above) = Shot::take("--view lake") else { return };
    let Some(below) = Shot::take("--view underwater") else { return };
    let [water, roof] = [above.mean(30..70, 80..100), below.mean(0..100, 0..30)];
    assert!(water[2] > water[0] + 15, "{water:?}");
    assert!(roof[2] > 60 && roof[2] > 4 * roof[0], "{roof:?}");
}

#[test]
fn occlusion_draws_less_and_changes_no_pixel() {
    for view in ["gallery", "lake", "nest"] {
        let Some(on) = Shot::take(&format!("--view {view} --counts")) else { return };
        let Some(off) = Shot::take(&format!("--view {view} --counts --no-occlusion")) else {
            return;
        };
        assert!(on.0 == off.0, "the picture of `{view}` depends on occlusion");
        assert!(off.1.contains(" 0% skipped") && !on.1.contains(" 0% skipped"), "{}", on.1);
    }
}

#[test]
fn a_trap_glows_before_it_fires() {
    let redness = |wait| {
        Shot::take(&format!("--view trap --wait {wait}")).map(|it| it.mean(40..60, 35..65)[0])
    };
    let Some([idle, telling]) = redness(0.0).zip(redness(1.8)).map(<[_; 2]>::from) else { return };
    assert!(telling > idle + 30, "{telling} against {idle}");
}

#[test]
fn a_slab_lights_up_before_it_falls() {
    let floor = |wait| {
        let shot = Shot::take(&format!("--view slab --view-distance 24 --wait {wait}"));
        shot.map(|it| it.mean(35..65, 65..100)[0])
    };
    let [Some(whole), Some(warning)] = [0.0, 0.7].map(floor) else { return };
    assert!(warning > whole + 40, "{warning} against {whole}");
}

#[test]
fn a_nest_lights_its_corridor_green_and_its_blob_hurts() {
    let Some(shot) = Shot::take("--view nest") else { return };
    // The floor is bare stone in every style, while walls may be painted red.
    let floor = shot.mean(30..70, 92..100);
    assert!(floor[1] > 55 && floor[1] > floor[0] + 5, "{floor:?}");
    let Some(later) = Shot::take("--view nest --wait 10 --log-hits") else { return };
    assert!(later.1.contains("a blast took") && later.1.contains("from the player"), "{}", later.1);
}

#[test]
fn a_level_stands_on_the_sand() {
    let level = concat!(env!("CARGO_MANIFEST_DIR"), "/../../fixtures/temple-court.toml");
    let Some(shot) = Shot::with(&["--view", "exterior", "--level", level]) else { return };
    let [court, sand] = [shot.mean(50..70, 55..75), shot.mean(0..100, 3..12)];
    assert!(sand[0] > court[0] + 50, "{court:?} against {sand:?}");
}

#[test]
fn the_jungle_is_green_and_the_ice_is_blue_under_a_dark_sky() {
    let Some(jungle) = Shot::take("--view exterior --theme jungle") else { return };
    let Some(ice) = Shot::take("--view exterior --theme ice") else { return };
    let [forest, snow, sky] =
        [jungle.mean(0..100, 80..100), ice.mean(0..100, 80..100), ice.mean(0..100, 0..8)];
    assert!(forest[1] > forest[0] + 10 && forest[1] > forest[2] + 10, "{forest:?}");
    assert!(snow[2] > snow[0] + 20 && snow[0] > sky[0] + 30, "{snow:?} under {sky:?}");
}
