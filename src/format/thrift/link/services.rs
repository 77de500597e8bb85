//! Services, and their methods as pairs of records.

use super::{Linker, rules};
use crate::format::effort::brief;
use crate::format::thrift::model::{Call, Declared, Service, Type, TypeId};
use crate::format::thrift::syntax::tree::{Flavor, Method, Word};
use crate::model::{Finding, HashMap, MAX_DEPTH};

impl<'a> Linker<'a> {
    /// It is left without methods.
    pub(super) fn service(&mut self, file: usize, name: &Word, extends: Option<&Word>) -> usize {
        let pick = |declared| if let Declared::Service(index) = declared { Some(index) } else { None };
        let mut parent = extends.and_then(|parent| self.resolve(file, parent, "service", pick));
        if parent.take_if(|parent| self.schema.services[*parent].ancestors == MAX_DEPTH).is_some() {
            self.report(&rules::ENDLESS, file, name.span, format!("it extends over {MAX_DEPTH} services"));
        }
        let inherited = parent.map(|parent| &self.schema.services[parent]);
        self.schema.services.push(Service {
            name: name.text.clone(),
            parent,
            ancestors: inherited.map_or(0, |parent| parent.ancestors + 1),
            is_whole: inherited.map_or(extends.is_none(), |parent| parent.is_whole),
            calls: Vec::new(),
            by_name: HashMap::default(),
        });
        self.schema.services.len() - 1
    }

    pub(super) fn add_methods(&mut self, file: usize, service: usize, methods: &'a [Method]) {
        self.require_distinct(file, methods.iter().map(|method| &method.name));
        let name = brief(&self.schema.services[service].name);
        let calls: Vec<Call> = methods.iter().map(|method| self.call(file, &name, method)).collect();
        let service = &mut self.schema.services[service];
        service.by_name = calls.iter().enumerate().rev().map(|(index, call)| (call.name.clone(), index)).collect();
        service.calls = calls;
    }

    pub(super) fn refuse_overrides(&mut self) {
        for Service { parent, calls, .. } in &self.schema.services {
            let is_inherited =
                |call: &&Call| parent.is_some_and(|parent| self.schema.call(parent, &call.name).is_some());
            for Call { name, location, .. } in calls.iter().filter(is_inherited) {
                let message = format!("`{name}` is declared twice: the service inherits it too");
                self.findings.push(Finding::new(&rules::DUPLICATE, message).at(location.clone()));
            }
        }
    }

    fn call(&mut self, file: usize, service: &str, method: &'a Method) -> Call {
        let (name, location) = (method.name.text.clone(), self.at(file, method.name.span));
        let [arguments, reply] = [(Flavor::Arguments, "args"), (Flavor::Reply, "result")]
            .map(|(flavor, suffix)| self.record(format!("{service}.{name}_{suffix}"), flavor, location.clone()));
        self.add_fields(file, arguments, &method.arguments);
        self.add_fields(file, reply, &method.throws);
        self.check_throws(reply, method.is_oneway);
        method.returns.iter().for_each(|returns| self.add_success(file, reply, returns));
        Call { name, location, is_oneway: method.is_oneway, arguments, reply }
    }

    fn check_throws(&mut self, reply: TypeId, is_oneway: bool) {
        let Type::Record(thrown) = &self.schema.types[reply] else { return };
        let is_exception = |kind: TypeId| match &self.schema.types[kind] {
            Type::Record(record) => record.flavor == Flavor::Exception,
            other => matches!(other, Type::Unknown),
        };
        if let Some(slot) = thrown.slots.iter().find(|slot| is_oneway || !is_exception(slot.kind)) {
            let message = if is_oneway { "a oneway method cannot throw" } else { "only an exception can be thrown" };
            self.findings.push(Finding::new(&rules::INVALID_THROWS, message).at(slot.location.clone()));
        }
    }
}
