//! A lesson's Markdown file, cut up into its steps. `docs/lessons.md` has the form.

/// Every text is Markdown.
#[derive(Debug)]
pub struct Script {
    pub title: &'static str,
    /// One line for the list of lessons.
    pub summary: &'static str,
    pub question: &'static str,
    pub guesses: Vec<&'static str>,
    /// An index into `guesses`.
    pub right_guess: usize,
    /// Shown while the fight goes wrong.
    pub watch: &'static str,
    /// Shown once it has.
    pub what_happened: &'static str,
    pub task: &'static str,
    pub hint: &'static str,
    pub takeaway: &'static str,
}

impl Script {
    /// `None` if a part is missing.
    pub(super) fn parse(file: &'static str) -> Option<Self> {
        let mut parts = file.split("\n## ").map(|part| part.split_once('\n'));
        let (title, summary) = parts.next()??;
        let mut section =
            |heading| parts.next()?.filter(|it| it.0.trim() == heading).map(|it| it.1.trim());
        let predict = section("Predict")?;
        let (question, options) = predict.split_at(predict.find("\n- [")?);
        let options: Vec<_> =
            options.trim().lines().map(|line| line.split_once("] ")).collect::<Option<_>>()?;
        Some(Self {
            title: title.strip_prefix("# ")?.trim(),
            summary: summary.trim(),
            question,
            right_guess: options.iter().position(|&(tick_box, _)| tick_box == "- [x")?,
            guesses: options.into_iter().map(|(_, guess)| guess).collect(),
            watch: section("Watch")?,
            what_happened: section("What happened")?,
            task: section("Fix")?,
            hint: section("Hint")?,
            takeaway: section("Take away")?,
        })
    }
}
