//! A scratch folder to run the command in, and pages to put there.

use scraper::{Html, Selector};
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

pub const APIBOOK: &str = env!("CARGO_BIN_EXE_apibook");

pub fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub type Tree = BTreeMap<String, Vec<u8>>;

pub fn tree(top: &Path) -> Tree {
    let files = walkdir::WalkDir::new(top).into_iter().flatten().filter(|entry| entry.file_type().is_file());
    let name = |path: &Path| path.strip_prefix(top).unwrap().to_str().unwrap().replace('\\', "/");
    files.map(|entry| (name(entry.path()), fs::read(entry.path()).unwrap())).collect()
}

#[track_caller]
pub fn assert_same(a: &Tree, b: &Tree) {
    let text =
        |tree: &Tree, path: &str| tree.get(path).map(|bytes| String::from_utf8_lossy(bytes).into_owned());
    for path in a.keys().chain(b.keys()).filter(|path| a.get(*path) != b.get(*path)) {
        assert_eq!(text(a, path), text(b, path), "{path} differs");
    }
    assert!(!a.is_empty() && a == b);
}

pub struct Work(tempfile::TempDir);

impl Work {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// With a Doxygen site of one struct for each name in `site`.
    pub fn with_structs(names: &[&str]) -> Self {
        let work = Self::new();
        work.structs(names);
        work
    }

    /// With a site of tests/chapters in `site`.
    pub fn with_fixture(name: &str) -> Self {
        let (work, mut files) = (Self::new(), tree(&in_repository(&format!("tests/chapters/{name}"))));
        files.retain(|path, _| !path.ends_with(".md"));
        work.put("site", &files);
        work
    }

    /// With that fixture converted into `out`.
    pub fn converted(name: &str) -> Self {
        let work = Self::with_fixture(name);
        work.run("site -o out").ok();
        work
    }

    /// With a sample's HTML in a folder of the sample's name.
    pub fn with_samples() -> Self {
        let work = Self::new();
        for sample in ["flow", "ledger"] {
            work.put(sample, &tree(&in_repository(&format!("samples/{sample}/html"))));
        }
        work
    }

    /// With both samples, and a book that a person wrote in `out`.
    pub fn with_guide() -> Self {
        let work = Self::with_samples();
        work.write("out/book.toml", "[book]\ntitle = \"Mine\"\n");
        work.write("out/src/SUMMARY.md", "# Summary\n\n- [Intro](intro.md)\n");
        work.write("out/src/intro.md", "# Intro\n");
        work
    }

    pub fn append(&self, path: &str, text: &str) {
        self.write(path, self.read(path) + text);
    }

