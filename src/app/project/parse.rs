//! Reads a project file. No message quotes a line, in case someone has put a secret in it.

use super::globs::Globs;
use super::naming::{Strategy, Template};
use super::project_file::{Pattern, Project, Section};
use super::waiver::{Waiver, require_waivable};
use crate::format::{self, FormatOption, PROVIDERS, Provider, plugin};
use crate::model::subject::{RecordPart, checked_name};
use crate::model::words::{nearest, quoted};
use crate::model::{HashSet, MAX_FILE_BYTES, Source, SourceSpec, Span};
use crate::policy::Level;
use crate::registry;
use crate::workspace::paths::{parent, tidy};
use anyhow::{Context, Result, anyhow, bail, ensure};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

const SECTION_KEYS: [&str; 13] = [
    "include",
    "exclude",
    "import-paths",
    "against",
    "registry",
    "cluster",
    "tenant",
    "group",
    "compat",
    "level",
    "subject",
    "topic",
    "key",
];
const WAIVER_KEYS: [&str; 5] = ["code", "reason", "file", "path", "until"];

type Value<'a> = Spanned<DeValue<'a>>;

/// Whether the folders and files that a project file names are looked for on disk.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum NamedPaths {
    MustExist,
    MayBeGone,
}

pub(super) fn read_from_disk(file: &Path, name: &str) -> Result<Vec<u8>> {
    ensure!(
        file.metadata()?.len() <= MAX_FILE_BYTES as u64,
        "{name} is larger than the limit of {} MiB",
        MAX_FILE_BYTES >> 20
    );
    std::fs::read(file).with_context(|| format!("cannot read {name}"))
}

pub(super) fn project(file: &Path, name: String, bytes: Vec<u8>, named_paths: NamedPaths) -> Result<Project> {
    let source = Source::new(name, bytes);
    let reader = Reader { source: &source, root: parent(file), named_paths };
    if let Some(span) = source.first_undecodable() {
        return Err(reader.at(span.start()..span.end(), anyhow!("this is not UTF-8; save the file as UTF-8")));
    }
    let top = DeTable::parse(&source.text)
        .map_err(|error| reader.at(error.span().unwrap_or_default(), anyhow!("{}", error.message())))?;
    let mut project = Project {
        root: reader.root.to_owned(),
        sections: vec![reader.section(top.get_ref(), &["override", "allow", "types"])?],
        types: reader.types(top.get_ref())?,
        patterns: reader.patterns("`include`", top.get_ref().get("include")),
        ..Project::default()
    };
    for paths in
        top.get_ref().get("types").and_then(|types| types.get_ref().as_table()).into_iter().flat_map(DeTable::values)
    {
        project.patterns.extend(reader.patterns("`[types]`", Some(paths)));
    }
    for (table, span) in reader.tables(top.get_ref(), "override")? {
        let section = reader.section(table, &["path"])?;
        let paths =
            table.get("path").ok_or_else(|| reader.at(span, anyhow!("an override needs the `path` that it is for")))?;
        project.patterns.extend(reader.patterns("an override's `path`", Some(paths)));
        project.patterns.extend(reader.patterns("`include`", table.get("include")));
        let paths = Some(reader.located(paths, |paths| reader.globs(paths))?);
        project.sections.push(Section { paths, ..section });
    }
    for (table, span) in reader.tables(top.get_ref(), "allow")? {
        project.waivers.push(reader.waiver(table, span)?);
    }
    Ok(project)
}

struct Reader<'a> {
    source: &'a Arc<Source>,
    root: &'a Path,
    named_paths: NamedPaths,
}

fn format_settings() -> impl Iterator<Item = &'static FormatOption> {
    PROVIDERS.iter().flat_map(|provider| provider.settings())
}

fn text<'a>(value: &'a DeValue) -> Result<&'a str> {
    value.as_str().context("this should be text, in quotes")
}

/// One text, or a list of them.
fn texts<'a>(value: &'a DeValue) -> Result<Vec<&'a str>> {
    value
        .as_array()
        .map_or_else(|| Ok(vec![text(value)?]), |items| items.iter().map(|item| text(item.get_ref())).collect())
}

