//! Contract: a theme file gives what it says, or a quick error that names the line and the cause.

use std::{fs, sync::Arc};

use tempfile::TempDir;
use tomb_art::{Atlas, BuiltIn, PartKind, Variant};
use tomb_core::{Facing, Theme, Vec3};
use tomb_io::{Picture, SettingsReader};
use tomb_voxel::Face;

use crate::vox_writer::Vox;

struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        fs::create_dir(folder.0.path().join("art")).unwrap();
        folder
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        fs::write(self.0.path().join(name), content).unwrap();
        self
    }

    fn read(&self, toml: &str) -> Result<Arc<Theme>, String> {
        let (folder, path) = (self.write("my.toml", toml).0.path(), self.0.path().join("my.toml"));
        let short = |error: String| error.replace(&*folder.join("").to_string_lossy(), "");
        tomb_io::read_theme(path).map_err(|error| short(error.to_string()))
    }

    fn variant(&self, toml: &str, material: &str) -> Variant {
        let theme = self.read(toml).unwrap();
        let materials = tomb_plan::materials().changed(|material| theme.apply(material));
        Atlas::new(&materials, &theme).variants(materials.id(material).unwrap())[0].clone()
    }

    #[track_caller]
    fn assert_refuses(&self, toml: &str, words: &[&str]) {
        let error = self.read(toml).map(drop).expect_err(toml);
        assert!(
            words.iter().all(|word| error.contains(word)) && !error.contains('\n'),
            "{toml}: {error}"
        );
    }
}

fn png(width: u32, height: u32) -> Vec<u8> {
    let mut bytes = Vec::new();
    let picture = Picture::from_fn(width, height, |x, y| {
        [200 * u8::from(2 * x >= width), 100 * u8::from(2 * y >= height), 8]
    });
    picture.write_png(&mut bytes).unwrap();
    bytes
}

#[test]
fn one_line_changes_one_value_of_the_theme_that_it_starts_from() {
    let folder = Folder::new();
    let mut expected = Theme::clone(&BuiltIn::Jungle.theme());
    expected.materials.get_mut("gold").unwrap().word = Some("émeraude".into());
    folder.write("art/base.toml", "from = 'jungle'\nmaterials.gold.word = 'émeraude'");
    assert_eq!(*folder.read("from = 'art/base.toml'").unwrap(), expected);
    assert_eq!(*folder.read("from = 'art\\base.toml'").unwrap(), expected);
    assert_eq!(folder.read(""), Ok(Arc::default()));

    let settings =
        folder.write("settings.toml", "theme = 'art/base.toml'").0.path().join("settings.toml");
    assert_eq!(*SettingsReader::read(Some(&settings), &[]).unwrap().theme, expected);
}

#[test]
fn a_theme_as_people_type_it_is_the_clean_one() {
    let folder = Folder::new();
    let clean =
        folder.read("materials.cracked_slab = { colour = '#102030', gloss = 0.5 }").unwrap();
    for typed in [
        "[Materials.Cracked-Slab]\r\nColor = '102030'\r\nGloss = '0.5'\r\n",
        "\u{feff}[materials]\n'cracked slab' = { color = [16, 32, 48], gloss = ' 0.50' }",
    ] {
        assert_eq!(folder.read(typed).as_ref(), Ok(&clean), "{typed}");
    }
}

#[test]
fn an_image_of_any_size_is_upright_on_its_block() {
    let folder = Folder::new();
    for size in [2, 64, 1024] {
        let rock = folder
            .write("art/a.png", png(size, size))
            .variant("materials.rock.pattern = 'art/a.png'", "rock");
        let texture = rock.paint(Face::South, 8);
        let pixel = |[x, y]: [usize; 2]| texture.colour[y * texture.size as usize + x];
        assert_eq!(
            [[1, 1], [6, 1], [1, 6], [14, 14]].map(pixel),
            [[0, 0, 8], [200, 0, 8], [0, 100, 8], [200, 100, 8]]
        );
        assert_eq!(rock.colour, [100, 50, 8]);
    }
}

#[test]
fn a_model_keeps_its_place_in_its_canvas_and_is_not_mirrored() {
    // In the editor, x is to the right, y away from the viewer, and z up.
    let vox =
        Vox::default().model([16; 3], &[[15, 0, 0, 1], [0, 15, 3, 2]]).palette(&[[9; 3], [250; 3]]);
    let toml = "materials.urn = { model = 'art/a.vox', glowing = ['#fafafa'] }";
    let urn = Folder::new().write("art/a.vox", vox.bytes()).variant(toml, "urn");
    let mut parts: Vec<_> =
        urn.parts(Facing::South).map(|part| (part.min * 16.0, part.kind)).collect();
    parts.sort_by(|a, b| a.0.y.total_cmp(&b.0.y));
    assert_eq!(
        parts,
        [
            (Vec3::new(15.0, 0.0, 15.0), PartKind::Matte),
            (Vec3::new(0.0, 3.0, 0.0), PartKind::Glowing)
        ]
    );
}

