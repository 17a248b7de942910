//! Turns drawings into text and pictures.
