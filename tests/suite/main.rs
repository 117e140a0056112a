//! Tests of the product as people use it: through the command, on files.

mod api;
mod architecture;
mod book;
mod build_folder;
mod chapters;
mod config;
mod doxygen;
mod edited;
mod flavors;
mod formulas;
mod guides;
mod input;
#[cfg(unix)]
mod interruption;
mod javadoc;
#[cfg(unix)]
mod limits;
mod loss;
mod manual;
mod migration;

mod releases;
mod render;
mod rerun;
mod safety;
mod several_apis;
mod support;
