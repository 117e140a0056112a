//! Programming languages, by the names that fences give them.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Language(&'static str);

impl Language {
    pub const C: Self = Self("c");
    pub const CPP: Self = Self("cpp");
    /// A `.h` file: C or C++, as the rest of the site decides.
    pub const HEADER: Self = Self("h");
    pub const JAVA: Self = Self("java");
    pub const TEXT: Self = Self("text");

    pub fn name(self) -> &'static str {
        self.0
    }

    /// The language of a fence, if an API can be declared in it.
    pub fn with_declarations(name: &str) -> Option<Self> {
        const NAMES: [&str; 6] = ["csharp", "python", "fortran", "objectivec", "javascript", "perl"];
        let known = NAMES
            .into_iter()
            .find(|own| *own == name)
            .map(Self)
            .or_else(|| Self::of_file(&format!(".{name}")));
        known.filter(|known| !matches!(known.0, "bash" | "xml" | "sql"))
    }

    /// The language of a source file.
    pub fn of_file(name: &str) -> Option<Self> {
        let (_, ending) = name.rsplit_once('.').filter(|(_, ending)| ending.len() <= 6)?;
        Some(Self(match ending.to_ascii_lowercase().as_str() {
            "h" => "h",
            "c" => "c",
            "cc" | "cpp" | "cxx" | "c++" | "hh" | "hpp" | "hxx" | "h++" | "inl" | "ipp" | "tcc" | "tpp"
            | "txx" | "ixx" | "cppm" | "cu" | "cuh" | "ino" => "cpp",
            "cs" => "csharp",
            "java" => "java",
            "py" | "pyw" | "pyi" => "python",
            "php" | "php4" | "php5" | "phtml" => "php",
            "f" | "for" | "f77" | "f90" | "f95" | "f03" | "f08" | "f18" => "fortran",
            "m" | "mm" => "objectivec",
            "d" => "d",
            "vhd" | "vhdl" => "vhdl",
            "idl" | "odl" | "ice" => "idl",
            "js" => "javascript",
            "tcl" => "tcl",
            "sql" => "sql",
            "lua" => "lua",
            "pl" | "pm" => "perl",
            "sh" => "bash",
            "xml" => "xml",
            _ => return None,
        }))
    }

    /// Whether an example has a line that is typical of this language.
    pub fn fits(self, code: &str) -> bool {
        let opens = |line: &str, words: &[&str]| {
            words.iter().any(|word| line.get(..word.len()).is_some_and(|own| own.eq_ignore_ascii_case(word)))
        };
        let is_typical = |line: &str| match self.0 {
            "python" => {
                opens(line, &["def ", "import ", "from ", "class ", ">>> ", "print("])
                    || line.contains(" = ")
                    || line.ends_with("):")
            }
            "fortran" => {
                opens(line, &["call ", "use ", "end ", "subroutine ", "program "]) || line.contains(" :: ")
            }
            _ => {
                let code =
                    line.split("//").next().unwrap_or(line).split("/*").next().unwrap_or(line).trim_end();
                code.ends_with(';')
                    || code.ends_with(") {")
                    || opens(
                        line,
                        &[
                            "#include",
                            "#define",
                            "#if",
                            "#pragma",
                            "class ",
                            "struct ",
                            "template",
                            "public ",
                            "namespace ",
                        ],
                    )
            }
        };
        code.lines().map(str::trim).any(is_typical)
    }

    /// Whether `virtual`, `noexcept` and `= 0` stand where C++ has them.
    pub fn is_c_or_cpp(self) -> bool {
        matches!(self.0, "c" | "cpp" | "h" | "objectivec")
    }

    /// What stands between a scope and a name in it.
    pub fn scope_separator(self) -> &'static str {
        if matches!(self.0, "java" | "python" | "csharp" | "javascript" | "d" | "vhdl") { "." } else { "::" }
    }

    /// The language that a declaration's words give away, for a page that names no file.
    pub fn of_declaration(code: &str) -> Option<Self> {
        if code.starts_with("subroutine ") || code.contains(", intent(") {
            Some(Self("fortran"))
        } else {
            code.starts_with("def ").then_some(Self("python"))
        }
    }
}
