//! What can be typed for messages, topics and the server.

use super::args::source_parser;
use super::gate_args::{GateFlags, SubjectFlags};
use crate::app::SourceSpec;
use crate::app::message::stream::Packing;
use crate::format::framing::Framing;
use crate::model::subject::{Id, checked_name};
use crate::registry::IdKind;
use anyhow::{Context, Result};
use clap::builder::PossibleValue;
use clap::{Args, Subcommand, ValueEnum, ValueHint};
use std::net::{Ipv4Addr, SocketAddr, ToSocketAddrs};
use std::path::PathBuf;

#[derive(Subcommand)]
pub enum MessageAction {
    /// Turn JSON Lines, or a JSON array of values, into framed messages, as a producer does
    #[command(after_help = "\
Examples:
  schemactl message encode --schema order.avsc --topic orders --auto-register < order.json > order.bin
  schemactl message encode --topic orders --stream base64 < orders.jsonl")]
    Encode {
        #[command(flatten)]
        wire: Wire,
        #[command(flatten)]
        schema: SchemaFlags,
        #[command(flatten)]
        choice: ChoiceFlags,
        /// Register the schema, under the rules, if it is not yet
        #[arg(long, requires = "schema", conflicts_with = "id")]
        auto_register: bool,
    },
    /// Turn messages into JSON Lines, as a consumer does
    #[command(after_help = "\
Examples:
  schemactl message decode order.bin
  kcat -C -b localhost -t orders -e -f '%R%s' | schemactl message decode --stream length-prefixed")]
    Decode {
        #[command(flatten)]
        reading: Reading,
        /// Put each value in an object with its framing and id, and bad messages' errors among them
        #[arg(long)]
        envelope: bool,
    },
    /// Count the good and the bad messages, as a broker would
    #[command(after_help = "Example:\n  schemactl message validate --topic orders --stream base64 messages.txt")]
    Validate {
        #[command(flatten)]
        reading: Reading,
    },
    /// Print valid example messages as JSON Lines
    #[command(after_help = "Example:\n  schemactl message sample --schema order.avsc --count 5 --seed 7")]
    Sample {
        #[command(flatten)]
        schema: SchemaFlags,
        #[command(flatten)]
        choice: ChoiceFlags,
        /// How many
        #[arg(short = 'n', long, value_name = "N", default_value = "1")]
        count: u64,
        /// The same seed gives the same messages
        #[arg(long, value_name = "N", default_value = "0")]
        seed: u64,
    },
}

#[derive(Args)]
pub struct Wire {
    /// The input [default: standard input]
    pub file: Option<PathBuf>,
    /// What names each message's schema [default: as the first bytes tell, or as the registry's clients write]
    #[arg(long, value_name = "FRAMING", ignore_case = true)]
    pub framing: Option<Framing>,
    /// How several messages follow each other
    #[arg(long, value_name = "FORM", default_value = "raw", ignore_case = true)]
    pub stream: Packing,
}

#[derive(Args)]
pub struct Reading {
    #[command(flatten)]
    pub wire: Wire,
    #[command(flatten)]
    pub schema: SchemaFlags,
    /// Read as a consumer with this schema would
    #[arg(long, value_name = "SOURCE", value_parser = source_parser(), value_hint = ValueHint::AnyPath)]
    pub reader: Option<SourceSpec>,
    /// Each id must belong to a subject that is bound to this topic, or named TOPIC-value or TOPIC-key
    #[arg(long, value_parser = checked_name)]
    pub topic: Option<String>,
}

#[derive(Args)]
pub struct SchemaFlags {
    /// The writer's schema: a file, git:REV:PATH or registry:SUBJECT[@VERSION] [default: by id or subject]
    #[arg(long, value_name = "SOURCE", value_parser = source_parser(), value_hint = ValueHint::AnyPath)]
    pub schema: Option<SourceSpec>,
    /// The type within the schema, where no framing tells it [default: the first]
    #[arg(long, value_name = "NAME")]
    pub message: Option<String>,
    /// Avro's own JSON encoding, with named union branches and bare logical types
    #[arg(long)]
    pub avro_json: bool,
    /// For a format with several encodings; Thrift has binary, the default, and compact
    #[arg(long, value_name = "NAME")]
    pub protocol: Option<String>,
    /// Take a server's schemas from the cache only
    #[arg(long)]
    pub offline: bool,
    /// Never use the cache, even if the server cannot be reached
    #[arg(long, conflicts_with = "offline")]
    pub refresh: bool,
    /// Which of Apicurio's ids messages carry [default: global in eight bytes and for API 2, else content]
    #[arg(long, value_name = "KIND")]
    pub id_kind: Option<IdKind>,
}

#[derive(Args)]
pub struct ChoiceFlags {
    #[command(flatten)]
    pub naming: SubjectFlags,
    /// The schema's id; with --schema, no registry is asked
    #[arg(long, value_name = "N")]
    pub id: Option<Id>,
}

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

#[derive(Args)]
pub struct Serve {
    /// An address, or a port on loopback; port 0 takes a free one
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1:8081", value_parser = address)]
    pub listen: SocketAddr,
    /// Let clients change nothing; pushes to the store still work
    #[arg(long)]
    pub read_only: bool,
    /// How long a request may take to arrive, and a connection may be idle
    #[arg(long, value_name = "SECONDS", default_value = "30", value_parser = clap::value_parser!(u64).range(1..=86_400))]
    pub timeout: u64,
    #[command(flatten)]
    pub gate: GateFlags,
}

fn address(typed: &str) -> Result<SocketAddr> {
    if let Ok(port) = typed.trim_start_matches(':').parse() {
        return Ok((Ipv4Addr::LOCALHOST, port).into());
    }
    let found = typed.to_socket_addrs().context("write HOST:PORT, or a port")?;
    found.min_by_key(SocketAddr::is_ipv6).context("the host has no address")
}

impl ValueEnum for Framing {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        let (help, aliases): (_, &[&str]) = match self {
            Self::Confluent => ("A zero byte and a 4-byte id; for Protobuf, message indexes", &[]),
            Self::Apicurio => {
                ("A zero byte and a 4-byte id; for Protobuf, the type's name", &["apicurio-4", "apicurio4"])
            }
            Self::Apicurio8 => ("The same with an 8-byte id", &["apicurio8"]),
            Self::RocketMq => ("An 8-byte record id", &[]),
            Self::SingleObject => ("Avro's marker and the schema's fingerprint", &["avro-single-object"]),
            Self::Container => ("An Avro container file", &["avro-container"]),
            Self::None => ("The payload alone", &[]),
        };
        Some(PossibleValue::new(self.name()).help(help).aliases(aliases.iter().copied()))
    }
}

impl ValueEnum for Packing {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::Raw, Self::Base64, Self::Hex, Self::LengthPrefixed]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(match self {
            Self::Raw => PossibleValue::new("raw").help("One message"),
            Self::Base64 => PossibleValue::new("base64").help("One on each line"),
            Self::Hex => PossibleValue::new("hex").help("One on each line"),
            Self::LengthPrefixed => {
                PossibleValue::new("length-prefixed").help("Each after its length in 4 bytes, big-endian")
            }
        })
    }
}

impl ValueEnum for IdKind {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::Content, Self::Global]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(if *self == Self::Global { "global" } else { "content" }))
    }
}
