//! Writes .vox files byte by byte from the specification, so that tests can also write wrong ones.

pub(crate) type Dict<'a> = &'a [(&'a str, &'a str)];

#[derive(Clone, Default)]
pub(crate) struct Vox(Vec<u8>);

impl Vox {
    pub(crate) fn chunk(mut self, name: &str, content: &[u8]) -> Self {
        self.0.extend([name.as_bytes(), &numbers(&[content.len() as u32, 0]), content].concat());
        self
    }

    /// Each voxel is x, y, z and a palette index.
    pub(crate) fn model(self, size: [u32; 3], voxels: &[[u8; 4]]) -> Self {
        let content = [&numbers(&[voxels.len() as u32]), voxels.as_flattened()].concat();
        self.chunk("SIZE", &numbers(&size)).chunk("XYZI", &content)
    }

    /// The colours from index 1 on. The rest are black.
    pub(crate) fn palette(self, colours: &[[u8; 3]]) -> Self {
        let all = colours.iter().chain(std::iter::repeat(&[0; 3])).take(256);
        self.chunk("RGBA", &all.flat_map(|&[r, g, b]| [r, g, b, 255]).collect::<Vec<_>>())
    }

    pub(crate) fn transform(self, id: u32, child: u32, frame: Dict) -> Self {
        self.transform_with([id, child, u32::MAX], &[], &[frame])
    }

    pub(crate) fn transform_with(
        self,
        [id, child, layer]: [u32; 3],
        attributes: Dict,
        frames: &[Dict],
    ) -> Self {
        let links = numbers(&[child, u32::MAX, layer, frames.len() as u32]);
        let frames = frames.iter().flat_map(|frame| dict(frame)).collect();
        self.chunk("nTRN", &[numbers(&[id]), dict(attributes), links, frames].concat())
    }

    pub(crate) fn group(self, id: u32, children: &[u32]) -> Self {
        self.chunk("nGRP", &numbers(&[&[id, 0, children.len() as u32], children].concat()))
    }

    pub(crate) fn shape(self, id: u32, model: u32) -> Self {
        self.animated_shape(id, &[(model, &[])])
    }

    pub(crate) fn animated_shape(self, id: u32, models: &[(u32, Dict)]) -> Self {
        let frames = models.iter().flat_map(|&(model, it)| [numbers(&[model]), dict(it)].concat());
        self.chunk("nSHP", &[numbers(&[id, 0, models.len() as u32]), frames.collect()].concat())
    }

    pub(crate) fn layer(self, id: u32, attributes: Dict) -> Self {
        self.chunk("LAYR", &[numbers(&[id]), dict(attributes), numbers(&[u32::MAX])].concat())
    }

    pub(crate) fn bytes(&self) -> Vec<u8> {
        let lengths = numbers(&[0, self.0.len() as u32]);
        [b"VOX ", &numbers(&[150])[..], b"MAIN", &lengths, &self.0].concat()
    }
}

pub(crate) fn numbers(values: &[u32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

/// In Latin-1, as an editor on Windows may write it.
fn dict(pairs: Dict) -> Vec<u8> {
    let mut bytes = numbers(&[pairs.len() as u32]);
    for text in pairs.iter().flat_map(|&(key, value)| [key, value]) {
        bytes.extend(numbers(&[text.chars().count() as u32]));
        bytes.extend(text.chars().map(|character| character as u8));
    }
    bytes
}
