//! Joins the files of `web/` and some data into the explorer's one page, which opens offline. What the
//! data means is known only to its caller and to the scripts.

use std::io::Write;

use anyhow::{Context, Result};
use serde::Serialize;

const MARKUP: &str = include_str!("../../web/page.html");
const STYLE: &str = include_str!("../../web/page.css");

macro_rules! scripts {
    ($($name:literal)*) => { &[$(include_str!(concat!("../../web/src/", $name, ".js"))),*] };
}

/// Each comes after those that it imports. They become one module, so that the page needs no
/// bundler to build and no server to open; their top-level names must therefore differ.
const SCRIPTS: &[&str] = scripts![
    "dom" "words" "crossings" "tour" "folds" "reading" "pasted" "knowledge" "formula" "catalogue"
    "camera" "state" "palette" "scene" "paint" "overlay" "downloads" "gestures" "facts" "player"
    "board" "pane" "gallery" "controls" "paste" "results" "chart" "bounds" "main"
];

fn without_imports(script: &str) -> impl Iterator<Item = &str> {
    let mut is_in_import = false;
    script.lines().filter(move |line| {
        let is_dropped = is_in_import || line.starts_with("import ");
        is_in_import = is_dropped && !line.ends_with(';');
        !is_dropped
    })
}

pub fn write(data: &impl Serialize, out: &mut dyn Write) -> Result<()> {
    let (head, rest) = MARKUP.split_once("<!-- style -->").context("no place for the style")?;
    let (body, tail) = rest.split_once("<!-- script -->").context("no place for the script")?;
    // With no `<` left, nothing in a name or a title can end the element that holds it.
    let data = serde_json::to_string(data)?.replace('<', "\\u003c");
    writeln!(out, "{head}<style>\n{STYLE}</style>{body}")?;
    writeln!(out, "<script type=\"application/json\" id=\"data\">{data}</script>")?;
    writeln!(out, "<script type=\"module\">")?;
    for line in SCRIPTS.iter().flat_map(|script| without_imports(script)) {
        writeln!(out, "{line}")?;
    }
    Ok(write!(out, "</script>{tail}")?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn imports_go_whether_on_one_line_or_several() {
        let script = "import { a } from \"./a.js\";\nimport {\n  b,\n} from \"./b.js\";\na(b);";
        assert_eq!(without_imports(script).collect::<Vec<_>>(), ["a(b);"]);
    }
}