fn switch(value: &DeValue) -> Result<bool> {
    value.as_bool().context("this should be true or false")
}

fn not_one_of<'a>(what: &str, given: &str, known: impl IntoIterator<Item = &'a str> + Clone) -> anyhow::Error {
    let hint = nearest(given, known.clone()).map(|similar| format!("did you mean `{similar}`?"));
    let all = || format!("there are {}", known.into_iter().map(|name| quoted([name])).collect::<Vec<_>>().join(", "));
    anyhow!("unknown {what} `{given}`; {}", hint.unwrap_or_else(all))
}

impl Reader<'_> {
    fn at(&self, span: Range<usize>, error: anyhow::Error) -> anyhow::Error {
        let (line, column) = self.source.at(Span::new(span.start, span.end)).line_and_column();
        anyhow!("{}:{line}:{column}: {error:#}", self.source.name)
    }

    fn located<'v, T>(&self, value: &'v Value, read: impl FnOnce(&'v DeValue) -> Result<T>) -> Result<T> {
        read(value.get_ref()).map_err(|error| self.at(value.span(), error))
    }

    fn require_known(&self, table: &DeTable, known: &[&str]) -> Result<()> {
        match table.keys().find(|key| !known.contains(&&*key.get_ref().replace('_', "-"))) {
            Some(key) => Err(self.at(key.span(), not_one_of("key", key.get_ref(), known.iter().copied()))),
            None => Ok(()),
        }
    }

    fn tables<'t, 'i>(&self, top: &'t DeTable<'i>, key: &str) -> Result<Vec<(&'t DeTable<'i>, Range<usize>)>> {
        let Some(value) = top.get(key) else { return Ok(Vec::new()) };
        let tables = value
            .get_ref()
            .as_array()
            .and_then(|items| items.iter().map(|item| Some((item.get_ref().as_table()?, item.span()))).collect());
        tables.ok_or_else(|| self.at(value.span(), anyhow!("start each with `[[{key}]]`")))
    }

    fn types(&self, top: &DeTable) -> Result<Vec<(Globs, &'static dyn Provider)>> {
        let Some(value) = top.get("types") else { return Ok(Vec::new()) };
        let table = self.located(value, |value| value.as_table().context("start it with `[types]`"))?;
        let mut entries: Vec<_> = table.iter().collect();
        entries.sort_by_key(|(name, _)| name.span().start);
        let mut types = Vec::new();
        for (name, paths) in entries {
            let format = format::named(name.get_ref()).or_else(|| plugin::expected(name.get_ref()));
            let format = format.ok_or_else(|| self.at(name.span(), anyhow!("a format's name is a lower-case word")))?;
            types.push((self.located(paths, |paths| self.globs(paths))?, format));
        }
        Ok(types)
    }

    fn globs(&self, value: &DeValue) -> Result<Globs> {
        Globs::new(self.root, texts(value)?)
    }

    /// Each pattern of a setting, less those that take files back.
    fn patterns(&self, setting: &'static str, value: Option<&Value>) -> Vec<Pattern> {
        let Some(value) = value else { return Vec::new() };
        let items = value.get_ref().as_array().map_or(std::slice::from_ref(value), |items| &items[..]);
        let pattern = |item: &Value| {
            let text = item.get_ref().as_str().filter(|text| !text.starts_with('!'))?.to_owned();
            Some(Pattern { text, setting, location: self.source.at(Span::new(item.span().start, item.span().end)) })
        };
        items.iter().filter_map(pattern).collect()
    }

    fn section(&self, table: &DeTable, more_keys: &[&str]) -> Result<Section> {
        let known: Vec<&str> = SECTION_KEYS
            .into_iter()
            .chain(format_settings().map(|setting| setting.flag))
            .chain(more_keys.iter().copied())
            .collect();
        self.require_known(table, &known)?;
        let (mut section, mut seen) = (Section::default(), HashSet::default());
        for (key, value) in table {
            if !seen.insert(key.get_ref().replace('_', "-").replace("level", "compat")) {
                return Err(self.at(key.span(), anyhow!("this is set twice, under two spellings; keep one")));
            }
            self.located(value, |value| self.set(&mut section, &key.get_ref().replace('_', "-"), value))?;
        }
        Ok(section)
    }

    fn set(&self, Section { include, exclude, settings, .. }: &mut Section, key: &str, value: &DeValue) -> Result<()> {
        let run = &mut settings.run;
        let name = || checked_name(text(value)?).map(Some);
        match key {
            "include" => *include = Some(self.globs(value)?),
            "exclude" => *exclude = Some(self.globs(value)?),
            "import-paths" => {
                run.import_paths = Some(texts(value)?.into_iter().map(|path| self.folder(path)).collect::<Result<_>>()?)
            }
            "against" => {
                run.against =
                    Some(texts(value)?.into_iter().map(|source| self.baseline(source)).collect::<Result<Vec<_>>>()?)
                        .filter(|all| !all.is_empty())
            }
            "registry" => run.registry = Some(registry::as_project_setting(text(value)?, self.root)?),
            "cluster" => run.cluster = name()?,
            "tenant" => run.tenant = name()?,
            "group" => run.group = name()?,
            "compat" | "level" => {
                let given = text(value)?.to_lowercase().replace('_', "-");
                let level = Level::named(&given);
                settings.level = Some(level.ok_or_else(|| not_one_of("level", &given, Level::ALL.map(Level::name)))?);
            }
            "subject" => settings.naming.strategy = Some(Strategy::parse(text(value)?)?),
            "topic" => settings.naming.topic = Some(Template::parse(text(value)?)?),
            "key" => settings.naming.part = Some(if switch(value)? { RecordPart::Key } else { RecordPart::Value }),
            _ if let Some(setting) = format_settings().find(|setting| setting.flag == key) => {
                let given = if setting.values.is_empty() { switch(value)?.to_string() } else { text(value)?.into() };
                ensure!(
                    setting.values.is_empty() || setting.values.contains(&&*given),
                    not_one_of("value", &given, setting.values.iter().copied())
                );
                settings.format_options.insert(setting.flag, given);
            }
            _ => {}
        }
        Ok(())
    }

    fn folder(&self, path: &str) -> Result<PathBuf> {
        Some(tidy(&self.root.join(path)))
            .filter(|folder| self.named_paths == NamedPaths::MayBeGone || folder.is_dir())
            .with_context(|| format!("there is no folder {path}"))
    }

    fn baseline(&self, source: &str) -> Result<SourceSpec> {
        ensure!(!source.contains("://"), "a URL is no source; set `registry` to it, and this to \"registry\"");
        Ok(match SourceSpec::parse(source.into())? {
            SourceSpec::Path(path) if self.named_paths == NamedPaths::MustExist && !self.root.join(&path).exists() => {
                bail!("there is no file or folder {source}; for a revision, write \"git:{source}\"")
            }
            SourceSpec::Path(path) => SourceSpec::Path(tidy(&self.root.join(path))),
            other => other,
        })
    }

    fn waiver(&self, table: &DeTable, span: Range<usize>) -> Result<Waiver> {
        self.require_known(table, &WAIVER_KEYS)?;
        let required = |key: &str| {
            let given =
                table.get(key).filter(|value| value.get_ref().as_str().is_none_or(|text| !text.trim().is_empty()));
            given.ok_or_else(|| self.at(span.clone(), anyhow!("a waiver needs a `{key}`")))
        };
        let date = |value: &DeValue| {
            let written = value.as_datetime().map(ToString::to_string).or(value.as_str().map(str::to_owned));
            written.and_then(|written| written.parse().ok()).context("this should be a date, as in 2030-01-31")
        };
        let code = required("code")?;
        Ok(Waiver {
            code: self.located(code, |code| require_waivable(text(code)?).and(text(code)))?.into(),
            reason: self.located(required("reason")?, text)?.into(),
            file: table.get("file").map(|file| self.located(file, |file| self.globs(file))).transpose()?,
            path: table.get("path").map(|path| self.located(path, text)).transpose()?.map(str::to_owned),
            until: table.get("until").map(|until| self.located(until, date)).transpose()?,
            location: Some(self.source.at(Span::new(code.span().start, code.span().end))),
            is_used: false.into(),
        })
    }
}
