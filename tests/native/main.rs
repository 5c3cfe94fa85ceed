//! The native tests, as one binary so that they are linked once.

#![cfg(not(target_arch = "wasm32"))]
#![allow(clippy::unwrap_used, reason = "a failed unwrap is a failed test")]

mod arbiter;
mod architecture;
mod batches;
mod blame;
mod bosses;
mod bots;
mod brains;
mod call_order;
mod cases;
mod classes;
mod combat;
mod command_line;
mod common_sense;
mod configuration;
mod crowds;
mod curves;
mod deaths;
mod demonstrations;
mod edits;
mod encounters;
mod failures;
mod fairness;
mod findings;
mod flight;
mod formats;
mod fuzzing;
mod intervals;
mod lesson_texts;
mod lessons;
mod live_scans;
mod manual;
mod marking;
mod mazes;
mod mending;
mod motion;
mod orders;
mod outcomes;
mod perception;
mod placed_units;
mod placement;
mod random_scenes;
mod released_formats;
mod rules;
mod scheduled_bots;
mod scheduling;
mod schema;
mod scoring;
mod settings;
mod sources;
mod support;
mod thrown_together;
mod tournaments;
mod tree;
