//! The images, models and props that a theme file names.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use tomb_core::{
    CellBox, Digest, IVec3, Theme,
    theme::{Colour, PropShape, ShortName, Skin, ThemeImage, VoxelModel},
};

use super::tree;
use crate::{
    ReadError,
    files::{error::Place, png, text},
    syntax::entry::Entry,
    vox::{self, Map, colours::Paints},
};

const MAX_IMAGE_MIB: u64 = 64;
/// Pixels along an edge, before an image is scaled down.
const MAX_IMAGE_SIZE: u32 = 4096;
const MAX_FILES: usize = 256;
/// A cube of 64. Instances let a tiny file hold millions in one place.
const MAX_VOXELS: usize = 1 << 18;

pub(super) struct Assets<'a> {
    folder: &'a Path,
    files: &'a mut Vec<PathBuf>,
    /// The name and the mean colour of each image and model so far, by its path and whether it is an
    /// image.
    known: BTreeMap<(PathBuf, bool), (ShortName, Colour)>,
    /// Holds them, and the materials of props' colours.
    pub(super) theme: Theme,
}

impl<'a> Assets<'a> {
    pub(super) fn new(folder: &'a Path, files: &'a mut Vec<PathBuf>) -> Self {
        Self { folder, files, known: BTreeMap::new(), theme: Theme::default() }
    }

    pub(super) fn image(&mut self, entry: &Entry) -> Result<(ShortName, Colour), ReadError> {
        self.once(entry, true, |theme, path| {
            let bytes = text::read_bytes(path, MAX_IMAGE_MIB, "an image", |head| {
                head.starts_with(b"\x89PNG")
            })?;
            let image = png::image(&bytes, MAX_IMAGE_SIZE)
                .map_err(|cause| Place::whole(path.display()).error(cause))?;
            let name = name_for("png", image.pixels().as_flattened().iter().copied());
            let colour = ThemeImage::mean(image.pixels().iter().map(|&pixel| (pixel, 1)));
            theme.images.insert(name, image);
            Ok((name, Colour(colour)))
        })
    }

    pub(super) fn model(&mut self, entry: &Entry) -> Result<(ShortName, Colour), ReadError> {
        self.once(entry, false, |theme, path| {
            let refuse = |cause: String| Place::whole(path.display()).error(cause);
            let map = Map::parse(&vox::read_bytes(path)?).map_err(refuse)?;
            let boxes = boxes_of(&map, VoxelModel::MAX_BOXES).map_err(refuse)?;
            // In its canvas, a model can stand off centre, as against a wall.
            let space = map.canvas().map_or(around(&boxes), |[a, b]| {
                CellBox::cell(vox::y_up(a)).union(CellBox::cell(vox::y_up(b))).union(around(&boxes))
            });
            if space.size().max_element() > 256 {
                return Err(refuse(format!(
                    "the model spans {} voxels; the limit is 256",
                    space.size()
                )));
            }
            let place = |cell: IVec3| (cell - space.min).to_array().map(|axis| axis as u8);
            let boxes = boxes.iter().map(|&(cells, slot)| {
                (place(cells.min), place(cells.max - 1), Colour(map.colours[usize::from(slot)]))
            });
            let model = VoxelModel::new(
                [space.size().x, space.size().z].map(|size| size as u16),
                boxes.collect(),
            );
            let bytes =
                model.boxes.iter().flat_map(|&(low, high, colour)| [low, high, colour.0]).flatten();
            let named =
                (name_for("vox", bytes.chain(model.base.map(|size| size as u8))), model.colour());
            theme.models.insert(named.0, model);
            Ok(named)
        })
    }

