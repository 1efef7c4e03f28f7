//! The command `explore`. The page itself is tested in a browser, by `scripts/browser`.

use std::fs;

use serde_json::{Value, json};
use tempfile::tempdir;

use crate::support::destrier;

const RING: &str = "1 4 7\n6 . 2\n3 8 5\n";

fn data_of(page: &str) -> Value {
    let (_, rest) = page.split_once("id=\"data\">").unwrap();
    serde_json::from_str(rest.split_once("</script>").unwrap().0).unwrap()
}

#[test]
fn a_page_holds_the_audit_of_every_tour_whether_broken_or_not() {
    let folder = tempdir().unwrap();
    let run = |line| destrier(folder.path(), line);
    fs::write(folder.path().join("ring.txt"), RING).unwrap();
    fs::write(folder.path().join("bad.txt"), "a1 b3 c1 c2").unwrap();
    let result = run("explore ring.txt bad.txt -o new/page.html --json").exits(0).json();
    assert_eq!(result, json!({"page": "new/page.html", "tours": 2, "faulty": ["bad.txt"]}));
    let page = fs::read_to_string(folder.path().join("new/page.html")).unwrap();
    let data = data_of(&page);
    assert_eq!(data["files"][0]["audit"], run("audit ring.txt --json").json());
    assert_eq!(data["files"][1]["audit"], run("audit bad.txt --json").json());
    assert!(run("explore ring.txt bad.txt -o -").exits(0).stdout == page);
}

#[test]
fn a_refusal_loses_nothing() {
    let folder = tempdir().unwrap();
    let refused = |line| destrier(folder.path(), line).exits(2);
    for name in ["ring.txt", "old.html"] {
        fs::write(folder.path().join(name), RING).unwrap();
    }
    refused("explore -o ring.txt").says("ring.txt exists and is not a page");
    refused("explore old.html -o ./old.html").says("would overwrite");
    refused("explore ring.txt missing.txt -o old.html").says("missing.txt");
    destrier(folder.path(), "tour 1002 -o large.txt").exits(0);
    refused("explore large.txt -o old.html").says("limit of 1000000 squares");
    for name in ["ring.txt", "old.html"] {
        assert_eq!(fs::read_to_string(folder.path().join(name)).unwrap(), RING);
    }
}
