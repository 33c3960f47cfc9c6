<resources>
    <color name="page">#F2F4F9</color>
    <color name="icon_background">#1C2231</color>
</resources>
