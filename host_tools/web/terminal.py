"""The player's terminal. Its token names its table and spot, and nothing that it sends can."""

from fastapi import APIRouter, Request, Response, WebSocket

from host_tools.errors import UserError
from host_tools.web.access import give_token, token_of
from host_tools.web.pages import templates
from host_tools.web.pairings import Pairings
from host_tools.web.site import Site
from host_tools.web.sockets import GuardedSocket, Json
from host_tools.web.spot import Bet, place_bet, spot_state

# The longest that browsers keep a cookie. Each load of the page starts it again.
_TOKEN_SECONDS = 400 * 24 * 3600

router = APIRouter(prefix="/terminal")


@router.get("")
async def terminal_page(request: Request) -> Response:
    token = token_of(request, "terminal")
    place = request.app.state.pairings.place_of(token)
    if not place:
        return templates.TemplateResponse(request, "pair.html")
    response = templates.TemplateResponse(request, "terminal.html", {"place": place})
    give_token(request, response, "terminal", token, _TOKEN_SECONDS)
    return response


@router.websocket("/socket")
async def terminal_socket(websocket: WebSocket) -> None:
    site: Site = websocket.app.state.site
    pairings: Pairings = websocket.app.state.pairings
    token = token_of(websocket, "terminal")
    place = pairings.place_of(token)
    socket = GuardedSocket(websocket, lambda: pairings.place_of(token) is not None)
    await socket.accept()
    assert place

    def version() -> object:
        table = site.table(place.key_id)
        return table and (table.port, table.version)

    def stamp() -> object:
        table = site.table(place.key_id)
        return table and table.stamp

    def state() -> Json:
        return spot_state(site.table(place.key_id), place.spot)

    async def act(message: Json) -> Json:
        bet = Bet.model_validate(message)
        if bet.spot != place.spot:
            raise UserError(f"This terminal is paired to spot {place.spot}, and acts for no other.")
        await place_bet(site.table(place.key_id), bet)
        return {}

    await socket.mirror(version, state, act, stamp)
