//! Reads the bytes of a binary payload, with the offset of each fault.

use super::Fault;

/// Reads bytes without ever allocating for a length that they only declare.
#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    bytes: &'a [u8],
    pub position: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, position: 0 }
    }

    pub fn rest(&self) -> &'a [u8] {
        &self.bytes[self.position..]
    }

    pub fn since(&self, start: usize) -> &'a [u8] {
        &self.bytes[start..self.position]
    }

    pub fn take(&mut self, count: usize) -> Result<&'a [u8], Fault> {
        let taken = self.rest().get(..count).ok_or_else(|| Fault::at(self.position, "the data ends inside a value"))?;
        self.position += count;
        Ok(taken)
    }

    pub fn array<const N: usize>(&mut self) -> Result<[u8; N], Fault> {
        Ok(self.take(N)?.try_into().unwrap_or([0; N]))
    }

    /// Takes `length` bytes as a cursor of their own, whose positions are still this cursor's. `start` is where the
    /// length was read, for the fault.
    pub fn section(
        &mut self,
        start: usize,
        length: impl TryInto<usize> + Copy + std::fmt::Display,
    ) -> Result<Self, Fault> {
        let position = self.position;
        let left = self.rest().len();
        let fits = length.try_into().ok().filter(|length| *length <= left);
        self.position += fits.ok_or_else(|| {
            Fault::at(start, format!("the data ends inside a value: its length is {length}, and {left} bytes are left"))
        })?;
        Ok(Self { bytes: &self.bytes[..self.position], position })
    }

    /// Reads a varint length, and takes that many bytes.
    pub fn counted(&mut self) -> Result<Self, Fault> {
        let start = self.position;
        let length = self.varint()?;
        self.section(start, length)
    }

    pub fn varint(&mut self) -> Result<u64, Fault> {
        let mut number = 0;
        for (index, byte) in self.rest().iter().take(10).enumerate() {
            number |= u64::from(byte & 0x7f) << (7 * index);
            if *byte < 0x80 {
                self.position += index + 1;
                return Ok(number);
            }
        }
        Err(Fault::at(
            self.position,
            if self.rest().len() < 10 { "the data ends inside a value" } else { "a varint is longer than ten bytes" },
        ))
    }

    pub fn zigzag(&mut self) -> Result<i64, Fault> {
        let start = self.position;
        let number = self.varint()?;
        if self.since(start).get(9).is_some_and(|last| *last > 1) {
            return Err(Fault::at(start, "a number has more than 64 bits"));
        }
        Ok((number >> 1) as i64 ^ -((number & 1) as i64))
    }
}
