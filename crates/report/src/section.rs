//! A part of the page.

use crate::captioned::CaptionedTable;
use crate::chart::{Chart, Drawing};

#[derive(Debug, Default)]
pub(crate) struct Section {
    pub title: &'static str,
    pub tables: Vec<CaptionedTable>,
    pub figures: Vec<Figure>,
    /// Each a name and its meaning.
    pub definitions: Vec<(&'static str, &'static str)>,
    pub notes: Vec<String>,
}

#[derive(Debug)]
pub(crate) struct Figure {
    pub path: String,
    pub caption: String,
    pub drawing: Drawing,
}

impl Section {
    pub fn new(title: &'static str, tables: impl IntoIterator<Item = CaptionedTable>) -> Self {
        Self { title, tables: tables.into_iter().collect(), ..Self::default() }
    }

    /// Adds a figure of one aspect as `figures/NAME-ASPECT.svg`, unless the chart has nothing to show.
    pub fn add_figure(&mut self, name: &str, aspect: &str, caption: &str, chart: impl Chart) {
        let caption = format!("{aspect}: {caption}");
        if let Some(drawing) = chart.draw(&caption) {
            let path = self.unused_path(&format!("figures/{name}-{}", file_name_part(aspect)));
            self.figures.push(Figure { path, caption, drawing });
        }
    }

    /// Two aspects may differ only in what a file's name leaves out.
    fn unused_path(&self, stem: &str) -> String {
        let (mut path, mut copy) = (format!("{stem}.svg"), 1);
        while self.figures.iter().any(|figure| figure.path == path) {
            copy += 1;
            path = format!("{stem}-{copy}.svg");
        }
        path
    }
}

/// An aspect's name comes from the user's files, and must not choose a folder.
fn file_name_part(text: &str) -> String {
    let safe = |letter: char| if letter.is_ascii_alphanumeric() { letter.to_ascii_lowercase() } else { '_' };
    text.chars().take(60).map(safe).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chart::{Estimate, RowBars};

    #[test]
    fn aspects_get_file_names_of_their_own_inside_the_folder() {
        let mut section = Section::default();
        for aspect in ["../A", "..\\a", "bp"] {
            let panels = vec![("weight".into(), vec![Estimate::exact(1.0)])];
            section.add_figure("f", aspect, "", RowBars { rows: vec!["a".into()], panels, same_scale: true });
        }
        let paths: Vec<&str> = section.figures.iter().map(|figure| figure.path.as_str()).collect();
        assert_eq!(paths, ["figures/f-___a.svg", "figures/f-___a-2.svg", "figures/f-bp.svg"]);
    }
}
