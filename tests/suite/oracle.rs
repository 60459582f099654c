//! `check` and `fix` against an oracle that knows which value each figure stands for.
//!
//! Inputs are round, so values often collide. All numbers are whole hundredths, so the oracle
//! shares no arithmetic with the product. `ORACLE_TRIALS=1000` runs more.

use crate::support::Project;

/// A name, its formula, and the same on the values before it.
type Formula = (&'static str, &'static str, fn(&[i64]) -> i64);

/// A lesson's page names its figures in braces; those after a `$` are in math.
struct Lesson {
    inputs: &'static [(&'static str, &'static [i64])],
    formulas: &'static [Formula],
    page: &'static str,
}

const LESSONS: &[Lesson] = &[
    Lesson {
        inputs: &[
            ("crates", &[2, 4, 5, 10]),
            ("each", &[4, 5, 10, 20]),
            ("spare", &[2, 10, 20, 40]),
        ],
        formulas: &[
            ("packed", "crates * each", |it| it[0] * it[1] / 100),
            ("all", "packed + spare", |it| it[3] + it[2]),
        ],
        page: "There are {crates} crates, with {each} in each: {crates} × {each} = {packed}.\n\n\
               Add {spare} to have {all}, since ${packed} + {spare} = {all}$.\n",
    },
    Lesson {
        inputs: &[
            ("top", &[2, 4, 6, 10]),
            ("bottom", &[2, 6, 8, 10]),
            ("height", &[1, 2, 4, 5]),
        ],
        formulas: &[
            ("both", "top + bottom", |it| it[0] + it[1]),
            ("area", "both * height / 2", |it| it[3] * it[2] / 200),
        ],
        page: "With $a = {top}$, $b = {bottom}$ and $h = {height}$, the area is {area}.\n\n\
               $({top} + {bottom}) \\times {height} / 2 = {both} \\times {height} / 2 = {area}$\n",
    },
    Lesson {
        inputs: &[
            ("pay", &[100, 200, 400, 500]),
            ("tax", &[10, 20, 25, 50]),
            ("bonus", &[20, 50, 100]),
        ],
        formulas: &[
            ("taken", "pay * tax / 100", |it| it[0] * it[1] / 10_000),
            ("kept", "pay - taken + bonus", |it| it[0] - it[3] + it[2]),
        ],
        page: "---\ntitle: What is left of {pay}\nexample: e\n---\n\
               | Pay | Tax | Bonus |\n|---|---|---|\n| {pay} | {taken} | {bonus} |\n\n\
               The rate is {tax} in $100$, and you keep {kept}.\n",
    },
];

const TRIALS: u64 = 60;

struct Dice(u64);

impl Dice {
    fn roll(&mut self, sides: usize) -> usize {
        self.0 = self
            .0
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % sides
    }
}

struct Trial {
    lesson: &'static Lesson,
    project: Project,
    inputs: Vec<i64>,
    /// The text before each figure, and after the last.
    texts: Vec<String>,
    /// The value that each figure stands for.
    slots: Vec<usize>,
    story: String,
}

impl Trial {
    fn new(lesson: &'static Lesson, dice: &mut Dice) -> Self {
        let names = lesson
            .inputs
            .iter()
            .map(|it| it.0)
            .chain(lesson.formulas.iter().map(|it| it.0));
        let names: Vec<_> = names.collect();
        let mut parts = lesson.page.split(['{', '}']);
        let scope = if lesson.page.starts_with("---") {
            ""
        } else {
            "<!-- example: e -->\n\n"
        };
        let (mut texts, mut slots) = (
            vec![format!("{scope}{}", parts.next().unwrap())],
            Vec::new(),
        );
        let pins = dice.roll(3);
        while let (Some(name), Some(after)) = (parts.next(), parts.next()) {
            let before = texts.concat();
            let (open, close) = match before.matches('$').count() % 2 {
                _ if dice.roll(2) >= pins || before.ends_with("left of ") => Default::default(),
                0 => ("[".to_string(), format!("](={name})")),
                _ => (format!("\\pin{{{name}}}{{"), "}".to_string()),
            };
            *texts.last_mut().unwrap() += &open;
            texts.push(close + after);
            slots.push(names.iter().position(|it| *it == name).unwrap());
        }
        let inputs = lesson
            .inputs
            .iter()
            .map(|(_, pool)| pool[dice.roll(pool.len())]);
        let mut trial = Self {
            lesson,
            project: Project::empty(),
            inputs: inputs.collect(),
            texts,
            slots,
            story: String::new(),
        };
        trial.write_examples();
        trial.write_page(&trial.truth());
        trial
    }

    fn truth(&self) -> Vec<i64> {
        let mut values: Vec<i64> = self.inputs.iter().map(|it| it * 100).collect();
        for (.., compute) in self.lesson.formulas {
            values.push(compute(&values));
        }
        self.slots.iter().map(|at| values[*at]).collect()
    }

