//! The page, and the files that go with it.

use askama::Template;
use mnet::data::{LaterRelease, Summary};
use mnet::study::{Forecast, Reproduction, Run, Sweep, Unsolved, cautions};
use mnet::{Config, Error};
use mnet_discovery::{Benchmark, CaseRanks};
use mnet_tabular::counted;

use crate::captioned::{CaptionedTable, Format};
use crate::folder::ResultsFolder;
use crate::section::Section;
use crate::sections::{discovery, loaded, reproduction, runs, sweep, words};

/// What one command found.
#[derive(Debug, Template)]
#[template(path = "report.html")]
pub struct Report {
    title: String,
    overview: Vec<String>,
    /// What must be read first, such as the runs that gave no result.
    cautions: Vec<String>,
    /// The definitions and what was loaded come last.
    sections: Vec<Section>,
}

impl Report {
    /// The files of any report. A new table or figure needs the start of its name here.
    #[rustfmt::skip]
    pub const FILES: &[&str] = &[
        "report.html", "tables/identity.*",
        "tables/calibration.*", "tables/chosen.*", "tables/comparison*", "tables/label-weighting*", "tables/relevance*",
        "tables/runtime.*", "tables/scores*", "tables/sensitivity*", "tables/strongest.*", "tables/sweep*", "tables/published.*",
        "tables/weights*", "tables/summary.*", "tables/map.*", "tables/mean-rank.*", "tables/median-rank.*",
        "tables/mr.*", "tables/mrr.*", "tables/r-precision.*",
        "figures/calibration-*", "figures/comparison-*", "figures/convergence-*", "figures/label-weighting-*",
        "figures/methods-*", "figures/precision-recall-*", "figures/relevance-*", "figures/runtime-*",
        "figures/scores-*", "figures/sensitivity-*", "figures/sweep-*", "figures/term-size-*", "figures/weights-*",
    ];

    /// The report of cross-validated `runs`, under the name of the `command` that made them.
    pub fn of_runs(command: &str, config: &Config, summary: &Summary, runs: &[Run]) -> Self {
        Self {
            cautions: cautions(runs),
            ..Self::new(command, config, summary, runs::sections(runs), runs.first())
        }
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
        let command = format!("sweep over {}", swept.parameter);
        let report = Self::new(&command, config, summary, sweep::sections(swept), swept.runs.first());
        Self { cautions: no_results(&swept.unsolved), ..report }
    }

    pub fn of_reproduction(config: &Config, summary: &Summary, found: &Reproduction) -> Self {
        let (sections, runs) = (reproduction::sections(found), found.runs());
        let report = Self::new("reproduce", config, summary, sections, runs.first().map(|&(_, run)| run));
        Self { cautions: no_results(&found.unsolved), ..report }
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
            cautions: Vec::new(),
            sections: discovery::benchmark(found),
        }
    }

    pub fn of_cases(found: &CaseRanks) -> Self {
        let overview =
            vec![format!("{} of {} discovery", counted(found.cases.len(), "known case"), found.plan.task)];
        Self {
            title: "mnet discover benchmark".into(),
            overview,
            cautions: Vec::new(),
            sections: discovery::cases(found),
        }
    }

    /// The lines under the title.
    pub fn overview(&self) -> &[String] {
        &self.overview
    }

    /// The metrics that are defined on the page are those of `any` run.
    fn new(
        command: &str,
        config: &Config,
        summary: &Summary,
        mut sections: Vec<Section>,
        any: Option<&Run>,
    ) -> Self {
        sections.iter_mut().for_each(|section| section.tables.retain(|table| !table.table.is_empty()));
        sections.retain(|section| !section.tables.is_empty() || !section.figures.is_empty());
        sections.extend([words::definitions(any), loaded::section(summary)]);
        let overview = loaded::overview(config, summary);
        Self { title: format!("mnet {command}"), overview, cautions: Vec::new(), sections }
    }

    /// Adds a section of one table after the other results.
    pub fn add_table(&mut self, title: &'static str, table: CaptionedTable) {
        self.sections.insert(self.sections.len() - 2, Section::new(title, [table]));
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

fn no_results(unsolved: &[Unsolved]) -> Vec<String> {
    unsolved.iter().map(|run| format!("No result for {run}")).collect()
}
