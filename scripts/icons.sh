# shellcheck shell=bash
# Makes every icon from icons/icon.svg.

# draw FILE PIXELS VIEW_BOX CSS [BACKGROUND]
draw() {
  sed -e "s|viewBox=\"[^\"]*\">|viewBox=\"$3\"><style>$4</style>|" icons/icon.svg |
    rsvg-convert --background-color "${5:-transparent}" --width "$2" --output "$1"
}

icons() {
  need_packages "rsvg-convert" "has rsvg-convert" librsvg2-bin
  local res=gen/android/app/src/main/res whole="0 0 108 108"
  # Launchers may crop an adaptive icon to the circle across 66 of its 108 units.
  local padded="-36 -36 180 180" no_background="#background{display:none}"
  local one_colour="$no_background .tiles *{fill:white;stroke:none} .tiles path{stroke:white} .tiles rect{opacity:.3}"
  for size in 32 128 256; do draw "icons/${size}x$size.png" "$size" "$whole" ""; done
  draw icons/icon.png 512 "$whole" ""
  draw icons/adaptive-foreground.png 432 "$padded" "$no_background"
  # A maskable icon may be cropped to a circle of 80%.
  draw icons/maskable.png 512 "-20 -20 148 148" "$no_background" "#1c2231"
  # Chat apps show a link's picture at about 1.91 to 1.
  draw icons/link.png 1200 "-60 -6 228 120" "$no_background" "#1c2231"
  draw icons/monochrome.png 432 "$padded" "$one_colour"
  cp icons/adaptive-foreground.png $res/mipmap-xxxhdpi/ic_launcher_foreground.png
  cp icons/monochrome.png $res/mipmap-xxxhdpi/ic_launcher_monochrome.png
  draw $res/mipmap-xxxhdpi/ic_launcher.png 192 "$whole" ""
  draw $res/drawable-xxxhdpi/ic_notification.png 96 "10 10 88 88" "$one_colour"
}
