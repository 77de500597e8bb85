//! Which of the source's rules go with a sync. It never loosens a rule that the target has set for itself.

use crate::app::registry::client::RegistryClient;
use crate::policy::{Layer, RuleName, RuleSet, RuleValue};
use crate::registry::RulePlace;
use anyhow::Result;

#[derive(Clone)]
pub struct RuleCopy {
    /// In the target.
    pub place: RulePlace,
    pub rule: RuleName,
    pub value: String,
    /// The history may need it. A rule that only tightens is set last, since the history may be older than it.
    pub(super) is_needed: bool,
    pub(super) is_done: bool,
}

pub struct Ruling {
    pub copies: Vec<RuleCopy>,
    pub warnings: Vec<String>,
    /// The target's settings while versions are copied.
    pub settings: Vec<RuleValue>,
}

/// `inherited` are the copies for the places above. `is_new` says that the place has no versions in the target.
pub fn ruling(
    shelves: [&RegistryClient; 2],
    places: [RulePlace; 2],
    inherited: &[RuleCopy],
    is_new: bool,
) -> Result<Ruling> {
    let read = |file_set: usize| {
        shelves[file_set]
            .registry
            .capabilities()
            .rules
            .map_or(Ok(Vec::new()), |rules| rules.settings(&places[file_set]))
    };
    let (theirs, mut settings, place) = (read(0)?, read(1)?, &places[1]);
    let setting = |copy: &RuleCopy| RuleValue { rule: copy.rule, value: copy.value.clone(), layer: copy.place.layer() };
    // Of two settings in one layer, the first wins.
    settings.splice(..0, inherited.iter().filter(|copy| copy.is_needed).map(setting));
    let (mut copies, mut warnings) = (Vec::new(), Vec::new());
    let name = if let RulePlace::Subject(subject) = place { &subject.name } else { place.layer().name() };
    for RuleValue { rule, value, .. } in theirs.iter().filter(|setting| setting.layer == place.layer()).cloned() {
        let current = rule.effective(&settings);
        let is_set = current.layer == place.layer();
        let level = |value: &str| {
            RuleSet::resolve(&[RuleValue { rule, value: value.into(), layer: Layer::Subject }]).map(|rules| rules.level)
        };
        let tightens = if rule == RuleName::Compatibility {
            level(&value)?.implies(level(&current.value)?)
        } else {
            value == "full"
        };
        let is_chosen = match place {
            _ if !is_new => current.layer != Layer::Default,
            // Confluent's API tells its default as if someone had set it.
            RulePlace::Global => is_set && current.value != rule.effective(&[]).value,
            _ => is_set,
        };
        if current.value == value && (is_set || place.layer() != Layer::Subject) {
            continue;
        }
        if !shelves[1].registry.capabilities().rules.is_some_and(|rules| rules.keeps(place, rule)) {
            warnings.push(format!(
                "the {} rule {value} ({name}) is not copied, since the target has no such rule",
                rule.name()
            ));
        } else if is_chosen && !tightens {
            warnings.push(format!(
                "the target keeps its {} rule {} ({name}), where the source has {value}",
                rule.name(),
                current.value
            ));
        } else {
            copies.push(RuleCopy { place: place.clone(), rule, value, is_needed: !tightens, is_done: false });
        }
    }
    settings.splice(..0, copies.iter().filter(|copy| copy.is_needed).map(setting));
    Ok(Ruling { copies, warnings, settings })
}
