//! TeX as books write it, and what the reader sees of it.

use crate::support::Project;

fn project(page: &str) -> Project {
    Project::new("", page).with("templates/page.html", "{{ page.content | safe }}")
}

fn built(project: &Project) -> String {
    let run = project.run(&["build"]);
    assert_eq!(run.status, 0, "{}", run.stdout);
    project.read("site/page/index.html")
}

fn html(page: &str) -> String {
    built(&project(page))
}

/// The text, with a bar where a row ends.
fn shown(html: &str) -> String {
    let html = html.replace("</mtr>", "|").replace("<mspace width", " <");
    let text = html
        .split('<')
        .map(|it| it.split_once('>').map_or(it, |it| it.1));
    text.collect::<String>()
        .replace('\u{A0}', " ")
        .trim()
        .into()
}

#[test]
fn takes_the_tex_that_katex_takes() {
    let right = [
        r"$$p = q \tag{4}$$",
        r"$\left< a \middle> \right\gt \big{(} \Bigl< \big. \not\!\perp \not{ab} \verb|a_12%|$",
        r"$$\begin{aligned} a &= b \\ \hline c \end{aligned} \mathop\mathrm{a}_\text{b} \hspace{9px}$$",
        r"$$\text{file_10} \label{eq_12}$$ See \eqref{eq_12}.",
        r"Write \eqref{name} to refer to one.",
        r"$$p = q \tag*{$\star$}$$",
        r"$\widetilde{x} + \mbox{rate} + \textcolor{red}{y} + \color{#0a7} z \color{salmon} w$",
        r"$$\begin{equation}\begin{split} a &= b \\ &= c \end{split}\end{equation}$$",
        r"$\sum_{\substack{i \\ j}} x$",
        r"$$\begin{bmatrix} a \cr b \end{bmatrix} \begin{pmatrix*}[r] a & b \end{pmatrix*}$$",
        r"$$\left[\begin{smallmatrix} a & b \\ c & d \end{smallmatrix}\right]$$",
        r"$$\begin{array}{@{}r|*{2}{c}} \hline a & b & c \\[2pt] \hline\hline \end{array}$$",
        r"\begin{eqnarray*} a & = & b \end{eqnarray*}",
        r"\begin{alignat}{2} a &= b &\quad c &= d \end{alignat}",
        r"$$\mathop{\mathrm{arg\,max}}\limits_{x} \operatorname*{argmin}\limits_\theta f$$",
        r"$\operatorname{\mathbb{E}} \alpha*\beta \hspace*{1em} \kern-1pt \mkern3mu$",
        r"$\text{if $x_1 < y$ \& caf\'e_1, \textbf{not \emph{so}} \ldots} \small a$",
        r"$$\begin{cases} {a \over b} & c \over d \end{cases}$$",
        r"$\colorbox{yellow}{a} \rule{1em}{1pt} \smash[b]{y} \mathclap{z}$",
    ];
    let wrong = [
        r"$\ce{H2O}$",
        r"$\def\a#1{x^#1} \a{10}$",
        r"$\mathop{a}\limits_10$",
        r"$$a & b$$",
        r"$$\begin{aligned} {a & b} \end{aligned}$$",
        r"$$\begin{aligned} \sqrt[a & b]{c} \end{aligned}$$",
        r"$$\begin{aligned} \hat \\ b \end{aligned}$$",
        r"$$\begin{matrix} a \end{pmatrix}$$",
        r"$$\left( a$$",
        r"$$a \tag{1} \tag{2}$$",
        r"$\def\a{\a} \a$",
        r"$\def\a#1{\a{#1#1}} \a x$",
        r"$\def\a{\sqrt\sqrt\sqrt\a} \a$",
        r"$\def\a#1.{#1}$",
        r"$\renewcommand{\times}{+} 2 \times 3 = 6$",
        r"$\newcommand{\a}[1]{#1} \a$",
    ];
    project("").assert_pages(&["check"], "", "bad-math", &right, &wrong);
}

