//! objects.inv, through which Sphinx's intersphinx links to the symbols.

use crate::api::Symbol;
use crate::model::MemberKind;
use crate::targets::Job;
use anyhow::Result;
use flate2::Compression;
use flate2::write::ZlibEncoder;
use std::io::Write;

const INVENTORY: &str = "objects.inv";

/// In a clean book it would go stale unnoticed. A file that a person put there wins.
pub fn write(job: &Job, symbols: &[Symbol]) -> Result<()> {
    let (folder, project) = (job.options.folder(), job.book.project);
    let path = format!("{}{folder}{INVENTORY}", job.book.layout.source);
    if job.options.clean || symbols.is_empty() || project.will_hold(&path) && !project.history.lists(&path) {
        return Ok(());
    }
    project.put(&path, &of(symbols, &job.title(), folder)?)
}

/// The file stands in `folder`, and its URLs count from there.
fn of(symbols: &[Symbol], project: &str, folder: &str) -> Result<Vec<u8>> {
    let (mut lines, mut seen) = (String::new(), Vec::new());
    for (at, symbol) in symbols.iter().enumerate() {
        // They are in the order of their names.
        if symbols[..at].last().is_none_or(|last| last.name != symbol.name) {
            seen.clear();
        }
        let url = symbol.url.strip_prefix(folder).unwrap_or(&symbol.url);
        for role in roles(symbol) {
            if seen.contains(&role) {
                continue;
            }
            seen.push(role);
            // Sphinx reads a closing `$` as the name.
            let url = url.replace('$', "%24");
            let (name, shown) = match role {
                // Sphinx lowers the case of what `:ref:` names.
                LABEL => (symbol.name.to_lowercase(), symbol.name.as_str()),
                _ if role.starts_with("c:") => (symbol.name.replace("::", "."), "-"),
                _ => (symbol.name.clone(), "-"),
            };
            lines.extend([&name, " ", role, " 1 ", &url, " ", shown, "\n"]);
        }
    }
    let project = project.replace(char::is_control, " ");
    let head = format!(
        "# Sphinx inventory version 2\n# Project: {project}\n# Version: \n# The remainder of this file is compressed using zlib.\n"
    );
    let mut file = ZlibEncoder::new(head.into_bytes(), Compression::fast());
    file.write_all(lines.as_bytes())?;
    Ok(file.finish()?)
}

/// For a language that Sphinx has no domain for, such as Java.
const LABEL: &str = "std:label";

fn roles(symbol: &Symbol) -> Vec<&'static str> {
    let [c, cpp, python] = match symbol.kind {
        MemberKind::Macro => ["c:macro", "c:macro", LABEL],
        MemberKind::Function => ["c:function", "cpp:function", "py:function"],
        MemberKind::Method | MemberKind::Constructor => ["c:function", "cpp:function", "py:method"],
        MemberKind::Field => ["c:member", "cpp:member", "py:attribute"],
        MemberKind::Variable => ["c:member", "cpp:member", "py:data"],
        MemberKind::Value => ["c:enumerator", "cpp:enumerator", "py:attribute"],
        MemberKind::Enum => ["c:enum", "cpp:enum", "py:class"],
        MemberKind::Union => ["c:union", "cpp:union", "py:class"],
        MemberKind::Concept => ["c:type", "cpp:concept", LABEL],
        MemberKind::Type => ["c:type", "cpp:type", "py:class"],
        MemberKind::Namespace | MemberKind::Package | MemberKind::Module => {
            ["c:type", "cpp:type", "py:module"]
        }
        _ => ["c:struct", "cpp:class", "py:class"],
    };
    match symbol.language.as_str() {
        // C++ programs use C libraries too.
        "c" => vec![c, cpp],
        "cpp" => vec![cpp],
        "python" => vec![python],
        _ => vec![LABEL],
    }
}
