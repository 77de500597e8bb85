//! Lowers services. Each method becomes a record of its arguments and a record of its reply.

use super::{Linker, rules};
use crate::format::effort::brief;
use crate::format::thrift::model::{Ancestry, Declared, Service, ServiceMethod, Type, TypeId};
use crate::format::thrift::syntax::tree::{Method, RecordKind, Word};
use crate::model::{Finding, HashMap, MAX_DEPTH};

impl<'a> Linker<'a> {
    /// Adds a service without its methods, which `add_methods` adds later.
    pub(super) fn service(&mut self, file: usize, name: &Word, extends: Option<&Word>) -> usize {
        let pick = |declared| if let Declared::Service(index) = declared { Some(index) } else { None };
        let mut parent = extends.and_then(|parent| self.resolve(file, parent, "service", pick));
        if parent.take_if(|parent| self.schema.services[*parent].ancestors == MAX_DEPTH).is_some() {
            self.report(&rules::ENDLESS, file, name.span, format!("it extends over {MAX_DEPTH} services"));
        }
        let inherited = parent.map(|parent| &self.schema.services[parent]);
        let ancestry = match (inherited, extends) {
            (Some(parent), _) => parent.ancestry.clone(),
            (None, Some(parent)) => Ancestry::Unknown(self.unknown_name(file, &parent.text)),
            (None, None) => Ancestry::Known,
        };
        self.schema.services.push(Service {
            name: name.text.clone(),
            parent,
            ancestors: inherited.map_or(0, |parent| parent.ancestors + 1),
            ancestry,
            methods: Vec::new(),
            by_name: HashMap::default(),
        });
        self.schema.services.len() - 1
    }

    pub(super) fn add_methods(&mut self, file: usize, service: usize, methods: &'a [Method]) {
        self.require_distinct(file, methods.iter().map(|method| &method.name));
        let name = brief(&self.schema.services[service].name);
        let methods: Vec<ServiceMethod> = methods.iter().map(|method| self.method(file, &name, method)).collect();
        let service = &mut self.schema.services[service];
        service.by_name =
            methods.iter().enumerate().rev().map(|(index, method)| (method.name.clone(), index)).collect();
        service.methods = methods;
    }

    /// Reports methods that a service declares and also inherits.
    pub(super) fn refuse_overrides(&mut self) {
        for Service { parent, methods, .. } in &self.schema.services {
            let is_inherited = |method: &&ServiceMethod| {
                parent.is_some_and(|parent| self.schema.method(parent, &method.name).is_some())
            };
            for ServiceMethod { name, location, .. } in methods.iter().filter(is_inherited) {
                let message = format!("`{name}` is declared twice: the service inherits it too");
                self.findings.push(Finding::new(&rules::DUPLICATE, message).at(location.clone()));
            }
        }
    }

    fn method(&mut self, file: usize, service: &str, method: &'a Method) -> ServiceMethod {
        let name = method.name.text.clone();
        let location = self.at(file, method.name.span);
        let [arguments, reply] = [(RecordKind::Arguments, "args"), (RecordKind::Reply, "result")]
            .map(|(kind, suffix)| self.record(format!("{service}.{name}_{suffix}"), kind, location.clone()));
        self.add_fields(file, arguments, &method.arguments);
        self.add_fields(file, reply, &method.throws);
        self.check_throws(reply, method);
        if let Some(returns) = &method.returns {
            self.add_success(file, reply, returns);
        }
        ServiceMethod { name, location, is_oneway: method.is_oneway, arguments, reply }
    }

    fn check_throws(&mut self, reply: TypeId, method: &Method) {
        let is_oneway = method.is_oneway;
        let Type::Record(thrown) = &self.schema.types[reply] else { return };
        let is_exception = |kind: TypeId| match &self.schema.types[kind] {
            Type::Record(record) => record.kind == RecordKind::Exception,
            other => matches!(other, Type::Unknown(_)),
        };
        if let Some(field) = thrown.fields.iter().find(|field| is_oneway || !is_exception(field.kind)) {
            let message = if is_oneway { "a oneway method cannot throw" } else { "only an exception can be thrown" };
            self.findings.push(Finding::new(&rules::INVALID_THROWS, message).at(field.location.clone()));
        }
    }
}
