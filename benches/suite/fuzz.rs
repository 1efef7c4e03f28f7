//! Seeded mutation fuzzing of the tour readers and the certificate parsers.
//!
//! `FUZZ_SECONDS` and `FUZZ_SEED` set the run. An input that panics, or takes over a second, is
//! saved under `target/fuzz/`.

use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

const SPLICES: [&str; 40] = [
    "0",
    "1",
    "-1",
    "7",
    "99",
    "65536",
    "536870911",
    "2147483647",
    "4294967296",
    "9223372036854775807",
    "-9223372036854775808",
    "1e9",
    "0.5",
    "[",
    "]",
    "{",
    "}",
    "(",
    ")",
    "[]",
    "\"",
    ",",
    ";",
    ":",
    "|",
    "/",
    "\\",
    "\n",
    "\n\n",
    "\t",
    " ",
    ".",
    "-",
    "x",
    "a1",
    "zzz9",
    "null",
    "é",
    "−",
    " turns ",
];

fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |text| text.parse().expect("a whole number"))
}

fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

struct Mutator(u64);

impl Mutator {
    fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.0 >> 33) as usize % limit.max(1)
    }

    fn mutate(&mut self, text: &str, donor: &str) -> String {
        let mut bytes = text.as_bytes().to_vec();
        let most = 1 << self.below(4);
        for _ in 0..=self.below(most) {
            let start = self.below(bytes.len());
            let reach = 1 << self.below(10);
            let end = (start + self.below(reach)).min(bytes.len());
            let word =
                start + bytes[start..].iter().take_while(|b| b.is_ascii_alphanumeric()).count();
            let splice = SPLICES[self.below(SPLICES.len())].as_bytes();
            let from = self.below(donor.len());
            let (range, new) = match self.below(7) {
                0 => (start..end, Vec::new()),
                1 => (start..start, bytes[start..end].to_vec()),
                2 => (start..start, splice.to_vec()),
                3 => (start..word, splice.to_vec()),
                4 => (start..word, self.below(40).to_string().into()),
                5 => (start..bytes.len(), Vec::new()),
                _ => (start..end, donor.bytes().skip(from).take(reach).collect()),
            };
            bytes.splice(range, new);
        }
        String::from_utf8_lossy(&bytes).into()
    }
}

/// Feeds `read` mutants of the samples, each with the index of its sample. It says if one passed.
fn fuzz(name: &str, samples: &[String], mut read: impl FnMut(usize, &str) -> bool) {
    let seed = setting("FUZZ_SEED", 1);
    let limit = Duration::from_secs(setting("FUZZ_SECONDS", 120));
    let (mut mutator, started) = (Mutator(seed), Instant::now());
    let (mut runs, mut passed, mut finds) = (0, 0, 0);
    while started.elapsed() < limit && finds < 20 {
        let [sample, donor] = [0; 2].map(|_| mutator.below(samples.len()));
        let mutant = mutator.mutate(&samples[sample], &samples[donor]);
        let began = Instant::now();
        let result = catch_unwind(AssertUnwindSafe(|| read(sample, &mutant)));
        runs += 1;
        passed += u64::from(matches!(result, Ok(true)));
        if result.is_err() || began.elapsed() > Duration::from_secs(1) {
            let path = project("target/fuzz").join(format!("{name}-{seed}-{runs}-sample-{sample}"));
            fs::create_dir_all(project("target/fuzz"))
                .and_then(|()| fs::write(&path, mutant))
                .expect("saved");
            println!("{}: {}", if result.is_err() { "panic" } else { "slow" }, path.display());
            finds += 1;
        }
    }
    println!(
        "{runs} inputs in {} s; {passed} still passed; {finds} finds",
        started.elapsed().as_secs()
    );
    assert_eq!(finds, 0);
}

fn read(path: &Path) -> String {
    fs::read_to_string(path).expect("a sample")
}

pub fn readers() {
    let notations = read(&project("tests/samples/notations.txt"));
    let named = notations.split("@@ ").filter_map(|sample| sample.split_once('\n'));
    let mut samples: Vec<String> = named.map(|(_, text)| text.into()).collect();
    let own = ["tests/samples/tour-v1.json", "tests/samples/certificate-v1/certificate.json"];
    samples.extend(own.map(|path| read(&project(path))));
    samples
        .extend(["1 4 7\n6 . 2\n3 8 5", "a1 b3 d4 c2\nb1 a3 c4 d2\nc1 a2 b4 d3"].map(String::from));
    fuzz("readers", &samples, |_, text| {
        let audits = destrier::audit(text).unwrap_or_default();
        // Wording a report indexes into what was read, so it is fuzzed too.
        audits.iter().filter(|audit| audit.to_string().starts_with("valid")).count() > 0
    });
}

/// The small certificate folders at or below a path.
fn certificates_in(path: &Path, found: &mut Vec<Vec<PathBuf>>) {
    let entries = fs::read_dir(path).into_iter().flatten().flatten();
    let mut paths: Vec<PathBuf> = entries.map(|entry| entry.path()).collect();
    paths.sort();
    for path in &paths {
        certificates_in(path, found);
    }
    paths.retain(|path| path.is_file());
    let began = Instant::now();
    let is_certificate = path.join("certificate.json").exists();
    if is_certificate
        && destrier::check(&[path.into()]).verified
        && began.elapsed().as_millis() < 50
    {
        found.push(paths);
    }
}

pub fn certificates() {
    let mut folders = Vec::new();
    for root in ["tests/samples", "proofs"] {
        certificates_in(&project(root), &mut folders);
    }
    let scratch = tempfile::tempdir().expect("a scratch folder");
    let (mut copies, mut samples) = (Vec::new(), Vec::new());
    for (index, files) in folders.iter().enumerate() {
        let folder = scratch.path().join(index.to_string());
        fs::create_dir(&folder).expect("a scratch folder");
        for file in files {
            let copy = folder.join(file.file_name().expect("a file"));
            fs::copy(file, &copy).expect("a copy");
            // A character for each byte, so that binary proofs are mutated too.
            let bytes = fs::read(file).expect("a sample");
            samples.push(bytes.into_iter().map(char::from).collect::<String>());
            copies.push((folder.clone(), copy));
        }
    }
    println!("{} files of {} certificates", samples.len(), folders.len());
    let bytes_of = |text: &str| text.chars().map(|it| it as u8).collect::<Vec<_>>();
    let mut changed = 0;
    fuzz("certificates", &samples, |sample, text| {
        fs::write(&copies[changed].1, bytes_of(&samples[changed])).expect("restored");
        changed = sample;
        fs::write(&copies[sample].1, bytes_of(text)).expect("written");
        destrier::check(std::slice::from_ref(&copies[sample].0)).verified
    });
}
