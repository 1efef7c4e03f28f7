//! How a picture looks, whatever it shows. Every command that draws takes the same choices.

use anyhow::{Result, ensure};

use super::Crop;

/// The choices that apply to every kind of picture. The default suits a screen.
#[derive(Clone, Debug, PartialEq)]
#[allow(clippy::struct_excessive_bools, reason = "each is a choice of its own")]
pub struct Look {
    /// In place of the picture's own. An empty one leaves it out.
    pub title: Option<String>,
    pub has_caption: bool,
    pub has_legend: bool,
    pub has_axes: bool,
    /// Black, white and greys only. Lines then differ by their dashes.
    pub is_black_and_white: bool,
    /// As a multiple of the usual width of a move's line.
    pub line_width: f64,
    /// In centimetres on paper. The text around the plot keeps its size.
    pub plot_width: Option<f64>,
    pub crop: Option<Crop>,
}

impl Default for Look {
    fn default() -> Self {
        Self {
            title: None,
            has_caption: true,
            has_legend: true,
            has_axes: true,
            is_black_and_white: false,
            line_width: 1.0,
            plot_width: None,
            crop: None,
        }
    }
}

impl Look {
    pub fn validate(&self) -> Result<()> {
        let Self { line_width, plot_width, .. } = *self;
        ensure!(
            (0.1..=10.0).contains(&line_width),
            "the line width is a multiple of the usual one, from 0.1 to 10, and not {line_width}"
        );
        if let Some(width) = plot_width {
            ensure!(
                (1.0..=100.0).contains(&width),
                "the plot's width is in centimetres, from 1 to 100, and not {width}"
            );
        }
        Ok(())
    }
}
