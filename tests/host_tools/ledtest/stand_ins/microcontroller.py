"""The library names this type in an annotation."""

Pin = str
