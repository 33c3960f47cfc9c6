//! Shared state behind a stable handle. Yew renders every consumer of a context again when it
//! changes, so components select their own data from a handle that never does.

use std::{
    any::Any,
    cell::{Cell, Ref, RefCell},
    collections::BTreeMap,
    rc::Rc,
};

use yew::prelude::*;

thread_local! {
    static SINGLETONS: RefCell<Vec<&'static dyn Any>> = RefCell::default();
}

/// The one `T`. It is made when it is first asked for, and lasts as long as the pages do.
pub fn singleton<T: Any + Default>() -> &'static T {
    if let Some(known) = SINGLETONS.with_borrow(|all| all.iter().find_map(|&any| any.downcast_ref())) {
        return known;
    }
    let new: &'static T = Box::leak(Box::default());
    SINGLETONS.with_borrow_mut(|all| all.push(new));
    new
}

#[derive(Default)]
struct Watchers {
    checks: RefCell<BTreeMap<u64, Rc<dyn Fn()>>>,
    next: Cell<u64>,
}

impl PartialEq for Watchers {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Watchers {
    fn notify(&self) {
        let checks: Vec<_> = self.checks.borrow().values().cloned().collect();
        checks.iter().for_each(|check| check());
    }
}

#[derive(Default)]
pub struct Store<T> {
    state: Rc<RefCell<T>>,
    watchers: Rc<Watchers>,
}

impl<T> Clone for Store<T> {
    fn clone(&self) -> Self {
        Self { state: self.state.clone(), watchers: self.watchers.clone() }
    }
}

impl<T> PartialEq for Store<T> {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.state, &other.state)
    }
}

impl<T> Store<T> {
    pub fn new(state: T) -> Self {
        Self { state: Rc::new(state.into()), watchers: Rc::default() }
    }

    pub fn get(&self) -> Ref<'_, T> {
        self.state.borrow()
    }

    pub fn update<R>(&self, change: impl FnOnce(&mut T) -> R) -> R {
        let result = change(&mut self.state.borrow_mut());
        self.watchers.notify();
        result
    }

    /// For a change that need not be drawn before the next one is.
    pub fn update_quietly(&self, change: impl FnOnce(&mut T)) {
        change(&mut self.state.borrow_mut());
    }

    pub fn set(&self, state: T) {
        self.update(|old| *old = state);
    }
}

/// What `select` takes from the store. The component renders again only when that changes.
#[hook]
pub fn use_select<T, S, F>(store: &Store<T>, select: F) -> Rc<S>
where
    T: 'static,
    S: PartialEq + 'static,
    F: Fn(&T) -> S + 'static,
{
    let selected = Rc::new(select(&store.get()));
    let state = store.state.clone();
    let rendered = selected.clone();
    use_watch(store.watchers.clone(), Box::new(move || select(&state.borrow()) != *rendered));
    selected
}

/// All that the store holds.
#[hook]
pub fn use_store<T>(store: &Store<T>) -> Rc<T>
where
    T: Clone + PartialEq + 'static,
{
    use_select(store, T::clone)
}

/// The part of `use_select` that is not generic, so that the download holds it only once.
#[hook]
fn use_watch(watchers: Rc<Watchers>, has_changed: Box<dyn Fn() -> bool>) {
    let render = use_force_update();
    let latest = use_mut_ref(|| None);
    *latest.borrow_mut() = Some(has_changed);
    use_effect_with(watchers, move |watchers| {
        let id = watchers.next.replace(watchers.next.get() + 1);
        let check: Rc<dyn Fn()> = Rc::new(move || {
            let has_changed = latest.borrow().as_ref().is_some_and(|has_changed| has_changed());
            if has_changed {
                render.force_update();
            }
        });
        watchers.checks.borrow_mut().insert(id, check.clone());
        // The state may have moved on between rendering and now.
        check();
        let watchers = watchers.clone();
        move || drop(watchers.checks.borrow_mut().remove(&id))
    });
}
