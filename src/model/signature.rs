//! A declaration in parts. Each part keeps the space after it, so that together they are the page's text.

use super::{Language, Style, Text, brackets};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Signature {
    /// Template heads or annotations.
    pub heads: Vec<Text>,
    /// `public static `, `virtual `.
    pub specifiers: Text,
    /// The type, or whatever else stands before the name.
    pub result: Text,
    /// With any scope that the page writes.
    pub name: Text,
    pub parameters: Option<Vec<Parameter>>,
    /// What follows: ` const`, ` = 5`, `[3]`.
    pub qualifiers: Text,
    /// `throws E`, `extends T`.
    pub clauses: Vec<Text>,
    /// The values of an enum, with any initialisers.
    pub values: Vec<Text>,
    /// What the generator says beside the declaration: `noexcept`, `inherited`.
    pub labels: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Parameter {
    pub type_: Text,
    /// With any array bounds.
    pub name: Text,
    /// With its `=`.
    pub default: Text,
}

impl Parameter {
    pub fn parts(&self) -> [&Text; 3] {
        [&self.type_, &self.name, &self.default]
    }

    /// The name less its bounds.
    pub fn bare_name(&self) -> &str {
        self.name.as_str().split('[').next().unwrap_or_default().trim()
    }

    /// What a caller has to supply: the type with any bounds, or the name where there are no types.
    pub fn whole_type(&self) -> String {
        let (type_, name) = (self.type_.as_str().trim(), self.name.as_str().trim());
        if type_.is_empty() {
            name.to_owned()
        } else {
            format!("{type_}{}", name.find('[').map_or("", |at| &name[at..]))
        }
    }
}

impl Signature {
    /// The declaration up to its list of parameters.
    pub fn opening(&self) -> Text {
        Text::of_parts([&self.specifiers, &self.result, &self.name])
    }

    /// The declaration with these separators after each head, before each parameter and before each clause.
    pub fn joined(&self, after_head: &str, before_parameter: Option<&str>, before_clause: &str) -> Text {
        let mut text = Text::default();
        for head in &self.heads {
            text.append(head);
            text.push_str(after_head, Style::CODE);
        }
        [&self.specifiers, &self.result, &self.name].into_iter().for_each(|part| text.append(part));
        if let Some(parameters) = &self.parameters {
            text.push_str("(", Style::CODE);
            for (number, parameter) in parameters.iter().enumerate() {
                if number > 0 {
                    text.push_str(",", Style::CODE);
                }
                text.push_str(before_parameter.unwrap_or(if number > 0 { " " } else { "" }), Style::CODE);
                parameter.parts().into_iter().for_each(|part| text.append(part));
            }
            text.push_str(")", Style::CODE);
        }
        text.append(&self.qualifiers);
        for clause in &self.clauses {
            text.push_str(before_clause, Style::CODE);
            text.append(clause);
        }
        text
    }

    /// The declaration on one line, less an enum's values.
    pub fn one_line(&self) -> Text {
        self.joined(" ", None, " ")
    }

    /// Moves each label that is a word of the language to its place in the declaration.
    pub fn completed(mut self, language: Language) -> Self {
        const CPP_BEFORE: [&str; 11] = [
            "friend",
            "extern",
            "static",
            "thread_local",
            "virtual",
            "explicit",
            "inline",
            "constexpr",
            "consteval",
            "constinit",
            "mutable",
        ];
        const OTHERS_BEFORE: [&str; 13] = [
            "public",
            "protected",
            "private",
            "internal",
            "new",
            "abstract",
            "static",
            "final",
            "sealed",
            "virtual",
            "override",
            "readonly",
            "synchronized",
        ];
        if self.labels.is_empty()
            || !(language.is_c_or_cpp() || matches!(language.name(), "java" | "csharp" | "php" | "d"))
        {
            return self;
        }
        let is_pure = language.is_c_or_cpp() && self.take_label("pure virtual");
        if is_pure {
            self.labels.push("virtual".to_owned());
        }
        let before: &[&str] = if language.is_c_or_cpp() { &CPP_BEFORE } else { &OTHERS_BEFORE };
        for word in before.iter().rev() {
            if self.take_label(word) && !has_word(&self.opening(), word) {
                let mut lead = Text::default();
                lead.push_str(&format!("{word} "), Style::CODE);
                self.specifiers = Text::of_parts([&lead, &self.specifiers]);
            }
        }
        if language.is_c_or_cpp() {
            self.complete_qualifiers(is_pure);
            self.complete_scoped_enum();
        }
        self
    }

    fn complete_qualifiers(&mut self, is_pure: bool) {
        let code = self.qualifiers.as_str();
        // `noexcept` stands before a trailing result.
        let arrow = brackets::outermost(code, b'-').find(|at| code[*at..].starts_with("->"));
        let end = arrow.map_or(code.len(), |at| code[..at].trim_end().len());
        if self.take_label("noexcept") && !has_word(&self.qualifiers, "noexcept") {
            self.qualifiers = std::mem::take(&mut self.qualifiers).edited(&[(end..end, " noexcept")]);
        }
        for (label, words) in [
            ("override", " override"),
            ("final", " final"),
            ("default", " = default"),
            ("delete", " = delete"),
        ] {
            if self.take_label(label) && !has_word(&self.qualifiers, label) {
                self.qualifiers.push_str(words, Style::CODE);
            }
        }
        if is_pure && !has_word(&self.qualifiers, "0") {
            self.qualifiers.push_str(" = 0", Style::CODE);
        }
    }

    /// Doxygen marks a scoped enum `strong`, and 1.9.1 does so in no other way.
    fn complete_scoped_enum(&mut self) {
        let is_scoped = self.result.as_str().starts_with("enum ") && self.take_label("strong");
        if is_scoped && !has_word(&self.result, "class") && !has_word(&self.result, "struct") {
            self.result = std::mem::take(&mut self.result).edited(&[(0.."enum".len(), "enum class")]);
        }
    }

    fn take_label(&mut self, label: &str) -> bool {
        self.labels.extract_if(.., |own| own == label).count() > 0
    }

    pub fn texts(&self) -> impl Iterator<Item = &Text> {
        let parameters = self.parameters.iter().flatten().flat_map(Parameter::parts);
        let opening = [&self.specifiers, &self.result, &self.name];
        self.heads.iter().chain(opening).chain(parameters).chain([&self.qualifiers]).chain(&self.clauses)
    }

    pub fn texts_mut(&mut self) -> impl Iterator<Item = &mut Text> {
        let parameters = self
            .parameters
            .iter_mut()
            .flatten()
            .flat_map(|each| [&mut each.type_, &mut each.name, &mut each.default]);
        let single = [&mut self.specifiers, &mut self.result, &mut self.name, &mut self.qualifiers];
        self.heads.iter_mut().chain(single).chain(parameters).chain(&mut self.clauses)
    }
}

fn has_word(text: &Text, word: &str) -> bool {
    text.as_str().split(|c| !brackets::is_name_char(c)).any(|own| own == word)
}
