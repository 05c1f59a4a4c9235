//! The build leaves out the scripts' comments, which carry their types and would weigh on every page.

/// Empties each line that holds only a comment, so that an error's line number is still the source's.
///
/// It doesn't parse, so no line inside a template literal may begin as a comment does.
pub fn without_comments(script: &str) -> String {
    let mut in_block = false;
    let code_of = |line| {
        let text = str::trim_start(line);
        if in_block || text.starts_with("/*") {
            let after = text.split_once("*/").map(|(_, after)| after);
            in_block = after.is_none();
            after.unwrap_or_default()
        } else if text.starts_with("//") {
            ""
        } else {
            line
        }
    };
    script.split('\n').map(code_of).collect::<Vec<_>>().join("\n")
}

#[test]
fn code_stays_on_its_line() {
    let script = "// Why.\n/**\n * @param a\n */\nf(\"//\", /** @type A */ (a));\n  /** @type B */ (b).go();\n";
    assert_eq!(without_comments(script), "\n\n\n\nf(\"//\", /** @type A */ (a));\n (b).go();\n");
}
