//! The parts of the core. Each keeps its own state to itself, and a request's handler calls on several.

use crate::{
    challenges::Challenges, fair_start::FairStart, games::Games, io::Io, learning::Learner, library::Library,
    lobby::Lobby, review::Review, study::Study, surroundings::Surroundings, syncing::Syncing,
};

pub(crate) struct Parts {
    pub io: Io,
    pub around: Surroundings,
    pub games: Games,
    pub lobby: Lobby,
    pub challenges: Challenges,
    pub syncing: Option<Syncing>,
    pub library: Library,
    pub review: Option<Review>,
    pub study: Option<Study>,
    pub learner: Learner,
    pub fair_start: FairStart,
}
