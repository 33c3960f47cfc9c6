#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum StoreError {
    #[error("another process is playing from this folder")]
    InUse,
    #[error("the database has version {0}, which is newer than this program")]
    Newer(u32),
    #[error("the database is damaged")]
    Damaged,
    /// One game is not as it was written. It is still listed, and can be deleted.
    #[error("the game is damaged")]
    GameDamaged,
    #[error("the disk is full")]
    DiskFull,
    #[error("the browser's storage was cleared while it was open")]
    Cleared,
    #[error("the browser has dropped the connection to its storage")]
    Disconnected,
    #[error("{0}")]
    Unwritable(String),
}
