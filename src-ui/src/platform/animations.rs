//! The part of Web Animations that the pages use, which `web_sys` has only behind an unstable flag.

use js_sys::{Object, Reflect};
use wasm_bindgen::prelude::*;

use super::document;

#[wasm_bindgen]
extern "C" {
    type Animated;

    #[wasm_bindgen(method, js_name = getAnimations)]
    fn animations(this: &Animated, options: &Object) -> Vec<Animation>;

    type Animation;

    #[wasm_bindgen(method, catch)]
    fn finish(this: &Animation) -> Result<(), JsValue>;
}

/// Takes all that is moving within an element to its end.
pub fn finish_animations(selector: &str) -> Option<()> {
    let element: Animated = document().query_selector(selector).ok()??.unchecked_into();
    let options = Object::new();
    Reflect::set(&options, &"subtree".into(), &true.into()).ok()?;
    element.animations(&options).iter().try_for_each(Animation::finish).ok()
}
