//! The command line: flags over apibook.toml, and the exit code.

mod terminal;

use anyhow::Result;
use apibook::{CONFIG_FILE, Options, Outcome};
use clap::parser::ValueSource;
use clap::{ArgAction, ArgMatches, CommandFactory, FromArgMatches, Parser};
use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;
use terminal::Terminal;

const FINDINGS: u8 = 1;
const COULD_NOT_RUN: u8 = 2;

const COMMAND: &str = "The command";
const EXAMPLES: &str = "\
Examples:
  apibook docs/html -o api-book --build          convert a site and build the book
  apibook lib-javadoc.jar -o api --clean         migrate once, then edit by hand
  apibook html -o my-book --into api             add to a book that you have
  apibook -o api --build --strict                build what you have edited, and check its links
  apibook html -o site --release 2.1             publish a release beside the others
  apibook --strict --allow dead-link             run what apibook.toml describes

Exit codes: 0 done, 1 findings (--strict, --check, --fail-on), 2 could not run.";

/// Turns generated Doxygen and Javadoc HTML into Markdown chapters and an mdBook project
#[derive(Parser)]
#[command(name = "apibook", version, after_help = EXAMPLES, long_about = None, args_override_self = true)]
#[command(disable_help_flag = true, disable_version_flag = true)]
struct Cli {
    #[command(flatten)]
    options: Options,
    /// Read options from this file [default: apibook.toml, here or in DIR]
    #[arg(long, value_name = "FILE", help_heading = COMMAND)]
    config: Option<PathBuf>,
    /// Print only errors and what fails the run
    #[arg(short, long, help_heading = COMMAND)]
    quiet: bool,
    /// Write the built-in template to this folder, and do nothing else
    #[arg(long, value_name = "DIR", exclusive = true, help_heading = COMMAND)]
    write_template: Option<PathBuf>,
    /// Turn names into links and typeset formulas, as a preprocessor of stock mdBook
    #[arg(long, help_heading = COMMAND)]
    preprocess: bool,
    /// Print completions for a shell, and do nothing else
    #[arg(long, value_name = "SHELL", exclusive = true, help_heading = COMMAND)]
    completions: Option<clap_complete::Shell>,
    /// Print this help
    #[arg(short, long, action = ArgAction::HelpShort, help_heading = COMMAND)]
    help: Option<bool>,
    /// Print the version
    #[arg(short = 'V', long, action = ArgAction::Version, help_heading = COMMAND)]
    version: Option<bool>,
}

pub fn run() -> ExitCode {
    // `--build=false` turns off what apibook.toml turns on.
    let command = Cli::command().mut_args(|arg| match arg.get_action() {
        ArgAction::SetTrue if arg.get_short().is_none() => arg
            .action(ArgAction::Set)
            .num_args(0..=1)
            .require_equals(true)
            .value_name("BOOL")
            .default_value("false")
            .default_missing_value("true")
            .hide_default_value(true)
            .hide_possible_values(true),
        _ => arg,
    });
    let matches = command.get_matches();
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let terminal = Terminal::new(cli.quiet);
    execute(cli, &matches, &terminal).unwrap_or_else(|error| {
        terminal.error(&error);
        ExitCode::from(COULD_NOT_RUN)
    })
}

fn execute(cli: Cli, matches: &ArgMatches, terminal: &Terminal) -> Result<ExitCode> {
    if let Some(folder) = &cli.write_template {
        apibook::write_template(folder)?;
        terminal.say(&format!("Wrote the template to {0}. Use it with --template {0}", folder.display()));
        return Ok(ExitCode::SUCCESS);
    }
    if let Some(shell) = cli.completions {
        let mut script = Vec::new();
        clap_complete::generate(shell, &mut Cli::command(), "apibook", &mut script);
        std::io::stdout().write_all(&script)?;
        return Ok(ExitCode::SUCCESS);
    }
    if cli.preprocess {
        // mdBook first asks with `supports RENDERER`, and exit code 0 says yes.
        if cli.options.inputs.first().is_none_or(|word| word != "supports") {
            terminal.warnings(&apibook::preprocess(std::io::stdin().lock(), std::io::stdout().lock())?);
        }
        return Ok(ExitCode::SUCCESS);
    }
    let beside = [
        Some(PathBuf::from(CONFIG_FILE)),
        cli.options.output.as_ref().map(|output| output.join(CONFIG_FILE)),
    ];
    let options = match cli.config.or_else(|| beside.into_iter().flatten().find(|path| path.is_file())) {
        Some(path) => {
            terminal.say(&format!("Using {}", path.display()));
            overridden(&Options::from_file(path)?, &cli.options, matches)?
        }
        None => cli.options,
    };
    let report = apibook::convert_with_progress(&options, terminal)?;
    terminal.summary(&report, &options);
    Ok(if matches!(report.outcome, Outcome::Written | Outcome::UpToDate) {
        ExitCode::SUCCESS
    } else {
        ExitCode::from(FINDINGS)
    })
}

/// The file's options, with each one that the command line gives in its place.
fn overridden(file: &Options, flags: &Options, matches: &ArgMatches) -> Result<Options> {
    let (mut merged, flags) = (serde_json::to_value(file)?, serde_json::to_value(flags)?);
    for (key, value) in flags.as_object().into_iter().flatten() {
        if matches.value_source(&key.replace('-', "_")) == Some(ValueSource::CommandLine) {
            merged[key] = value.clone();
        }
    }
    Ok(serde_json::from_value(merged)?)
}
