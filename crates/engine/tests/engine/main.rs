mod play;
mod support;
mod uci;
