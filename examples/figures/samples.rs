//! What the manual quotes from the command line.

use std::process::Command;

use serde_json::Value;

use crate::Outcome;
use crate::manual::Manual;

pub fn write(manual: Manual) -> Outcome {
    let report: Value = serde_json::from_str(&arena("run dungeon --json")?)?;
    let checksum = report["checksum"].as_str().unwrap_or_default();
    manual.sentence("docs/library.md", "run.report().checksum); // {}\n", &[&checksum])?;

    let findings = arena("findings void-zone --set movement.mode=direct")?;
    let fire = findings.lines().find(|it| it.contains("standing_in_fire")).ok_or("nobody burns")?;
    manual.sentence("docs/why.md", "movement.mode=direct\n…\n{}\n```", &[&fire.trim_end()])?;

    let deaths = arena(
        "deaths dungeon-heroic --seconds 120 --set scoring.role.healer.group_protection=0.1",
    )?;
    let first: Vec<_> = deaths.lines().take(3).collect();
    manual.sentence("docs/why.md", "=0.1\n```\n\n```\n{}\n```", &[&first.join("\n")])
}

/// `./x figures` has built it, in the folder above this program's.
pub fn arena(arguments: &str) -> Outcome<String> {
    let program = std::env::current_exe()?.with_file_name("..").join("arena");
    let output = Command::new(program).args(arguments.split(' ')).output()?;
    match output.status.success() {
        true => Ok(String::from_utf8(output.stdout)?),
        false => Err(String::from_utf8(output.stderr)?.into()),
    }
}
