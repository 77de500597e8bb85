//! `push`: gathers the files to register, and carries out their plan.

use super::RegistryClient;
use super::followers::{self, DependantsToRepublish};
use super::homes::bind_topics;
use super::left_behind::LeftBehind;
use super::plan::{Item, Plan, plan};
use super::references::ensure_shallow;
use crate::app::Assessment;
use crate::app::side::{FileSet, Inputs};
use crate::app::sides::FileSetLoader;
use crate::format::Link;
use crate::model::subject::{Id, Scope, State, Subject, checked_subject};
use crate::model::{HashMap, HashSet};
use crate::parallel;
use crate::policy::Gate;
use crate::registry::{Key, Labels, Stop, Version, Wanted};
use crate::workspace::paths::is_stdin;
use crate::workspace::{File, SchemaFile};
use anyhow::{Context, Result, ensure};
use serde::Serialize;
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(Default)]
pub struct Options {
    pub subject: Option<String>,
    /// The subject comes from a typed topic, which wins over a file's own.
    pub has_topic: bool,
    pub draft: bool,
    pub dry_run: bool,
    /// For `check`, which compares with the latest version even if an older one is equal.
    pub is_forecast: bool,
    pub description: Option<String>,
    pub labels: Labels,
    pub gate: Gate,
    /// Every zone of the command has had its dry run.
    pub is_rehearsed: bool,
    /// No dependant follows.
    pub is_alone: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Action {
    Refused,
    Created,
    Unchanged,
}

impl Action {
    pub fn word(self, held_back: bool) -> &'static str {
        match self {
            Self::Refused if held_back => "held back",
            Self::Refused => "refused",
            Self::Created => "created",
            Self::Unchanged => "unchanged",
        }
    }
}

pub struct Pushed {
    pub outcome: Assessment,
    pub subject: String,
    pub action: Action,
    /// Refused only for another's sake.
    pub held_back: bool,
    /// Stored without being understood, so that only its content hash tells it apart.
    pub is_opaque: bool,
    pub version: Option<String>,
    pub id: Option<Id>,
    pub state: Option<State>,
    /// Where the file chose another scope than the command's.
    pub scope: Option<Scope>,
    /// The file's own topic, if it is bound to the subject, or would be but for a dry run.
    pub topic: Option<String>,
    pub warning: Option<String>,
}

impl Pushed {
    pub(super) fn new(outcome: Assessment, subject: String, is_opaque: bool) -> Self {
        Self {
            outcome,
            subject,
            action: Action::Unchanged,
            held_back: false,
            is_opaque,
            version: None,
            id: None,
            state: None,
            scope: None,
            topic: None,
            warning: None,
        }
    }

    pub(super) fn settle(&mut self, version: &Version) {
        (self.version, self.id, self.state) = (Some(version.name.clone()), version.id, Some(version.state));
    }

    pub fn refuse(&mut self, held_back: bool) {
        (self.action, self.held_back, self.version, self.state) = (Action::Refused, held_back, None, None);
    }
}

pub struct Report {
    pub results: Vec<Pushed>,
    /// The registered dependants that keep the earlier versions of what was created.
    pub left: Vec<LeftBehind>,
    /// What stopped a server's push midway. The results tell what it had registered.
    pub failure: Option<anyhow::Error>,
    /// Nothing was written, because files of other zones must be checked first.
    pub is_rehearsal: bool,
}

