use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use mnet::Progress;
use mnet_graph::{FetchEvent, FetchPlan, FetchRequest};
use mnet_store::{DownloadEvent, Downloader};

use crate::args::Force;
use crate::console::Console;

/// Download a species' STRING network, GO annotations and ontology, with a ready config
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  mnet fetch yeast --out data/yeast\n  mnet evaluate data/yeast/mnet.toml --out results/"
)]
pub struct Fetch {
    /// yeast, human, mouse, fly, or any STRING taxon together with --gaf
    species: String,
    /// The folder for the files; what it already has is not fetched again
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[command(flatten)]
    force: Force,
    /// The address or path of the annotations
    #[arg(long, value_name = "URL|FILE")]
    gaf: Option<String>,
    /// The release of STRING [default: 12.0]
    #[arg(long, value_name = "N")]
    string_version: Option<String>,
    /// A TOML file of addresses that replace the built-in ones
    #[arg(long, value_name = "FILE")]
    sources: Option<PathBuf>,
    /// Fetch the same paths from this server
    #[arg(long, value_name = "URL")]
    mirror: Option<String>,
    /// Give up on an attempt after this long without data
    #[arg(long, value_name = "SECONDS", default_value_t = Downloader::default().timeout.as_secs())]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=86_400))]
    timeout: u64,
    /// How often to try each file
    #[arg(long, value_name = "N", default_value_t = Downloader::default().attempts)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=100))]
    attempts: u32,
}

impl Fetch {
    pub fn run(self, console: &Console) -> anyhow::Result<()> {
        let Self { species, out, force, gaf, string_version, sources, mirror, timeout, attempts } = self;
        let outputs = force.outputs("fetch", sources.iter().cloned().chain(gaf.iter().map(PathBuf::from)));
        let plan =
            FetchPlan::new(&FetchRequest { species, annotations: gaf, string_version, sources, mirror })?;
        let downloader =
            Downloader { timeout: Duration::from_secs(timeout), attempts, ..Downloader::default() };
        let mut shown = 0;
        let config = plan.run(&out, &outputs, &downloader, &mut |name, event| match event {
            FetchEvent::Download(DownloadEvent::Received { bytes, total }) => {
                if bytes == 0 {
                    console.begin(&format!("downloading {name}"), total.unwrap_or(1));
                } else if total.is_some() {
                    console.advance(bytes - shown);
                }
                shown = bytes;
            }
            FetchEvent::Download(DownloadEvent::Retrying { cause }) => {
                console.note(format_args!("{name}: {cause}; trying again"))
            }
            FetchEvent::NoSequences { cause } => console
                .note(format_args!("{cause}; without sequences, the folder cannot serve as a reference")),
            FetchEvent::AlreadyHere => console.note(format_args!("{name}: already here")),
            FetchEvent::Saved { bytes } => {
                console.note(format_args!("{name}: saved, {:.1} MB", bytes as f64 / 1e6))
            }
        })?;
        console.note(format_args!("Next: mnet evaluate {} --out results", config.display()));
        Ok(writeln!(console.stdout(), "{}", config.display())?)
    }
}
