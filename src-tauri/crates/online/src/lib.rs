//! Fetches things from the network. Never writes to the library.
