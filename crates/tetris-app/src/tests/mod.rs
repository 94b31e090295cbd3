//! The model, played as a player would play it, on a device that is only a map.

mod device;
mod matches;
mod navigation;
mod stored;
mod tab;
mod wandering;