#[test]
fn a_wrong_name_or_value_is_refused_at_its_line() {
    let folder = Folder::new();
    for (line, cause) in [
        ("materials.sandstne.colour = '#000000'", "the nearest is `sandstone`"),
        ("materials.rock.pattern = 'ashler'", "the nearest is `ashlar`"),
        ("materials.rock.overlay = 'mos'", "the nearest is `moss`"),
        ("materials.rock.colour = 'red'", "is not a colour"),
        ("materials.rock.hardness = 3", "unknown key `hardness`"),
        ("materials.rock.kind = 'decor'", "cannot change a material's kind"),
        ("materials.rock.model = 'urn'", "is a block"),
        ("materials.rock.opacity = 100", "stays at 255"),
        ("materials.rock.gloss = 2", "from 0 to 1"),
        ("materials.rock.gloss = '50%'", "expected a number"),
        ("materials.water.opacity = 300", "expected a whole number from 0 to 255"),
        ("materials.rock.gloss = nan", "finite"),
        ("materials.rock.cover = 0.5", "for an `overlay`"),
        ("materials.rock.variants = [{}, { layers = 2 }]", "by stripe or depth"),
        ("materials.rock.minecraft = 'oak log'", "such as"),
        ("materials.urn.pattern = 'sand'", "takes a `model`"),
        ("materials.air.colour = '#000000'", "not drawn"),
        ("creatures.blobb.colour = '#000000'", "the nearest is `blob`"),
        ("props.palms.weight = 1", "the nearest is `palm`"),
        ("props.'my:tree'.weight = 1", "needs `shapes`"),
        ("sun.height = 0", "from 1 to 89"),
        ("from = 'jungel'", "egypt, jungle, ice"),
    ] {
        folder.assert_refuses(&format!("# Mine\n\n{line}\n"), &["my.toml", "3", cause]);
    }
}

#[test]
fn a_missing_wrong_or_huge_file_is_refused_by_its_name() {
    let (folder, mut huge) = (Folder::new(), Vec::new());
    let mut writer = png::Encoder::new(&mut huge, 60_000, 60_000).write_header().unwrap();
    writer.write_chunk(png::chunk::IDAT, &[0; 9]).unwrap();
    drop(writer);
    let dots =
        (0..4096).map(|n: u32| [n % 16 * 2, n / 16 % 16 * 2, n / 256 * 2, 1].map(|it| it as u8));
    let dust = Vox::default().model([32; 3], &Vec::from_iter(dots)).bytes();
    folder
        .write("huge.png", huge)
        .write("wide.png", png(4, 2))
        .write("cut.png", &png(64, 64)[..60]);
    folder.write("photo.png", b"\xff\xd8\xff\xe0").write("dust.vox", dust);
    for (key, file, cause) in [
        ("rock.pattern", "gone.png", "gone.png"),
        ("rock.pattern", "huge.png", "60000 by 60000"),
        ("rock.pattern", "wide.png", "must be a square"),
        ("rock.pattern", "cut.png", "damaged"),
        ("rock.pattern", "photo.png", "not a PNG"),
        ("urn.model", "gone.vox", "gone.vox"),
        ("urn.model", "wide.png", ".vox"),
        ("urn.model", "dust.vox", "over 2048 boxes"),
    ] {
        folder.assert_refuses(&format!("materials.{key} = '{file}'"), &["my.toml", file, cause]);
    }
}

#[test]
fn themes_that_start_from_each_other_or_from_too_many_are_refused() {
    let folder = Folder::new();
    folder.write("art/other.toml", "from = '../my.toml'");
    folder.assert_refuses("from = 'art/other.toml'", &["other.toml", "starts from itself"]);
    folder.assert_refuses("from = 'my.toml'", &["starts from itself"]);
    (0..20)
        .for_each(|n| _ = folder.write(&format!("{n}.toml"), format!("from = '{}.toml'", n + 1)));
    folder.write("20.toml", "from = 'ice'").assert_refuses("from = '0.toml'", &["over 16 themes"]);
    assert_eq!(folder.read("from = '6.toml'"), Ok(BuiltIn::Ice.theme()));
}
