//! The import graph of the client's modules, so that a page can ask for all of them at once.

use crate::files::Files;

/// `entries` and every module that they import statically, nearest first.
pub fn with_static_imports<'a>(files: &Files, entries: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    let mut modules: Vec<String> = entries.into_iter().map(String::from).collect();
    let mut read = 0;
    while let Some(module) = modules.get(read).cloned() {
        for import in specifiers(&files.text(&module).unwrap_or_default()).map(|to| resolve(&module, to)) {
            if !modules.contains(&import) {
                modules.push(import);
            }
        }
        read += 1;
    }
    modules
}

/// Static imports start in a line's first column, which sets them apart from JSDoc's and from `import()`.
fn specifiers(source: &str) -> impl Iterator<Item = &str> {
    source.lines().filter_map(|line| {
        let mut pieces = line.split(['"', '\'']);
        let (before, specifier) = (pieces.next()?, pieces.next()?);
        let statement = ["import ", "export ", "}"].iter().any(|start| before.starts_with(start));
        let imports = before == "import " || (statement && before.ends_with(" from "));
        (imports && specifier.ends_with(".js")).then_some(specifier)
    })
}

fn resolve(module: &str, specifier: &str) -> String {
    let mut segments: Vec<_> = module.split('/').collect();
    segments.pop();
    for segment in specifier.split('/') {
        match segment {
            "." => {}
            ".." => drop(segments.pop()),
            name => segments.push(name),
        }
    }
    segments.join("/")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_static_imports_count() {
        let source = r#"
/** @import { Seat } from "./types.js" */
import { a } from "./a.js";
import {
  b,
} from '../b.js';
import "./c.js";
export * from "./d/e.js";
export const lazy = () => import("./lazy.js");
// import { old } from "./old.js";
"#;
        let found: Vec<_> = specifiers(source).map(|specifier| resolve("js/ui/main.js", specifier)).collect();
        assert_eq!(found, ["js/ui/a.js", "js/b.js", "js/ui/c.js", "js/ui/d/e.js"]);
    }
}
