"""What practice makes of a player's tries: drills' results, ratings, streaks and repetition."""
