//! Runs one turn of a conversation. Playing is an effect that it returns.
