# What stands in a saved journey or collection for words that the listener has removed.
journey = Journey
stage = Part { $n }
collection = Collection
sound = a certain feel
