//! The page, and the files that go with it.

use askama::Template;
use mnet_discovery::{Benchmark, CaseRanks};
use mnet_experiment::{Config, Error, Forecast, Reproduction, ResultsFolder, Run, Sweep};
use mnet_graph::{LaterRelease, Summary, counted};

use crate::captioned::{CaptionedTable, Format};
use crate::chart::{Chart, Drawing};
use crate::sections::{discovery, loaded, reproduction, runs, sweep};

/// What one command found.
#[derive(Debug, Template)]
#[template(path = "report.html")]
pub struct Report {
    title: String,
    overview: Vec<String>,
    /// The runs that gave no result.
    failures: Vec<String>,
    /// What was loaded comes last.
    sections: Vec<Section>,
}

#[derive(Debug, Default)]
pub(crate) struct Section {
    pub title: &'static str,
    pub tables: Vec<CaptionedTable>,
    pub figures: Vec<Figure>,
    pub notes: Vec<String>,
}

#[derive(Debug)]
pub(crate) struct Figure {
    path: String,
    caption: String,
    drawing: Drawing,
}

impl Report {
    /// The report of cross-validated `runs`, under the name of the `command` that made them.
    pub fn of_runs(command: &str, config: &Config, summary: &Summary, runs: &[Run]) -> Self {
        Self::new(command, config, summary, runs::sections(runs))
    }

    /// The report of `runs` that were tested on a `later` release.
    pub fn of_forecast(config: &Config, summary: &Summary, later: &LaterRelease, runs: &[Run]) -> Self {
        let mut report = Self::of_runs("temporal", config, summary, runs);
        let (release, seed) =
            (later.annotations.file_name().unwrap_or_default().display(), config.model.seed);
        // The line about the folds gives way.
        report.overview.truncate(1);
        report.overview.extend([
            format!("Tested on the proteins that first gain experimental labels in {release}; seed {seed}."),
            Forecast::CAUTION.into(),
        ]);
        report
    }

    pub fn of_sweep(config: &Config, summary: &Summary, swept: &Sweep) -> Self {
        Self::new(&format!("sweep over {}", swept.parameter), config, summary, sweep::sections(swept))
    }

    pub fn of_reproduction(config: &Config, summary: &Summary, found: &Reproduction) -> Self {
        let failures = found.unsolved.iter().map(ToString::to_string).collect();
        Self { failures, ..Self::new("reproduce", config, summary, reproduction::sections(found)) }
    }

    pub fn of_benchmark(found: &Benchmark) -> Self {
        let Benchmark { plan, graph, queries, .. } = found;
        let mut overview: Vec<String> = graph.corpus().to_string().lines().map(String::from).collect();
        overview.push(format!(
            "{graph}; {} of {} discovery, judged on the later years",
            counted(*queries, "question"),
            plan.task
        ));
        Self {
            title: "mnet discover benchmark".into(),
            overview,
            failures: Vec::new(),
            sections: discovery::benchmark(found),
        }
    }

    pub fn of_cases(found: &CaseRanks) -> Self {
        let overview =
            vec![format!("{} of {} discovery", counted(found.cases.len(), "known case"), found.plan.task)];
        Self {
            title: "mnet discover benchmark".into(),
            overview,
            failures: Vec::new(),
            sections: discovery::cases(found),
        }
    }

    /// The lines under the title.
    pub fn overview(&self) -> &[String] {
        &self.overview
    }

    fn new(command: &str, config: &Config, summary: &Summary, mut sections: Vec<Section>) -> Self {
        sections.iter_mut().for_each(|section| section.tables.retain(|table| !table.table.is_empty()));
        sections.retain(|section| !section.tables.is_empty() || !section.figures.is_empty());
        sections.push(loaded::section(summary));
        let overview = loaded::overview(config, summary);
        Self { title: format!("mnet {command}"), overview, failures: Vec::new(), sections }
    }

    /// Adds a section of one table after the other results.
    pub fn add_table(&mut self, title: &'static str, table: CaptionedTable) {
        self.sections.insert(self.sections.len() - 1, Section::new(title, [table]));
    }

    /// The tables that sum the results up.
    pub fn main_tables(&self) -> impl Iterator<Item = &CaptionedTable> {
        self.tables().filter(|table| table.main)
    }

    /// Adds `report.html`, `figures/` and `tables/` to `folder`.
    pub fn write(&self, folder: &mut ResultsFolder) -> Result<(), Error> {
        for table in self.tables().filter(|table| table.exported) {
            for format in Format::ALL {
                folder.add(&table.path(format), |out| table.write(format, out))?;
            }
        }
        for figure in self.sections.iter().flat_map(|section| &section.figures) {
            folder.add(&figure.path, |out| writeln!(out, "{}", figure.drawing))?;
        }
        folder.add("report.html", |out| writeln!(out, "{self}"))
    }

    fn tables(&self) -> impl Iterator<Item = &CaptionedTable> {
        self.sections.iter().flat_map(|section| &section.tables)
    }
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
