"""Each stored format has one module here, with its schema, its version and its migrations.

To change a format, raise its version and add the migration from the one before: see docs/architecture.md.
"""
