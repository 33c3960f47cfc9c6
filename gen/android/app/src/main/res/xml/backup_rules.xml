<?xml version="1.0" encoding="utf-8"?>
<!-- Up to Android 11. Only the saved games: the key is in no_backup, which this leaves out. -->
<full-backup-content>
    <include domain="file" path="." />
</full-backup-content>
