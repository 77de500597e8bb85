//! `push`: gathers the files to register, and carries out their plan.

use super::client::RegistryClient;
use super::followers::{self, DependantsToRepublish};
use super::homes::bind_topics;
use super::left_behind::LeftBehind;
use super::open;
use super::plan::{Item, Plan, plan};
use super::references::ensure_shallow;
use super::subject_choice::SubjectChoice;
use crate::app::assessment::Assessment;
use crate::app::files::file_set::FileSet;
use crate::app::files::loader::FileSetLoader;
use crate::app::files::selection::included_in_group;
use crate::app::groups::{GroupFilter, require_results, select_groups};
use crate::app::invocation::Invocation;
use crate::app::project::settings::RunSettings;
use crate::format::Link;
use crate::model::subject::{Id, Scope, State, Subject, checked_subject};
use crate::model::words::some_of;
use crate::model::{HashMap, HashSet};
use crate::parallel;
use crate::registry::{Key, Labels, Stop, Version, VersionFilter, stopped};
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

pub struct PushRequest {
    /// The typed files and folders. None means the whole project.
    pub paths: Vec<PathBuf>,
    pub subject: SubjectChoice,
    pub draft: bool,
    pub dry_run: bool,
    pub description: Option<String>,
    pub labels: Labels,
}

#[derive(Default)]
pub struct PushReport {
    pub results: Vec<Pushed>,
    /// The names of the registries that the results are for.
    pub registries: Vec<String>,
    pub warnings: Vec<String>,
    /// What stopped a server's push midway. The results tell what it had registered.
    pub failure: Option<anyhow::Error>,
}

impl PushReport {
    pub fn is_refused(&self) -> bool {
        self.results.iter().any(|result| result.action == Action::Refused)
    }
}

/// Plans the push of every group of files, and publishes only if none is refused.
pub fn push(invocation: &Invocation, request: &PushRequest) -> Result<PushReport> {
    let groups = select_groups(invocation, request.paths.first().map(PathBuf::as_path), |group| {
        let client = open::for_files(invocation, group.settings)?;
        let options = Options {
            subject: request.subject.name(&client),
            has_topic: request.subject.topic().is_some(),
            draft: request.draft,
            dry_run: request.dry_run,
            description: request.description.clone(),
            labels: request.labels.clone(),
            ..Options::default()
        };
        let files = PushGroup::select(invocation, &client, &request.paths, options, group)?;
        Ok((client, files))
    })?;
    let mut plans = Vec::new();
    for (client, group) in &groups {
        plans.push(group.plan(invocation, client)?);
        if groups.len() > 1 {
            // Two groups may share a store, whose reader would hold up its writer.
            client.refresh()?;
        }
    }
    let is_refused = plans.iter().flat_map(|plan| &plan.results).any(|result| result.action == Action::Refused);

    let mut report = PushReport::default();
    let mut left_behind = Vec::new();
    for (index, ((client, mut group), mut plan)) in groups.into_iter().zip(plans).enumerate() {
        if is_refused {
            group.options.dry_run = true;
            plan.results
                .iter_mut()
                .filter(|result| result.action == Action::Created)
                .for_each(|result| result.refuse(true));
        } else if index > 0 && !request.dry_run {
            // An earlier group may have registered a file that this one refers to.
            plan = group.plan(invocation, &client)?;
        }
        let done = group.publish(invocation, &client, plan)?;
        let registry = client.registry.label().to_owned();
        if !done.results.is_empty() && !report.registries.contains(&registry) {
            report.registries.push(registry);
        }
        report.results.extend(done.results);
        left_behind.extend(done.left_behind);
        report.failure = done.failure;
        if report.failure.is_some() {
            break;
        }
    }
    require_results(invocation, &report.results)?;

    let created = report.results.iter().filter(|result| result.action == Action::Created);
    let created: Vec<&String> = created.map(|result| &result.subject).collect();
    // A dependant in another group was no part of its reference's plan, but may have had its own.
    left_behind.retain(|left| left.subject.as_ref().is_none_or(|subject| !created.contains(&&subject.name)));
    let registered = if created.is_empty() { "nothing".into() } else { some_of(&created) };
    report.failure =
        report.failure.map(|error| stopped(&format!("the push stopped after it registered {registered}"), error));
    report.warnings.extend(report.results.iter().filter_map(|result| result.warning.clone()));
    report.warnings.extend(left_behind.into_iter().map(|left| left.warning));
    Ok(report)
}

