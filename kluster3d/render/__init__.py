"""The back ends that draw what `look` describes: the rasteriser, the path tracer and glTF.

`renderer.py` has the protocol that they follow, and `back_ends.py` chooses among them.
"""
