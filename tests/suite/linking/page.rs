//! The illustrated catalogue, as text and in a browser.

use assert_cmd::Command;

use super::Desk;
use crate::support::Run;

/// Works the page's controls as a reader would, and leaves what it sees in the title.
const READER: &str = r#"<script>
const seen = [];
const set = (control, value) => {
  control.value = value;
  control.dispatchEvent(new Event("input", { bubbles: true }));
  seen.push(document.querySelectorAll("article:not([hidden])").length);
};
const [group, circuits, kind, links] = document.querySelectorAll("select");
set(group, "oblique"); set(circuits, "circuits-4"); set(kind, "uncrossed"); set(links, "star");
const entry = document.querySelector("article:not([hidden])");
set(kind, ""); set(links, ""); set(group, "");
set(document.querySelector("input"), "Aladdin");
entry.querySelector("details").open = true;
setTimeout(() => {
  const moves = (item) => [...item.querySelectorAll(".kept, .inserted")].map((path) => path.getAttribute("d").split("M").length - 1).join("+");
  const tours = [...entry.querySelectorAll("li:has(polygon)")].map(moves);
  document.title = `saw ${seen} and ${tours.length} tours of ${[...new Set(tours)]}`;
}, 100);
</script>"#;

#[test]
fn the_page_has_every_entry_and_linking_and_works_offline() {
    let desk = Desk::new();
    let totals = desk.json("pseudotours 8 -o all.html");
    let page = desk.read("all.html");
    let count = |text: &str| page.matches(text).count();
    assert_eq!((count("<article "), count("<figure ")), (1036, 1036));
    assert_eq!(totals["distinct"], count("<li>"));
    assert!(!page.contains("http") && !page.contains(" src="));

    desk.write("read.html", &page.replace("</body>", READER));
    let mut browser = Command::new("chromium");
    browser.args(["--headless", "--disable-gpu", "--disable-quic", "--no-first-run"]);
    browser.args([
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
    ]);
    // Chromium cannot start as root with its sandbox.
    #[cfg(unix)]
    if std::os::unix::fs::MetadataExt::uid(&desk.0.path().metadata().unwrap()) == 0 {
        browser.arg("--no-sandbox");
    }
    browser.arg(format!("--user-data-dir={}", desk.0.path().join("profile").display()));
    browser.args(["--virtual-time-budget=5000", "--dump-dom"]).arg(desk.0.path().join("read.html"));
    let dom = Run::of(browser.timeout(std::time::Duration::from_secs(120))).exits(0).stdout;
    let title = dom.split("title>").nth(1).unwrap();
    assert_eq!(title, "saw 290,140,3,1,2,140,508,1 and 18 tours of 60+4</");
}

#[test]
fn a_page_that_is_cut_short_does_not_replace_a_whole_one() {
    let desk = Desk::new();
    desk.run("pseudotours 6 -o page.html").exits(0);
    let whole = desk.read("page.html");
    desk.run("pseudotours 6 -o page.html --time-limit 0").exits(3).says("left as it was");
    assert_eq!(desk.read("page.html"), whole);
}
