//! Apps that are broken on purpose, to show that the referee's checks can fail.

use uttt_api::Request;

use super::{ANN, BO, Story};
use crate::{fakes::disk::Flaw, violation::Violation};

#[test]
fn the_referee_catches_a_seat_that_is_asked_for_after_leaving() {
    let mut story = Story::with_join_under_way();
    story.world.phones[BO].disk.state_mut().flaw = Some(Flaw::ForgetsLeaving);
    story.world.partition_everyone();
    story.does(BO, Request::Abandon);
    story.launch(BO);
    story.world.partitions.clear();
    let verdict = story.world.run_for(5);
    assert!(matches!(verdict, Err(Violation::SignedUnasked(_))), "{verdict:?}");
}

#[test]
fn the_referee_catches_a_list_that_disagrees_with_the_disk() {
    let (mut story, _) = Story::with_match();
    story.world.phones[BO].disk.state_mut().flaw = Some(Flaw::HasEmptyInbox);
    story.clicks(ANN, "44");
    let verdict = story.world.referee.check_lists(BO, &story.world.phones, story.world.uptime);
    assert!(matches!(verdict, Err(Violation::ListDisagrees(_))), "{verdict:?}");
}
