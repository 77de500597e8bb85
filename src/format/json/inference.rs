//! Infers the draft of a file that names none: the one that its keywords belong to, else draft 7.

use super::keywords::{Draft, Keyword, Role, Shape, names_types};
use super::malformed;
use crate::model::json::{Json, Member};

/// Of drafts that fit equally well, the first is taken. Draft 6 has no keyword that draft 7 lacks.
const CANDIDATES: [Draft; 4] = [Draft::DEFAULT, Draft::V2020, Draft::V2019, Draft::V4];

pub fn draft_of(root: &Json) -> Draft {
    let mut survey = DraftSurvey { misfits: Default::default(), has_definitions: root.get("definitions").is_some() };
    survey.schema(root, Certainty::Schema);
    let fits = CANDIDATES.into_iter().zip(survey.misfits);
    // Draft 4 lacks so much that it would switch constraints off. It is better that such a mixture is invalid.
    let fits = fits.filter(|(draft, misfit)| *draft != Draft::V4 || misfit.ignored == 0);
    fits.min_by_key(|(_, misfit)| *misfit).map_or(Draft::DEFAULT, |(draft, _)| draft)
}

/// How many keywords a draft would get wrong, the worst way first.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Misfit {
    refused: usize,
    /// Constraints that would have no effect.
    ignored: usize,
    /// `$defs` and anchors.
    unknown: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Certainty {
    Schema,
    /// Under an unknown keyword, which may hold data, or schemas that a pointer leads to.
    Anything,
}

struct DraftSurvey {
    misfits: [Misfit; CANDIDATES.len()],
    /// The drafts that write `definitions` void the keywords beside a `$ref`.
    has_definitions: bool,
}

impl DraftSurvey {
    fn schema(&mut self, json: &Json, certainty: Certainty) {
        if json.get("$schema").and_then(Json::as_str).and_then(Draft::named).is_some() {
            return;
        }
        for item in json.as_array().unwrap_or_default() {
            self.schema(item, Certainty::Anything);
        }
        let is_schema = certainty == Certainty::Schema || looks_like_schema(json);
        for member in json.members() {
            let Some(keyword) = Keyword::of_any_draft(&member.key).filter(|_| is_schema) else {
                self.schema(&member.value, Certainty::Anything);
                continue;
            };
            self.keyword(json, keyword, member);
            for inner in keyword.subschemas(&member.value) {
                self.schema(inner, certainty);
            }
        }
        if is_schema && json.get("$ref").and_then(Json::as_str).is_some() {
            self.beside_reference(json);
        }
    }

    fn keyword(&mut self, schema: &Json, keyword: &Keyword, member: &Member) {
        if keyword.is_in_every_draft() {
            return;
        }
        for (draft, misfit) in CANDIDATES.into_iter().zip(&mut self.misfits) {
            match Keyword::of(keyword.name, draft) {
                Some(own) if !malformed::is_of_its_kind(draft, schema, own, &member.value) => misfit.refused += 1,
                Some(_) => {}
                None if keyword.role == Role::Assertion => misfit.ignored += 1,
                None if keyword.shape == Shape::Anchor || keyword.name == "$defs" => misfit.unknown += 1,
                None => {}
            }
        }
    }

    fn beside_reference(&mut self, schema: &Json) {
        let keywords = schema.members().iter().filter_map(|member| Keyword::of_any_draft(&member.key));
        let has_constraints = keywords.filter(|keyword| keyword.role == Role::Assertion).count() > 1;
        // From 2019-09, an `$id` beside a local `$ref` changes where that leads.
        let is_rebased = schema.get("$id").is_some()
            && schema.get("$defs").is_none()
            && schema.get("definitions").is_none()
            && schema.get("$ref").and_then(Json::as_str).is_some_and(|target| target.starts_with('#'));
        for (draft, misfit) in CANDIDATES.into_iter().zip(&mut self.misfits) {
            if draft >= Draft::V2019 {
                misfit.refused += usize::from(is_rebased);
            } else {
                misfit.ignored += usize::from(has_constraints && !self.has_definitions);
            }
        }
    }
}

fn looks_like_schema(json: &Json) -> bool {
    json.get("type").is_some_and(names_types) || json.get("$ref").is_some()
}
