"""The machine's sounds: what there is to hear, how each is made, and the speaker."""
