//! Reading, editing and arranging tiles.

mod arrange;
pub(crate) mod copy;
mod edit;
pub(crate) mod fields;
mod group;
mod history;
pub(crate) mod place;
mod view;

pub use edit::EditOptions;
pub use history::{Change, Reverted, Version};
pub use place::Place;
pub use view::TileView;
