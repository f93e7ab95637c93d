"""The other players, as they are seen across the table: their bodies, and what they do while they wait."""
