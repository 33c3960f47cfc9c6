//! The rules and the board of the draft. Every change goes through the settings manager, and what it did is shown.

use std::ops::RangeInclusive;

use uttt_rules::{
    Owner, RuleSet, Settings,
    settings::{ChangeReport, SettingKey, SettingValue, Violation},
};
use yew::prelude::*;

use crate::{
    client::{preferences, use_preferences},
    text::{t, words},
    widgets::{Icon, icon, mark},
};

#[component]
pub fn BoardForm() -> Html {
    let settings = *use_preferences(|all| all.draft.settings);
    // What the last change did besides itself, shown under its row.
    let remarks = use_state(|| (SettingKey::Rules, Vec::new()));
    let (remarked, texts) = &*remarks;
    let change = |key: SettingKey, value: SettingValue| {
        let remarks = remarks.setter();
        Callback::from(move |_: MouseEvent| {
            let changed = settings.changed([(key, value.clone())]);
            remarks.set((
                key,
                changed.as_ref().map_or_else(|_| vec![t!("setting-failed")], |(_, report)| describe(report)),
            ));
            preferences().change(|all| all.draft.settings = changed.map_or(settings, |(new, _)| new));
        })
    };
    let row = |key: SettingKey, values: RangeInclusive<u8>| {
        let option = |number: u8| {
            let value = SettingValue::Number(number.into());
            let fits =
                settings.changed([(key, value.clone())]).is_ok_and(|(_, report)| report.dropped.is_empty());
            html! {
                <button id={format!("{key}-{number}")} class={classes!((!fits).then_some("unfit"))} role="radio"
                    aria-checked={(settings.get(key) == value).to_string()} aria-label={value_name(key, &value)} onclick={change(key, value)}>
                    if key == SettingKey::First { {mark(Owner::Player(number))} } else { {number} }
                </button>
            }
        };
        html! {
            <div class="setting">
                <span>{setting_name(key)}</span>
                <div class="segments" role="radiogroup" aria-label={setting_name(key)}>{for values.map(option)}</div>
                <div class="remarks" role="status">
                    if *remarked == key {
                        for remark in texts { <p class="remark">{remark}</p> }
                    }
                </div>
            </div>
        }
    };
    html! {
        <>
            <details class="more">
                <summary id="more-settings">
                    <span class="card-text"><b>{t!("setting-more")}</b><small>{summary(settings)}</small></span>{icon(Icon::NEXT)}
                </summary>
                {row(SettingKey::Size, 3..=6)}
                {row(SettingKey::Line, 3..=6)}
                {row(SettingKey::Depth, 1..=3)}
                {row(SettingKey::Players, 2..=4)}
                {row(SettingKey::First, 0..=settings.players() - 1)}
            </details>
            if settings.players() > 2 && settings.size() == 3 && settings.rules() != RuleSet::Classic {
                <p class="remark">{t!("setting-drawish")}</p>
            }
        </>
    }
}

#[component]
pub fn RuleSets() -> Html {
    let chosen = *use_preferences(|all| all.draft.settings.rules());
    let rule_set = |rules: RuleSet| {
        let name = format!("rules-{}", rules.name());
        html! {
            <button id={name.clone()} class="choice" role="radio" aria-checked={(chosen == rules).to_string()}
                onclick={move |_| preferences().choose_rules(rules)}>
                <b>{t!(&name)}</b><small>{t!(&format!("{name}-about"))}</small>
            </button>
        }
    };
    html! {
        <section>
            <h2>{setting_name(SettingKey::Rules)}</h2>
            <div class="choices" role="radiogroup" aria-label={setting_name(SettingKey::Rules)}>{for RuleSet::ALL.map(rule_set)}</div>
        </section>
    }
}

fn summary(settings: Settings) -> String {
    let parts = [
        t!("summary-size", size = settings.size(), line = settings.line()),
        t!("summary-depth", depth = settings.depth()),
        t!("summary-players", players = settings.players()),
    ];
    parts.join(" · ")
}

fn setting_name(key: SettingKey) -> String {
    t!(&format!("setting-{key}"))
}

fn value_name(key: SettingKey, value: &SettingValue) -> String {
    match value.number() {
        Some(seat) if key == SettingKey::First => words().player(seat as u8, ""),
        _ => value.to_string(),
    }
}

fn describe(report: &ChangeReport) -> Vec<String> {
    let dropped = report.dropped.iter().map(|dropped| {
        let (key, value) = (dropped.change.key, &dropped.change.value);
        match dropped.reason {
            Violation::OutOfRange { max, .. } => {
                t!("setting-dropped", setting = setting_name(key), value = value_name(key, value), most = max)
            }
            _ => t!("setting-failed"),
        }
    });
    let adjusted = report.side_effects.iter().map(|change| {
        t!(
            "setting-adjusted",
            setting = setting_name(change.key),
            value = value_name(change.key, &change.value)
        )
    });
    dropped.chain(adjusted).collect()
}
