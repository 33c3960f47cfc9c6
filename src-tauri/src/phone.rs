//! The Rust end of `PhonePlugin.kt`. On a desktop every call fails, and callers do without.

use serde_json::Value;
use tauri::{AppHandle, Wry, plugin::TauriPlugin};
use uttt_api::{DeviceNeeds, Event, PhoneCall};
use uttt_words::Words;

#[cfg(target_os = "android")]
struct Phone(tauri::plugin::PluginHandle<Wry>);

pub fn plugin() -> TauriPlugin<Wry> {
    let plugin = tauri::plugin::Builder::new("phone");
    #[cfg(target_os = "android")]
    let plugin = plugin.setup(|shell, api| {
        tauri::Manager::manage(shell, Phone(api.register_android_plugin("org.uttt.game", "PhonePlugin")?));
        Ok(())
    });
    plugin.build()
}

#[cfg(target_os = "android")]
pub async fn call(shell: &AppHandle, call: PhoneCall) -> Result<Value, String> {
    let phone = tauri::Manager::state::<Phone>(shell);
    phone.0.run_mobile_plugin_async(<&str>::from(&call), &call).await.map_err(|error| error.to_string())
}

#[cfg(not(target_os = "android"))]
pub async fn call(_: &AppHandle, _: PhoneCall) -> Result<Value, String> {
    Err("this is not a phone".into())
}

/// The call that carries out an event, if it is one for the phone.
pub fn call_for(event: &Event) -> Option<PhoneCall> {
    match event {
        &Event::Device { needs: DeviceNeeds { multicast, screen_on, reachable } } => {
            Some(PhoneCall::ApplyNeeds {
                multicast,
                screen_on,
                reachable,
                text: Words::of_system().get("phone-reachable"),
            })
        }
        Event::Alert { alert } => {
            let words = Words::of_system();
            Some(PhoneCall::ShowAlert { text: words.alert(alert), channel_name: words.get("phone-alerts") })
        }
        &Event::BackgroundChecks { wanted } => Some(PhoneCall::ScheduleBackgroundChecks { on: wanted }),
        _ => None,
    }
}
