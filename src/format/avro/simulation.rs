//! Simulates a reader on a decoded message, to verify that an example goes wrong where its finding says.

use super::datum::Datum;
use super::logical::Logical;
use super::matching::{FieldSource, Matcher};
use super::model::{Body, Field, Named, Primitive, Shape, Type};
use crate::format::effort::{Allowance, brief};

/// The part of a schema that a fault is about, by address.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct FaultSite(*const ());

impl FaultSite {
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

/// Describes what the reader does at `site` with this message. Returns `None` if nothing goes wrong there.
pub fn fault_at(matcher: &Matcher, datum: &Datum, site: FaultSite, budget: &mut Allowance) -> Option<String> {
    let mut simulation = Simulation { matcher, site, budget, outcome: None };
    simulation.read(datum, &matcher.writer.file.root, &matcher.reader.file.root);
    simulation.outcome
}

struct Simulation<'m, 'a> {
    matcher: &'m Matcher<'a>,
    site: FaultSite,
    budget: &'m mut Allowance,
    outcome: Option<String>,
}

impl<'a> Simulation<'_, 'a> {
    fn fault(&mut self, site: FaultSite, outcome: impl FnOnce() -> String) {
        if site == self.site && self.outcome.is_none() {
            self.outcome = Some(outcome());
        }
    }

    /// Reads a value of the type `written` as `read`, and notes what goes wrong at the site under test.
    fn read(&mut self, datum: &Datum, written: &'a Type, read: &'a Type) {
        let Matcher { writer, reader, .. } = self.matcher;
        if self.outcome.is_some() || self.budget.is_spent() {
            return;
        }
        let (index, datum) = match datum {
            Datum::Union(index, inner) => (*index, &**inner),
            _ => (0, datum),
        };
        if self.site == FaultSite::written(written)
            && let Some(name) = self.matcher.colliding_branch(written)
        {
            self.fault(FaultSite::written(written), || format!("fail: the union has {name} twice"));
        }
        let branch_match = self.matcher.branch_match(written, index, read);
        let written = &written.branches()[index];
        if branch_match.taken().is_none() {
            let refused_by = match writer.shape(written) {
                Shape::Named(named) => RefusedBy::of_named(named),
                _ => RefusedBy::AllReaders,
            };
            let outcome = || refusal(refused_by, &writer.describe(written), &reader.describe(read));
            self.fault(FaultSite::written(written), outcome);
        }
        let Some(choice) = branch_match.nearest() else { return };
        let read = &read.branches()[choice];
        if let (Some(from), Some(to)) = (writer.logical(written), reader.logical(read))
            && let Some(outcome) = misreading(datum, from, to)
        {
            self.fault(FaultSite::written(written), || outcome);
        }
        match (datum, writer.shape(written), reader.shape(read)) {
            (_, Shape::Primitive(_), Shape::Primitive(to)) => {
                if let Some(outcome) = lossy_promotion(datum, to) {
                    self.fault(FaultSite::written(written), || outcome);
                }
            }
            (Datum::Array(items), Shape::Array(written), Shape::Array(read)) => {
                for item in items {
                    self.read(item, written, read);
                }
            }
            (Datum::Map(entries), Shape::Map(written), Shape::Map(read)) => {
                for (_, value) in entries {
                    self.read(value, written, read);
                }
            }
            (_, Shape::Named(written), Shape::Named(read)) => self.named(datum, written, read),
            _ => {}
        }
    }

    fn named(&mut self, datum: &Datum, written: &'a Named, read: &'a Named) {
        if !self.matcher.names_match(written, read) {
            let found = self.matcher.aliased_name(written);
            self.fault(FaultSite::name(read), || refusal(RefusedBy::of_named(read), &brief(found), &brief(&read.name)));
        }
        match (datum, &written.body, &read.body) {
            (Datum::Fixed(bytes), _, Body::Fixed { size }) if bytes.len() != *size => {
                self.fault(FaultSite::body(read), || format!("fail: found {} bytes, expected {size}", bytes.len()));
            }
            (Datum::Enum(index), Body::Enum { symbols: sent, .. }, Body::Enum { default: None, .. }) => {
                let symbol = &sent[*index].name;
                if read.symbol(symbol).is_none() {
                    self.fault(FaultSite::body(read), || format!("fail: no symbol matches {symbol}"));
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
        if let Some(field) = written.fields().iter().find(|field| FaultSite::field(field) == self.site)
            && matcher.outdated_default(field).is_some()
        {
            self.fault(self.site, || format!("in Java fail: invalid default for {}", field.name));
        }
        let field_sources: Vec<(FieldSource, &Field)> =
            matcher.fields(written, read).into_iter().zip(read.fields()).collect();
        for (field_source, field) in &field_sources {
            let name = &field.name;
            let site = FaultSite::field(field);
            match field_source {
                FieldSource::Ambiguous(..) => self.fault(site, || format!("fail: two values for {name}")),
                FieldSource::Field(_) => {}
                _ if matcher.reader.usable_default(field).is_some() => {}
                _ => self.fault(site, || format!("fail: no value for {name}")),
            }
        }
        for (field_source, field) in field_sources {
            if let Some(index) = field_source.source() {
                self.read(&values[index], &written.fields()[index].kind, &field.kind);
            }
        }
    }
}

/// Describes a reader's failure on a value of the wrong type.
fn refusal(refused_by: RefusedBy, found: &str, expected: &str) -> String {
    let readers = match refused_by {
        RefusedBy::AllReaders => "",
        RefusedBy::StrictReaders => "that follow the specification ",
    };
    format!("{readers}fail: found {found}, expected {expected}")
}

/// Which readers fail. Java's decoder accepts some things that the specification refuses.
#[derive(Clone, Copy)]
enum RefusedBy {
    AllReaders,
    StrictReaders,
}

impl RefusedBy {
    /// Returns who refuses a named type of another name. Java's decoder accepts it if it is a record.
    fn of_named(named: &Named) -> Self {
        if named.is_record() { Self::StrictReaders } else { Self::AllReaders }
    }
}

/// Describes how a value changes its meaning between two logical types, if it does.
fn misreading(datum: &Datum, from: Logical, to: Logical) -> Option<String> {
    let (sent, seen) = (from.meaning(datum), to.meaning(datum));
    if sent != seen {
        return Some(format!("take {sent} for {seen}"));
    }
    // By the specification, two decimals match only if their scales and precisions do.
    (!from.agrees_with(to)).then(|| refusal(RefusedBy::StrictReaders, &from.to_string(), &to.to_string()))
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
