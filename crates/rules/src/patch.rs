use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{GameState, Owner, TileId};

/// What changed between two states, and nothing else.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Patch {
    /// `None` clears an owner, as taking a move back does.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub owners: BTreeMap<TileId, Option<Owner>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub turn: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub focus: Option<TileId>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub picker: Option<u8>,
    /// The whole board, which nobody can click, stands for "no move yet".
    #[serde(skip_serializing_if = "Option::is_none")]
    pub last_move: Option<TileId>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moves: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PatchError {
    #[error("the patch names tile {0:?}, which has no such place on this board")]
    NoSuchTile(TileId),
    #[error("the patch names player {0}, who is not in this game")]
    NoSuchPlayer(u8),
}

pub(crate) fn changed<T: PartialEq>(old: T, new: T) -> Option<T> {
    (old != new).then_some(new)
}

impl Patch {
    /// The patch from `old` to `new`, two states of one game.
    pub fn between(old: &GameState, new: &GameState) -> Self {
        let tiles = new.settings.tiles().into_iter();
        Self {
            owners: tiles.filter_map(|t| Some((t, changed(old.owner(t), new.owner(t))?))).collect(),
            turn: changed(old.turn, new.turn),
            focus: changed(old.focus, new.focus),
            picker: changed(old.picker, new.picker),
            last_move: changed(old.last_move, new.last_move).map(Option::unwrap_or_default),
            moves: changed(old.moves, new.moves),
        }
    }
}

impl GameState {
    /// Follows a patch. One that does not fit this board changes nothing.
    pub fn apply(&mut self, patch: &Patch) -> Result<(), PatchError> {
        self.check_fits(patch)?;
        for (&tile, &owner) in &patch.owners {
            let index = self.index(tile);
            self.owners[index] = owner;
        }
        self.turn = patch.turn.unwrap_or(self.turn);
        self.focus = patch.focus.unwrap_or(self.focus);
        self.picker = patch.picker.unwrap_or(self.picker);
        self.moves = patch.moves.unwrap_or(self.moves);
        if let Some(tile) = patch.last_move {
            self.last_move = changed(TileId::ROOT, tile);
        }
        Ok(())
    }

    fn check_fits(&self, patch: &Patch) -> Result<(), PatchError> {
        let mut tiles = patch.owners.keys().chain(&patch.focus).chain(&patch.last_move).copied();
        let misplaced = tiles.find(|&tile| !self.settings.has_tile(tile));
        let focused_cell = patch.focus.filter(|focus| focus.level() == self.settings.depth());
        if let Some(tile) = misplaced.or(focused_cell) {
            return Err(PatchError::NoSuchTile(tile));
        }
        let owners = patch.owners.values().filter_map(|owner| owner.and_then(Owner::player));
        let mut players = owners.chain(patch.turn).chain(patch.picker);
        match players.find(|&player| player >= self.settings.players()) {
            Some(player) => Err(PatchError::NoSuchPlayer(player)),
            None => Ok(()),
        }
    }
}
