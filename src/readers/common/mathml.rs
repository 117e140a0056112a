//! MathML as TeX, which is the one form of a formula that Markdown has.

use crate::dom::{Attr, Child, Element};

pub fn to_tex(math: Element) -> String {
    let given = math
        .find(|each| each.is("annotation") && each.attr(Attr::Encoding).to_ascii_lowercase().contains("tex"));
    match given {
        Some(annotation) => annotation.text(),
        None if !math.attr(Attr::Alttext).is_empty() => math.attr(Attr::Alttext).to_owned(),
        None => row(math, " "),
    }
}

fn row(element: Element, separator: &str) -> String {
    let parts = element.children().filter(|child| !child.is_blank()).map(|child| match child {
        Child::Element(inner) => tex(inner),
        Child::Text(words) => escaped(words.trim()),
    });
    parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join(separator)
}

fn tex(element: Element) -> String {
    let arity = match element.tag() {
        "mfrac" | "mroot" | "msub" | "msup" | "munder" | "mover" => 2,
        "msubsup" | "munderover" => 3,
        _ => 0,
    };
    let is_well_formed = arity > 0
        && element.children().filter(|child| !child.is_blank()).count() == arity
        && element.elements().count() == arity;
    let parts: Vec<_> = element.elements().filter(|_| is_well_formed).map(tex).collect();
    let base = |part: &String| if part.chars().count() == 1 { part.clone() } else { format!("{{{part}}}") };
    match (element.tag(), &parts[..]) {
        ("mfrac", [above, below]) => format!("\\frac{{{above}}}{{{below}}}"),
        ("mroot", [inside, degree]) => format!("\\sqrt[{degree}]{{{inside}}}"),
        ("msub", [own, index]) => format!("{}_{{{index}}}", base(own)),
        ("msup", [own, power]) => format!("{}^{{{power}}}", base(own)),
        ("msubsup" | "munderover", [own, index, power]) => format!("{}_{{{index}}}^{{{power}}}", base(own)),
        ("munder", [own, below]) => format!("\\underset{{{below}}}{{{own}}}"),
        ("mover", [own, above]) => format!("\\overset{{{above}}}{{{own}}}"),
        ("msqrt", _) => format!("\\sqrt{{{}}}", row(element, " ")),
        ("mphantom", _) => format!("\\phantom{{{}}}", row(element, " ")),
        ("menclose", _) => format!("\\boxed{{{}}}", row(element, " ")),
        ("mtext" | "ms", _) => format!("\\text{{{}}}", escaped(&element.text())),
        ("mi", _) if element.text().chars().count() > 1 => format!("\\operatorname{{{}}}", row(element, " ")),
        ("mspace", _) => format!("\\, {}", row(element, " ")),
        ("mtable", _) => format!("\\begin{{matrix}} {} \\end{{matrix}}", row(element, " \\\\ ")),
        ("mtr" | "mlabeledtr", _) => row(element, " & "),
        ("mfenced", _) => {
            let fence = |attr: Attr, usual: &str| {
                escaped(if element.has_attr(attr) { element.attr(attr) } else { usual })
            };
            format!("{}{}{}", fence(Attr::Open, "("), row(element, ", "), fence(Attr::Close, ")"))
        }
        ("annotation" | "annotation-xml", _) => String::new(),
        _ => row(element, " "),
    }
}

fn escaped(words: &str) -> String {
    let mut tex = String::new();
    for c in words.chars() {
        match c {
            '{' | '}' | '#' | '%' | '&' | '$' | '_' => tex.extend(['\\', c]),
            '\\' => tex.push_str("\\backslash "),
            '^' => tex.push_str("\\wedge "),
            '~' => tex.push_str("\\sim "),
            // Invisible times, and its kin.
            '\u{2061}'..='\u{2064}' => {}
            _ => tex.push(c),
        }
    }
    tex
}
