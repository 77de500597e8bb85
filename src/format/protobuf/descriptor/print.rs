//! A decoded `FileDescriptorProto` as `.proto` text, one statement a line.

use super::Node;
use crate::format::protobuf::codec::Value;
use crate::format::protobuf::model::{Field, Kind, Scalar};
use crate::format::protobuf::options::{Literal, quote};
use crate::model::words::last_segment;

pub(super) fn file(node: Node) -> String {
    let syntax = node.text("syntax").filter(|syntax| !syntax.is_empty()).unwrap_or("proto2".into());
    let mut out = match syntax.as_str() {
        "editions" => format!("edition = \"{}\";\n", node.word("edition").trim_start_matches("EDITION_")),
        _ => format!("syntax = {};\n", quote(syntax.as_bytes())),
    };
    out.extend(
        node.texts("package").filter(|package| !package.is_empty()).map(|package| format!("package {package};\n")),
    );
    for (index, path) in node.texts("dependency").enumerate() {
        let is_in = |list| node.values(list).contains(&Value::Integer(index as i128));
        let modifier =
            [("public_dependency", "public "), ("weak_dependency", "weak ")].into_iter().find(|(list, _)| is_in(list));
        out += &format!("import {}{};\n", modifier.map_or("", |(_, word)| word), quote(path.as_bytes()));
    }
    out.extend(node.texts("option_dependency").map(|path| format!("import option {};\n", quote(path.as_bytes()))));
    out += &option_statements(node);
    out += &Scope { syntax: &syntax, nested: node.children("message_type") }.declarations(node);
    for service in node.children("service") {
        let methods = service.children("method").into_iter().map(|method| {
            let payload = |kind, streaming| {
                let stream = if method.number(streaming) == Some(1) { "stream " } else { "" };
                format!("({stream}{})", method.text(kind).unwrap_or_default())
            };
            let (request, response) =
                (payload("input_type", "client_streaming"), payload("output_type", "server_streaming"));
            format!("rpc {}{request} returns {response} {{\n{}}}\n", method.name(), option_statements(method))
        });
        out += &format!(
            "service {} {{\n{}{}}}\n",
            service.name(),
            option_statements(service),
            methods.collect::<String>()
        );
    }
    out
}

/// A file or a message, with the messages directly inside it.
struct Scope<'s, 'p, 'a> {
    syntax: &'s str,
    nested: Vec<Node<'p, 'a>>,
}

impl<'p, 'a> Scope<'_, 'p, 'a> {
    fn declarations(&self, node: Node) -> String {
        let fields = [node.children("field"), node.children("extension")].concat();
        let companions: Vec<String> =
            fields.iter().filter_map(|field| self.companion(*field)).map(Node::name).collect();
        let mut out = String::new();
        for message in self.nested.iter().filter(|message| !companions.contains(&message.name())) {
            out += &format!("{}message {} {}", visibility(*message), message.name(), self.body(*message));
        }
        for declared in node.children("enum_type") {
            out += &format!("{}enum {} {{\n{}", visibility(declared), declared.name(), option_statements(declared));
            for value in declared.children("value") {
                out += &format!(
                    "{} = {}{};\n",
                    value.name(),
                    value.number("number").unwrap_or(0),
                    bracketed(Vec::new(), value)
                );
            }
            out += &(self.reserved(declared, 0) + "}\n");
        }
        for extension in node.children("extension") {
            out +=
                &format!("extend {} {{\n{}}}\n", extension.text("extendee").unwrap_or_default(), self.field(extension));
        }
        out
    }

    /// The message that a map or a group field declares along with itself.
    fn companion(&self, field: Node) -> Option<Node<'p, 'a>> {
        let kind = field.text("type_name")?;
        let message = *self.nested.iter().find(|message| message.name() == last_segment(&kind))?;
        let is_entry = message.children("options").iter().any(|options| options.number("map_entry") == Some(1));
        (is_entry || (self.syntax == "proto2" && field.word("type") == "TYPE_GROUP")).then_some(message)
    }

    fn body(&self, message: Node<'p, 'a>) -> String {
        let scope = Scope { syntax: self.syntax, nested: message.children("nested_type") };
        let mut out = format!("{{\n{}", option_statements(message));
        let oneofs = message.children("oneof_decl");
        let oneof = |field: &Node| oneofs.get(usize::try_from(real_oneof(*field)?).ok()?);
        for run in message.children("field").chunk_by(|left, right| real_oneof(*left) == real_oneof(*right)) {
            let fields: String = run.iter().map(|field| scope.field(*field)).collect();
            out += &match oneof(&run[0]) {
                Some(oneof) => format!("oneof {} {{\n{}{fields}}}\n", oneof.name(), option_statements(*oneof)),
                None => fields,
            };
        }
        for range in message.children("extension_range") {
            out += &format!("extensions {}{};\n", numbers(range, 1), bracketed(Vec::new(), range));
        }
        out + &scope.reserved(message, 1) + &scope.declarations(message) + "}\n"
    }

    fn field(&self, field: Node) -> String {
        let label = match (field.word("label"), self.syntax) {
            ("LABEL_REPEATED", _) => "repeated ",
            ("LABEL_REQUIRED", "proto2") => "required ",
            _ if real_oneof(field).is_some() => "",
            (_, syntax) if syntax == "proto2" || field.number("proto3_optional") == Some(1) => "optional ",
            _ => "",
        };
        let mut own: Vec<String> =
            field.texts("json_name").map(|name| format!("json_name = {}", quote(name.as_bytes()))).collect();
        own.extend(field.values("default_value").iter().zip(field.texts("default_value")).map(|(value, text)| match (
            field.word("type"),
            value,
        ) {
            ("TYPE_STRING", Value::Bytes(bytes)) => format!("default = {}", quote(bytes)),
            // A bytes default is stored already escaped.
            ("TYPE_BYTES", _) => format!("default = \"{text}\""),
            _ => format!("default = {text}"),
        }));
        let rest = format!("= {}{}", field.number("number").unwrap_or(0), bracketed(own, field));
        match self.companion(field) {
            Some(group) if field.word("type") == "TYPE_GROUP" => {
                format!("{label}group {} {rest} {}", group.name(), self.body(group))
            }
            Some(entry) => {
                let parts: Vec<String> = entry.children("field").into_iter().map(type_name).collect();
                format!("map<{}> {} {rest};\n", parts.join(", "), field.name())
            }
            None => format!("{label}{} {} {rest};\n", type_name(field), field.name()),
        }
    }

    fn reserved(&self, node: Node, past_end: i128) -> String {
        let ranges = node.children("reserved_range").into_iter().map(|range| numbers(range, past_end));
        let names = node
            .texts("reserved_name")
            .map(|name| if self.syntax == "editions" { name } else { quote(name.as_bytes()) });
        ranges.chain(names).map(|reserved| format!("reserved {reserved};\n")).collect()
    }
}

