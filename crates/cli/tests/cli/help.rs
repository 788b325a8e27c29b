//! Help, completions and the manual page.

use crate::support::Sandbox;

#[test]
fn commands_are_listed_by_task_with_their_own_descriptions() {
    let sandbox = Sandbox::new();
    let (overview, own) = (sandbox.ok("--help").stdout, sandbox.ok("train --help").stdout);
    let task = overview.split("\n\n").find(|task| task.starts_with("Predict functions:")).unwrap();
    assert!(task.contains(own.lines().next().unwrap()) && !task.contains("evaluate"), "{overview}");
    assert!(overview.contains("--threads") && !overview.contains('\u{1b}'), "{overview}");
}

#[test]
fn each_shell_completes_nested_commands_and_flags() {
    let sandbox = Sandbox::new();
    for shell in ["bash", "zsh", "fish", "elvish", "powershell"] {
        let outcome = sandbox.ok(&format!("completions {shell}"));
        assert!(["merge", "save-scores"].iter().all(|word| outcome.stdout.contains(word)), "{shell}");
        assert_eq!(outcome.stderr, "");
    }
    sandbox.fails("completions dos", 2, &["bash"]);
}

#[test]
fn one_manual_page_covers_nested_commands() {
    let page = Sandbox::new().ok("man").stdout;
    assert_eq!(page.lines().filter(|line| line.starts_with(".TH ")).count(), 1);
    let section = page.split("\n.SH ").find(|section| section.starts_with("\"MNET JOBS PLAN\"")).unwrap();
    for text in [r"\-\-param", ".SS FOLDS", "[default: 5]", "mnet jobs plan yeast.toml"] {
        assert!(section.contains(text), "{text} is not in {section}");
    }
}
