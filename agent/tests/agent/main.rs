//! All of the agent that needs no runtime.

mod diagnosis;
mod forge;
mod gate;
mod process;
mod repository;
mod server;
mod trace;
mod workspace;
