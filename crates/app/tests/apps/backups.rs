//! Backing up and restoring, as a front end does it.

use data_encoding::BASE64;
use uttt_api::Request;

use crate::{
    violation::{Verdict, Violation},
    world::World,
};

pub fn read_request(file: &[u8]) -> Request {
    Request::ReadBackup { data: BASE64.encode(file), offset: 0, more: false }
}

impl World {
    /// Gives the file. The app must be open.
    pub fn back_up(&mut self, index: usize) -> Result<Vec<u8>, Violation> {
        self.phones[index].front_end.backup.clear();
        self.ask_and_finish(index, Request::BackUp)?;
        let parts = &self.phones[index].front_end.backup;
        Ok(parts.iter().flat_map(|part| BASE64.decode(part.as_bytes()).unwrap()).collect())
    }

    /// Any refusal is among the front end's problems.
    pub fn restore(&mut self, index: usize, file: &[u8]) -> Verdict {
        self.ask_and_finish(index, read_request(file))?;
        self.ask_and_finish(index, Request::RestoreBackup)
    }

    /// Nothing is delivered meanwhile.
    fn ask_and_finish(&mut self, index: usize, request: Request) -> Verdict {
        self.ask(index, request)?;
        self.wait(std::time::Duration::ZERO)
    }
}
