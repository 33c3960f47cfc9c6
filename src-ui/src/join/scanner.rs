//! Reads a QR code from the camera. The frames never leave the page.

use futures::future::{AbortHandle, Abortable};
use gloo_timers::future::TimeoutFuture;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, HtmlVideoElement, MediaStream, MediaStreamTrack};
use yew::prelude::*;

use super::state::joining;
use crate::{
    platform::{document, links::holds_invite, window},
    text::t,
};

const CAMERA: &str =
    r#"{"video": {"facingMode": "environment", "width": {"ideal": 1280}, "height": {"ideal": 720}}}"#;
const PAUSE_BETWEEN_FRAMES_MS: u32 = 120;
/// The middle square of a frame is read, scaled down to at most this.
const MAX_SIDE: u32 = 720;

#[wasm_bindgen]
extern "C" {
    /// The module of `crates/web/scan`.
    type Reader;

    /// In `boot.js`.
    #[wasm_bindgen(catch, js_name = loadCodeReader)]
    async fn load_reader() -> Result<JsValue, JsValue>;

    #[wasm_bindgen(method, js_name = readCode)]
    fn read_code(this: &Reader, grey: &[u8], side: usize) -> Option<String>;
}

/// Turns the camera off when dropped.
struct Camera(MediaStream);

impl Drop for Camera {
    fn drop(&mut self) {
        self.0.get_tracks().iter().for_each(|track| track.unchecked_into::<MediaStreamTrack>().stop());
    }
}

#[component]
pub fn Scanner() -> Html {
    let node = use_node_ref();
    let hint = use_state_eq(|| "scan-hint");
    let video = node.clone();
    let say = hint.setter();
    use_effect_with((), move |()| {
        let (stop, stopped) = AbortHandle::new_pair();
        spawn_local(async move {
            let Ok(reader) = load_reader().await.map(Reader::unchecked_from_js) else {
                return say.set("problem-part-missing");
            };
            // The prompt cannot be cancelled, so its camera must be awaited to be turned off again.
            let outcome = match open_camera().await {
                Ok(camera) => {
                    Abortable::new(find_invite(camera, reader, video, || say.set("scan-other")), stopped)
                        .await
                }
                Err(error) => Ok(Err(error)),
            };
            match outcome {
                Ok(Ok(invite)) => joining().open_invite(invite),
                Ok(Err(_)) => say.set("scan-no-camera"),
                Err(_closed) => {}
            }
        });
        move || stop.abort()
    });
    let has_failed = matches!(*hint, "scan-no-camera" | "problem-part-missing");
    html! {
        <>
            <video class="viewfinder" ref={node} hidden={has_failed} playsinline=true/>
            <p id="scan-hint" class={if has_failed { "remark" } else { "muted" }} role="status">{t!(*hint)}</p>
        </>
    }
}

async fn open_camera() -> Result<Camera, JsValue> {
    let devices = window().navigator().media_devices()?;
    let stream = devices.get_user_media_with_constraints(js_sys::JSON::parse(CAMERA)?.unchecked_ref())?;
    Ok(Camera(JsFuture::from(stream).await?.dyn_into()?))
}

async fn find_invite(
    camera: Camera,
    reader: Reader,
    video: NodeRef,
    on_other_code: impl Fn(),
) -> Result<String, JsValue> {
    let video: HtmlVideoElement = video.cast().ok_or(JsValue::NULL)?;
    video.set_muted(true);
    video.set_src_object(Some(&camera.0));
    JsFuture::from(video.play()?).await?;
    let canvas: HtmlCanvasElement = document().create_element("canvas")?.dyn_into()?;
    loop {
        TimeoutFuture::new(PAUSE_BETWEEN_FRAMES_MS).await;
        match read_frame(&reader, &video, &canvas)? {
            Some(text) if holds_invite(&text) => return Ok(text),
            Some(_) => on_other_code(),
            None => {}
        }
    }
}

fn read_frame(
    reader: &Reader,
    video: &HtmlVideoElement,
    canvas: &HtmlCanvasElement,
) -> Result<Option<String>, JsValue> {
    let (width, height) = (video.video_width(), video.video_height());
    let (square, side) = (width.min(height), width.min(height).min(MAX_SIDE));
    if side == 0 {
        return Ok(None);
    }
    canvas.set_width(side);
    canvas.set_height(side);
    let context: CanvasRenderingContext2d = canvas.get_context("2d")?.ok_or(JsValue::NULL)?.dyn_into()?;
    let [left, top, from, to] = [(width - square) / 2, (height - square) / 2, square, side].map(f64::from);
    context.draw_image_with_html_video_element_and_sw_and_sh_and_dx_and_dy_and_dw_and_dh(
        video, left, top, from, from, 0.0, 0.0, to, to,
    )?;
    let pixels = context.get_image_data(0.0, 0.0, to, to)?.data();
    let side = side as usize;
    // Green is near enough to brightness.
    let grey: Vec<u8> = pixels.chunks_exact(4).map(|pixel| pixel[1]).collect();
    Ok(reader.read_code(&grey, side))
}
