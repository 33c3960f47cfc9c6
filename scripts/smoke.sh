#!/usr/bin/env bash
# On the phone or emulator that adb sees: launch, move, Home, force-stop, launch, Continue, and the
# position must be the same. It adds one hot-seat game, and deletes nothing.
# Usage: scripts/smoke.sh [APK]     With an APK, installs it first. The screen must be unlocked.
set -euo pipefail
app=org.uttt.game
screen=""

# The WebView shows each element's HTML id to Android's accessibility tree as its resource id.
look() {
  local dump=/data/local/tmp/uttt.xml
  # uiautomator can fail with status 0, and an old dump must not pass for the screen.
  screen=$(adb shell "rm -f $dump; uiautomator dump $dump >/dev/null && cat $dump" 2>/dev/null | tr -d '\r' | tr '<' '\n')
}

# until_shown REGEX: prints the first element that matches, once there is one.
until_shown() {
  local give_up=$((SECONDS + 90))
  until look && grep -E -m 1 "$1" <<<"$screen"; do
    ((SECONDS >= give_up)) || continue
    printf 'Never saw %s in:\n%s\nThe log:\n' "$1" "$screen" >&2
    adb logcat -d -s AndroidRuntime:E DEBUG:F RustStdoutStderr:I Tauri/Console:W | tail -n 80 >&2
    exit 1
  done
}

tap() {
  local element left top right bottom
  element=$(until_shown "resource-id=\"$1\".* enabled=\"true\"")
  read -r left top right bottom < <(sed -E 's/.*bounds="\[([0-9]+),([0-9]+)\]\[([0-9]+),([0-9]+)\]".*/\1 \2 \3 \4/' <<<"$element")
  adb shell input tap $(((left + right) / 2)) $(((top + bottom) / 2))
}

# Every cell with its spoken name, which holds its mark and whether it is available.
position() {
  until_shown 'resource-id="tile-88"' >/dev/null
  grep 'resource-id="tile-' <<<"$screen" | grep -oE '(text|resource-id|content-desc)="[^"]*"'
}

launch() {
  adb shell am start -W -a android.intent.action.MAIN -n "$app/.MainActivity" >/dev/null
  # The app reopens the page that it was left on, and this starts from the main screen.
  local first
  first=$(until_shown 'resource-id="(new-game|back)"')
  if [[ $first == *'"back"'* ]]; then tap back; fi
}

adb get-state >/dev/null || { echo "Connect one phone with USB debugging on, or choose one with ANDROID_SERIAL." >&2; exit 1; }
if (($#)); then adb install -r "$1"; fi
adb shell am force-stop "$app"
launch
for button in new-game new-pass-and-play game-options rules-classic options-done start-local; do tap "$button"; done
empty=$(position) || { echo "This test needs the usual board: set 3×3 and two levels under New game, Options." >&2; exit 1; }
tap tile-40
# Undo becomes possible only once the move has been saved.
until_shown 'resource-id="undo".* enabled="true"' >/dev/null
played=$(position)
[[ $played != "$empty" ]] || { echo "The move did not show." >&2; exit 1; }

adb shell input keyevent KEYCODE_HOME
adb shell am force-stop "$app"
launch
tap continue
diff <(echo "$played") <(position) || { echo "The position changed." >&2; exit 1; }
echo "Same position after a force-stop."
