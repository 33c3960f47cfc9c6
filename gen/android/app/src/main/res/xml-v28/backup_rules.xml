<?xml version="1.0" encoding="utf-8"?>
<!-- Android 9 to 11. The keys go only into an encrypted backup, or straight to another phone. -->
<full-backup-content>
    <include domain="file" path="." />
    <include domain="root" path="keys" requireFlags="clientSideEncryption" />
    <include domain="root" path="keys" requireFlags="deviceToDeviceTransfer" />
</full-backup-content>
