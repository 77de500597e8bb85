//! `topic`.

use crate::cli::reply::Reply;
use crate::cli::session::Session;
use crate::model::subject::checked_name;
use anyhow::Result;
use clap::Subcommand;

#[derive(Subcommand)]
pub enum TopicAction {
    /// Let a topic accept a subject's schemas
    #[command(after_help = "Example:\n  schemactl topic bind orders shop.Order")]
    Bind {
        /// The topic
        #[arg(value_parser = checked_name)]
        topic: String,
        /// A subject that exists
        subject: String,
    },
    /// Undo that
    #[command(after_help = "Example:\n  schemactl topic unbind orders shop.Order")]
    Unbind {
        /// The topic
        topic: String,
        /// [default: all of its subjects]
        subject: Option<String>,
    },
    /// List the bindings of this cluster and tenant
    #[command(after_help = "Example:\n  schemactl topic list orders")]
    List {
        /// Only this topic's
        topic: Option<String>,
    },
}

impl TopicAction {
    pub fn run(&self, session: &Session) -> Result<Reply> {
        let client = session.client()?;
        match self {
            Self::Bind { topic, subject } => session.report_changed(&client.bind(topic, subject)?),
            Self::Unbind { topic, subject } => session.report_changed(&client.unbind(topic, subject.as_deref())?),
            Self::List { topic } => session.report_list(&client.bindings(topic.as_deref())?, "bindings"),
        }
    }
}
