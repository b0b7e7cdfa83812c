//! JSON with one line for each field and for each item of a list, so that files diff well.

use std::io::{self, BufWriter, Write};

use serde::Serialize;
use serde_json::{Serializer, ser::Formatter};

pub(crate) fn write_json(record: &impl Serialize, out: impl Write) -> io::Result<()> {
    let mut out = BufWriter::new(out);
    record.serialize(&mut Serializer::with_formatter(&mut out, Lines::default()))?;
    out.write_all(b"\n").and_then(|()| out.flush())
}

/// The lists and objects that are open, the innermost last.
#[derive(Default)]
struct Lines(Vec<Open>);

struct Open {
    is_list: bool,
    /// Whether it is, or is in, an item of a list.
    is_on_one_line: bool,
    has_lines: bool,
}

impl Lines {
    fn open(&mut self, out: &mut (impl Write + ?Sized), bracket: u8) -> io::Result<()> {
        let is_item = self.0.last().is_some_and(|outer| outer.is_list);
        if is_item {
            self.start_line(out)?;
        }
        let is_on_one_line = is_item || self.is_on_one_line();
        self.0.push(Open { is_list: bracket == b'[', is_on_one_line, has_lines: false });
        out.write_all(&[bracket])
    }

    fn close(&mut self, out: &mut (impl Write + ?Sized), bracket: u8) -> io::Result<()> {
        if self.0.pop().is_some_and(|closed| closed.has_lines) {
            self.indent(out)?;
        }
        out.write_all(&[bracket])
    }

    fn start_line(&mut self, out: &mut (impl Write + ?Sized)) -> io::Result<()> {
        let Some(open) = self.0.last_mut().filter(|level| !level.is_on_one_line) else {
            return Ok(());
        };
        open.has_lines = true;
        self.indent(out)
    }

    fn indent(&self, out: &mut (impl Write + ?Sized)) -> io::Result<()> {
        out.write_all(b"\n")?;
        self.0.iter().try_for_each(|_| out.write_all(b"\t"))
    }

    fn is_on_one_line(&self) -> bool {
        self.0.last().is_some_and(|open| open.is_on_one_line)
    }
}

impl Formatter for Lines {
    fn begin_array<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.open(out, b'[')
    }

    fn end_array<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.close(out, b']')
    }

    fn begin_object<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.open(out, b'{')
    }

    fn end_object<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.close(out, b'}')
    }

    fn begin_object_key<W: Write + ?Sized>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        if !first {
            out.write_all(b",")?;
        }
        self.start_line(out)
    }

    fn begin_object_value<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        out.write_all(if self.is_on_one_line() { b":" } else { b": " })
    }
}
