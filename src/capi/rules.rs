//! Rules.

use super::prelude::*;
use super::settings::with_setting;
use crate::Rules;

pub(super) fn or_krig(rules: Option<&warsim_rules>) -> Rules {
    rules.copied().unwrap_or(Rules::KRIG)
}

/// ---- Rules ----
///
/// Reads a preset (krig, classic, bataille, codingame, pyanitsa) and any settings, such as
/// "krig,down=1,short=last-card". Fails with SYNTAX or LIMIT.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warsim_rules_parse(
    text: *const c_char,
    out: Option<&mut MaybeUninit<Box<warsim_rules>>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    // SAFETY: the caller passes a string as the conventions say.
    let text = unsafe { read_text(text) };
    new_handle(out, error, || Ok(text?.parse()?))
}

#[unsafe(no_mangle)]
pub extern "C" fn warsim_rules_clone(
    rules: Option<&warsim_rules>,
    out: Option<&mut MaybeUninit<Box<warsim_rules>>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    new_handle(out, error, || required(rules, "rules").copied())
}

/// Changes a `WARSIM_SETTING_`. Fails with INVALID or LIMIT if it cannot have this value.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_rules_set(
    rules: Option<&mut warsim_rules>,
    setting: i32,
    value: i64,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    guard(error, || {
        let rules = required(rules, "rules")?;
        *rules = with_setting(*rules, setting, value)?;
        Ok(())
    })
}

/// 1 if cards are shuffled during a game, so that the deal alone does not decide it, or else 0.
/// The pick-up orders of all eight seats count.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_rules_has_chance(
    rules: Option<&warsim_rules>,
    out: Option<&mut MaybeUninit<i32>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    answer(out, error, || Ok(required(rules, "rules")?.has_chance().into()))
}

/// The rules as text that parses back to the same rules.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_rules_to_text(
    rules: Option<&warsim_rules>,
    out: Option<&mut MaybeUninit<*mut c_char>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    new_text(out, error, || required(rules, "rules"))
}

#[unsafe(no_mangle)]
pub extern "C" fn warsim_rules_free(rules: Option<Box<warsim_rules>>) {
    drop(rules);
}
