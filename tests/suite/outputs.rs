//! No output destroys an input, another output, a link or a file's mode.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};

use tempfile::tempdir;

use crate::support::destrier;

#[test]
fn an_input_is_safe_under_every_name() {
    let folder = tempdir().unwrap();
    let (folder, mask) = (folder.path(), "####\n####\n####\n");
    fs::write(folder.join("m.txt"), mask).unwrap();
    symlink("m.txt", folder.join("soft")).unwrap();
    fs::hard_link(folder.join("m.txt"), folder.join("hard")).unwrap();
    for name in ["m.txt", "./m.txt", "new/../m.txt", "soft", "hard"] {
        let line = format!("solve turns m.txt --save-instance {name}");
        destrier(folder, &line).exits(2).says("would overwrite the input m.txt");
    }
    assert_eq!(fs::read_to_string(folder.join("m.txt")).unwrap(), mask);
    // A size is no input, even where a file has its name.
    for _ in 0..2 {
        destrier(folder, "solve turns 8 --save-instance 8").exits(0);
    }
}

#[test]
fn links_and_modes_survive() {
    let folder = tempdir().unwrap();
    let at = |name: &str| folder.path().join(name);
    let tour = destrier(folder.path(), "tour 6").stdout;
    for name in ["private", "one"] {
        fs::write(at(name), "old").unwrap();
        fs::set_permissions(at(name), fs::Permissions::from_mode(0o600)).unwrap();
    }
    symlink("private", at("soft")).unwrap();
    symlink("later", at("dangling")).unwrap();
    fs::hard_link(at("one"), at("twin")).unwrap();
    for (written, seen) in [("soft", "private"), ("dangling", "later"), ("twin", "one")] {
        destrier(folder.path(), &format!("tour 6 -o {written}")).exits(0);
        assert_eq!(fs::read_to_string(at(seen)).unwrap(), tour, "{written}");
    }
    assert!(at("soft").is_symlink() && at("dangling").is_symlink());
    for name in ["private", "one"] {
        assert_eq!(fs::metadata(at(name)).unwrap().permissions().mode() & 0o777, 0o600);
    }
    assert_eq!(destrier(folder.path(), "tour 6 -o /dev/fd/1").exits(0).stdout, tour);
    assert_eq!(destrier(folder.path(), "tour 6 -o /dev/fd/2").exits(0).stderr, tour);
    symlink("circle", at("circle")).unwrap();
    destrier(folder.path(), "tour 6 -o circle").exits(2).says("circle");
}

#[test]
fn clutter_does_not_make_a_folder_foreign() {
    let folder = tempdir().unwrap();
    fs::create_dir_all(folder.path().join("out/lost+found")).unwrap();
    fs::write(folder.path().join("out/.DS_Store"), "kept").unwrap();
    destrier(folder.path(), "solve tour 6 -o out").exits(0);
    assert_eq!(fs::read_to_string(folder.path().join("out/.DS_Store")).unwrap(), "kept");
    fs::create_dir_all(folder.path().join("other/notes")).unwrap();
    destrier(folder.path(), "solve tour 6 -o other").exits(2).says("it holds other files");
}

#[test]
fn a_locked_folder_keeps_its_drafts() {
    let folder = tempdir().unwrap();
    let draft = folder.path().join("out/.destrier-draft");
    fs::create_dir_all(&draft).unwrap();
    let lock = fs::File::create(folder.path().join("out/.destrier-lock")).unwrap();
    lock.lock().unwrap();
    destrier(folder.path(), "solve tour 6 -o out").exits(2).says("another run is writing there");
    assert!(draft.exists());
    lock.unlock().unwrap();
    destrier(folder.path(), "solve tour 6 -o out").exits(0);
    assert!(!draft.exists());
}
