//! The two forms. Hashes rest on every byte printed here; `docs/hashes.md` specifies them.

use super::syntax::tree::*;

pub fn print(file: &File, sorts: bool) -> String {
    let mut includes = file.distinct_includes();
    includes.sort_by_key(|path| prefix(&path.text));
    let includes = includes.into_iter().map(|path| format!("include {}\n", quoted_text(&path.text)));
    // Of two namespaces for one language the later holds, so they keep their order.
    let headers = ordered(&file.headers, true, |header| header.text.split(' ').take(2).collect::<Vec<_>>());
    let definitions = ordered(&file.definitions, sorts, |definition| &definition.name.text);
    let headers = headers.map(|header| format!("{}\n", header.text));
    includes.chain(headers).chain(definitions.map(|each| definition(each, sorts))).collect()
}

fn ordered<'a, T, K: Ord>(items: &'a [T], sorts: bool, key: impl Fn(&'a T) -> K) -> impl Iterator<Item = &'a T> {
    let mut items: Vec<_> = items.iter().collect();
    if sorts {
        items.sort_by_key(|item| key(item));
    }
    items.into_iter()
}

pub fn definition(Definition { name, body, notes }: &Definition, sorts: bool) -> String {
    let name = &name.text;
    let (head, lines): (_, Vec<_>) = match body {
        Body::Typedef(target) => return format!("typedef {} {name}{notes}\n", kind(target)),
        Body::Const(target, value) => return format!("const {} {name} = {}\n", kind(target), constant(value)),
        Body::Enum(symbols) => {
            let line = |symbol: &Symbol| format!("{} = {}{}", symbol.name.text, symbol.number, symbol.notes);
            (format!("enum {name}"), ordered(symbols, sorts, |symbol| symbol.number).map(line).collect())
        }
        Body::Record(flavor, members) => (format!("{} {name}", flavor.name()), fields(members, sorts)),
        Body::Service(parent, methods) => {
            let parent = parent.as_ref().map(|parent| format!(" extends {}", parent.text)).unwrap_or_default();
            let methods = ordered(methods, sorts, |method| &method.name.text);
            (format!("service {name}{parent}"), methods.map(|each| method(each, sorts)).collect())
        }
    };
    format!("{head} {{\n{}}}{notes}\n", lines.iter().map(|line| format!("  {line};\n")).collect::<String>())
}

fn method(Method { name, is_oneway, returns, arguments, throws, notes }: &Method, sorts: bool) -> String {
    let [arguments, throws] = [arguments, throws].map(|members| fields(members, sorts).join(", "));
    let throws = if throws.is_empty() { throws } else { format!(" throws ({throws})") };
    let (oneway, returns) = (if *is_oneway { "oneway " } else { "" }, returns.as_ref().map_or("void".into(), kind));
    format!("{oneway}{returns} {}({arguments}){throws}{notes}", name.text)
}

fn fields(fields: &[Field], sorts: bool) -> Vec<String> {
    let line = |field: &Field| {
        let id = if field.id > 0 { format!("{}: ", field.id) } else { String::new() };
        let default = field.default.as_ref().map(|value| format!(" = {}", constant(value))).unwrap_or_default();
        let (need, reference) = (field.need.prefix(), if field.is_reference { " &" } else { "" });
        format!("{id}{need}{}{reference} {}{default}{}", kind(&field.kind), field.name.text, field.notes)
    };
    // An implicit id comes from the order.
    ordered(fields, sorts, |field| (field.id < 0, field.id.abs())).map(line).collect()
}

pub fn kind(TypeName { name, arguments, cpp_type, notes }: &TypeName) -> String {
    let cpp_type = cpp_type.as_ref().map(|name| format!(" cpp_type {} ", quoted_text(name))).unwrap_or_default();
    let arguments = arguments.iter().map(kind).collect::<Vec<_>>().join(", ");
    let arguments = if arguments.is_empty() { arguments } else { format!("<{arguments}>") };
    format!("{}{cpp_type}{arguments}{notes}", name.text)
}

fn constant(value: &Constant) -> String {
    let entry = |(key, value): &(Constant, Constant)| format!("{}: {}", constant(key), constant(value));
    match &value.literal {
        Literal::Integer(number) => number.to_string(),
        Literal::Double(number) => format!("{number:e}"),
        Literal::Text(text) => quoted_text(text),
        Literal::Name(name) => name.clone(),
        Literal::List(items) => format!("[{}]", items.iter().map(constant).collect::<Vec<_>>().join(", ")),
        Literal::Map(entries) => format!("{{{}}}", entries.iter().map(entry).collect::<Vec<_>>().join(", ")),
    }
}
