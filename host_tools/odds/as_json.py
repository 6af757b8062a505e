"""A par sheet for programs: each figure as a number, and under "exact" as a fraction."""

from host_tools.odds.filed import FiledFigure
from host_tools.odds.par_sheet import Level, ParSheet


def par_sheet_as_json(sheet: ParSheet) -> dict[str, object]:
    exact = {
        "house_edge": sheet.house_edge,
        "hit_frequency": sheet.hit_frequency,
        "variance": sheet.variance,
    }
    return {
        **{name: float(figure) for name, figure in exact.items()},
        "standard_deviation": sheet.standard_deviation,
        "paytable": sheet.paytable.name,
        "filed_house_edge": _filed(sheet.filed_edge),
        "filed_hit_frequency": _filed(sheet.filed_hit_frequency),
        "warnings": sheet.warnings,
        "exact": {name: str(figure) for name, figure in exact.items()},
        "levels": [_level(level) for level in sheet.levels],
    }


def _level(level: Level) -> dict[str, object]:
    return {
        "level": level.level,
        "pays": str(level.pay) if level.pay else None,
        "chance": float(level.chance),
        "return": float(level.expected_return),
        "exact": {"chance": str(level.chance), "return": str(level.expected_return)},
    }


def _filed(figure: FiledFigure | None) -> float | None:
    return float(figure.value) if figure else None
