//! Thrift's finding codes.

pub mod evolution;
pub mod validity;
