<resources>
    <style name="Theme.uttt_shell" parent="Theme.Material3.DayNight.NoActionBar">
        <item name="android:windowBackground">@color/page</item>
    </style>
</resources>
