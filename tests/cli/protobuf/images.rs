//! Descriptor sets with many files as baselines, and `bundle`, which writes a set.

use crate::sandbox::{Run, Sandbox, codes};

const MONEY: &str = "message Money { int64 cents = 1 [(dep.rule) = { min: 1, tags: ['a', 'b'] }]; }";
const ORDER: &str = "import 'shop/money.proto'; import 'google/protobuf/any.proto'; \
                     message Order { map<string, Money> lines = 1; optional google.protobuf.Any more = 2; dep.Rule r = 3; }";
const RULES: &str = "syntax = 'proto3'; package dep; import 'google/protobuf/descriptor.proto'; \
                     message Rule { int32 min = 1; repeated string tags = 2; } \
                     extend google.protobuf.FieldOptions { Rule rule = 5000; }";

fn shop(body: &str) -> String {
    format!("syntax = 'proto3'; package shop; import 'dep/rules.proto'; {body}")
}

/// Returns the files of the set that `bundle` writes.
fn bundled(sandbox: &Sandbox, arguments: &str) -> Vec<Vec<u8>> {
    let output = sandbox.command(&format!("bundle {arguments}")).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let mut rest = &output.stdout[..];
    let mut files = Vec::new();
    while let [b'\n', after_tag @ ..] = rest {
        let (digits, body) = after_tag.split_at(after_tag.iter().position(|byte| *byte < 0x80).unwrap() + 1);
        let length = digits.iter().rev().fold(0, |length, digit| length << 7 | usize::from(digit & 0x7f));
        files.push(body[..length].to_vec());
        rest = &body[length..];
    }
    files
}

fn name_of(file: &[u8]) -> &str {
    str::from_utf8(&file[2..2 + usize::from(file[1])]).unwrap()
}

#[derive(Clone, Copy)]
enum Compiler {
    Protoc,
    /// It marks the files that are only imports.
    Buf,
}

/// Returns a repository with `image.binpb` of its files. Their dependency is external.
fn with_image(compiler: Compiler) -> Sandbox {
    let sandbox = Sandbox::repository();
    sandbox.write("schemactl.toml", "external = ['dep/']").write("lib/dep/rules.proto", RULES);
    sandbox.write("proto/shop/money.proto", shop(MONEY)).write("proto/shop/order.proto", shop(ORDER));
    sandbox.write("proto/mail/note.proto", "syntax = 'proto3'; package mail; message Note { string text = 1; }");
    let mut image = Vec::new();
    for mut file in [bundled(&sandbox, "proto/shop/order.proto"), bundled(&sandbox, "proto/mail/note.proto")].concat() {
        if matches!(compiler, Compiler::Buf) {
            let is_import = name_of(&file).starts_with("dep/") || name_of(&file).starts_with("google/");
            file.extend([0xd2, 0xf6, 0x03, 2, 8, is_import.into()]);
        }
        let length = file.len();
        image.extend([b'\n', length as u8 | 0x80, (length >> 7) as u8 | 0x80, (length >> 14) as u8]);
        image.extend(file);
    }
    sandbox.remove("lib/dep/rules.proto").write("image.binpb", image).commit();
    sandbox
}

fn compatible_count(run: Run) -> usize {
    run.results().iter().filter(|result| result["verdict"] == "compatible").count()
}

fn for_each_compiler(test: fn(Sandbox)) {
    test(with_image(Compiler::Protoc));
    test(with_image(Compiler::Buf));
}

#[test]
fn a_bundle_is_a_set_with_the_imports_first() {
    let sandbox = with_image(Compiler::Protoc);
    sandbox.write("lib/dep/rules.proto", RULES);
    let files = bundled(&sandbox, "proto/shop/money.proto");
    let names: Vec<&str> = files.iter().map(|file| name_of(file)).collect();
    assert_eq!(names, ["google/protobuf/descriptor.proto", "dep/rules.proto", "shop/money.proto"]);
}

#[test]
fn files_do_not_differ_from_their_image() {
    for_each_compiler(|sandbox| {
        for path in [".", "proto", "proto/shop", "proto/shop/money.proto"] {
            sandbox.run(&format!("diff image.binpb {path} --exit-code")).exits(0);
        }
        assert_eq!(compatible_count(sandbox.json("check --against image.binpb --deny-warnings").exits(0)), 3);
        assert_eq!(compatible_count(sandbox.json("check --against git:HEAD:image.binpb").exits(0)), 3);
    });
}

