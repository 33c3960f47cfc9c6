//! A request on its way in, and what its handler makes of it.

use serde::Deserialize;
use uttt_api::{Code, Problem, Request, RequestId};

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

pub(crate) type Handled = Result<(), NotDone>;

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
