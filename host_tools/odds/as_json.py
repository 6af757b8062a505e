"""A par sheet for programs: each figure as a number, and under "exact" as a fraction."""

from host_tools.odds.filed import FiledFigure
from host_tools.odds.par_sheet import Level, ParSheet


def par_sheet_as_json(sheet: ParSheet) -> dict[str, object]:
    described = {
        **_figures(sheet),
        "paytable": sheet.paytable.name,
        "filed_house_edge": _filed(sheet.filed_edge),
        "filed_hit_frequency": _filed(sheet.filed_hit_frequency),
        "warnings": sheet.warnings,
        "levels": [_level(level) for level in sheet.levels],
    }
    if sheet.cap and (capped := sheet.at_max_stake):
        described["at_max_stake"] = {
            "stake": sheet.cap.max_stake,
            "max_win": sheet.cap.max_win,
            **_figures(capped),
        }
    if sheet.cap:
        described["max_win"] = sheet.cap.max_win
        described["at_limits"] = {
            name: {
                end: {"stake": stake, **_figures(sheet.at_stake(stake))}
                for end, stake in zip(("min", "max"), stakes, strict=True)
            }
            for name, stakes in sheet.cap.stakes.items()
        }
    return described


def unpriced_as_json(reason: str) -> dict[str, object]:
    return {"house_edge": None, "hit_frequency": None, "reason": reason}


def _figures(sheet: ParSheet) -> dict[str, object]:
    exact = {
        "house_edge": sheet.house_edge,
        "hit_frequency": sheet.hit_frequency,
        "variance": sheet.variance,
    }
    return {
        **{name: float(figure) for name, figure in exact.items()},
        "standard_deviation": sheet.standard_deviation,
        "exact": {name: str(figure) for name, figure in exact.items()},
    }


def _level(level: Level) -> dict[str, object]:
    return {
        "level": level.name or level.level,
        **({"hands": level.hands} if level.hands else {}),
        "pays": str(level.pay) if level.pay else None,
        "chance": float(level.chance),
        "return": float(level.expected_return),
        "exact": {"chance": str(level.chance), "return": str(level.expected_return)},
    }


def _filed(figure: FiledFigure | None) -> float | None:
    return float(figure.value) if figure else None
