//! A declaration in parts. Each part keeps the space after it, so that together they are the page's text.

use super::{Style, Text};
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
    /// What the generator says beside the declaration, such as `inherited`.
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
    pub fn text(&self) -> Text {
        Text::of_parts([&self.type_, &self.name, &self.default])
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
        text.append(&self.opening());
        if let Some(parameters) = &self.parameters {
            text.push_str("(", Style::CODE);
            for (number, parameter) in parameters.iter().enumerate() {
                if number > 0 {
                    text.push_str(",", Style::CODE);
                }
                text.push_str(before_parameter.unwrap_or(if number > 0 { " " } else { "" }), Style::CODE);
                text.append(&parameter.text());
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

    pub fn one_line(&self) -> Text {
        self.joined(" ", None, " ")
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
