//! The work that fills the library: scan, analyse, index. Never talks to the listener.
