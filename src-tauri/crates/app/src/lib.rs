//! `Segue`, the one facade that every front end calls. Holds wiring, never domain logic.
