//! A host's ground, of every kind that a foundation has to meet.

use tomb_core::*;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Landform {
    Slope,
    Bowl,
    Summit,
    Rolling,
    Rough,
    Cliff,
    /// Level blocks of land at any height, with sheer sides.
    Mesas,
    /// Narrow gullies and ridges across a slope.
    Gullies,
}

impl Landform {
    pub(crate) const ALL: [Self; 8] = {
        use Landform::*;
        [Slope, Bowl, Summit, Rolling, Rough, Cliff, Mesas, Gullies]
    };
}

/// Random ground around `base`.
pub(crate) fn hills(form: Landform, seed: u64, base: IVec3) -> impl Fn(i32, i32) -> i32 {
    let mut stream = Seed::from(seed).stream("hills");
    let [tilt_x, tilt_z, lift, shift_x, shift_z] =
        [8, 8, 12, 30, 30].map(|most| stream.between(-most, most));
    let (steepness, scale) = (stream.between(2, 9), stream.between(14, 40));
    let knots: Vec<_> = (0..64 * 64).map(|_| stream.between(-100, 100)).collect();
    let knot = move |x: i32, z: i32| knots[(x.rem_euclid(64) * 64 + z.rem_euclid(64)) as usize];

    move |x, z| {
        let (x, z) = (x - base.x + shift_x, z - base.z + shift_z);
        let (along, radius) = (x * tilt_x + z * tilt_z, (x * x + z * z).isqrt());
        let ([i, j], [u, v]) =
            ([x, z].map(|n| n.div_euclid(scale)), [x, z].map(|n| n.rem_euclid(scale)));
        let row = |j| knot(i, j) * (scale - u) + knot(i + 1, j) * u;
        let swell = (row(j) * (scale - v) + row(j + 1) * v) / scale;
        let height = match form {
            Landform::Slope => along.div_euclid(16).clamp(-100, 100),
            Landform::Bowl => (radius * steepness / 14).min(90),
            Landform::Summit => -(radius * steepness / 14).min(90),
            Landform::Rolling => swell / 200,
            Landform::Rough if knot(z, x).abs() > 94 => swell / 400 + knot(x, z) / 7,
            Landform::Rough => swell / 400 + knot(x, z) / 60,
            Landform::Cliff => along.signum() * steepness * 6 + swell / 900,
            Landform::Mesas => knot(i, j) * steepness / 20,
            Landform::Gullies => {
                let cut = [knot(x / 2, 0), knot(0, z / 2)].map(|it| it / 90 * steepness);
                along.div_euclid(40) + cut[0] + cut[1]
            }
        };
        base.y + lift + height
    }
}
