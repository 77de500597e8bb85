use crate::sandbox::{Sandbox, findings, text};
use fastrand::Rng;
use serde_json::{Value, json};

fn check(sandbox: &Sandbox, old: Value, new: Value) -> Value {
    sandbox.write("old.schema.json", old.to_string()).write("new.schema.json", new.to_string());
    sandbox.json("check new.schema.json --against old.schema.json --compat full").result()
}

fn directions(old: &str, new: &str) -> [String; 2] {
    let [old, new] = [old, new].map(|pattern| json!({"type": "string", "pattern": pattern}));
    let result = check(&Sandbox::new(), old, new);
    ["backward", "forward"].map(|direction| text(&result["directions"][direction]).to_owned())
}

/// What pydantic 2.12 writes for a `Decimal` with `max_digits` and `decimal_places`.
fn decimal(digits: u32, places: u32) -> String {
    let whole = digits - places;
    let with_point = digits + 1;
    format!(
        r"^(?!^[-+.]*$)[+-]?0*(?:\d{{0,{whole}}}|(?=[\d.]{{1,{with_point}}}0*$)\d{{0,{whole}}}\.\d{{0,{places}}}0*$)"
    )
}

#[test]
fn decimal_patterns_are_decided() {
    // Its first alternative has no `$`, so the digits bound nothing, and validators take any count.
    assert_eq!(directions(&decimal(10, 2), &decimal(12, 4)), ["compatible", "compatible"]);
    assert_eq!(directions(&decimal(38, 9), &decimal(36, 18)), ["compatible", "compatible"]);
    let anchored = |digits, places| decimal(digits, places) + "$";
    assert_eq!(directions(&anchored(10, 2), &anchored(12, 4)), ["compatible", "breaking"]);
    assert_eq!(directions(&anchored(18, 4), &anchored(12, 4)), ["breaking", "compatible"]);
    assert_eq!(directions(&anchored(10, 2), &anchored(10, 3)), ["breaking", "breaking"]);
    assert_eq!(directions(&anchored(10, 2), r"^(?!^[-+.]*$)[+-]?0*\d*\.?\d{0,2}0*$"), ["compatible", "breaking"]);
}

#[test]
fn a_lookahead_may_stand_anywhere() {
    assert_eq!(directions("^(?:(?!ab)[ab])*$", "^b*a*$"), ["compatible", "compatible"]);
    assert_eq!(directions("a(?=b(?!c))", "ab(?:[^c]|$)"), ["compatible", "compatible"]);
    assert_eq!(directions(r"^\(?=[(?!]x(?!y)", r"^\(?=[!?(]x"), ["compatible", "breaking"]);
}

fn random_pattern(random: &mut Rng, depth: u8) -> String {
    if depth == 0 {
        return ["a", "b", "[ab]", "a*", "b?", "$", "^"][random.usize(..7)].into();
    }
    let first = random_pattern(random, depth - 1);
    let second = random_pattern(random, depth - 1);
    match random.u8(..6) {
        0 => format!("{first}(?={second})"),
        1 => format!("(?!{first}){second}"),
        2 => format!("(?:{first}|{second})"),
        3 => format!("(?:{first}[ab])*{second}"),
        _ => first + &second,
    }
}

/// The validator sorts short words by backtracking. The automaton must prove that it sorts them in the same way.
#[test]
fn the_automaton_agrees_with_the_validator() {
    let sandbox = Sandbox::new();
    let mut random = Rng::with_seed(7);
    let words = ["", "a", "b", "aa", "ab", "ba", "bb", "aab", "aba", "abb", "bab", "bba", "abab"];
    for _ in 0..12 {
        let pattern = json!({"enum": words, "pattern": format!("b?(?!bb){}", random_pattern(&mut random, 3))});
        sandbox.write("words.schema.json", pattern.to_string());
        let is_valid = |word: &&str| {
            let run =
                sandbox.pipe(&json!(word).to_string(), "message encode --schema words.schema.json --framing none");
            !run.stdout.is_empty()
        };
        let valid: Vec<&str> = words.into_iter().filter(is_valid).collect();
        let result = check(&sandbox, json!({"enum": valid}), pattern.clone());
        assert!(findings(&result).is_empty(), "{pattern}\n{result:#}");
    }
}
