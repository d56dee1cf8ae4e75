"""The widgets. Python owns the rules; the front end draws a state and sends intents."""
