#!/usr/bin/env bash
# Checks an APK's signature, 16 KB alignment and size. Usage: scripts/check-apk.sh APK
set -euo pipefail
apk=${1:?give the APK}
size_aim=15000000
tools=$(printf '%s\n' "${ANDROID_HOME:?set ANDROID_HOME}"/build-tools/* | sort -V | tail -n 1)

"$tools/apksigner" verify --print-certs "$apk"
"$tools/zipalign" -c -P 16 4 "$apk"

unpacked=$(mktemp -d)
trap 'rm -rf "$unpacked"' EXIT
unzip -q "$apk" 'lib/*' -d "$unpacked"
for library in "$unpacked"/lib/*/*.so; do
  # Only 64-bit systems have 16 KB pages.
  [[ $library != */armeabi-v7a/* ]] || continue
  alignments=$(readelf --program-headers --wide "$library" | awk '$1 == "LOAD" { print $NF }')
  for alignment in ${alignments:-0}; do
    ((alignment >= 16384)) || { echo "${library#"$unpacked"/} is aligned to $alignment, not 16 KB" >&2; exit 1; }
  done
done

size=$(wc -c <"$apk")
echo "Signed and aligned; $size bytes."
((size < size_aim)) || { echo "That is over the aim of $size_aim bytes." >&2; exit 1; }