    pub fn structs(&self, names: &[&str]) {
        _ = fs::remove_dir_all(self.path("site"));
        let links: String =
            names.iter().map(|name| format!("<a href='struct{name}.html'>{name}</a> ")).collect();
        self.write("site/index.html", page("Home", &format!("<p>Start here. {links}</p>")));
        for name in names {
            let content = page(&format!("{name} Struct Reference"), &format!("<p>About {name}.</p>"));
            self.write(&format!("site/struct{name}.html"), content);
        }
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    pub fn has(&self, path: &str) -> bool {
        self.path(path).exists()
    }

    pub fn write(&self, path: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), content).unwrap();
    }

    pub fn put(&self, folder: &str, files: &Tree) {
        files.iter().for_each(|(path, content)| self.write(&format!("{folder}/{path}"), content));
    }

    #[track_caller]
    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).expect(path)
    }

    #[track_caller]
    pub fn replace(&self, path: &str, old: &str, new: &str) {
        self.write(path, self.read(path).holds(&[old]).replacen(old, new, 1));
    }

    #[track_caller]
    pub fn chapter(&self, path: &str) -> String {
        self.read(&format!("out/src/{path}"))
    }

    pub fn json(&self, path: &str) -> serde_json::Value {
        serde_json::from_str(&self.read(path)).unwrap()
    }

    pub fn tree(&self, folder: &str) -> Tree {
        tree(&self.path(folder))
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(APIBOOK);
        command.current_dir(self.path("")).args(arguments.split_whitespace());
        command
    }

    pub fn run(&self, arguments: &str) -> Run {
        Run(self.command(arguments).output().unwrap())
    }

    /// Runs under the shell's `ulimit`. A write past the limit then fails, as it does on a full disk.
    #[cfg(unix)]
    pub fn run_limited(&self, ulimit: &str, arguments: &str) -> Run {
        let script = format!("trap '' XFSZ; ulimit {ulimit}; exec \"$0\" {arguments}");
        Run(Command::new("sh").current_dir(self.path("")).args(["-c", &script, APIBOOK]).output().unwrap())
    }

    /// The text of a page of `out/book`, from the element with the id `from` on.
    #[track_caller]
    pub fn shown(&self, page: &str, from: &str) -> String {
        let html = Html::parse_document(&self.read(&format!("out/book/{page}")));
        let main = html.select(&Selector::parse("main").unwrap()).next().unwrap();
        let is_start = |node: &scraper::Node| {
            from.is_empty() || node.as_element().and_then(|each| each.id()) == Some(from)
        };
        let nodes = main.descendants().map(|node| node.value()).skip_while(|node| !is_start(node));
        nodes.filter_map(|node| node.as_text()).map(|text| &**text).collect::<String>().trim().to_owned()
    }

    /// Follows every link and picture of `out/book` to its file and its anchor.
    #[track_caller]
    pub fn assert_links_work(&self) {
        let (book, select) = (self.tree("out/book"), |css| Selector::parse(css).unwrap());
        let pages = book.iter().filter(|(path, _)| path.ends_with(".html"));
        let pages: BTreeMap<_, _> = pages
            .map(|(path, html)| (path.as_str(), Html::parse_document(str::from_utf8(html).unwrap())))
            .collect();
        let (with_id, with_link) = (select("[id]"), select("main [href], main [src]"));
        let ids = pages.iter().flat_map(|(path, html)| {
            html.select(&with_id).map(move |each| (*path, each.attr("id").unwrap()))
        });
        let ids: BTreeSet<_> = ids.collect();
        let decoded =
            |text: &str| percent_encoding::percent_decode_str(text).decode_utf8().unwrap().into_owned();
        let mut followed = 0;
        for (page, html) in &pages {
            for link in html.select(&with_link).filter_map(|each| each.attr("href").or(each.attr("src"))) {
                let url = url::Url::parse(&format!("file:///{page}")).unwrap().join(link).unwrap();
                let (path, id) = (decoded(&url.path()[1..]), decoded(url.fragment().unwrap_or_default()));
                let is_line = id.strip_prefix('L').is_some_and(|line| line.parse::<u32>().is_ok());
                let lands =
                    book.contains_key(&path) && (id.is_empty() || is_line || ids.contains(&(&path, &id)));
                assert!(lands || url.scheme() != "file", "{page} links to {link}");
                followed += 1;
            }
        }
        assert!(followed > 0);
    }
}

pub struct Run(pub Output);

impl Run {
    /// Returns what the command printed.
    #[track_caller]
    pub fn exits(&self, code: i32) -> String {
        let printed = String::from_utf8_lossy(&self.0.stderr).into_owned();
        assert_eq!(self.0.status.code(), Some(code), "{printed}");
        printed
    }

    #[track_caller]
    pub fn ok(&self) -> String {
        self.exits(0)
    }

    #[track_caller]
    pub fn refused(&self, parts: &[&str]) {
        self.exits(2).holds(parts).lacks(&["panicked"]);
    }
}

pub trait Parts {
    fn holds(&self, parts: &[&str]) -> &Self;
    fn lacks(&self, parts: &[&str]) -> &Self;
}

impl Parts for str {
    #[track_caller]
    fn holds(&self, parts: &[&str]) -> &Self {
        for part in parts {
            assert!(self.contains(part), "no {part:?} in:\n{self}");
        }
        self
    }

    #[track_caller]
    fn lacks(&self, parts: &[&str]) -> &Self {
        for part in parts {
            assert!(!self.contains(part), "{part:?} is in:\n{self}");
        }
        self
    }
}

/// A page in Doxygen's frame.
pub fn page(title: &str, content: &str) -> String {
    format!(
        "<html><head><meta charset=\"utf-8\"><meta name=\"generator\" content=\"Doxygen 1.9.8\"><title>Demo: {title}</title></head>\n\
         <body><div class=\"header\"><div class=\"headertitle\"><div class=\"title\">{title}</div></div></div>\n\
         <div class=\"contents\">{content}</div>\n\
         <hr class=\"footer\"><address class=\"footer\"><small>Generated on Monday</small></address></body></html>\n"
    )
}

pub fn zip(files: &Tree) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (path, content) in files {
        archive.start_file(path, zip::write::SimpleFileOptions::default()).unwrap();
        std::io::Write::write_all(&mut archive, content).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

pub fn tar(files: &Tree) -> Vec<u8> {
    let mut archive = tar::Builder::new(Vec::new());
    for (path, content) in files {
        let mut header = tar::Header::new_gnu();
        header.set_size(content.len() as u64);
        archive.append_data(&mut header, path, &content[..]).unwrap();
    }
    archive.into_inner().unwrap()
}

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut stream = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    std::io::Write::write_all(&mut stream, bytes).unwrap();
    stream.finish().unwrap()
}
