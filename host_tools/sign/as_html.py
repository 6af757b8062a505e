"""A table's printed sign, as one page that loads nothing."""

from host_tools.errors import UserError
from host_tools.journal.events import limit_names
from host_tools.output.paper import environment_of
from host_tools.rules.config import Config
from host_tools.sign.postings import STANDARD, postings_of
from host_tools.sign.words import GAME_TITLES


def sign_as_html(config: Config, limits: str = STANDARD) -> str:
    if limits not in (names := limit_names(config)):
        raise UserError(f"This table has no limits {limits!r}. It has: {', '.join(names)}.")
    template = environment_of("host_tools.sign").get_template("sign.html")
    return template.render(
        table=config["table"],
        game=GAME_TITLES[config["game"]],
        postings=postings_of(config, limits),
    )
