"""Reinforcement learning: the game as a PettingZoo environment, and a trained policy as a bot."""
