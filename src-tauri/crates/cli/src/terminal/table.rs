//! Columns that line up, whatever the styles and the width of the characters in them.

use unicode_width::UnicodeWidthStr;

/// One long cell must not push every other row off the screen.
const WIDEST_COLUMN: usize = 48;

#[derive(Default)]
pub(crate) struct Table(Vec<Vec<String>>);

impl Table {
    pub(crate) fn with_heading(names: &[&str]) -> Self {
        Self(vec![names.iter().map(|name| super::styled(super::DIM, name)).collect()])
    }

    pub(crate) fn row(&mut self, cells: impl Into<Vec<String>>) {
        let mut cells = cells.into();
        while cells.pop_if(|cell| width(cell) == 0).is_some() {}
        self.0.push(cells);
    }

    pub(crate) fn finish(self) -> String {
        let mut widths = vec![0; self.0.iter().map(Vec::len).max().unwrap_or(0)];
        for (column, cell) in self.0.iter().flat_map(|row| row.iter().enumerate()) {
            widths[column] = width(cell).min(WIDEST_COLUMN).max(widths[column]);
        }
        let mut text = String::new();
        for row in &self.0 {
            for (column, cell) in row.iter().enumerate() {
                text.push_str(cell);
                if column + 1 < row.len() {
                    text.extend(std::iter::repeat_n(' ', widths[column].saturating_sub(width(cell)) + 2));
                }
            }
            text.push('\n');
        }
        text
    }
}

fn width(cell: &str) -> usize {
    anstream::adapter::strip_str(cell).map(UnicodeWidthStr::width).sum()
}
