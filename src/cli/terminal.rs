//! What the command prints. All of it goes to stderr.

use apibook::{ApiChanges, Changes, Finding, Options, Outcome, Progress, Report, Stage};
use console::{Style, Term};
use indicatif::{ProgressBar, ProgressStyle};

/// How many findings of a kind, or changed files, are shown. The report has them all.
const SHOWN: usize = 3;
const SHOWN_IF_FAILING: usize = 20;

pub struct Terminal {
    is_quiet: bool,
    /// Draws only on a terminal.
    bar: ProgressBar,
}

impl Progress for Terminal {
    fn start(&self, stage: Stage, steps: usize) {
        if stage == Stage::Waiting {
            return self.say("Waiting for another run on the same folder");
        }
        self.bar.update(|state| {
            state.set_pos(0);
            state.set_len(steps as u64);
        });
        self.bar.set_prefix(format!("{stage:?}"));
    }

    fn advance(&self, steps: usize) {
        self.bar.inc(steps as u64);
    }
}

impl Terminal {
    pub fn new(is_quiet: bool) -> Self {
        let style = ProgressStyle::with_template("{prefix:>9} [{bar:30}] {pos}/{len}")
            .unwrap_or_else(|_| ProgressStyle::default_bar());
        let bar = if is_quiet { ProgressBar::hidden() } else { ProgressBar::no_length() };
        Self { is_quiet, bar: bar.with_style(style.progress_chars("=> ")) }
    }

    pub fn say(&self, message: &str) {
        if !self.is_quiet {
            self.line(None, message);
        }
    }

    /// Names from a page may hold control characters, which a terminal would obey.
    fn line(&self, label: Option<(&str, Style)>, message: &str) {
        let is_steering =
            |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        let text: String = message
            .chars()
            .map(|c| if is_steering(c) { c.escape_default().to_string() } else { c.to_string() })
            .collect();
        let label = label.map_or_else(String::new, |(label, style)| {
            format!("{}: ", style.for_stderr().bold().apply_to(label))
        });
        self.bar.suspend(|| _ = Term::stderr().write_line(&format!("{label}{text}")));
    }

    pub fn error(&self, error: &anyhow::Error) {
        self.bar.finish_and_clear();
        // Later lines are indented, so that none can pass for a message of its own.
        for (number, line) in format!("{error:#}").trim_end().split('\n').enumerate() {
            if number == 0 {
                self.line(Some(("error", Style::new().red())), line)
            } else {
                self.line(None, &format!("  | {line}"))
            }
        }
    }

    pub fn warnings(&self, findings: &[Finding]) {
        for Finding { page, detail, .. } in findings {
            self.line(Some(("warning", Style::new().yellow())), &format!("{page}: {detail}"));
        }
    }

    pub fn summary(&self, report: &Report, options: &Options) {
        self.bar.finish_and_clear();
        for (kind, findings) in report.by_kind() {
            let is_failing = report.outcome == Outcome::Rejected && !options.allow.contains(&kind);
            if self.is_quiet && !is_failing {
                continue;
            }
            self.line(
                Some(("warning", Style::new().yellow())),
                &format!("{} {kind}. {}", findings.len(), kind.hint()),
            );
            self.list(
                findings.iter().map(|finding| format!("{}: {}", finding.page, finding.detail)),
                if is_failing { SHOWN_IF_FAILING } else { SHOWN },
            );
        }
        let Changes { added, changed, removed, .. } = &report.chapters;
        let output = options.output.clone().unwrap_or_default();
        let has_input = !options.inputs.is_empty();
        self.say(&format!(
            "{}{}, {}, {}",
            if has_input { counted(report.pages, "page") + ", " } else { String::new() },
            counted(report.chapter_count, "chapter"),
            counted(report.links, "link"),
            counted(report.findings.len(), "warning")
        ));
        if let Some(ApiChanges { added, removed, changed, deprecated, .. }) = &report.api {
            let [added, removed, changed, deprecated] =
                [added.len(), removed.len(), changed.len(), deprecated.len()];
            self.say(&format!(
                "API: {added} added, {removed} removed, {changed} changed, {deprecated} newly deprecated"
            ));
        }
        match report.outcome {
            Outcome::ApiChanged => {
                self.line(
                    Some(("error", Style::new().red())),
                    "--fail-on found these changes, so nothing was written:",
                );
                let mut lines = Vec::new();
                for change in &options.fail_on {
                    let word = format!("{change:?}").to_lowercase();
                    let symbols = report.api.iter().flat_map(|api| api.symbols(*change));
                    lines.extend(
                        symbols.map(|symbol| format!("{word} {}: {}", symbol.name, symbol.signature)),
                    );
                }
                self.list(lines.into_iter(), SHOWN_IF_FAILING);
            }
            Outcome::Written => {
                if has_input || options.remove {
                    let (folder, [added, changed, removed]) =
                        (output.display(), [added, changed, removed].map(Vec::len));
                    self.say(&format!(
                        "Chapters in {folder}: {added} added, {changed} changed, {removed} removed"
                    ));
                }
                if !self.is_quiet {
                    self.list(removed.iter().map(|path| format!("removed {path}")), SHOWN_IF_FAILING);
                }
                if !report.settings_added.is_empty() {
                    self.say(&format!("Added to book.toml: {}", report.settings_added.join(", ")));
                }
                report.book.iter().for_each(|book| self.say(&format!("The book is at {}", book.display())));
            }
            Outcome::UpToDate => self.say(&format!("{} is up to date", output.display())),
            Outcome::OutOfDate => {
                self.line(None, &format!("{} is out of date:", output.display()));
                let all = [&report.chapters, &report.other_files].map(|changes| {
                    [("add", &changes.added), ("change", &changes.changed), ("remove", &changes.removed)]
                });
                let lines: Vec<_> = all
                    .iter()
                    .flatten()
                    .flat_map(|(verb, paths)| paths.iter().map(move |path| format!("would {verb} {path}")))
                    .collect();
                self.list(lines.into_iter(), SHOWN_IF_FAILING);
            }
            _ => self.line(
                Some(("error", Style::new().red())),
                "--strict found warnings, so nothing was written; --allow KIND accepts a kind",
            ),
        }
    }

    fn list(&self, lines: impl ExactSizeIterator<Item = String>, shown: usize) {
        let more = lines.len().saturating_sub(shown);
        lines.take(shown).for_each(|line| self.line(None, &format!("    {line}")));
        if more > 0 {
            self.line(None, &format!("    and {more} more; --report FILE lists them all"));
        }
    }
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
