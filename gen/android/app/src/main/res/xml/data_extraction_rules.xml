<?xml version="1.0" encoding="utf-8"?>
<!-- From Android 12. A backup holds the keys, so it is made only if it is encrypted. -->
<data-extraction-rules>
    <cloud-backup disableIfNoEncryptionCapabilities="true">
        <include domain="file" path="." />
        <include domain="root" path="keys" />
    </cloud-backup>
    <device-transfer>
        <include domain="file" path="." />
        <include domain="root" path="keys" />
    </device-transfer>
</data-extraction-rules>
