//! The Hexloom command line.
fn main() {}