    fn write_examples(&mut self) {
        let inputs = self.lesson.inputs.iter().zip(&self.inputs);
        let inputs = inputs.map(|((name, _), value)| format!("{name} = {value}\n"));
        let formulas = self
            .lesson
            .formulas
            .iter()
            .map(|(name, text, _)| format!("{name} = '{text}'\n"));
        let text: String = inputs.chain(formulas).collect();
        self.project
            .write("examples.toml", format!("[e]\n{text}hundred = 100\n"));
        self.story += &format!("inputs {:?}\n", self.inputs);
    }

    fn change_input(&mut self, dice: &mut Dice) {
        let at = dice.roll(self.inputs.len());
        let pool = self.lesson.inputs[at].1;
        let now = pool.iter().position(|it| *it == self.inputs[at]).unwrap();
        self.inputs[at] = pool[(now + 1 + dice.roll(pool.len() - 1)) % pool.len()];
        self.write_examples();
    }

    fn write_page(&self, figures: &[i64]) {
        let written = figures
            .iter()
            .map(|it| (*it as f64 / 100.0).to_string())
            .chain([String::new()]);
        let page: String = self
            .texts
            .iter()
            .zip(written)
            .map(|(text, figure)| text.clone() + &figure)
            .collect();
        self.project.write("content/page.md", page);
    }

    /// Nothing but the figures may have changed.
    fn figures(&self) -> Vec<i64> {
        let page = self.project.read("content/page.md");
        let mut rest = page.as_str();
        let read = |text: &String| {
            rest = rest
                .strip_prefix(text)
                .unwrap_or_else(|| panic!("{}{page}", self.story));
            let figure = rest[..rest
                .find(|c: char| !c.is_ascii_digit() && c != '.')
                .unwrap_or(0)]
                .trim_end_matches('.');
            rest = &rest[figure.len()..];
            figure
                .parse::<f64>()
                .ok()
                .map(|it| (it * 100.0).round() as i64)
        };
        self.texts.iter().filter_map(read).collect()
    }

    /// A computed value may be rounded to a whole number.
    fn is_right(figure: i64, truth: i64) -> bool {
        figure == truth || figure == (truth + 50) / 100 * 100
    }

    fn assert_not_silent(&mut self) -> bool {
        let is_green = self.project.run(&["check"]).status == 0;
        let is_right =
            (self.figures().iter().zip(self.truth())).all(|(it, truth)| Self::is_right(*it, truth));
        assert!(
            is_right || !is_green,
            "{}{}",
            self.story,
            self.project.read("content/page.md")
        );
        is_green
    }

    fn fix(&mut self) -> bool {
        self.assert_not_silent();
        let before = self.figures();
        self.story += &format!("fix from {before:?}\n");
        self.project.run(&["fix"]);
        for ((now, was), truth) in self.figures().iter().zip(before).zip(self.truth()) {
            assert!(
                *now == was || Self::is_right(*now, truth),
                "{}{}",
                self.story,
                self.project.read("content/page.md")
            );
        }
        self.assert_not_silent()
    }
}

/// Whether `fix` finished the page.
fn run(seed: u64) -> bool {
    let mut dice = Dice(seed);
    let mut trial = Trial::new(&LESSONS[seed as usize % LESSONS.len()], &mut dice);
    assert_eq!(trial.project.run(&["lock"]).status, 0, "{}", trial.story);
    let (old_page, old_lock) = (trial.figures(), trial.project.read("addsup.lock"));
    trial.change_input(&mut dice);
    match dice.roll(5) {
        // The author mends some figures by hand.
        0 => {
            let both = old_page.iter().zip(trial.truth());
            trial.write_page(
                &both
                    .map(|(old, new)| [*old, new][dice.roll(2)])
                    .collect::<Vec<_>>(),
            );
        }
        // `fix` is killed before it moves the lock, or before it writes the page. An error
        // elsewhere leaves the same files behind.
        stage @ (1 | 2) => {
            trial.project.write("content/other.md", "[gone](gone.md)\n");
            trial.project.run(&["fix"]);
            trial.project.write("content/other.md", "Mended.\n");
            if stage == 1 {
                trial.write_page(&old_page);
            }
            trial.change_input(&mut dice);
        }
        // Only the page is committed.
        3 => {
            trial.fix();
            trial.project.write("addsup.lock", old_lock);
        }
        _ => {}
    }
    trial.fix();
    let once = trial.figures();
    let is_finished = trial.fix();
    assert_eq!(trial.figures(), once, "{}", trial.story);
    is_finished
}

#[test]
fn no_figure_is_stale_and_green_or_rewritten_to_another_value() {
    let trials = std::env::var("ORACLE_TRIALS").map_or(TRIALS, |it| it.parse().unwrap());
    let finished = (0..trials).filter(|seed| run(*seed)).count() as u64;
    assert!(finished > trials / 4, "{finished}");
}
