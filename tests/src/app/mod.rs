//! The `uttt` program with its data folder, and a peer that misbehaves towards it.

mod device;
mod double;
mod pipe;
mod script;

pub use device::{Device, LOOPBACK, Run};
pub use double::Double;
pub use pipe::Pipe;
pub use script::{Script, Transport};
