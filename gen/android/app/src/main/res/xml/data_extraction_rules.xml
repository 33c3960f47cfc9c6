<?xml version="1.0" encoding="utf-8"?>
<!-- From Android 12. Only the saved games: the key is in no_backup, which this leaves out. -->
<data-extraction-rules>
    <cloud-backup>
        <include domain="file" path="." />
    </cloud-backup>
    <device-transfer>
        <include domain="file" path="." />
    </device-transfer>
</data-extraction-rules>
