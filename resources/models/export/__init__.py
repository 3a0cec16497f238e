"""Makes an encoder's folder from weights that a listener has obtained. docs/models.md has the steps."""