    /// A voxel is a block. A colour that `materials` does not map gets a plain solid material.
    pub(super) fn prop(
        &mut self,
        file: &Entry,
        materials: Option<Entry>,
    ) -> Result<Vec<PropShape>, ReadError> {
        self.open(file)?;
        let (map, _) = Map::named_by(file, self.folder)?;
        let boxes = boxes_of(&map, 1024).map_err(|cause| file.error(cause))?;
        let mut names = Paints::default();
        for entry in materials.map_or(Ok(Vec::new()), |table| table.entries())? {
            names.add(entry.key, entry, tree::name(entry.text()?), &map)?;
        }
        let (whole, size) = (around(&boxes), around(&boxes).size());
        let middle = whole.centre().with_y(whole.min.y);
        if !PropShape::SPACE.encloses(whole.moved(-middle)) {
            return Err(
                file.error(format_args!("the prop spans {size} blocks; the limit is [25, 24, 25]"))
            );
        }
        let shape = |(cells, slot): (CellBox, u8)| {
            let material = names.get(&map, slot).cloned().unwrap_or_else(|| {
                let mut skin = Skin::default();
                let colour = *skin.colour.insert(Colour(map.colours[usize::from(slot)]));
                let name = colour.to_string().replace('#', "vox:");
                self.theme.materials.insert(name.clone(), skin);
                name
            });
            let [from, to] = [cells.min, cells.max - 1]
                .map(|cell| (cell - middle).to_array().map(|axis| axis as i8));
            PropShape::new(material, from, to)
        };
        Ok(boxes.into_iter().map(shape).collect())
    }

    fn open(&mut self, entry: &Entry) -> Result<(), ReadError> {
        self.files.push(vox::path_in(entry, self.folder)?);
        match self.files.len() > MAX_FILES {
            true => Err(entry.error(format_args!("a theme may name at most {MAX_FILES} files"))),
            false => Ok(()),
        }
    }

    fn once(
        &mut self,
        entry: &Entry,
        is_image: bool,
        read: impl FnOnce(&mut Theme, &Path) -> Result<(ShortName, Colour), ReadError>,
    ) -> Result<(ShortName, Colour), ReadError> {
        let key = (vox::path_in(entry, self.folder)?, is_image);
        if !self.known.contains_key(&key) {
            self.open(entry)?;
            let named = read(&mut self.theme, &key.0).map_err(|error| entry.blame(error))?;
            self.known.insert(key.clone(), named);
        }
        Ok(self.known[&key])
    }
}

/// By its content, so that a theme says nothing of the machine that it was read on.
fn name_for(prefix: &str, content: impl Iterator<Item = u8>) -> ShortName {
    let mut digest = Digest::default();
    content.for_each(|byte| _ = digest.number(byte.into()));
    ShortName::new(&format!("{prefix}:{:016x}", digest.finish())).expect("it is short and plain")
}

fn around(boxes: &[(CellBox, u8)]) -> CellBox {
    boxes.iter().fold(CellBox::EMPTY, |all, &(cells, _)| all.union(cells))
}

/// The voxels with y up, merged greedily into boxes of one palette slot.
fn boxes_of(map: &Map, most: usize) -> Result<Vec<(CellBox, u8)>, String> {
    if !(1..=MAX_VOXELS).contains(&map.voxel_count()) {
        return Err(format!(
            "it has {} voxels, but must have 1 to {MAX_VOXELS}",
            map.voxel_count()
        ));
    }
    let mut left: BTreeMap<_, _> =
        map.voxels().map(|(cell, slot)| (vox::y_up(cell).to_array(), slot)).collect();
    let mut boxes = Vec::new();
    while let Some((first, slot)) = left.pop_first() {
        let mut cells = CellBox::cell(first);
        for axis in [IVec3::Z, IVec3::Y, IVec3::X] {
            loop {
                let next = CellBox::new(cells.min + axis * cells.size(), cells.max + axis);
                if !next.cells().all(|cell| left.get(&cell.to_array()) == Some(&slot)) {
                    break;
                }
                next.cells().for_each(|cell| _ = left.remove(&cell.to_array()));
                cells = cells.union(next);
            }
        }
        boxes.push((cells, slot));
        if boxes.len() > most {
            return Err(format!(
                "it takes over {most} boxes of one colour; make it simpler, or solid inside"
            ));
        }
    }
    Ok(boxes)
}
