# shellcheck shell=bash
# ./x apk: checks the Android tools, installs what can be installed, and runs Tauri's own build.

NDK_VERSION=29.0.13846066
# The app compiles against the first, and Tauri's own Android library against the second.
PLATFORMS=(android-37.0 android-36)
BUILD_TOOLS=36.0.0

apk_usage() {
  cat <<'END'
Usage: ./x apk [--arm64] [--armv7] [--x86_64] [--aab] [--version X.Y.Z]
  --arm64 (the default), --armv7, --x86_64   the processors to build for; several go in one file
  --aab        an app bundle for stores, in place of the APK
  --version    the version that the app shows
See docs/android.md for signing.
END
}

# Each find_ function exports what it finds, or adds a line to MISSING.
find_jdk() {
  local home major
  local on_path=""
  if has javac; then on_path=$(java -XshowSettings:properties -version 2>&1 | sed -n 's/^ *java.home = //p') || true; fi
  for home in "${JAVA_HOME:-}" "$on_path" /opt/android-studio/jbr "$HOME/android-studio/jbr" \
    "/Applications/Android Studio.app/Contents/jbr/Contents/Home"; do
    [[ -n $home && -x $home/bin/javac ]] || continue
    major=$("$home/bin/javac" -version 2>&1 | sed -n 's/^javac \([0-9]*\).*/\1/p')
    if ((${major:-0} >= 17)); then
      export JAVA_HOME=$home
      return
    fi
  done
  MISSING+=("A JDK, 17 or later: install one (Debian: default-jdk-headless), or set JAVA_HOME to it.")
}

find_sdk() {
  local sdk
  if [[ -z ${ANDROID_HOME:-} ]]; then
    for sdk in "${ANDROID_SDK_ROOT:-}" "$HOME/Android/Sdk" "$HOME/Library/Android/sdk"; do
      if [[ -d $sdk ]]; then export ANDROID_HOME=$sdk && break; fi
    done
  fi
  if [[ ! -d ${ANDROID_HOME:-} ]]; then
    MISSING+=("The Android SDK: unpack Google's command-line tools to SDK/cmdline-tools/latest, and set ANDROID_HOME to SDK. Its platforms, build tools and NDK 29 are then installed for you.")
  elif [[ ! -d $ANDROID_HOME/cmdline-tools ]]; then
    MISSING+=("The SDK's command-line tools, in $ANDROID_HOME/cmdline-tools/latest: in Android Studio they are under SDK Manager, SDK Tools.")
  else
    find_sdk_packages
  fi
}

# Any release of NDK 29 will do: from 28.2 on, libraries are aligned for 16 KB pages.
find_ndk() {
  local ndk
  for ndk in "${NDK_HOME:-}" "$ANDROID_HOME"/ndk/29.*; do
    if grep -qs '^Pkg.Revision *= *29\.' "$ndk/source.properties"; then
      export NDK_HOME=$ndk
      return
    fi
  done
  return 1
}

