//! The illustrated catalogue, as text. `web/tests/pseudotours.test.js` opens it in a browser.

use super::Desk;

#[test]
fn the_page_has_every_entry_and_linking_and_works_offline() {
    let desk = Desk::new();
    let totals = desk.json("pseudotours 8 -o all.html");
    let page = desk.read("all.html");
    let count = |text: &str| page.matches(text).count();
    assert_eq!((count("<article "), count("<figure ")), (1036, 1036));
    assert_eq!(totals["distinct"], count("<li>"));
    assert!(!page.contains("http") && !page.contains(" src="));
}

#[test]
fn a_page_that_is_cut_short_does_not_replace_a_whole_one() {
    let desk = Desk::new();
    desk.run("pseudotours 6 -o page.html").exits(0);
    let whole = desk.read("page.html");
    desk.run("pseudotours 6 -o page.html --time-limit 0").exits(3).says("left as it was");
    assert_eq!(desk.read("page.html"), whole);
}
