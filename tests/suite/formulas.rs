//! Formulas in the built book.

use crate::support::{Parts, Work, page};

fn built(content: &str, options: &str) -> (String, String) {
    let work = Work::new();
    work.write("site/index.html", page("Home", content));
    let printed = work.run(&format!("site -o out --build {options}")).ok();
    (work.read("out/book/index.html"), printed)
}

fn formula(tex: &str) -> String {
    format!("<img class='formulaInl' alt='{tex}' src='form_0.png'>")
}

#[test]
fn a_formula_is_typeset_in_text_in_a_cell_and_on_its_own() {
    let [inline, bars] = ["$a*b*c_1 \\mbox{ &lt;i&gt;*so* }$", "$|x|$"].map(formula);
    let block = formula("\\begin{eqnarray*} a &amp;=&amp; b \\\\ c &amp;=&amp; \\hdots \\end{eqnarray*}");
    let content = format!(
        "<p>{inline}</p><table><tr><th>A</th><th>B</th></tr><tr><td>{bars}</td><td>Size</td></tr></table><ul><li>Then <p>{block}</p></li></ul>"
    );
    let (html, _) = built(&content, "--strict");
    assert_eq!(html.matches("<math").count(), 3);
    html.holds(&[
        "&lt;i&gt;*so*",
        "<td>Size</td>",
        "<mtable",
        "\\mbox{ &lt;i&gt;*so* }</annotation></semantics></math>",
    ])
    .lacks(&["<em>", "$<code>", "language-math", "cdnjs"]);
}

#[test]
fn a_command_that_one_formula_defines_holds_in_the_next() {
    let both = ["$\\newcommand{\\density}{\\rho} x$", "$\\density$"].map(formula).join(" and ");
    built(&both, "--strict").0.holds(&["<mi>ρ</mi>"]);
}

#[test]
fn a_formula_that_fails_is_a_finding_and_shows_its_tex() {
    let (html, printed) = built(&formula("$\\nosuch{x}$"), "");
    printed.holds(&["1 bad-formula", "index.md", "\\nosuch{x}"]);
    html.holds(&["<code>\\nosuch{x}</code>"]);
}

#[test]
fn a_formula_nested_very_deep_ends_nothing() {
    let nested = |depth: usize| formula(&format!("${}x{}$", "{".repeat(depth), "}".repeat(depth)));
    built(&nested(1900), "").0.holds(&["<math"]);
    built(&formula(&format!("${}$", "{".repeat(3990))), "").1.holds(&["bad-formula"]);
    built(&nested(40_000), "").1.holds(&["it is too long"]);
}

#[test]
fn mathjax_gets_the_tex_if_it_is_named() {
    built(&formula("$x^2$"), "--mathjax tex.js").0.holds(&["$<code>x^2</code>$"]).lacks(&["<math"]);
}
