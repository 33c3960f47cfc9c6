mod levels;
mod play;
mod proofs;
mod recipe;
mod review;
mod support;
mod tuned_board;
mod uci;