#[test]
fn a_break_is_found_whichever_path_is_named() {
    for_each_compiler(|sandbox| {
        sandbox.write("schemactl.toml", "external = ['dep/']\nimport-paths = ['proto']");
        sandbox.write("proto/shop/money.proto", shop(&MONEY.replace("int64", "int32")));
        for path in ["", "proto", "proto/shop", "proto/shop/money.proto", "proto/shop/order.proto"] {
            let run = sandbox.run(&format!("check {path} --against image.binpb")).exits(1);
            run.prints("protobuf/value-out-of-range").prints("before: image.binpb/shop/money.proto:");
        }
        sandbox.run("check proto/mail --against image.binpb").exits(0);
    });
}

#[test]
fn a_deleted_file_is_removed_even_if_a_copy_lies_elsewhere() {
    for_each_compiler(|sandbox| {
        sandbox.git("clone --quiet . copy");
        sandbox.remove("proto/mail/note.proto");
        for path in ["proto", "proto/mail", "proto/mail/note.proto"] {
            sandbox.run(&format!("check {path} --against image.binpb")).exits(1).prints("`mail.Note` no longer exists");
        }
        sandbox.run("check proto/shop --against image.binpb").exits(0);
    });
}

#[test]
fn a_dependency_that_is_no_longer_imported_is_not_removed() {
    for_each_compiler(|sandbox| {
        sandbox.remove("proto/shop/money.proto");
        let order = "syntax = 'proto3'; package shop; message Order { reserved 1 to 3; }";
        let results = sandbox.write("proto/shop/order.proto", order).json("check --against image.binpb").results();
        assert_eq!(results.iter().flat_map(codes).collect::<Vec<_>>(), ["protobuf/message-removed"]);
    });
}

#[test]
fn moved_files_and_declarations_are_followed() {
    for_each_compiler(|sandbox| {
        let note = |kind: &str| format!("syntax = 'proto3'; package mail; message Note {{ {kind} text = 1; }}");
        sandbox.remove("proto/mail/note.proto").write("proto/mail/notes.proto", note("string"));
        sandbox.run("check --against image.binpb --deny-warnings").exits(0);
        sandbox.write("proto/mail/note.proto", "syntax = 'proto3'; package mail;");
        sandbox.run("check --against image.binpb --deny-warnings").exits(0);
        sandbox.write("proto/mail/notes.proto", note("int32"));
        sandbox.run("check --against image.binpb").exits(1).prints("protobuf/type-mismatch");
    });
}

#[test]
fn the_files_of_another_module_are_not_removed() {
    for_each_compiler(|sandbox| {
        std::fs::create_dir(sandbox.path("other")).unwrap();
        sandbox.git("mv proto/mail other/mail");
        assert_eq!(compatible_count(sandbox.json("check proto --against image.binpb").exits(0)), 2);
        assert_eq!(compatible_count(sandbox.json("check --against image.binpb").exits(0)), 3);
    });
}

#[test]
fn a_file_whose_path_only_ends_alike_is_new() {
    let sandbox = with_image(Compiler::Buf);
    sandbox.write("proto/v2/mail/note.proto", "syntax = 'proto3'; package v2.mail; message Note { int32 n = 1; }");
    assert_eq!(sandbox.json("check proto/v2 --against image.binpb").exits(0).result()["verdict"], "new");
}

#[test]
fn an_excluded_copy_of_a_dependency_is_not_removed() {
    for_each_compiler(|sandbox| {
        sandbox.write("proto/buf.yaml", "version: v1\ndeps: [buf.build/acme/dep]\nbuild:\n  excludes: [dep]\n");
        sandbox.write("proto/dep/rules.proto", RULES).run("check --against image.binpb --deny-warnings").exits(0);
    });
}

#[test]
fn an_image_that_cannot_be_read_says_why() {
    let sandbox = with_image(Compiler::Buf);
    let check = |image: &[u8]| sandbox.write("other.bin", image).run("check proto --against other.bin");
    check(&[0x1f, 0x8b, 8, 0]).cannot_run("it is compressed; give the image in binary");
    check(br#"{"file": [{"name": "a.proto"}]}"#).cannot_run("it is an image in JSON");
    check(b"\n\x09\n\x07a.proto\n\x09\n\x07a.proto\n\x03\n\x01b").cannot_run("it has a.proto twice");
    check(b"\n\x06\n\x04../a").cannot_run("../a, which is no import path");
}