pub fn push(inputs: &Inputs, paths: &[PathBuf], client: &RegistryClient, options: &Options) -> Result<Report> {
    let is_described = options.description.is_some() || !options.labels.is_empty();
    ensure!(
        !is_described || client.registry.capabilities().describes,
        "{} keeps no descriptions or labels",
        client.registry.label()
    );
    let workspace = FileSetLoader::new(inputs, paths, &[])?;
    let side = workspace.on_disk(workspace.paths.clone());
    let all_named = side.select_some()?;
    let named = side.own(all_named.clone())?;
    ensure!(
        options.subject.is_none() || named.len() <= 1,
        "a subject can be given for one file only, but {} are named",
        named.len()
    );
    let is_renamed = options
        .subject
        .as_ref()
        .is_some_and(|name| client.subject_of(&side, &all_named[0]).ok().as_ref() != Some(name));
    let DependantsToRepublish { files, mut left } = if options.draft || options.is_alone || is_renamed {
        DependantsToRepublish::default()
    } else {
        followers::find(&side, &all_named, client)?
    };
    let items = items(&side, &[named.clone(), files].concat(), named.len(), client, options)?;
    let is_rehearsal =
        !options.dry_run && !options.is_rehearsed && inputs.zone.as_ref().is_some_and(|(zoning, _)| zoning.is_split());
    // What an attempt registered before it lost a race is unchanged to the next one.
    let mut created = HashSet::default();
    let (mut results, mut failure) = client.retrying(|| {
        let mut plan = plan(client, &items, &inputs.projects, options)?;
        plan.unfit.take().map_or(Ok(()), Err)?;
        if options.dry_run || is_rehearsal || plan.batch.is_empty() {
            return Ok(Some((plan.results, None)));
        }
        Ok(match carry_out(client, &mut plan, &mut created)? {
            Some(Stop::LostRace) => None,
            Some(Stop::Failed(error)) => Some((plan.results, Some(error))),
            None => Some((plan.results, None)),
        })
    })?;
    created.into_iter().for_each(|index| results[index].action = Action::Created);
    for (item, result) in items.iter().zip(&mut results) {
        result.scope = Some(item.subject.scope.clone()).filter(|scope| *scope != client.scope);
    }
    if failure.is_none() && !is_rehearsal {
        failure = bind_topics(client, &items, &mut results, options).err();
    }
    left.retain(|_| results.iter().any(|result| result.action == Action::Created));
    if !options.draft && !options.is_alone && !is_rehearsal && failure.is_none() {
        let created = items.iter().zip(&results).filter(|(_, result)| result.action == Action::Created);
        let changed: Vec<&Subject> = created.map(|(item, _)| &item.subject).collect();
        let pushed = items.iter().map(|item| item.subject.clone());
        let accounted_for = pushed.chain(left.iter().filter_map(|known| known.subject.clone())).collect();
        left.extend(client.left_behind(&changed, accounted_for));
    }
    Ok(Report { results, left, failure, is_rehearsal })
}

pub fn subject_of_file(inputs: &Inputs, path: &Path, client: &RegistryClient) -> Result<String> {
    let workspace = FileSetLoader::new(inputs, &[path.to_owned()], &[])?;
    let side = workspace.on_disk(workspace.paths.clone());
    client.subject_of(&side, &side.select_some()?[0])
}

fn carry_out(client: &RegistryClient, plan: &mut Plan, created: &mut HashSet<usize>) -> Result<Option<Stop>> {
    // A server may take an upload for a version that it has, by its own measure.
    let mut known = HashSet::default();
    if client.registry.capabilities().is_remote {
        let changed: Vec<_> = plan.batch.iter().filter(|publication| !publication.head.token.is_empty()).collect();
        let histories = client.each(&changed, |publication| {
            client.registry.versions(&publication.subject, Wanted::Baselines(u32::MAX))
        })?;
        known.extend(histories.iter().flatten().map(Version::label));
    }
    let receipt = client.registry.publish(&plan.batch)?;
    for (index, (result, upload)) in plan.results.iter_mut().zip(&plan.uploads).enumerate() {
        match upload.map(|upload| receipt.versions.get(upload)) {
            Some(Some(version)) => {
                result.settle(version);
                if known.contains(&version.label()) || version.state == State::Disabled {
                    result.action = Action::Unchanged;
                }
                created.extend((result.action == Action::Created).then_some(index));
            }
            Some(None) => result.refuse(*upload != Some(receipt.versions.len())),
            None => {}
        }
    }
    Ok(receipt.stop)
}

/// What a push of these files would meet beyond each one's own comparison: its references, its namesakes, the server.
/// `None` if there is nothing of the kind.
pub fn foresee(
    side: &FileSet,
    named: &[SchemaFile],
    client: &RegistryClient,
    options: &Options,
) -> Result<Option<Plan>> {
    let is_unnamed = options.subject.is_none() && named.iter().any(|schema| is_stdin(&schema.file.path));
    let stands_alone = || -> Result<bool> {
        let files = references_first(side, named)?;
        let subjects = files.iter().map(|schema| client.subject_of(side, schema)).collect::<Result<HashSet<_>>>()?;
        Ok((subjects.len(), files.len()) == (named.len(), named.len()))
    };
    if is_unnamed || (!client.registry.capabilities().is_remote && stands_alone()?) {
        return Ok(None);
    }
    plan(client, &items(side, named, named.len(), client, options)?, &side.inputs.projects, options).map(Some)
}

