<?xml version="1.0" encoding="utf-8"?>
<!-- Android 8 cannot tell whether a backup is encrypted, so it takes the saved games and no key. -->
<full-backup-content>
    <include domain="file" path="." />
</full-backup-content>
