"""All shaping, line breaking and page layout is done by Typst, from the templates in this package."""
