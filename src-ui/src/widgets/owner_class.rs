use uttt_rules::Owner;

/// The class that gives an element its owner's colours.
pub fn owner_class(owner: Owner) -> &'static str {
    owner.player().map_or("tied", |player| ["p0", "p1", "p2", "p3"][usize::from(player) % 4])
}
