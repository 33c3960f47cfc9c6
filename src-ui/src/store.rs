//! Shared state behind a stable handle. Yew renders every consumer of a context again when it
//! changes, so components select their own data from a handle that never does.

use std::{
    cell::{Cell, Ref, RefCell},
    collections::BTreeMap,
    rc::Rc,
};

use yew::prelude::*;

struct Inner<T> {
    state: RefCell<T>,
    watchers: RefCell<BTreeMap<u64, Rc<dyn Fn()>>>,
    next_watcher: Cell<u64>,
}

pub struct Store<T>(Rc<Inner<T>>);

impl<T> Clone for Store<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> PartialEq for Store<T> {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl<T> Store<T> {
    pub fn new(state: T) -> Self {
        Self(Rc::new(Inner { state: state.into(), watchers: RefCell::default(), next_watcher: Cell::new(0) }))
    }

    pub fn get(&self) -> Ref<'_, T> {
        self.0.state.borrow()
    }

    pub fn update<R>(&self, change: impl FnOnce(&mut T) -> R) -> R {
        let result = change(&mut self.0.state.borrow_mut());
        let watchers: Vec<_> = self.0.watchers.borrow().values().cloned().collect();
        watchers.iter().for_each(|watcher| watcher());
        result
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
    let render = use_force_update();
    let latest = use_mut_ref(|| None::<Box<dyn Fn(&T) -> bool>>);
    let rendered = selected.clone();
    *latest.borrow_mut() = Some(Box::new(move |state| select(state) != *rendered));
    use_effect_with(store.clone(), move |store| {
        let (id, watched) = (store.0.next_watcher.replace(store.0.next_watcher.get() + 1), store.clone());
        let check: Rc<dyn Fn()> = Rc::new(move || {
            let has_changed = latest.borrow().as_ref().is_some_and(|has_changed| has_changed(&watched.get()));
            if has_changed {
                render.force_update();
            }
        });
        store.0.watchers.borrow_mut().insert(id, check.clone());
        // The state may have moved on between rendering and now.
        check();
        let store = store.clone();
        move || drop(store.0.watchers.borrow_mut().remove(&id))
    });
    selected
}
