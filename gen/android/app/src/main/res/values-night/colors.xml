<resources>
    <color name="page">#11151F</color>
</resources>
