//! A lesson's Markdown file, cut up into its steps. `docs/teaching.md` has the form.

/// Every text is Markdown. A challenge has only the title, the summary and the last three.
#[derive(Debug, Default)]
pub struct LessonScript {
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

impl LessonScript {
    /// `None` if a part is missing.
    pub(super) fn parse(file: &'static str, is_challenge: bool) -> Option<Self> {
        let mut parts = file.split("\n## ").map(|part| part.split_once('\n'));
        let (title, summary) = parts.next()??;
        let mut section =
            |heading| parts.next()?.filter(|it| it.0.trim() == heading).map(|it| it.1.trim());
        let mut script = Self {
            title: title.strip_prefix("# ")?.trim(),
            summary: summary.trim(),
            ..Self::default()
        };
        if !is_challenge {
            let predict = section("Predict")?;
            let (question, options) = predict.split_at(predict.find("\n- [")?);
            let options: Vec<_> =
                options.trim().lines().map(|line| line.split_once("] ")).collect::<Option<_>>()?;
            script.right_guess = options.iter().position(|&(tick_box, _)| tick_box == "- [x")?;
            script.guesses = options.into_iter().map(|(_, guess)| guess).collect();
            script.question = question;
            script.watch = section("Watch")?;
            script.what_happened = section("What happened")?;
        }
        Some(Self {
            task: section(if is_challenge { "Fight" } else { "Fix" })?,
            hint: section("Hint")?,
            takeaway: section("Take away")?,
            ..script
        })
    }
}
