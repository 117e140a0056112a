//! book.toml: our settings go in, and what a person added or changed stays.

use super::theme;
use crate::targets::{Book, with_line_ends_of};
use anyhow::{Context, Result};
use mdbook_driver::config::{Config, HtmlConfig};
use toml_edit::{DocumentMut, Item, TableLike};

pub const BOOK_TOML: &str = "book.toml";

impl Book<'_> {
    /// Puts `ours`, whose text is `alone`, in place of the settings of earlier runs, and returns the file's
    /// text. `added` gets those that are new in a person's file.
    pub(super) fn write_config(
        &self,
        alone: &str,
        ours: &toml::Table,
        added: &mut Vec<String>,
    ) -> Result<String> {
        let earlier: Vec<_> = self.project.history.own().map(|api| &api.settings).collect();
        let keeps_theme = !self.neighbours()?.is_empty();
        self.project.put_shared(BOOK_TOML, alone, |current| {
            let mut document: DocumentMut = current.parse()?;
            let before = document.to_string();
            let mut merge = Merge { path: Vec::new(), added, keeps_theme };
            merge.table(document.as_table_mut(), ours, &earlier)?;
            let after = document.to_string();
            let mark = if current.starts_with('\u{feff}') && !after.starts_with('\u{feff}') {
                "\u{feff}"
            } else {
                ""
            };
            Ok(if after == before {
                current.to_owned()
            } else {
                format!("{mark}{}", with_line_ends_of(current, &after))
            })
        })
    }
}

/// Fails if mdBook 0.5 would refuse these settings, or drop all of `[output.html]` for one wrong key.
pub fn check(text: &str) -> Result<()> {
    let check = || text.parse::<Config>()?.get::<HtmlConfig>("output.html").map(drop);
    check().with_context(|| format!("mdBook 0.5 cannot use {BOOK_TOML}; remove or rename the key"))
}

struct Merge<'a> {
    path: Vec<String>,
    added: &'a mut Vec<String>,
    /// Whether other APIs need the files of the common theme.
    keeps_theme: bool,
}

impl Merge<'_> {
    /// A three-way merge: a value that is still as an earlier run wrote it is ours to change or remove.
    fn table(
        &mut self,
        current: &mut dyn TableLike,
        ours: &toml::Table,
        earlier: &[&toml::Table],
    ) -> Result<()> {
        let dropped = earlier.iter().flat_map(|table| table.keys()).filter(|key| !ours.contains_key(*key));
        for key in ours.keys().chain(dropped) {
            let (new, old): (_, Vec<_>) =
                (ours.get(key), earlier.iter().filter_map(|table| table.get(key)).collect());
            self.path.push(key.clone());
            match new.or(old.first().copied()) {
                Some(toml::Value::Table(_)) => {
                    self.subtable(current, key, new.and_then(toml::Value::as_table), &old)?
                }
                Some(toml::Value::Array(_))
                    if let Some(array) = current.get_mut(key).and_then(Item::as_array_mut) =>
                {
                    let is_in = |list: Option<&toml::Value>, item: &toml_edit::Value| {
                        list.and_then(toml::Value::as_array)
                            .is_some_and(|list| list.iter().any(|each| is_same(item, each)))
                    };
                    let is_needed = |item: &toml_edit::Value| {
                        self.keeps_theme && item.as_str().is_some_and(theme::is_common)
                    };
                    array.retain(|item| {
                        is_in(new, item) || is_needed(item) || !old.iter().any(|old| is_in(Some(old), item))
                    });
                    for item in new.and_then(toml::Value::as_array).into_iter().flatten() {
                        if !array.iter().any(|each| is_same(each, item)) {
                            array.push(editable(item)?);
                            self.note_added();
                        }
                    }
                    if array.is_empty() && new.is_none() {
                        current.remove(key);
                    }
                }
                _ => self.value(current, key, new, &old)?,
            }
            self.path.pop();
        }
        Ok(())
    }

    fn subtable(
        &mut self,
        current: &mut dyn TableLike,
        key: &str,
        ours: Option<&toml::Table>,
        old: &[&toml::Value],
    ) -> Result<()> {
        let mut empty = toml_edit::Table::new();
        empty.set_implicit(true);
        if ours.is_some() && !current.contains_key(key) {
            current.insert(key, Item::Table(empty));
        }
        let Some(table) = current.get_mut(key).and_then(Item::as_table_like_mut) else { return Ok(()) };
        let earlier: Vec<_> = old.iter().filter_map(|old| old.as_table()).collect();
        self.table(table, ours.unwrap_or(&toml::Table::new()), &earlier)?;
        if ours.is_none() && table.is_empty() {
            current.remove(key);
        }
        Ok(())
    }

    fn value(
        &mut self,
        current: &mut dyn TableLike,
        key: &str,
        new: Option<&toml::Value>,
        old: &[&toml::Value],
    ) -> Result<()> {
        let is = |value: &&toml::Value| {
            current.get(key).and_then(Item::as_value).is_some_and(|found| is_same(found, value))
        };
        match new {
            Some(new) if !current.contains_key(key) => {
                current.insert(key, Item::Value(editable(new)?));
                self.note_added();
            }
            _ if new.as_ref().is_some_and(is) || !old.iter().any(is) => {}
            Some(new) => {
                _ = current
                    .get_mut(key)
                    .map(|item| editable(new).map(|value| *item = Item::Value(value)))
                    .transpose()?
            }
            None => _ = current.remove(key),
        }
        Ok(())
    }

    /// Redirects and search settings are reported by their table, not one by one.
    fn note_added(&mut self) {
        let name = self.path[..self.path.len().min(3)].join(".");
        if !self.added.contains(&name) {
            self.added.push(name);
        }
    }
}

fn editable(value: &toml::Value) -> Result<toml_edit::Value> {
    Ok(value.to_string().parse()?)
}

fn is_same(found: &toml_edit::Value, value: &toml::Value) -> bool {
    match value {
        toml::Value::String(text) => found.as_str() == Some(text),
        _ => found
            .clone()
            .decorated("", "")
            .to_string()
            .parse::<toml::Value>()
            .is_ok_and(|found| found == *value),
    }
}
