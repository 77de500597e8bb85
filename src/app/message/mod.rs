//! `message`: payloads as a producer writes them, and as a broker and a consumer read them.

mod cache;
mod container;
pub mod decode;
pub mod encode;
pub mod schemas;
pub mod sink;
pub mod stream;
mod values;
pub mod writer_schema;
