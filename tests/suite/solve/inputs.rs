use std::fs;

use tempfile::tempdir;

use crate::support::destrier;

#[test]
fn bad_arguments_name_their_cause() {
    let folder = tempdir().unwrap();
    for (arguments, cause) in [
        ("0", "has no cells"),
        ("6x", "is not a board"),
        ("5000x5002", "limit of 65536 squares"),
        ("99999999999999999999999", "past the limit"),
        ("6 --leaper 0,0", "does not move"),
        ("6 --leaper knight", "two whole numbers"),
        ("6x8 --symmetry quarter-turn", "does not map this 6 x 8 board to itself"),
        ("6 --open --two-factor", "cannot be used with"),
        ("6 --time-limit=-1", "0 or more"),
        ("6 --threads 0", "--threads"),
    ] {
        destrier(folder.path(), &format!("solve turns {arguments}")).exits(2).says(cause);
    }
}

#[test]
fn bad_masks_name_their_place() {
    let folder = tempdir().unwrap();
    for (mask, cause) in [
        (&b"###\n#o#\n###"[..], "line 2, column 2"),
        (b"#o#\n###\n###", "line 1, column 2"),
        (b"###\n\n##\n", "line 3 has 2 squares but line 1 has 3"),
        (b"###\n ###\n", "line 2 does not line up with line 1"),
        (b"## ##\n## ##\n", "line 1 are unevenly spaced"),
        (b"#,#,#\n#,#\n", "line 2 is shorter"),
        (b"#,,#\n,,\n#,#,#\n", "line 2 may be a row of holes"),
        (b"...\n...", "all holes"),
        (b"", "no row"),
        (b"\0\0\0\0\0\x01", "binary"),
    ] {
        fs::write(folder.path().join("mask.txt"), mask).unwrap();
        destrier(folder.path(), "solve turns mask.txt").exits(2).says(cause).says("mask.txt");
    }
}

#[test]
fn masks_are_read_as_people_save_them() {
    let folder = tempdir().unwrap();
    let utf16: Vec<u8> =
        "\u{feff}###\r\n#.#\r\n###".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for mask in [
        "\u{feff}My ring, no. 1\r\n\r\n# # #\r\n# . #\r\n# # #\r\n\r\n".as_bytes(),
        b"#;#;#\r#;.;#\r#;#;#",
        b",Ring,,,\n,,,,\n,#,#,#,\n,#,,#,\n,#,#,#,\n,,,,\n",
        b"\"#\"\t\"#\"\t\"#\"\n\t\t\n#\t.\t#\n#\t#\t#\n",
        b"|###|\n|#.#|\n|###|\n",
        &utf16,
    ] {
        fs::write(folder.path().join("mask.txt"), mask).unwrap();
        destrier(folder.path(), "solve turns mask.txt").exits(0).says("optimal, 8 turns");
    }
    for size in ["5x6", "5X6", "5×6"] {
        destrier(folder.path(), &format!("solve turns {size}")).exits(0).says("5 x 6");
    }
}

#[test]
fn a_result_can_be_shown_and_saved_as_a_tour() {
    let folder = tempdir().unwrap();
    let run = |line| destrier(folder.path(), line);
    fs::write(folder.path().join("6.txt"), run("solve turns 6 --to codes").exits(0).stdout)
        .unwrap();
    run("convert 6.txt -o 6.json").exits(0);
    assert!(fs::read_to_string(folder.path().join("6.json")).unwrap().contains("destrier-tour"));
    run("audit 6.json --turns 32").exits(0).says("8n - 16");
    run("tour 6 -o 6.png").exits(2).says("destrier draw");
    run("check 6.txt").exits(2).says("destrier audit");
    run("run 6.json").exits(2).says("but \"destrier-tour\"");
    let heel = run("solve heel --rule free").exits(0).stdout;
    assert_eq!(heel.lines().filter(|line| line.starts_with("  ")).count(), 4);
}