/// proto3's `optional` is compiled into a oneof of its own.
fn real_oneof(field: Node) -> Option<i128> {
    field.number("oneof_index").filter(|_| field.number("proto3_optional") != Some(1))
}

/// A message's ranges end one past their last number; an enum's do not.
fn numbers(range: Node, past_end: i128) -> String {
    format!("{} to {}", range.number("start").unwrap_or(0), range.number("end").unwrap_or(0) - past_end)
}

fn type_name(field: Node) -> String {
    field.text("type_name").unwrap_or_else(|| field.word("type").trim_start_matches("TYPE_").to_lowercase())
}

fn visibility(node: Node) -> &'static str {
    match node.word("visibility") {
        "VISIBILITY_LOCAL" => "local ",
        "VISIBILITY_EXPORT" => "export ",
        _ => "",
    }
}

fn option_statements(node: Node) -> String {
    settings(node).into_iter().map(|setting| format!("option {setting};\n")).collect()
}

fn bracketed(mut own: Vec<String>, node: Node) -> String {
    own.extend(settings(node));
    if own.is_empty() { String::new() } else { format!(" [{}]", own.join(", ")) }
}

fn settings(node: Node) -> Vec<String> {
    node.children("options").into_iter().flat_map(|options| entries(options, ["(.", ")", " = "])).collect()
}

/// `marks` go before and after an extension's name, and before the value.
fn entries(node: Node, marks: [&str; 3]) -> Vec<String> {
    let [open, close, assign] = marks;
    let mut out = Vec::new();
    for (index, field) in node.pool.fields(node.message).enumerate() {
        let name =
            if index < node.message.fields.len() { field.name.clone() } else { format!("{open}{}{close}", field.name) };
        out.extend(
            node.record
                .values(field.number)
                .iter()
                .map(|value| format!("{name}{assign}{}", literal(node, &field, value))),
        );
    }
    out
}

fn literal(node: Node, field: &Field, value: &Value) -> String {
    match value {
        Value::Integer(number) if field.kind == Kind::Scalar(Scalar::Bool) => (*number != 0).to_string(),
        Value::Integer(number) => {
            let known = node.pool.enum_of(field).and_then(|declared| declared.item.value(*number as i64));
            known.map_or_else(|| number.to_string(), |known| known.name.clone())
        }
        Value::Float(number) => Literal::Float(*number).to_string(),
        Value::Bytes(bytes) => quote(bytes),
        Value::Message(record) => {
            let inner = node
                .pool
                .message_of(field)
                .map(|message| entries(Node { pool: node.pool, message, record }, ["[", "]", ": "]));
            format!("{{ {} }}", inner.unwrap_or_default().join(" "))
        }
    }
}
