//! Builds a signature from the cells of Doxygen's table, which has a row for each parameter.

use crate::model::brackets::{Nested, nesting, outermost};
use crate::model::{Parameter, Signature, Style, Text};
use crate::readers::common::{declaration, title};

#[derive(Default)]
pub struct SignatureTable {
    /// All that stands before the parameters.
    pub opening: Text,
    pub parameters: Option<Vec<Parameter>>,
    /// The parameter whose cells are being read.
    next: Parameter,
    /// What follows the parameters, once their bracket has closed.
    qualifiers: Option<Text>,
}

/// Appends the text of a cell, as it reads in the row.
fn join(text: &mut Text, cell: &Text) {
    let is_glued =
        cell.as_str().starts_with([')', ',']) || cell.as_str() == "(" || text.as_str().ends_with('(');
    text.join(if is_glued { "" } else { " " }, Style::CODE, cell);
}

impl SignatureTable {
    pub fn add(&mut self, class: &str, cell: Text) {
        if let Some(qualifiers) = &mut self.qualifiers {
            if qualifiers.is_blank() && !cell.is_blank() && !cell.as_str().starts_with([')', ',']) {
                qualifiers.push_str(" ", Style::CODE);
                qualifiers.append(&cell);
            } else {
                join(qualifiers, &cell);
            }
        } else if self.parameters.is_some() {
            self.add_to_parameter(class, &cell);
        } else if cell.as_str() == "(" && !self.opening.is_blank() {
            self.parameters = Some(Vec::new());
        } else {
            join(&mut self.opening, &cell);
        }
    }

    fn add_to_parameter(&mut self, class: &str, cell: &Text) {
        // From 1.10 on, the closing bracket and what follows it share the last name's cell.
        let closes = |each: &Nested| each.byte == b')' && !each.is_bracket;
        let close =
            nesting(cell.as_str()).find(closes).map(|close| close.at).filter(|_| class != "paramtype");
        let (own, rest) = cell.split_at(close.unwrap_or(cell.as_str().len()));
        let is_last_cell = own.as_str().trim_end().ends_with(',');
        let own = own.trimmed_end(&[',', ' ']);
        if matches!(class, "paramname" | "mdname" | "mdname1") {
            (self.next.name, self.next.default) = declaration::split_default(&own);
        } else if self.next.name.is_empty() {
            join(&mut self.next.type_, &own);
        } else {
            join(&mut self.next.default, &own);
        }
        if is_last_cell || close.is_some() {
            self.end_parameter();
        }
        if close.is_some() {
            self.qualifiers = Some(rest.split_at(1).1);
        }
    }

    fn end_parameter(&mut self) {
        let mut parameter = std::mem::take(&mut self.next);
        // PHP's `$` stands in the type's cell.
        if parameter.type_.as_str().ends_with('$') {
            let (type_, sign) = parameter.type_.split_at(parameter.type_.as_str().len() - 1);
            (parameter.type_, parameter.name) =
                (declaration::trimmed(&type_), Text::of_parts([&sign, &parameter.name]));
        }
        let is_glued = parameter.type_.is_blank() || parameter.type_.as_str().ends_with(['(', '&', '*']);
        let is_only_type = parameter.name.is_blank() && parameter.default.is_blank();
        if !is_glued && !is_only_type {
            parameter.type_.push_str(" ", Style::CODE);
        }
        if parameter != Parameter::default() {
            self.parameters.get_or_insert_default().push(parameter);
        }
    }

    /// `name` is the member's, without its scope.
    pub fn into_signature(mut self, name: &str) -> Signature {
        self.end_parameter();
        let code = self.opening.as_str();
        let initialiser = outermost(code, b'=').next().filter(|_| self.parameters.is_none());
        let declared = &code[..initialiser.unwrap_or(code.len())];
        let start = title::places_of(name, declared).last().or_else(|| code.rfind(name)).unwrap_or(0);
        let end = if self.parameters.is_none() && code[start..].starts_with(name) {
            start + name.len()
        } else {
            code.len()
        };
        let is_gap = |each: &Nested| each.angles == 0 && matches!(each.byte, b' ' | b'*' | b'&' | b'(');
        let scope = nesting(&code[..start]).filter(is_gap).last().map_or(0, |gap| gap.at + 1);
        let (opening, rest) = self.opening.split_at(end);
        Signature {
            parameters: self.parameters,
            qualifiers: self.qualifiers.unwrap_or(rest),
            ..declaration::opening(&opening, scope)
        }
    }
}
