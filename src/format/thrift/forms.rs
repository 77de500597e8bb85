//! Prints a file's normalized and canonical forms. Hashes depend on every byte printed here; `docs/hashes.md` specifies
//! them.

use super::syntax::tree::*;
use crate::format::Form;

pub fn print(file: &File, form: Form) -> String {
    let mut includes = file.distinct_includes();
    includes.sort_by_key(|path| prefix(&path.text));
    let includes = includes.into_iter().map(|path| format!("include {}\n", quoted_text(&path.text)));
    // Of two namespaces for one language the later holds, so they keep their order.
    let mut headers: Vec<_> = file.headers.iter().collect();
    headers.sort_by_key(|header| header.text.split(' ').take(2).collect::<Vec<_>>());
    let definitions = ordered(&file.definitions, form, |definition| &definition.name.text);
    let headers = headers.into_iter().map(|header| format!("{}\n", header.text));
    includes.chain(headers).chain(definitions.map(|each| definition(each, form))).collect()
}

/// Sorts the items for the canonical form, and leaves them in order for any other.
fn ordered<'a, T, K: Ord>(items: &'a [T], form: Form, key: impl Fn(&'a T) -> K) -> impl Iterator<Item = &'a T> {
    let mut items: Vec<_> = items.iter().collect();
    if form == Form::Canonical {
        items.sort_by_key(|item| key(item));
    }
    items.into_iter()
}

pub fn definition(Definition { name, body, annotations }: &Definition, form: Form) -> String {
    let name = &name.text;
    let (head, lines): (_, Vec<_>) = match body {
        Body::Typedef(target) => return format!("typedef {} {name}{annotations}\n", kind(target)),
        Body::Const(target, value) => return format!("const {} {name} = {}\n", kind(target), constant(value)),
        Body::Enum(symbols) => {
            let line = |symbol: &Symbol| format!("{} = {}{}", symbol.name.text, symbol.number, symbol.annotations);
            (format!("enum {name}"), ordered(symbols, form, |symbol| symbol.number).map(line).collect())
        }
        Body::Record(kind, members) => (format!("{} {name}", kind.name()), fields(members, form)),
        Body::Service(parent, methods) => {
            let parent = parent.as_ref().map(|parent| format!(" extends {}", parent.text)).unwrap_or_default();
            let methods = ordered(methods, form, |method| &method.name.text);
            (format!("service {name}{parent}"), methods.map(|each| method(each, form)).collect())
        }
    };
    format!("{head} {{\n{}}}{annotations}\n", lines.iter().map(|line| format!("  {line};\n")).collect::<String>())
}

fn method(Method { name, is_oneway, returns, arguments, throws, annotations }: &Method, form: Form) -> String {
    let [arguments, throws] = [arguments, throws].map(|members| fields(members, form).join(", "));
    let throws = if throws.is_empty() { throws } else { format!(" throws ({throws})") };
    let oneway = if *is_oneway { "oneway " } else { "" };
    let returns = returns.as_ref().map_or("void".into(), kind);
    format!("{oneway}{returns} {}({arguments}){throws}{annotations}", name.text)
}

fn fields(fields: &[Field], form: Form) -> Vec<String> {
    let line = |field: &Field| {
        let id = if field.id > 0 { format!("{}: ", field.id) } else { String::new() };
        let default = field.default.as_ref().map(|value| format!(" = {}", constant(value))).unwrap_or_default();
        let requiredness = field.requiredness.prefix();
        let reference = if field.is_reference { " &" } else { "" };
        format!("{id}{requiredness}{}{reference} {}{default}{}", kind(&field.kind), field.name.text, field.annotations)
    };
    // Fields without an id go last and keep their order, since their implicit ids come from it.
    ordered(fields, form, |field| (field.id < 0, field.id.abs())).map(line).collect()
}

fn kind(kind: &TypeName) -> String {
    let mut out = String::new();
    write_kind(kind, &mut out);
    out
}

fn write_kind(TypeName { name, arguments, cpp_type, annotations }: &TypeName, out: &mut String) {
    out.push_str(&name.text);
    if let Some(name) = cpp_type {
        out.push_str(&format!(" cpp_type {} ", quoted_text(name)));
    }
    if !arguments.is_empty() {
        write_list(['<', '>'], arguments, write_kind, out);
    }
    out.push_str(annotations);
}

fn constant(value: &Constant) -> String {
    let mut out = String::new();
    write_constant(value, &mut out);
    out
}

fn write_constant(value: &Constant, out: &mut String) {
    let write_entry = |(key, value): &(Constant, Constant), out: &mut String| {
        write_constant(key, out);
        out.push_str(": ");
        write_constant(value, out);
    };
    match &value.literal {
        Literal::Integer(number) => out.push_str(&number.to_string()),
        Literal::Double(number) => out.push_str(&format!("{number:e}")),
        Literal::Text(text) => out.push_str(&quoted_text(text)),
        Literal::Name(name) => out.push_str(name),
        Literal::List(items) => write_list(['[', ']'], items, write_constant, out),
        Literal::Map(entries) => write_list(['{', '}'], entries, write_entry, out),
    }
}

fn write_list<T>([open, close]: [char; 2], items: &[T], write: impl Fn(&T, &mut String), out: &mut String) {
    out.push(open);
    for (index, item) in items.iter().enumerate() {
        out.push_str(if index == 0 { "" } else { ", " });
        write(item, out);
    }
    out.push(close);
}
