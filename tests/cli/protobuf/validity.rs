//! Corners of what is a valid file.

use super::file;
use crate::sandbox::Sandbox;

#[test]
fn what_protoc_refuses_is_invalid() {
    let range = "proto2 message M { extensions 1 to 10 [$]; }";
    let declared = "declaration = { number: 2, full_name: '.p.x', type: 'int32' }";
    for (template, refused, taken) in [
        (range, &*declared.replace("2,", "20,"), declared),
        (range, &format!("{declared}, {}", declared.replace(".x", ".y")), declared),
        (range, &format!("{declared}, verification = UNVERIFIED"), "verification = UNVERIFIED"),
        (range, &declared.replace(".p.", "p."), declared),
        (range, "declaration = { number: 2 }", "declaration = { number: 2, reserved: true }"),
        ("proto3 message M { reserved 1 to $; }", "2147483647", "2147483646"),
        ("proto2 message M { extensions 5; } extend M { optional M a = 5 [$ = true]; }", "unverified_lazy", "lazy"),
        ("proto3 option optimize_for = $; option cc_generic_services = true; service S {}", "LITE_RUNTIME", "SPEED"),
        ("2023 enum E { option features = { enum_type: $ }; A = 1; }", "1", "2"),
    ] {
        for (text, status) in [(refused, 1), (taken, 0)] {
            Sandbox::new().write("a.proto", file(&template.replace('$', text))).run("validate").exits(status);
        }
    }
}

#[test]
fn a_carriage_return_hides_no_declaration_in_a_comment() {
    let old = "syntax = 'proto3';\n// An order.\nmessage Order { int64 id = 1; }\n";
    for (line_end, code) in
        [("\r", "protobuf/syntax"), ("\r\n", "protobuf/type-mismatch"), ("\r\r\n", "protobuf/type-mismatch")]
    {
        let sandbox = Sandbox::new();
        sandbox.write("old.proto", old).write("new.proto", old.replace("int64", "string").replace('\n', line_end));
        let run = sandbox.run("check new.proto --against old.proto").exits(1);
        assert!(run.stdout.contains(code), "{run:?}");
        assert_eq!(run.stdout.contains("LF or CRLF line ends"), line_end == "\r", "{run:?}");
    }
}
