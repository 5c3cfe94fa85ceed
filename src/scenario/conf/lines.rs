//! A text file as lines of bytes, so that those which are not changed are written back as they were.

use crate::scenario::encoding::Encoding;

#[derive(Clone, Debug)]
pub(super) struct Lines {
    encoding: Encoding,
    /// Each with its line end.
    lines: Vec<Vec<u8>>,
}

impl Lines {
    pub fn split(bytes: &[u8]) -> Self {
        let encoding = Encoding::of(bytes);
        let [cr, lf] = ["\r", "\n"].map(|end| encoding.encode(end));
        let mut lines = vec![Vec::new()];
        let mut units = bytes.chunks(lf.len()).peekable();
        while let Some(unit) = units.next() {
            if let Some(line) = lines.last_mut() {
                line.extend(unit);
            }
            if (unit == lf || unit == cr && units.peek() != Some(&&lf[..]))
                && units.peek().is_some()
            {
                lines.push(Vec::new());
            }
        }
        Self { encoding, lines }
    }

    pub fn texts(&self) -> impl Iterator<Item = String> {
        (0..self.lines.len()).map(|index| self.text(index))
    }

    pub fn text(&self, index: usize) -> String {
        self.encoding_of(index).decode(&self.lines[index])
    }

    pub fn replace(&mut self, index: usize, text: &str) {
        self.lines[index] = self.encoding_of(index).encode(text);
    }

    /// Adds lines after the one at `index`, with the file's own line ends.
    pub fn add_after(&mut self, index: usize, new: &[String]) {
        let first = self.text(0);
        let end = ["\r\n", "\r"].into_iter().find(|end| first.ends_with(end)).unwrap_or("\n");
        let text = self.text(index);
        let is_open =
            !text.trim_start_matches('\u{feff}').is_empty() && !text.ends_with(['\r', '\n']);
        if !new.is_empty() {
            let added = format!("{}{}{end}", if is_open { end } else { "" }, new.join(end));
            self.lines[index].extend(self.encoding.encode(&added));
        }
    }

    /// Whether the line before this one ends as on a classic Mac.
    pub fn follows_lone_return(&self, index: usize) -> bool {
        index > 0 && self.lines[index - 1].ends_with(b"\r")
    }

    pub fn is_utf16(&self) -> bool {
        matches!(self.encoding, Encoding::Utf16Be | Encoding::Utf16Le)
    }

    /// The same lines, in UTF-8 if they were in UTF-16, with no byte-order mark before the first,
    /// and with a line feed for each lone carriage return.
    pub fn into_plain(mut self) -> Self {
        if self.is_utf16() {
            self.lines = self.texts().map(String::into_bytes).collect();
            self.encoding = Encoding::Utf8;
        }
        let first = self.text(0);
        self.replace(0, first.trim_start_matches('\u{feff}'));
        for end in self.lines.iter_mut().filter_map(|line| line.last_mut()) {
            if *end == b'\r' {
                *end = b'\n';
            }
        }
        self
    }

    pub fn last(&self) -> usize {
        self.lines.len() - 1
    }

    pub fn into_bytes(self) -> Vec<u8> {
        self.lines.concat()
    }

    /// Files that several people have edited often mix UTF-8 and Latin-1.
    fn encoding_of(&self, index: usize) -> Encoding {
        match self.encoding {
            Encoding::Windows if str::from_utf8(&self.lines[index]).is_ok() => Encoding::Utf8,
            whole => whole,
        }
    }
}
