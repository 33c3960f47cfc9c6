//! Requests to the app, each with what to do about its answer.

use std::{
    cell::{Cell, RefCell},
    collections::BTreeMap,
    rc::Rc,
};

use futures::channel::mpsc;
use uttt_api::{Asked, Problem, Request, RequestId};

use crate::{bridge, notices::Notices};

type Then = Box<dyn FnOnce(Option<Problem>)>;

struct Unanswered {
    request: Request,
    then: Then,
}

pub struct App {
    outbox: mpsc::UnboundedSender<Asked>,
    unanswered: RefCell<BTreeMap<u64, Unanswered>>,
    next_id: Cell<u64>,
    notices: Rc<Notices>,
}

impl App {
    pub fn new(outbox: mpsc::UnboundedSender<Asked>, notices: Rc<Notices>) -> Self {
        // A page that was rebuilt may still be sent the answers to the one before it.
        let next_id = Cell::new(js_sys::Date::now() as u64);
        Self { outbox, unanswered: RefCell::default(), next_id, notices }
    }

    /// Makes a request. If it is refused, a notice says why.
    pub fn request(&self, request: Request) {
        let notices = self.notices.clone();
        self.ask(request, move |problem| {
            if let Some(problem) = problem {
                notices.report(&problem);
            }
        });
    }

    /// The same for a tap, which may be an impatient repeat of one that has not been answered yet.
    pub fn request_once(&self, request: Request) {
        if !self.awaits(&request) {
            self.request(request);
        }
    }

    /// Makes a request. After its events, `then` is called, with the reason if it was refused.
    pub fn ask(&self, request: Request, then: impl FnOnce(Option<Problem>) + 'static) {
        self.send(request, Box::new(then));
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

    fn send(&self, request: Request, then: Then) {
        let id = self.next_id.replace(self.next_id.get() + 1);
        bridge::send(request.clone().with_id(id), &self.outbox);
        self.unanswered.borrow_mut().insert(id, Unanswered { request, then });
    }
}
