use std::io::{self, Write};

use clap::Command;
use clap_mangen::Man as Page;
use clap_mangen::roff::{Roff, roman};

use crate::console::Console;
use crate::help::{descendants, example};

/// Print the manual page, which covers every command
#[derive(clap::Args)]
#[command(after_help = "Example:\n  mnet man > ~/.local/share/man/man1/mnet.1")]
pub struct Man {}

impl Man {
    pub fn run(self, definition: Command, console: &Console) -> anyhow::Result<()> {
        console.omit_closing_line();
        Ok(console.stdout().write_all(manual(definition)?.as_bytes())?)
    }
}

/// One page for all commands, so that one search finds any flag.
fn manual(definition: Command) -> io::Result<String> {
    let mut root = definition.disable_help_subcommand(true);
    root.build();
    let page = Page::new(root.clone());
    let mut text = preamble();
    text += &rendered(|out| {
        page.render_title(out)?;
        page.render_name_section(out)?;
        page.render_synopsis_section(out)?;
        page.render_options_section(out)
    })?;
    for command in descendants(&root) {
        text += &section(command)?;
    }
    Ok(text)
}

fn section(command: &Command) -> io::Result<String> {
    let title = command.get_bin_name().unwrap_or_default().to_uppercase();
    let about = command.get_long_about().or(command.get_about()).unwrap_or_default().to_string();
    let mut text = Roff::new().control("SH", [title.as_str()]).text([roman(about)]).to_roff();
    if !command.has_subcommands() {
        // The flags that all commands have are at the top of the page.
        let own = command.clone().mut_args(|flag| {
            let is_common = flag.is_global_set() || flag.get_id() == "help";
            if is_common { flag.hide(true) } else { flag }
        });
        let page = Page::new(own);
        let flags = rendered(|out| {
            page.render_synopsis_section(out)?;
            page.render_options_section(out)
        })?;
        text += &flags.replace(".SH ", ".SS ");
    }
    if let Some(lines) = example(command) {
        text += &Roff::new()
            .control("SS", ["EXAMPLE"])
            .control("nf", [])
            .text([roman(lines)])
            .control("fi", [])
            .to_roff();
    }
    Ok(text)
}

/// The definitions that the renderer puts before every part, and that a page needs once.
fn preamble() -> String {
    Roff::new().render()
}

fn rendered(render: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<String> {
    let mut bytes = Vec::new();
    render(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).replace(&preamble(), ""))
}
