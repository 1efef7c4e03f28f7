//! The list of commands in `destrier --help`, grouped by what a user wants to do. Clap itself can
//! list them only under one heading.

use std::fmt::Write;

use clap::Command;

const GROUPS: [(&str, &[&str]); 8] = [
    ("Look at a tour", &["audit", "draw", "convert", "explore"]),
    ("Look up what is known", &["records", "tour"]),
    ("Ask your own question", &["solve", "improve", "table", "run", "extend"]),
    ("Count and list", &["count", "list", "sample", "pseudotours"]),
    ("Verify and share a result", &["check", "bundle", "export-lean"]),
    (
        "Use other solvers and machines",
        &["export", "decode", "export-proof", "import-proof", "split", "work", "merge"],
    ),
    ("Walk on numbered boards", &["trapped", "reach"]),
    ("Set up", &["completions", "man", "notices"]),
];

/// A command that is in no group is still listed, after the groups.
pub fn with_grouped_help(mut program: Command) -> Command {
    let styles = program.get_styles().clone();
    let (header, literal) = (styles.get_header(), styles.get_literal());
    let width = program.get_subcommands().map(|it| it.get_name().len()).max().unwrap_or(0);
    let mut listed = String::new();
    for (heading, names) in GROUPS {
        let _ = writeln!(listed, "{header}{heading}:{header:#}");
        for name in names {
            program = program.mut_subcommand(name, |command| {
                let about = command.get_about().map(ToString::to_string).unwrap_or_default();
                let _ = writeln!(listed, "  {literal}{name:width$}{literal:#}  {about}");
                command.hide(true)
            });
        }
        listed.push('\n');
    }
    let template =
        format!("{{about}}\n\n{{usage-heading}} {{usage}}\n\n{listed}{{all-args}}{{after-help}}");
    program.override_usage("destrier [OPTIONS] <COMMAND>").help_template(template)
}
