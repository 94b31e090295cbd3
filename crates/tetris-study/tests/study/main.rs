mod chapters;
mod format;
mod fumen;
mod pictures;
mod slides;
mod support;
mod tasks;