absent_sdk_packages() {
  local package
  for package in platform-tools "${PLATFORMS[@]/#/platforms;}" "build-tools;$BUILD_TOOLS"; do
    [[ -d $ANDROID_HOME/${package/;//} ]] || echo "$package"
  done
  find_ndk || echo "ndk;$NDK_VERSION"
}

find_sdk_packages() {
  local package manager absent=()
  while read -r package; do absent+=("$package"); done < <(absent_sdk_packages)
  for manager in "$ANDROID_HOME"/cmdline-tools/{latest/,*/,}bin/sdkmanager; do
    if ((${#absent[@]} > 0 && ${#MISSING[@]} == 0)) && [[ -x $manager ]]; then
      say "Installing ${absent[*]}, under Google's licences"
      "$manager" --sdk_root="$ANDROID_HOME" "${absent[@]}" >&2 || true
      break
    fi
  done
  while read -r package; do
    MISSING+=("The SDK package $package: run sdkmanager \"$package\" and accept any licence that it shows, or install it from Android Studio's SDK Manager.")
  done < <(absent_sdk_packages)
  find_ndk || true
}

find_key() {
  if [[ -n ${UTTT_KEYSTORE:-} ]]; then
    if [[ ! -f $UTTT_KEYSTORE || -z ${UTTT_KEYSTORE_PASSWORD:-} || -z ${UTTT_KEY_ALIAS:-} ]]; then
      MISSING+=("Your signing key: UTTT_KEYSTORE must be a file, and UTTT_KEYSTORE_PASSWORD and UTTT_KEY_ALIAS must be set.")
    elif ((${#MISSING[@]} == 0)) && ! "$JAVA_HOME/bin/keytool" -list -keystore "$UTTT_KEYSTORE" \
      -storepass:env UTTT_KEYSTORE_PASSWORD -alias "$UTTT_KEY_ALIAS" >/dev/null 2>&1; then
      MISSING+=("Your signing key: $UTTT_KEYSTORE does not open with that password, or has no key $UTTT_KEY_ALIAS.")
    fi
    [[ $UTTT_KEYSTORE == /* ]] || UTTT_KEYSTORE=$PWD/$UTTT_KEYSTORE
  elif ((${#MISSING[@]} == 0)); then
    # Not in the cache: a lost key means uninstalling, and so losing the saved games, to update.
    UTTT_KEYSTORE=${XDG_DATA_HOME:-$HOME/.local/share}/uttt/development.keystore
    export UTTT_KEYSTORE_PASSWORD=development UTTT_KEY_ALIAS=development UTTT_KEY_PASSWORD=""
    if [[ ! -f $UTTT_KEYSTORE ]]; then
      mkdir -p "$(dirname "$UTTT_KEYSTORE")"
      (umask 077 && "$JAVA_HOME/bin/keytool" -genkeypair -keystore "$UTTT_KEYSTORE" -storepass:env UTTT_KEYSTORE_PASSWORD \
        -alias development -keyalg RSA -keysize 2048 -validity 20000 -dname "CN=Development" >&2)
    fi
    say "Signing with the development key $UTTT_KEYSTORE. Keep it: updates need the same key."
  fi
  export UTTT_KEYSTORE UTTT_KEY_PASSWORD=${UTTT_KEY_PASSWORD:-${UTTT_KEYSTORE_PASSWORD:-}}
}

# Android refuses an update with a lower version code, so the code is the time of the build. It fits until 2093.
apk_config() {
  local code=$(($(date +%s) - 1790000000))
  echo "{${1:+\"version\":\"$1\",}\"bundle\":{\"android\":{\"versionCode\":$code}}}"
}

apk() {
  local targets=() format=apk version="" target
  while (($#)); do
    case $1 in
      --arm64) targets+=(aarch64) ;;
      --armv7 | --x86_64) targets+=("${1#--}") ;;
      --aab) format=aab ;;
      --version)
        [[ ${2:-} =~ ^[0-9]{1,3}\.[0-9]{1,3}\.[0-9]{1,3}$ ]] || fail "--version takes three numbers, such as 1.2.0"
        version=$2
        shift
        ;;
      --help | -h) apk_usage && return ;;
      *) apk_usage >&2 && exit 2 ;;
    esac
    shift
  done
  ((${#targets[@]})) || targets=(aarch64)

  MISSING=()
  find_jdk
  find_sdk
  find_key
  if ((${#MISSING[@]})); then
    printf 'x: nothing was built. Still missing:\n' >&2
    printf '  - %s\n' "${MISSING[@]}" >&2
    exit 1
  fi
  # What can fail at once comes before need_ui_tools, which may compile for minutes.
  need_rust
  need_target wasm32-unknown-unknown
  for target in "${targets[@]}"; do
    if [[ $target == armv7 ]]; then need_target armv7-linux-androideabi; else need_target "$target-linux-android"; fi
  done
  need_tauri_cli
  need_ui_tools

  export UTTT_VERSION=$version
  build_site
  say "Building for Android (${targets[*]}). The first time, Gradle downloads a great deal."
  # Gradle must not be fed the answers that were meant for sdkmanager.
  "$TAURI_CLI" android build --ci "--$format" --config "$(apk_config "$version")" --target "${targets[@]}" </dev/null
  local built=$PWD/gen/android/app/build/outputs/apk/universal/release/app-universal-release.apk
  [[ $format == apk ]] || built=$PWD/gen/android/app/build/outputs/bundle/universalRelease/app-universal-release.aab
  [[ -f $built ]] || fail "the build ended well, but $built is not there"
  echo "$built"
  [[ $format == aab ]] || printf 'Install it with: adb install -r %q\n' "$built"
}

# Type-checks the app for Android with no NDK. The C parts see glibc's headers, so this is no build.
lint_android() {
  CC_aarch64_linux_android=clang AR_aarch64_linux_android=llvm-ar \
    CFLAGS_aarch64_linux_android="-U__ANDROID__ -D_GNU_SOURCE -isystem /usr/aarch64-linux-gnu/include -w" \
    cargo clippy --locked --lib --target aarch64-linux-android -- --deny warnings
  ktlint --relative 'gen/android/app/src/main/java/org/uttt/game/*.kt'
  actionlint
}
