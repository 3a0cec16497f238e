//! Turns a request into a plan. Does no I/O.
