"""Rooms, in which people and bots play from their own devices."""
