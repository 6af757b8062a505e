"""The form on which a screen is paired."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from host_tools.web.access import address_of, give_token, read_form, token_of
from host_tools.web.pages import templates
from host_tools.web.pairings import CODE_SECONDS, Pairings

router = APIRouter()


@router.post("/terminal")
async def pair(request: Request) -> Response:
    pairings: Pairings = request.app.state.pairings
    form = await read_form(request)
    response = RedirectResponse("/terminal", 303)
    if not pairings.guesses.take(address_of(request)):
        refusal = "Too many tries. Wait half a minute."
    elif token := pairings.redeem(form.get("code", ""), form.get("screen", "")):
        pairings.guesses.forgive(address_of(request))
        # The terminal's page, which comes next, gives the cookie its full life.
        give_token(request, response, "terminal", token, CODE_SECONDS)
        return response
    elif pairings.place_of(token_of(request, "terminal")):
        return response
    else:
        refusal = "That code is wrong, used or too old. Ask the dealer for another."
    context = {"refusal": refusal, "at_fault": "code"}
    return templates.TemplateResponse(request, "pair.html", context, 403)
