"""How the players' hands and stacks move. It follows the simulation, and decides nothing.

`table.TableMotion` goes from frame to frame, `recorded.RecordedMotion` gives any moment of a recording,
and `still.holding_hand` poses a hand for a still.
"""
