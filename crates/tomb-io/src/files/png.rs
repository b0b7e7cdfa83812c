//! Pictures as PNG files.

use std::io::{self, Cursor, Write};

use tomb_core::theme::ThemeImage;

pub(crate) fn write(size: [u32; 2], pixels: &[[u8; 3]], out: impl Write) -> io::Result<()> {
    encode(size, pixels, png::Compression::default(), out)
}

/// For a noisy picture, which more effort would hardly make smaller.
#[cfg(feature = "export")]
pub(crate) fn write_quickly(size: [u32; 2], pixels: &[[u8; 3]], out: impl Write) -> io::Result<()> {
    encode(size, pixels, png::Compression::Fast, out)
}

fn encode(
    size: [u32; 2],
    pixels: &[[u8; 3]],
    effort: png::Compression,
    out: impl Write,
) -> io::Result<()> {
    let mut encoder = png::Encoder::new(out, size[0], size[1]);
    encoder.set_compression(effort);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(pixels.as_flattened())?;
    Ok(writer.finish()?)
}

/// The error is the cause, in words. What is transparent shows the mean colour of the rest.
pub(crate) fn image(bytes: &[u8], largest: u32) -> Result<ThemeImage, String> {
    if !bytes.starts_with(b"\x89PNG") {
        return Err("this is not a PNG image; save it as one".into());
    }
    let damaged = |cause| format!("the image is damaged: {cause}");
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let (width, height) = decoder.read_header_info().map_err(damaged)?.size();
    if width != height || width > largest {
        return Err(format!(
            "the image is {width} by {height} pixels, but must be a square of at most {largest}"
        ));
    }
    let mut reader = decoder.read_info().map_err(damaged)?;
    let mut samples = vec![0; reader.output_buffer_size().unwrap_or_default()];
    let frame = reader.next_frame(&mut samples).map_err(damaged)?;
    let pixels = samples.chunks(frame.color_type.samples()).map(|pixel| match *pixel {
        [red, green, blue, alpha] => ([red, green, blue], alpha),
        [red, green, blue] => ([red, green, blue], u8::MAX),
        [grey, alpha] => ([grey; 3], alpha),
        _ => ([pixel[0]; 3], u8::MAX),
    });
    let ground = ThemeImage::mean(pixels.clone().map(|(colour, alpha)| (colour, alpha.into())));
    let blend = |(colour, alpha): ([u8; 3], u8)| match alpha {
        u8::MAX => colour,
        _ => ThemeImage::mean([(colour, alpha.into()), (ground, (u8::MAX - alpha).into())]),
    };
    let size = (width as usize).min(ThemeImage::MAX_SIZE);
    let image = ThemeImage::new(ThemeImage::resize(&Vec::from_iter(pixels.map(blend)), size));
    image.ok_or_else(|| "the image has no pixels".into())
}
