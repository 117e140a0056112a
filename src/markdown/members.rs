//! A chapter's body cut at its members, for templates that print a member in their own way.

use super::layout::{add_member, lay_out};
use super::{Setting, Writer};
use crate::model::{Block, Member, MemberKind, Part, Role};
use serde::Serialize;

/// Texts named as Markdown are ready to print; the others are plain.
#[derive(Serialize)]
pub struct PrintedMember {
    name: String,
    kind: MemberKind,
    declaration: String,
    deprecated: bool,
    parameters: Vec<PrintedParameter>,
    /// Markdown: what stands between the member before and this one.
    before: String,
    /// Markdown.
    heading: String,
    /// Markdown.
    signature: String,
    /// Markdown.
    description: String,
}

#[derive(Serialize)]
struct PrintedParameter {
    name: String,
    r#type: String,
    default: String,
    is_documented: bool,
}

/// The members, and the Markdown that follows the last one.
pub fn members(blocks: Vec<Block>, setting: &Setting) -> (Vec<PrintedMember>, String) {
    let mut writer = Writer::new(setting);
    let mut print = |blocks: Vec<Block>| {
        writer.blocks(&lay_out(blocks, setting));
        std::mem::take(&mut writer.out)
    };
    let (mut members, mut between) = (Vec::new(), Vec::new());
    for block in blocks {
        let Some(Part::Member(member)) = block.part() else {
            between.push(block);
            continue;
        };
        let mut heading = Vec::new();
        let place = add_member(&mut heading, Member::clone(member), setting);
        let (description, signature) = (heading.split_off(place.end), heading.split_off(place.start));
        members.push(PrintedMember {
            name: member.name.clone(),
            kind: member.kind,
            declaration: member.signature.clone().completed(setting.language).one_line().as_str().to_owned(),
            deprecated: member.deprecation().is_some(),
            parameters: parameters(member),
            before: print(std::mem::take(&mut between)),
            heading: print(heading),
            signature: print(signature),
            description: print(description),
        });
    }
    (members, print(between))
}

fn parameters(member: &Member) -> Vec<PrintedParameter> {
    let all = member.signature.parameters.iter().flatten().map(|each| PrintedParameter {
        name: each.bare_name().to_owned(),
        r#type: each.whole_type(),
        default: each.default.as_str().trim_start_matches([' ', '=']).to_owned(),
        is_documented: member.terms(Role::Parameters).any(|term| term.name.as_str() == each.bare_name()),
    });
    all.collect()
}
