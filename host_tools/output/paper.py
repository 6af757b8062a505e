"""Templates for the pages that are single files, in the web pages' colours and type."""

from importlib.resources import files

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined


def environment_of(package: str) -> Environment:
    """The package's templates, with `paper.css` to include."""
    environment = Environment(
        loader=ChoiceLoader([PackageLoader(package), PackageLoader("host_tools.output")]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    base = files("host_tools").joinpath("web/static/base.css").read_text(encoding="utf-8")
    environment.globals["tokens"] = base.partition(":root {")[2].partition("}")[0]
    return environment
