//! All of the agent that needs no runtime.

mod diagnosis;
mod files;
mod forge;
mod gate;
mod model;
mod process;
mod registry;
mod releases;
mod repository;
mod scripted;
mod server;
mod trace;
mod workspace;