#[test]
fn layout_hides_no_mistake_and_is_no_figure() {
    let wrong = [
        r"$$2 + 2 = 5 \tag*{4}$$",
        r"$$1 + 1 = 2 \cr 2 + 2 = \colorbox{yellow}{5}$$",
        r"$$\small 2 + 2 = \textcolor{#00aa00}{5}$$",
        r"\begin{alignat*}{2} 2 + 2 &= 5 \end{alignat*}",
    ];
    project("").assert_pages(&["check"], "", "wrong-equation", &[], &wrong);
    let right = [
        r"$\newcommand{\norm}[1]{\|#1\|} \norm{x}$",
        r"$$x \tag*{7} \label{eq:2}$$ $\eqref{eq:2}$",
        r"$\textcolor{#00aa00}{x} \kern3pt \mkern-2mu \hspace*{2cm} \rule{2em}{3pt}$",
        r"$$\begin{array}{*{3}{c}} a \end{array}$$",
    ];
    let wrong = [
        r"$\textcolor{red}{78}$",
        r"$\hspace{1em} 78$",
        r"$x \tag{1} + 78$",
    ];
    let project = Project::new("[a]\nx = 77", "");
    project.assert_pages(
        &["check"],
        "<!-- example: a -->\n\n",
        "unmatched-figure",
        &right,
        &wrong,
    );
}

#[test]
fn two_numbers_never_run_together() {
    for (tex, text) in [
        (
            r"$$80 \times 1.2 = 96 \\ 100 - 96 = 4$$",
            "80×1.2=96|100−96=4|",
        ),
        (r"$96 \newline 100$", "96|100|"),
        (r"$$\boxed{96 \cr 100}$$", "96|100|"),
        (r"$$\left( 96 \\[1ex] 100 \right)$$", "(96|100|)"),
        (r"\begin{equation*} 96 \\ 100 \end{equation*}", "96|100||"),
        (
            r"$$\begin{matrix} {96 \\ 100} \\ \end{matrix}$$",
            "96|100||",
        ),
        (r"$\text{96 \\ 100}$", "96 | 100|"),
        (r"$x = 1 1/2$", "x=1 1/2"),
        (r"$\frac 1 2$", "12"),
        (r"$$\text{$5 to $6} \text{ or $7}$$", "$5 to $6 or $7"),
    ] {
        assert_eq!(shown(&html(tex)), text, "{tex}");
    }
}

#[test]
fn a_comment_is_neither_shown_nor_checked() {
    let page = "$$\n% was 5\n2 + 2 = 4 \\\\ % not 3\n1 + 1 = 2\n$$";
    assert_eq!(shown(&html(page)), "2+2=4|1+1=2|");
    let hidden = project("$$\n2 + 2 = 5\n% - 1\n$$").faults(&["check"]);
    assert_eq!(hidden, ["wrong-equation@content/page.md:2"]);
}