/// Pushes one file with its references, and none of its dependants.
pub fn push_one(
    invocation: &Invocation,
    settings: &RunSettings,
    client: &RegistryClient,
    path: &Path,
    subject: String,
) -> Result<Vec<Pushed>> {
    let options = Options { subject: Some(subject), is_alone: true, ..Options::default() };
    let mut filter = GroupFilter::new(&invocation.projects, settings);
    let group = PushGroup::select(invocation, client, &[path.to_owned()], options, &mut filter)?;
    let plan = group.plan(invocation, client)?;
    let done = group.publish(invocation, client, plan)?;
    match done.failure {
        Some(error) => Err(error),
        None => Ok(done.results),
    }
}

/// The files of one group, which go to one registry.
struct PushGroup {
    items: Vec<Item>,
    /// The registered dependants that cannot be republished unasked.
    left_behind: Vec<LeftBehind>,
    options: Options,
}

struct GroupResults {
    results: Vec<Pushed>,
    /// The registered dependants that keep the earlier versions of what was created.
    left_behind: Vec<LeftBehind>,
    failure: Option<anyhow::Error>,
}

impl PushGroup {
    fn select(
        invocation: &Invocation,
        client: &RegistryClient,
        paths: &[PathBuf],
        options: Options,
        group: &mut GroupFilter,
    ) -> Result<Self> {
        let is_described = options.description.is_some() || !options.labels.is_empty();
        ensure!(
            !is_described || client.registry.capabilities().describes,
            "{} keeps no descriptions or labels",
            client.registry.label()
        );
        let files = FileSetLoader::new(invocation, group.settings, paths, &[])?.on_disk();
        let all_named = files.require_schemas()?;
        let named = included_in_group(&files, all_named.clone(), group)?;
        ensure!(
            options.subject.is_none() || named.len() <= 1,
            "a subject can be given for one file only, but {} are named",
            named.len()
        );
        let own_subject = || client.subject_of(&files, &all_named[0]).ok();
        let is_renamed = options.subject.is_some() && options.subject != own_subject();
        let dependants = if options.draft || options.is_alone || is_renamed {
            DependantsToRepublish::default()
        } else {
            followers::find(&files, &all_named, client, group)?
        };
        let items = items(&files, &[named.clone(), dependants.files].concat(), named.len(), client, &options)?;
        Ok(Self { items, left_behind: dependants.left, options })
    }

    fn plan(&self, invocation: &Invocation, client: &RegistryClient) -> Result<Plan> {
        let mut plan = plan(invocation, client, &self.items, &self.options)?;
        match plan.unfit.take() {
            Some(error) => Err(error),
            None => Ok(plan),
        }
    }

    /// Carries out a plan, and plans again whenever another writer has changed a subject since.
    fn publish(mut self, invocation: &Invocation, client: &RegistryClient, first_plan: Plan) -> Result<GroupResults> {
        let (items, options) = (&self.items, &self.options);
        let mut first_plan = Some(first_plan);
        // What an attempt registered before it lost a race is unchanged to the next one.
        let mut created = HashSet::default();
        let (mut results, mut failure) = client.retrying(|| {
            let mut plan = first_plan.take().map_or_else(|| self.plan(invocation, client), Ok)?;
            if options.dry_run || plan.batch.is_empty() {
                return Ok(Some((plan.results, None)));
            }
            // The plan may lack a file that a plug-in failed to read.
            client.formats.ensure_no_plugin_failed()?;
            Ok(match carry_out(client, &mut plan, &mut created)? {
                Some(Stop::LostRace) => None,
                Some(Stop::Failed(error)) => Some((plan.results, Some(error))),
                None => Some((plan.results, None)),
            })
        })?;
        for index in created {
            results[index].action = Action::Created;
        }
        for (item, result) in items.iter().zip(&mut results) {
            result.scope = Some(item.subject.scope.clone()).filter(|scope| *scope != client.scope);
        }
        if failure.is_none() {
            failure = bind_topics(client, items, &mut results, options).err();
        }
        let created = items.iter().zip(&results).filter(|(_, result)| result.action == Action::Created);
        let changed: Vec<&Subject> = created.map(|(item, _)| &item.subject).collect();
        let mut left_behind = if changed.is_empty() { Vec::new() } else { std::mem::take(&mut self.left_behind) };
        if !options.draft && !options.is_alone && failure.is_none() {
            let pushed = items.iter().map(|item| item.subject.clone());
            let accounted_for = pushed.chain(left_behind.iter().filter_map(|known| known.subject.clone())).collect();
            left_behind.extend(client.left_behind(&changed, accounted_for));
        }
        Ok(GroupResults { results, left_behind, failure })
    }
}

