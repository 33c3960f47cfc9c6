//! The queue of requests. They are carried out in order, and each is answered once.

use std::collections::VecDeque;

use serde::Deserialize;
use uttt_api::{Code, Event, Problem, Request, RequestId};

use crate::io::Io;

/// A request as it came in, readable or not.
#[derive(Clone, Debug)]
pub struct Call {
    pub id: Option<RequestId>,
    pub request: Result<Request, Problem>,
}

impl Call {
    pub fn from_json(json: &str) -> Self {
        #[derive(Deserialize)]
        struct Envelope {
            id: Option<RequestId>,
        }
        Self {
            id: serde_json::from_slice(json.as_bytes()).ok().and_then(|envelope: Envelope| envelope.id),
            request: serde_json::from_slice(json.as_bytes()).map_err(bad_request),
        }
    }

    pub fn unreadable(detail: impl ToString) -> Self {
        Self { id: None, request: Err(bad_request(detail)) }
    }
}

impl From<Request> for Call {
    fn from(request: Request) -> Self {
        Self { id: None, request: Ok(request) }
    }
}

pub(crate) fn bad_request(detail: impl ToString) -> Problem {
    Problem::from(Code::BadRequest).with("detail", detail)
}

/// Why a request has not been carried out.
#[derive(Debug)]
pub(crate) enum NotDone {
    Refused(Problem),
    /// It has asked for something that takes time, and changed nothing else. It is tried again after each
    /// input, and later requests wait behind it.
    Waiting,
}

impl From<Problem> for NotDone {
    fn from(problem: Problem) -> Self {
        Self::Refused(problem)
    }
}

impl From<Code> for NotDone {
    fn from(code: Code) -> Self {
        Self::Refused(code.into())
    }
}

#[derive(Default)]
pub(crate) struct Requests(VecDeque<Call>);

impl Requests {
    pub fn push(&mut self, call: Call) {
        self.0.push_back(call);
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn take(&mut self) -> Option<Call> {
        self.0.pop_front()
    }

    pub fn put_back(&mut self, call: Call) {
        self.0.push_front(call);
    }
}

pub(crate) fn answer(id: Option<RequestId>, problem: Option<Problem>, io: &mut Io) {
    match (id, problem) {
        (Some(id), problem) => io.emit(Event::Done { id, problem }),
        (None, Some(problem)) => io.problem(problem),
        (None, None) => {}
    }
}
