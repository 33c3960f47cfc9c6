//! What the app needs of the phone that it runs on. The app decides; a shell only carries it out.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct DeviceNeeds {
    /// mDNS is running, so multicast must be let through.
    pub multicast: bool,
    pub screen_on: bool,
    /// An invite is open or a match is live, so the app should go on running off screen.
    pub reachable: bool,
}

/// Something for a player who has left the app to come back for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Alert {
    /// `name` may be empty.
    Joined {
        name: String,
    },
    WantsToJoin {
        name: String,
    },
    YourMove,
    /// They have ended the match with no result.
    NoResult {
        name: String,
    },
    /// Their time has passed with no move.
    CanClaim {
        name: String,
    },
    GameOver,
    /// They have sent a message.
    Message {
        name: String,
    },
}

/// The commands of the shell's Android plugin, with their arguments.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, strum::EnumIter, strum::IntoStaticStr)]
#[serde(tag = "command", rename_all = "camelCase", rename_all_fields = "camelCase")]
#[strum(serialize_all = "camelCase")]
pub enum PhoneCall {
    ApplyNeeds {
        multicast: bool,
        screen_on: bool,
        reachable: bool,
        text: String,
    },
    ShowAlert {
        text: String,
        channel_name: String,
    },
    /// Answers with `text`: the link or message that the app was opened with, once. For a file it is `uttt://file`.
    TakeIncoming,
    /// Answers with `granted`, for the local network.
    CheckAccess {
        ask: bool,
        ask_to_notify: bool,
    },
    OpenSettings,
    Share {
        text: String,
    },
    /// Adds a part, in base64, to the backup that is about to be shared or saved.
    WriteBackup {
        name: String,
        data: String,
        is_first: bool,
    },
    ShareBackup,
    /// Asks the player where to. Answers with `saved`.
    SaveBackup,
    /// Answers with the next [`crate::BACKUP_PART_BYTES`] of the file that was shared to the app, as `data` in
    /// base64, and with `more`.
    ReadSharedFile {
        is_first: bool,
    },
    /// Offers a PNG, in base64, with some text that may be empty.
    SharePicture {
        data: String,
        text: String,
    },
    Haptic,
    /// Answers with `silent`: whether the ringer is off, which a web view's sound takes no notice of.
    CheckSilentMode,
    /// Starts or ends the job that checks for mail while the app is closed.
    ScheduleBackgroundChecks {
        on: bool,
    },
}
