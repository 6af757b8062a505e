"""A regular package, or one that a dependency installs under the name `tests` would hide it."""
