//! One archive for a referee: verified certificates, what they prove, and the checker as a crate of
//! its own, with the pages that say what it checks.
//!
//! All but the certificates is built into the program. The archive holds no date, owner or order of
//! arguments, so the same certificates always give the same bytes.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use flate2::Compression;
use flate2::write::GzEncoder;
use include_dir::{Dir, DirEntry, include_dir};

use crate::checker::{self, Report};
use crate::engine::budget::Budget;
use crate::engine::files;
use crate::engine::store::{self, CERTIFICATE_FILE, RECIPE_FILE};

const TOP_FOLDER: &str = "destrier-bundle";
const SCRIPT: &str = "verify";

/// These keep their places, so that the links between the pages and the source still work.
static FOLDERS: [(&str, Dir); 3] = [
    ("src/checker", include_dir!("$CARGO_MANIFEST_DIR/src/checker")),
    ("docs/formats", include_dir!("$CARGO_MANIFEST_DIR/docs/formats")),
    ("models", include_dir!("$CARGO_MANIFEST_DIR/models")),
];
const FILES: [(&str, &str); 6] = [
    ("src/bin/destrier-check.rs", include_str!("../bin/destrier-check.rs")),
    ("docs/trust.md", include_str!("../../docs/trust.md")),
    ("docs/glossary.md", include_str!("../../docs/glossary.md")),
    ("LICENSE-MIT", include_str!("../../LICENSE-MIT")),
    ("LICENSE-APACHE", include_str!("../../LICENSE-APACHE")),
    (SCRIPT, include_str!("../../bundle/verify")),
];
/// In these, 0.0.0 stands for our version. Cargo would not package a folder with a `Cargo.toml`.
const TEMPLATES: [(&str, &str); 3] = [
    ("README.md", include_str!("../../bundle/README.md")),
    ("Cargo.toml", include_str!("../../bundle/manifest.toml")),
    ("Cargo.lock", include_str!("../../bundle/lock.toml")),
];

/// Verifies the certificates under `folders`, and writes the archive only if the report is
/// `verified`. Its paths are then those in the archive.
pub fn bundle(folders: &[PathBuf], out: &Path, budget: &Budget) -> Result<Report> {
    let name = out.to_string_lossy().to_lowercase();
    ensure!(
        files::is_stdout(out) || [".tar.gz", ".tgz"].iter().any(|ending| name.ends_with(ending)),
        "cannot write {}: a bundle's name must end in .tar.gz",
        out.display()
    );
    let mut sources = Sources::new(folders)?;
    let mut report = checker::check_until(&sources.folders, &|| budget.is_spent());
    if !report.verified {
        return Ok(report);
    }
    let mut certificates = BTreeMap::new();
    for path in report.statements.iter_mut().filter_map(|it| it.certificate.as_mut()) {
        if !certificates.contains_key(path) {
            certificates.insert(path.clone(), sources.add_certificate(Path::new(path))?);
        }
        path.clone_from(&certificates[path]);
    }
    for path in &mut report.recipes {
        *path = sources.add(Path::new(path))?;
    }
    files::write_whole(out, budget, |out| write(out, &report, &sources))?;
    Ok(report)
}

/// The user's files, and their names in the archive.
struct Sources {
    /// With links resolved, in the order in which the checker will find them in the archive.
    folders: Vec<PathBuf>,
    /// What the folders' paths have in common, which the archive leaves out.
    base: PathBuf,
    by_name: BTreeMap<String, PathBuf>,
}

impl Sources {
    fn new(given: &[PathBuf]) -> Result<Self> {
        let resolve = |path: &PathBuf| {
            let is_certificate = path.ends_with(CERTIFICATE_FILE) && path.is_file();
            let folder = if is_certificate { store::locate(path)? } else { path.clone() };
            let name = path.display();
            let folder = folder.canonicalize().with_context(|| format!("cannot read {name}"))?;
            ensure!(
                folder.is_dir(),
                "{name} is not a certificate folder; `destrier audit FILE -o DIR` makes one of a tour"
            );
            Ok(folder)
        };
        let mut folders: Vec<PathBuf> = given.iter().map(resolve).collect::<Result<_>>()?;
        folders.sort();
        let above = folders.first().into_iter().flat_map(|first| first.ancestors().skip(1));
        let mut shared = above.filter(|base| folders.iter().all(|it| it.starts_with(base)));
        let base = shared.next().unwrap_or(Path::new("/")).to_owned();
        Ok(Self { folders, base, by_name: BTreeMap::new() })
    }

    /// Adds a certificate and the files that it names, and no other file of its folder.
    fn add_certificate(&mut self, path: &Path) -> Result<String> {
        for file in store::files_of(path).iter().filter(|file| !file.ends_with(RECIPE_FILE)) {
            self.add(file)?;
        }
        self.add(path)
    }

    fn add(&mut self, path: &Path) -> Result<String> {
        let below = path.strip_prefix(&self.base)?;
        let mut steps = vec!["certificates".into()];
        for folder in below.parent().into_iter().flatten().map(|it| it.to_string_lossy()) {
            // The checker does not search hidden folders.
            steps.push(folder.strip_prefix('.').map_or(folder.to_string(), |it| format!("_{it}")));
        }
        steps.extend(below.file_name().map(|name| name.to_string_lossy().into_owned()));
        let name = steps.join("/");
        let other = self.by_name.entry(name.clone()).or_insert(path.into());
        ensure!(other == path, "{} and {} would both be {name}", other.display(), path.display());
        Ok(name)
    }
}

/// Adds the files below a folder that is built in.
fn gather(place: &str, folder: &Dir, texts: &mut BTreeMap<String, Vec<u8>>) {
    for entry in folder.entries() {
        let name = entry.path().file_name().unwrap_or_default().to_string_lossy();
        match entry {
            _ if files::is_clutter(&name) => {}
            DirEntry::Dir(inner) => gather(place, inner, texts),
            DirEntry::File(file) => {
                texts.insert(format!("{place}/{}", file.path().display()), file.contents().into());
            }
        }
    }
}

fn write(out: &mut dyn Write, report: &Report, sources: &Sources) -> Result<()> {
    let mut texts = BTreeMap::from([("statements.txt".into(), report.to_string().into_bytes())]);
    texts.extend(FILES.map(|(name, text)| (name.to_owned(), text.into())));
    let with_version = |text: &str| text.replace("0.0.0", env!("CARGO_PKG_VERSION")).into_bytes();
    texts.extend(TEMPLATES.map(|(name, text)| (name.to_owned(), with_version(text))));
    for (place, folder) in &FOLDERS {
        gather(place, folder, &mut texts);
    }

    let mut archive = tar::Builder::new(GzEncoder::new(out, Compression::default()));
    let mut append = |name: &str, size: u64, contents: &mut dyn Read| {
        let mut header = tar::Header::new_gnu();
        header.set_size(size);
        header.set_mode(if name == SCRIPT { 0o755 } else { 0o644 });
        header.set_uid(0);
        header.set_gid(0);
        header.set_mtime(0);
        archive.append_data(&mut header, Path::new(TOP_FOLDER).join(name), contents.take(size))
    };
    for (name, text) in &texts {
        append(name, text.len() as u64, &mut &text[..])?;
    }
    for (name, path) in &sources.by_name {
        let mut file =
            File::open(path).with_context(|| format!("cannot read {}", path.display()))?;
        append(name, file.metadata()?.len(), &mut file)?;
    }
    archive.into_inner()?.finish()?;
    Ok(())
}