#[test]
fn macros_hold_for_a_page_or_a_site() {
    let page = r"$$\newcommand{\pair}[2][0]{(#1; #2)} \def\half{\frac12} \DeclareMathOperator{\tr}{tr}
\let\old\alpha \renewcommand\alpha{\old'}$$

$\pair{a} \pair[b]{\R} \tr \norm{x} \alpha$";
    let macros = "[macros]\nR = 'Q'\n'\\norm' = '\\lVert #1 \\rVert'";
    let project = project(page).with("addsup.toml", macros);
    let html = built(&project);
    assert_eq!(shown(&html), "(0;a)(b;Q)tr‖x‖α′");
    assert_eq!(html.matches("<math").count(), 1);
    project.write("content/other.md", r"$\norm{x} + \half$");
    assert_eq!(project.faults(&["check"]), ["bad-math@content/other.md:1"]);
    project.write("addsup.toml", "[macros]\n'a b' = 'c'");
    assert_eq!(project.faults(&["check"]), ["bad-file@addsup.toml:1"]);
}

#[test]
fn equations_are_numbered_through_the_page() {
    let page = r"See $\eqref{eq:c}$, \ref{own} and [this](#eq:c).

\begin{equation} a \end{equation}

\begin{align} b \nonumber \\ c \label{eq:c} \\ d \tag{A} \label{own} \\ \end{align}

$$e \label{plain}$$

\begin{multline} f \\ g \end{multline}

$\eqref{plain}$";
    let html = html(page);
    let lines = "See (2), A and this.\na(1)|\nb|c(2)|d(A)|\ne(3)|\nf|g(4)|\n(3)";
    assert_eq!(shown(&html), lines);
    assert!(html.contains("href=\"#own\"") && html.contains("id=\"own\""));
}

#[test]
fn a_reference_needs_one_numbered_equation() {
    let wrong = [
        r"$\eqref{nothing}$",
        r"$$a \label{one} \notag$$ $\eqref{one}$",
        r"$$a \label{one}$$ $$b \label{one}$$ $\eqref{one}$",
    ];
    project("").assert_pages(&["check"], "", "bad-math", &[], &wrong);
}

#[test]
fn a_fault_is_placed_in_the_authors_text() {
    let report = project("$$\n\\text{é} \\boxed{a}\n+ \\frax{1}\n$$").json(&["check"]);
    let fault = &report["diagnostics"][0];
    assert_eq!((&fault["line"], &fault["column"]), (&3.into(), &3.into()));
}

#[test]
fn text_in_math_stays_text() {
    let html = html(
        r#"$\operatorname{<b>x} \text{<i>&amp;} \colorbox{"><u>}{a} \tag{<s>} \label{"><q>}$"#,
    );
    for tag in ["<b>", "<i>", "<u>", "<s>", "<q>", "><b<"] {
        assert!(!html.contains(tag), "{tag} in {html}");
    }
    assert!(html.contains("&lt;i&gt;&amp;amp;"));
}

#[test]
fn a_title_shows_no_tex() {
    let template = "{{ page.title }}|{{ page.description }}|{% for it in page.toc %}{{ it.title }}#{{ it.id }}{% endfor %}";
    let title = |page: &str| built(&project(page).with("templates/page.html", template));
    assert_eq!(
        title("# Decay of $\\beta$ rays\n\n## $E = mc^2$ and $\\frac{a+b}{2}$"),
        "Decay of β rays||E = mc² and (a+b)/2#e--mc2-and-fracab2"
    );
    assert_eq!(
        title(
            "+++\ntitle = 'From $5 to $\\hat y_{10}$'\ndescription = '\\(\\sqrt{2}\\) or $6'\n+++"
        ),
        "From $5 to y\u{302}₁₀|√2 or $6|"
    );
}

#[test]
fn a_bar_in_math_drops_no_cell() {
    let page = "| $|a|$ | b | c |\n|---|---|---|\n|$5|$P(R|C)$|0.35|\n| \\(|x| = y\\) | $6 | $7 |";
    let cells = html(page).replace("</td>", ";").replace("</th>", ";");
    assert_eq!(shown(&cells), "|a|;b;c;\n$5;P(R|C);0.35;\n|x|=y;$6;$7;");
}

#[test]
fn digits_with_nothing_shown_between_them_are_one_number() {
    #[rustfmt::skip]
    let forties = [
        r"4\color{red}0", r"4\textcolor{red}{0}", r"\textcolor{red}{4}0", r"4{0}", r"{4}0",
        r"4\!0", r"4\mathbf{0}", r"4 \color{red} 0", r"4\relax0", r"4\label{x}0", r"4\text{0}",
        r"4{\color[rgb]{1,0,0}0}", r"\mathbf{4}\mathbf{0}", r"4\color{red}0.\color{blue}0",
    ];
    let pages = |sum: &str| forties.map(|it| format!("$${sum} = {it}$$"));
    let (right, wrong) = (pages("20 + 20"), pages("2 + 2"));
    let [mut right, mut wrong] =
        [&right, &wrong].map(|it| Vec::from_iter(it.iter().map(|it| &**it)));
    #[rustfmt::skip]
    right.extend([
        r"$$1\color{red}2 + 2 = 14$$", r"$$\frac{1}{2}{4} = 2$$", r"$$\frac1{2} = 0.5$$",
        r"$$2^2{3} = 12$$", r"$$\sqrt{4}3 = 6$$", r"$$999 + 1 = 1{,}\color{red}000$$",
    ]);
    wrong.extend([r"$$2 + 2 = 4.\color{red}5$$", r"$$1\color{red}2 + 2 = 4$$"]);
    project("").assert_pages(&["check"], "", "wrong-equation", &right, &wrong);
}

#[test]
fn a_number_in_two_colours_is_pinned_whole_and_never_rewritten() {
    let page = "$$\\pin{a.x}{4\\color{red}0}$$\n";
    let project = Project::new("[a]\nx = 40\n", page);
    assert_eq!(project.faults(&["check"]), [""; 0]);
    project.write("examples.toml", "[a]\nx = 4\n");
    assert_eq!(project.run(&["fix"]).status, 1);
    assert_eq!(project.read("content/page.md"), page);
    project.write("content/page.md", "$$\\pin{a.x}{4}\\color{red}0$$\n");
    assert_eq!(project.run(&["check"]).status, 1);
}

#[test]
fn a_formula_that_calls_a_macro_is_not_verified() {
    let verified = |page: &str| {
        let project = project(page).with("addsup.toml", "[macros]\nk = '5'\nsmall = '0'");
        project.run(&["coverage", "--min", "1"]).status == 0
    };
    assert!(verified(r"$\def\j{5}$ and $2 + 2 = 4$"));
    for page in [
        r"$$2 + 2 = 4.\k$$",
        r"$$2 + 2 = 4 = \k$$",
        r"$$2 + 2 = 4\small$$",
        r"$\newcommand{\j}{5}$ and $\j = 2 + 2 = 4$",
    ] {
        assert!(!verified(page), "{page}");
    }
}

#[test]
fn no_macro_makes_another_number_of_a_pinned_one() {
    let macros = r"[macros]
k = '\,000'
c = ',000'
two = '2'
m = '-'
E = '\times 10^3'
sq = '^2'
per = '\,\mathrm{s^{-1}}'
hl = '\mathbf{#1}'
thousand = '#1000'";
    let faults = |tex: &str| {
        let project = Project::new("[a]\nx = 96", &format!("${tex}$"));
        project.with("addsup.toml", macros).faults(&["check"])
    };
    for wrong in [
        r"\pin{a.x}{96}\k",
        r"\pin{a.x}{96\k}",
        r"\pin{a.x}{96}\c",
        r"\pin{a.x}{96}.\two",
        r"\pin{a.x}{96}{,}\two",
        r"\two \pin{a.x}{96}",
        r"\pin{a.x}{\m 96}",
        r"\pin{a.x}{96\E}",
        r"\thousand{\pin{a.x}{96}}",
        r"y \cdot \pin{a.x}{96}\mathbf{\two}",
        r"\frac{\pin{a.x}{96}\k}{y}",
        r"\def\z{0} \pin{a.x}{96}\z",
    ] {
        assert_eq!(faults(wrong), ["bad-math@content/page.md:1"], "{wrong}");
    }
    for right in [
        r"\frac{\pin{a.x}{96}}{\two}",
        r"\frac{\two}{\pin{a.x}{96}}",
        r"\pin{a.x}{96}\sq + \two",
        r"\pin{a.x}{96}^\two",
        r"y^\two \pin{a.x}{96}",
        r"(\pin{a.x}{96}, \two)",
        r"\pin{a.x}{96\per}",
        r"\hl{\pin{a.x}{96}} \quad \two",
        r"\pin{a.x}{96} + 4\k",
    ] {
        assert_eq!(faults(right), [""; 0], "{right}");
    }
}
