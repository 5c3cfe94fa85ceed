//! `arena check`: gathers the answers, marks each, and lays the marks out.

use std::path::Path;

use arbiter_arena::lab::{as_spreadsheet_text, to_csv};
use arbiter_arena::scenario::{InputError, Link};
use arbiter_arena::teaching::{
    Lesson, Mark, drop_repeated_answers, mark, read_answers, read_link, revision_remark,
};
use serde::Serialize;

use crate::changes::Changes;
use crate::opening::{check_load, is_link, is_path, read};
use crate::tables;

pub struct MarksTable {
    pub rows: Vec<MarksRow>,
}

#[derive(Serialize)]
pub struct MarksRow {
    /// Where the answer came from: a file, perhaps with a line, or a place on the command line.
    answer: String,
    student: Option<String>,
    #[serde(flatten)]
    mark: Mark,
    /// Why it could not be read.
    error: Option<String>,
    /// Says so if the answer or the task comes from another revision of the engine.
    remark: Option<String>,
}

impl MarksTable {
    pub fn mark(
        assignment: &str,
        answers: &[String],
        changes: &Changes,
    ) -> Result<Self, InputError> {
        let Link { scenario: mut task, revision, .. } = task(assignment)?;
        let read_file = |bytes: &[u8]| read_answers(&task, bytes);
        let mut handed_in: Vec<_> = answers
            .iter()
            .enumerate()
            .flat_map(|(index, it)| gather(it, index, read_file))
            .collect();
        drop_repeated_answers(&mut handed_in);
        changes.apply(&mut task)?;
        let playable = |link: Link| check_load(&link.scenario, changes).map(|()| link);
        let rows = handed_in.into_iter().map(|(answer, link)| match link.and_then(playable) {
            Ok(mut link) => {
                changes.apply(&mut link.scenario)?;
                Ok(MarksRow {
                    answer,
                    mark: mark(&task, &link.scenario)?,
                    student: link.student,
                    error: None,
                    remark: revision_remark(&revision, &link.revision),
                })
            }
            Err(error) => Ok(MarksRow {
                answer,
                student: None,
                mark: Mark::default(),
                error: Some(error.to_string()),
                remark: None,
            }),
        });
        Ok(Self { rows: rows.collect::<Result<_, InputError>>()? })
    }

    /// A failed answer is a result, but one that could not be read is bad input.
    pub fn verdict(&self) -> Result<(), InputError> {
        let unread = self
            .rows
            .iter()
            .find_map(|row| Some(InputError::new(&row.answer, row.error.as_ref()?)));
        unread.map_or(Ok(()), Err)
    }

    pub fn table(&self) -> String {
        let (header, rows) = self.cells(str::to_owned);
        tables::table(header, rows.into_iter())
    }

    pub fn csv(&self) -> String {
        let (header, rows) = self.cells(as_spreadsheet_text);
        to_csv(header, rows.into_iter())
    }

    /// `text` is applied to whatever a student may have written.
    fn cells(&self, text: fn(&str) -> String) -> (Vec<String>, Vec<Vec<String>>) {
        let measures = self.rows.iter().map(|row| &row.mark.outcomes).find(|it| !it.is_empty());
        let measures: Vec<_> =
            measures.into_iter().flatten().map(|it| format!("worst_{}", it.measure)).collect();
        let row = |MarksRow { answer, student, mark, error, remark }: &MarksRow| {
            let (result, note) = match error {
                Some(error) => ("unreadable", error.clone()),
                None if !mark.forbidden.is_empty() => {
                    ("not allowed", format!("changes {}", mark.forbidden.join(", ")))
                }
                None if mark.passed => ("pass", String::new()),
                None => {
                    let seeds: Vec<_> = mark.failed_seeds.iter().map(u64::to_string).collect();
                    ("fail", format!("on seed {}", seeds.join(", ")))
                }
            };
            let note = match remark {
                Some(remark) if note.is_empty() => remark.clone(),
                Some(remark) => format!("{note} ({remark})"),
                None => note,
            };
            let student = text(student.as_deref().unwrap_or_default());
            let worst = (0..measures.len())
                .map(|at| mark.outcomes.get(at).map(|it| rounded(it.worst)).unwrap_or_default());
            let first = [student, text(answer), result.into(), mark.passed_seeds.len().to_string()];
            first.into_iter().chain(worst).chain([text(&note)]).collect()
        };
        let rows = self.rows.iter().map(row).collect();
        let first = ["student", "answer", "result", "seeds_passed"].map(String::from);
        (first.into_iter().chain(measures).chain(["note".into()]).collect(), rows)
    }
}

fn task(source: &str) -> Result<Link, InputError> {
    if let Some(lesson) = Lesson::in_link(source) {
        Ok(Link::new(lesson?.start()))
    } else if is_link(source) {
        Link::parse(source).map_err(|error| error.within("assignment"))
    } else if is_path(source) {
        read_link(&read(Path::new(source))?).map_err(|error| error.within(source))
    } else {
        Ok(Link::new(Lesson::named(source)?.start()))
    }
}

/// The answers in one argument, each with where it was found. Never empty.
fn gather(
    source: &str,
    index: usize,
    read_file: impl Fn(&[u8]) -> Vec<(usize, Result<Link, InputError>)>,
) -> Vec<(String, Result<Link, InputError>)> {
    if is_link(source) {
        return vec![(format!("link {}", index + 1), Link::parse(source))];
    }
    let links = match read(Path::new(source)) {
        Ok(bytes) => read_file(&bytes),
        Err(error) => vec![(1, Err(InputError::new("file", error.cause)))],
    };
    let is_alone = links.len() == 1;
    let place = |line| if is_alone { source.to_owned() } else { format!("{source}:{line}") };
    links.into_iter().map(|(line, link)| (place(line), link)).collect()
}

fn rounded(value: f64) -> String {
    ((value * 1000.0).round() / 1000.0).to_string()
}
