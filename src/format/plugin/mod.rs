//! Formats that another executable provides.

use super::Provider;

pub fn find(_name: &str) -> Option<&'static dyn Provider> {
    None
}
