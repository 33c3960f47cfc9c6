//! Requests to the core, each with what to do about its answer.

use std::cell::{Cell, RefCell};

use uttt_api::{Problem, Request, RequestId};
use uttt_sorted::SortedMap;

use super::{notices::notices, store::singleton};
use crate::platform::bridge;

type Then = Box<dyn FnOnce(Option<Problem>)>;

struct Unanswered {
    request: Request,
    then: Then,
}

pub struct Requests {
    unanswered: RefCell<SortedMap<u64, Unanswered>>,
    next_id: Cell<u64>,
}

impl Default for Requests {
    fn default() -> Self {
        // A page that was rebuilt may still be sent the answers to the one before it.
        Self { unanswered: RefCell::default(), next_id: Cell::new(js_sys::Date::now() as u64) }
    }
}

pub fn requests() -> &'static Requests {
    singleton()
}

impl Requests {
    /// Makes a request. If it is refused, a notice says why.
    pub fn send(&self, request: Request) {
        self.send_or_else(request, || ());
    }

    /// The same, and a refusal also calls `undo`.
    pub fn send_or_else(&self, request: Request, undo: impl FnOnce() + 'static) {
        self.ask(request, |problem| {
            if let Some(problem) = problem {
                undo();
                notices().report(&problem);
            }
        });
    }

    /// The same for a tap, which may be an impatient repeat of one that has not been answered yet.
    pub fn send_once(&self, request: Request) {
        if !self.awaits(&request) {
            self.send(request);
        }
    }

    /// Makes a request. After its events, `then` is called, with the reason if it was refused.
    pub fn ask(&self, request: Request, then: impl FnOnce(Option<Problem>) + 'static) {
        self.ask_boxed(request, Box::new(then));
    }

    /// Whether the same request has been made, and not answered yet.
    pub fn awaits(&self, request: &Request) -> bool {
        self.unanswered.borrow().values().any(|unanswered| unanswered.request == *request)
    }

    pub fn on_done(&self, id: &RequestId, problem: Option<Problem>) {
        let answered = id.as_u64().and_then(|id| self.unanswered.borrow_mut().remove(&id));
        if let Some(Unanswered { then, .. }) = answered {
            then(problem);
        }
    }

    fn ask_boxed(&self, request: Request, then: Then) {
        let id = self.next_id.replace(self.next_id.get() + 1);
        bridge::send(request.clone().with_id(id));
        self.unanswered.borrow_mut().insert(id, Unanswered { request, then });
    }
}
