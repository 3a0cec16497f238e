//! Turns samples into descriptors and text into vectors. Never opens a database or the network.
