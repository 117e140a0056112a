//! The theme. All APIs of a book share the stylesheet and the script, whose first line lists them.

use crate::options::FullText;
use crate::output::{Hash, ThemeFile};
use crate::paths::href;
use crate::targets::{Book, template, with_line_ends_of};
use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

const SETTINGS_START: &str = "const apibookSettings = ";

/// What the script needs to know of one API.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct ApiSettings {
    pub folder: String,
    pub searched: FullText,
    /// Whether it has no list of symbols, since people edit its chapters.
    pub is_clean: bool,
    pub logo: Option<String>,
    pub mathjax: String,
    pub macros: Map<String, Value>,
    pub tex_packages: Vec<String>,
    pub equation_numbers: Option<String>,
}

/// The API whose folder holds the chapter at `path`.
pub fn api_of<'a>(apis: &'a [ApiSettings], path: &str) -> Option<&'a ApiSettings> {
    apis.iter().rfind(|api| path.starts_with(&api.folder))
}

/// The script's first line. It is also the only record of an API that was added with `--clean`.
#[derive(Serialize, Deserialize)]
struct Settings {
    #[serde(flatten)]
    first: ApiSettings,
    #[serde(default)]
    others: Vec<ApiSettings>,
}

/// Whether all APIs of a book share this file.
pub fn is_common(path: &str) -> bool {
    href::folder(path) == "theme/" && href::stem(path) == "apibook"
}

/// A file's line of settings, if it has one, and the rest.
fn split_settings(file: &[u8]) -> (Option<&[u8]>, &[u8]) {
    let unmarked = file.strip_prefix("\u{feff}".as_bytes()).unwrap_or(file);
    let Some(rest) = unmarked.strip_prefix(SETTINGS_START.as_bytes()) else { return (None, file) };
    let (line, body) = rest.split_at(memchr::memchr(b'\n', rest).map_or(rest.len(), |at| at + 1));
    (line.trim_ascii_end().strip_suffix(b";"), body)
}

/// The APIs that a script's first line lists.
pub fn apis_in(script: &[u8]) -> Result<Vec<ApiSettings>> {
    let (Some(json), _) = split_settings(script) else { return Ok(Vec::new()) };
    let settings: Settings = serde_json::from_slice(json)
        .with_context(|| format!("cannot read the first line of {}; delete the file", template::SCRIPT))?;
    Ok([vec![settings.first], settings.others].concat())
}

impl Book<'_> {
    /// The other APIs that use the theme.
    pub(super) fn neighbours(&self) -> Result<Vec<ApiSettings>> {
        let mut apis = apis_in(&self.project.read(template::SCRIPT)?.unwrap_or_default())?;
        // The script may have been deleted, or be one side of a merge.
        for folder in self.project.history.other_folders() {
            if apis.iter().all(|api| api.folder != folder) {
                let mathjax = self.options.mathjax.clone();
                apis.push(ApiSettings { folder: folder.to_owned(), mathjax, ..ApiSettings::default() });
            }
        }
        apis.retain(|api| api.folder != self.options.folder());
        Ok(apis)
    }

    /// `own` is None for an API that leaves the book.
    pub(super) fn write_theme(&self, own: Option<ApiSettings>) -> Result<()> {
        let mut apis = self.neighbours()?;
        let has_neighbours = !apis.is_empty();
        apis.extend(own);
        apis.sort_by(|a, b| a.folder.cmp(&b.folder));
        let Some((first, others)) = apis.split_first() else { return self.refuse_edited_theme() };
        let settings = template::script_literal(&Settings { first: first.clone(), others: others.to_vec() })?;
        for (path, content) in self.template.theme() {
            if is_common(path) {
                let lead = if path == template::SCRIPT {
                    format!("{SETTINGS_START}{settings};\n")
                } else {
                    String::new()
                };
                self.write_common(path, &lead, content, has_neighbours)?;
            } else if self.options.into.is_none() {
                // Somebody else's book keeps its own sidebar and pages.
                self.project.put(path, content)?;
            }
        }
        Ok(())
    }

    fn write_common(&self, path: &str, lead: &str, content: &[u8], has_neighbours: bool) -> Result<()> {
        let (records, folder) = (self.project.history.theme(path), self.options.folder());
        let current = self.project.read(path)?;
        let body = current.as_deref().map(|current| split_settings(current).1);
        let is_own = self.template.is_replaced(path);

        // Another API's template, or the people who own a clean migration, chose this file.
        let is_chosen = match records.first() {
            Some(record) => record.template_of.as_ref().is_some_and(|other| other != folder),
            // The script must fit the data that this run writes for it.
            None => has_neighbours && path != template::SCRIPT,
        };
        if let Some(body) = body.filter(|_| is_chosen && !is_own) {
            return self.project.put_theme(
                path,
                &[lead.as_bytes(), body].concat(),
                records.first().copied().cloned(),
            );
        }
        if let Some(current) = &current
            && body.map(Hash::of) != Some(Hash::of(content))
            && !self.is_as_written(path, current)
        {
            if records.is_empty() && !has_neighbours {
                self.project.note_foreign(path)
            } else {
                self.project.note_edited(path)
            }
        }
        let record = ThemeFile { hash: Hash::of(content), template_of: is_own.then(|| folder.to_owned()) };
        self.project.put_theme(path, &[lead.as_bytes(), content].concat(), Some(record))
    }

    /// The hash of a manifest of format 1 covers the line of settings too.
    fn is_as_written(&self, path: &str, current: &[u8]) -> bool {
        let hashes = [Hash::of(split_settings(current).1), Hash::of(current)];
        self.project.history.theme(path).iter().any(|record| hashes.contains(&record.hash))
    }

    /// The theme goes with the last API that uses it, unless a person has worked on it.
    pub fn refuse_edited_theme(&self) -> Result<()> {
        for path in self.project.history.manifests().flat_map(|manifest| manifest.theme.keys()) {
            if self.project.read(path)?.is_some_and(|current| !self.is_as_written(path, &current)) {
                self.project.note_edited(path);
            }
        }
        Ok(())
    }

    /// Keeps the built book out of git.
    pub(super) fn write_ignore_file(&self) -> Result<()> {
        let Some(folder) = href::join("", &self.layout.build.to_string_lossy()) else { return Ok(()) };
        let line = format!("/{folder}/\n");
        let merge = |text: &str| {
            if text.lines().any(|each| each.trim().trim_matches('/') == folder) {
                return Ok(text.to_owned());
            }
            let separator = if text.is_empty() || text.ends_with('\n') { "" } else { "\n" };
            Ok(format!("{text}{separator}{}", with_line_ends_of(text, &line)))
        };
        self.project.put_shared(".gitignore", &line, merge).map(drop)
    }
}
