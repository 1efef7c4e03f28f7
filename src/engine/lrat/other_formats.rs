//! Recognises the proofs that people offer in place of LRAT, so that a refusal can name the cause.

/// What a proof that starts with these bytes is, if it is plainly not LRAT.
pub fn name_of(start: &[u8]) -> Option<&'static str> {
    match start {
        [0xfd, b'7', b'z', b'X', b'Z', ..] => Some("compressed with xz; unpack it first"),
        [b'B', b'Z', b'h', ..] => Some("compressed with bzip2; unpack it first"),
        [0x28, 0xb5, 0x2f, 0xfd, ..] => Some("compressed with zstd; unpack it first"),
        _ if is_drat(start) => Some(
            "a DRAT proof, which has no hints; ask the solver for LRAT (`cadical --lrat`), or \
             convert it with `drat-trim -L`",
        ),
        _ => None,
    }
}

/// LRAT adds a clause with two lists, its literals and its hints, and DRAT with one.
fn is_drat(start: &[u8]) -> bool {
    let is_binary = start.contains(&0);
    let mut steps = start.split(|&byte| byte == if is_binary { 0 } else { b'\n' });
    // The last may be cut off.
    steps.next_back();
    if is_binary {
        return steps.clone().count() > 1 && steps.all(|step| matches!(step, [b'a' | b'd', ..]));
    }
    let lines = steps.map(String::from_utf8_lossy).filter(|line| !line.contains(['c', 'd']));
    let lists: Vec<usize> =
        lines.map(|it| it.split_whitespace().filter(|&it| it == "0").count()).collect();
    lists.contains(&1) && lists.iter().all(|&count| count <= 1)
}