pub fn subject_of_file(
    invocation: &Invocation,
    settings: &RunSettings,
    path: &Path,
    client: &RegistryClient,
) -> Result<String> {
    let files = FileSetLoader::new(invocation, settings, &[path.to_owned()], &[])?.on_disk();
    client.subject_of(&files, &files.require_schemas()?[0])
}

fn carry_out(client: &RegistryClient, plan: &mut Plan, created: &mut HashSet<usize>) -> Result<Option<Stop>> {
    // A server may take an upload for a version that it has, by its own measure.
    let mut known = HashSet::default();
    if client.registry.capabilities().is_remote {
        let changed: Vec<_> = plan.batch.iter().filter(|publication| !publication.head.token.is_empty()).collect();
        let histories = client.each(&changed, |publication| {
            client.registry.versions(&publication.subject, VersionFilter::Baselines(u32::MAX))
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
pub fn plan_for_check(
    invocation: &Invocation,
    client: &RegistryClient,
    file_set: &FileSet,
    named: &[SchemaFile],
    subject: Option<String>,
) -> Result<Option<Plan>> {
    let options = &Options { subject, is_forecast: true, ..Options::default() };
    let is_unnamed = options.subject.is_none() && named.iter().any(|schema| is_stdin(&schema.file.path));
    let stands_alone = || -> Result<bool> {
        let files = references_first(file_set, named)?;
        let subjects =
            files.iter().map(|schema| client.subject_of(file_set, schema)).collect::<Result<HashSet<_>>>()?;
        Ok((subjects.len(), files.len()) == (named.len(), named.len()))
    };
    if is_unnamed || (!client.registry.capabilities().is_remote && stands_alone()?) {
        return Ok(None);
    }
    plan(invocation, client, &items(file_set, named, named.len(), client, options)?, options).map(Some)
}

/// The roots and all that they refer to, references first. The first `named` roots were asked for.
fn items(
    file_set: &FileSet,
    roots: &[SchemaFile],
    named: usize,
    client: &RegistryClient,
    options: &Options,
) -> Result<Vec<Item>> {
    let tree = &file_set.tree;
    tree.prepare(roots);
    let compiles = |root: &&SchemaFile| {
        client.registry.capabilities().compiles
            && tree.bundle(root).is_ok_and(|bundle| client.compile(&bundle, "").is_some())
    };
    let (whole, linked): (Vec<_>, Vec<_>) = roots.iter().partition(compiles);
    let mut order = references_first(file_set, &linked.into_iter().cloned().collect::<Vec<_>>())?;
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
        let name =
            &options.subject.clone().filter(|_| is_named).map_or_else(|| client.subject_of(file_set, schema), Ok)?;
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
            settings: file_set.settings(schema)?,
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
pub(super) fn references_first(file_set: &FileSet, roots: &[SchemaFile]) -> Result<Vec<SchemaFile>> {
    let mut order = Order { file_set, heights: HashMap::default(), files: Vec::new() };
    for root in roots {
        order.visit(root, root.file.name(), 0)?;
    }
    Ok(order.files)
}

struct Order<'a> {
    file_set: &'a FileSet,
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
            if let Some(found) = self.file_set.tree.find(&schema.file.path, reference, schema.provider) {
                let target = SchemaFile { file: found.file, provider: schema.provider };
                height = height.max(1 + self.visit(&target, root, depth + 1)?);
            }
        }
        self.heights.insert(file, height);
        self.files.push(schema.clone());
        Ok(height)
    }
}
