"""This package turns a player's tries into drills' results, ratings, streaks and repetition."""
