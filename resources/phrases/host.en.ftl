# Why the chat model was not used. $detail is the server's own words.
fell-back = { $cause } This answer was made offline.

bad-address = The chat model has no usable address: set one that starts with http:// or https://.
no-key = The chat provider needs a key: add one in Settings, or set SEGUE_LLM_API_KEY.
keychain-locked = The system keychain is locked or does not answer, so the chat provider's key cannot be read: unlock it, or set SEGUE_LLM_API_KEY.
no-model = No chat model is chosen: pick one in Settings.
unreachable = Could not connect to the chat model ({ $detail }).
key-refused = The chat provider refused the key as unauthorized ({ $detail }).
no-credit = The chat provider's account has no credit ({ $detail }).
rate-limited = The chat provider's rate limit was reached ({ $detail }).
not-found = The chat provider has no such model or address ({ $detail }).
refused = The chat model refused the request ({ $detail }).
server = The chat model's server failed ({ $detail }).
timed-out = The chat model timed out.
cut = The chat model's reply was cut off.
malformed = The chat model's reply was not valid JSON of the shape asked for ({ $detail }).
empty = The chat model's reply was empty; it may have spent its whole limit on reasoning.
unknown-tool = The chat model called an unknown tool ({ $detail }).
too-many-steps = The chat model kept calling tools, and reached the step limit.
invented = The chat model named music that is not among these tracks, so its reply was dropped.
unheard = The chat model's plan named nothing that Segue can hear.

which-one = Which one do you mean?
kindred = listeners who share your likes
