//! Shared state behind a stable handle. Yew renders every consumer of a context again when it
//! changes, so components select their own data from a handle that never does.

use std::{
    any::Any,
    cell::{Ref, RefCell},
    rc::{Rc, Weak},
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

/// A component that shows something from a store. It lives as long as the component does.
struct Watcher {
    render: UseForceUpdateHandle,
    watched: RefCell<Watched>,
}

/// What a component's last render was made from.
struct Watched {
    store: Rc<Watchers>,
    has_changed: Box<dyn Fn() -> bool>,
}

#[derive(Default)]
struct Watchers(RefCell<Vec<Weak<Watcher>>>);

impl Watchers {
    fn add(&self, watcher: &Rc<Watcher>) {
        let mut all = self.0.borrow_mut();
        // Clearing out those that have gone only when the list is full keeps this quick.
        if all.len() == all.capacity() {
            all.retain(|watcher| watcher.strong_count() > 0);
        }
        all.push(Rc::downgrade(watcher));
    }

    fn notify(&self) {
        let all: Vec<Rc<Watcher>> = self.0.borrow().iter().filter_map(Weak::upgrade).collect();
        for watcher in all {
            let has_changed = (watcher.watched.borrow().has_changed)();
            if has_changed {
                watcher.render.force_update();
            }
        }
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
    let has_changed = Box::new(move || select(&state.borrow()) != *rendered);
    use_watch(Watched { store: store.watchers.clone(), has_changed });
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
fn use_watch(watched: Watched) {
    let render = use_force_update();
    let kept = use_mut_ref(|| None::<Rc<Watcher>>);
    let mut kept = kept.borrow_mut();
    match &*kept {
        Some(watcher) if Rc::ptr_eq(&watcher.watched.borrow().store, &watched.store) => {
            *watcher.watched.borrow_mut() = watched;
        }
        _ => {
            let store = watched.store.clone();
            store.add(kept.insert(Rc::new(Watcher { render, watched: RefCell::new(watched) })));
        }
    }
}