/// The roots and all that they refer to, references first. The first `named` roots were asked for.
fn items(
    side: &FileSet,
    roots: &[SchemaFile],
    named: usize,
    client: &RegistryClient,
    options: &Options,
) -> Result<Vec<Item>> {
    let tree = &side.tree;
    tree.prepare(roots);
    let compiles = |root: &&SchemaFile| {
        client.registry.capabilities().compiles
            && tree.bundle(root).is_ok_and(|bundle| client.compile(&bundle, "").is_some())
    };
    let (whole, linked): (Vec<_>, Vec<_>) = roots.iter().partition(compiles);
    let mut order = references_first(side, &linked.into_iter().cloned().collect::<Vec<_>>())?;
    let first_whole = order.len();
    order.extend(whole.into_iter().cloned());
    let numbers: HashMap<usize, usize> = order.iter().map(|schema| Arc::as_ptr(&schema.file).addr()).zip(0..).collect();
    let is_named: HashSet<usize> = roots[..named].iter().map(|root| numbers[&Arc::as_ptr(&root.file).addr()]).collect();
    let own_names = order.iter().map(|schema| tree.default_subject(schema)).collect::<Result<Vec<_>>>()?;
    let jobs: Vec<_> = order.iter().zip(own_names).enumerate().collect();
    let items = parallel::map(&jobs, |(index, (schema, own_name))| {
        let (bundle, files) = tree.bundle_with_files(schema)?;
        let references = bundle.members[0].references().filter_map(|(reference, link)| match link {
            Link::Found(member) if *index < first_whole => {
                Some((reference.name.clone(), numbers[&Arc::as_ptr(&files[*member]).addr()]))
            }
            _ => None,
        });
        let (references, is_named) = (references.collect(), is_named.contains(index));
        let name = &options.subject.clone().filter(|_| is_named).map_or_else(|| client.subject_of(side, schema), Ok)?;
        ensure!(!is_stdin(Path::new(name)), "standard input has no file name to take a subject from; give --subject");
        let name = checked_subject(name).with_context(|| format!("{} needs a --subject", schema.file.name()))?;
        let subject = client.subject_for(schema, name)?;
        let held = client.held(&bundle, own_name)?;
        Ok(Item {
            path: schema.file.path.clone(),
            bundle,
            subject,
            own_name: own_name.clone(),
            held,
            choices: side.choices(schema)?,
            references,
            is_named,
        })
    });
    let mut items = items.into_iter().collect::<Result<Vec<_>>>()?;
    part_namesakes(&mut items, client)?;
    Ok(items)
}

/// A reference that would share a subject with another file takes the one that it is registered under, if any.
fn part_namesakes(items: &mut [Item], client: &RegistryClient) -> Result<()> {
    let mut users: HashMap<Subject, usize> = HashMap::default();
    items.iter().for_each(|item| *users.entry(item.subject.clone()).or_default() += 1);
    for item in items.iter_mut().filter(|item| !item.is_named && users[&item.subject] > 1) {
        let homes =
            client.search(None, item.bundle.root().provider.name(), Key::Normalized(&item.held.identity.normalized))?;
        if let Some(home) = homes.first().filter(|_| homes.iter().all(|home| home.subject != item.subject)) {
            item.subject = home.subject.clone();
        }
    }
    Ok(())
}

/// The roots and all that they reach.
pub(super) fn references_first(side: &FileSet, roots: &[SchemaFile]) -> Result<Vec<SchemaFile>> {
    let mut order = Order { side, heights: HashMap::default(), files: Vec::new() };
    for root in roots {
        order.visit(root, root.file.name(), 0)?;
    }
    Ok(order.files)
}

struct Order<'a> {
    side: &'a FileSet,
    /// The longest chain of references from each file that has been reached.
    heights: HashMap<*const File, usize>,
    files: Vec<SchemaFile>,
}

impl Order<'_> {
    /// `schema` is `depth` references away from the file called `root`. Returns its height.
    fn visit(&mut self, schema: &SchemaFile, root: &str, depth: usize) -> Result<usize> {
        let (file, mut height) = (Arc::as_ptr(&schema.file), 0);
        let known = self.heights.get(&file).copied();
        ensure_shallow(root, depth + known.unwrap_or(0))?;
        if let Some(known) = known {
            return Ok(known);
        }
        self.heights.insert(file, height);
        for reference in &schema.document()?.parsed.references {
            if let Some(found) = self.side.tree.find(&schema.file.path, reference, schema.provider) {
                let target = SchemaFile { file: found.file, provider: schema.provider };
                height = height.max(1 + self.visit(&target, root, depth + 1)?);
            }
        }
        self.heights.insert(file, height);
        self.files.push(schema.clone());
        Ok(height)
    }
}
