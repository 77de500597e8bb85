//! Reads a decoded message as the reader would, and lists all that goes wrong on the way.

use super::datum::Datum;
use super::logical::Logical;
use super::matching::{Matcher, Supply};
use super::model::{Body, Field, Named, Primitive, Shape, Type};
use crate::format::effort::{Allowance, brief};

/// The part of a schema that a fault is about, by address.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Site(*const ());

impl Site {
    pub fn written(kind: &Type) -> Self {
        Self(std::ptr::from_ref(kind).cast())
    }

    pub fn name(read: &Named) -> Self {
        Self(read.name.as_ptr().cast())
    }

    pub fn body(read: &Named) -> Self {
        Self(std::ptr::from_ref(&read.body).cast())
    }

    pub fn field(read: &Field) -> Self {
        Self(read.name.as_ptr().cast())
    }
}

/// What the reader does at `site` with this message, if it goes wrong there.
pub fn fault_at(matcher: &Matcher, datum: &Datum, site: Site, budget: &mut Allowance) -> Option<String> {
    let mut trial = Trial { matcher, site, budget, outcome: None };
    trial.read(datum, &matcher.writer.file.root, &matcher.reader.file.root);
    trial.outcome
}

struct Trial<'m, 'a> {
    matcher: &'m Matcher<'a>,
    site: Site,
    budget: &'m mut Allowance,
    outcome: Option<String>,
}

impl<'a> Trial<'_, 'a> {
    fn fault(&mut self, site: Site, outcome: impl FnOnce() -> String) {
        if site == self.site && self.outcome.is_none() {
            self.outcome = Some(outcome());
        }
    }

    fn read(&mut self, datum: &Datum, written: &'a Type, read: &'a Type) {
        let Matcher { writer, reader, .. } = self.matcher;
        if self.outcome.is_some() || self.budget.is_spent() {
            return;
        }
        let (index, datum) = match datum {
            Datum::Union(index, inner) => (*index, &**inner),
            _ => (0, datum),
        };
        if self.site == Site::written(written)
            && let Some(name) = self.matcher.merged_branch(written)
        {
            self.fault(Site::written(written), || format!("fail: the union has {name} twice"));
        }
        let landing = self.matcher.landing(written, index, read);
        let written = &written.branches()[index];
        if landing.taken().is_none() {
            let is_record = matches!(writer.shape(written), Shape::Named(named) if named.is_record());
            let outcome = || refusal(is_record, &writer.describe(written), &reader.describe(read));
            self.fault(Site::written(written), outcome);
        }
        let Some(choice) = landing.nearest() else { return };
        let read = &read.branches()[choice];
        if let (Some(from), Some(to)) = (writer.logical(written), reader.logical(read))
            && let Some(outcome) = misreading(datum, from, to)
        {
            self.fault(Site::written(written), || outcome);
        }
        match (datum, writer.shape(written), reader.shape(read)) {
            (_, Shape::Primitive(_), Shape::Primitive(to)) => {
                if let Some(outcome) = lossy_promotion(datum, to) {
                    self.fault(Site::written(written), || outcome);
                }
            }
            (Datum::Array(items), Shape::Array(written), Shape::Array(read)) => {
                items.iter().for_each(|item| self.read(item, written, read));
            }
            (Datum::Map(entries), Shape::Map(written), Shape::Map(read)) => {
                entries.iter().for_each(|(_, value)| self.read(value, written, read));
            }
            (_, Shape::Named(written), Shape::Named(read)) => self.named(datum, written, read),
            _ => {}
        }
    }

    fn named(&mut self, datum: &Datum, written: &'a Named, read: &'a Named) {
        if !self.matcher.names_match(written, read) {
            let found = self.matcher.known_as(written);
            self.fault(Site::name(read), || refusal(read.is_record(), &brief(found), &brief(&read.name)));
        }
        match (datum, &written.body, &read.body) {
            (Datum::Fixed(bytes), _, Body::Fixed { size }) if bytes.len() != *size => {
                self.fault(Site::body(read), || format!("fail: found {} bytes, expected {size}", bytes.len()));
            }
            (Datum::Enum(index), Body::Enum { symbols: sent, .. }, Body::Enum { default: None, .. }) => {
                let symbol = &sent[*index].name;
                if read.symbol(symbol).is_none() {
                    self.fault(Site::body(read), || format!("fail: no symbol matches {symbol}"));
                }
            }
            (Datum::Record(values), ..) if self.budget.spend(written.weight.max(read.weight)).is_some() => {
                self.record(values, written, read);
            }
            _ => {}
        }
    }

    fn record(&mut self, values: &[Datum], written: &'a Named, read: &'a Named) {
        let matcher = self.matcher;
        if let Some(field) = written.fields().iter().find(|field| Site::field(field) == self.site)
            && matcher.outdated_default(field).is_some()
        {
            self.fault(self.site, || format!("in Java fail: invalid default for {}", field.name));
        }
        let supplies: Vec<(Supply, &Field)> = matcher.fields(written, read).into_iter().zip(read.fields()).collect();
        for (supply, field) in &supplies {
            let (name, site) = (&field.name, Site::field(field));
            match supply {
                Supply::Ambiguous(..) => self.fault(site, || format!("fail: two values for {name}")),
                Supply::Field(_) => {}
                _ if matcher.reader.usable_default(field).is_some() => {}
                _ => self.fault(site, || format!("fail: no value for {name}")),
            }
        }
        for (supply, field) in supplies {
            if let Some(index) = supply.source() {
                self.read(&values[index], &written.fields()[index].kind, &field.kind);
            }
        }
    }
}

/// Java's decoder lets some things pass that the specification refuses, such as a record of another name.
fn refusal(java_may_pass: bool, found: &str, expected: &str) -> String {
    format!(
        "{}fail: found {found}, expected {expected}",
        if java_may_pass { "that follow the specification " } else { "" }
    )
}

fn misreading(datum: &Datum, from: Logical, to: Logical) -> Option<String> {
    let (sent, seen) = (from.meaning(datum), to.meaning(datum));
    if sent != seen {
        return Some(format!("take {sent} for {seen}"));
    }
    // The specification: two decimals match only if their scales and precisions do.
    (!from.agrees_with(to)).then(|| refusal(true, &from.to_string(), &to.to_string()))
}

fn lossy_promotion(datum: &Datum, to: Primitive) -> Option<String> {
    let (sent, seen) = match (datum, to) {
        (Datum::Integer(number), Primitive::Float) => (*number, *number as f32 as i64),
        (Datum::Integer(number), Primitive::Double) => (*number, *number as f64 as i64),
        (Datum::Bytes(bytes), Primitive::String) => {
            return str::from_utf8(bytes).is_err().then(|| "fail or see U+FFFD: it is not UTF-8".into());
        }
        _ => return None,
    };
    (sent != seen).then(|| format!("take {sent} for {seen}"))
}
